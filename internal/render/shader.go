package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
)

// Domain is a render queue.
type Domain uint8

// The domains, in the order in which a view draws them.
const (
	Opaque Domain = iota
	Mask
	Transparent
)

// Shader is a shading function, compiled into the pixel shaders of passes.hlsli, or a whole shader.
type Shader struct {
	order      int // among shaders, for sorting draws
	domains    [3]*gfx.Shader
	plain      [3]*gfx.Shader // the same without the dearer parts of the lighting; nil if it is not lit
	shadow     *gfx.Shader
	vertex     [2]*gfx.Shader // plain and rich; nil for the engine's
	moving     movingShaders
	whole      bool
	parameters []gfx.ShaderResource // what a material must supply
	pipelines  map[variant]*gfx.Pipeline
	builtIn    bool
	deferring  string   // the name of a built-in one that has the pixel shaders of deferred.hlsli
	lean       *Shader  // gives the same picture for less, to a material that uses nothing more than it takes
	reads      []string // of what the engine provides
}

// movingShaders is the forms of a Shader's that also write motion.
type movingShaders struct {
	domains [2]*gfx.Shader // opaque and mask
	vertex  [2]*gfx.Shader
}

// variant is all that tells one pipeline of a shader from another.
type variant struct {
	domain                Domain
	mode                  model.Mode
	doubleSided, mirrored bool
	rich                  bool
	feed                  Feed
	shadow, wires         bool
	keepsLight, moving    bool
	fullLighting          bool // see Renderer.FullLighting
	lamp                  bool // the shadow is in perspective
	deferred              bool
}

// provided names the resources that the engine binds for every material.
var provided = []string{
	"Camera", "Worlds", "Instances", "SceneEnvironment", "SunCascades", "SunShadowMap", "SunShadowSampler",
	"SceneLightGrid", "SceneLights", "SceneLightLists", "SceneLightShadowMap", "SceneSkyMap", "SceneSkySampler",
}

// placing names those that displace.hlsli adds for a vertex function.
var placing = []string{"DrawnView", "Vertices", "Poses", "Placed", "Tables", "WorldsBefore", "PlacedBefore", "PoseTotals"}

// declaredByEngine reports whether the engine's headers have the resource, and not just its name.
func declaredByEngine(r gfx.ShaderResource) bool {
	return slices.ContainsFunc([]*gfx.Shader{vertexProgram.Entry("VS"), materialPrograms["lean"].Entry("PSOpaque")}, func(s *gfx.Shader) bool {
		own, ok := s.Resource(r.Name)
		return ok && own.Class == r.Class && own.Size == r.Size && own.Type.Scalar == r.Type.Scalar &&
			slices.EqualFunc(own.Type.Members, r.Type.Members, func(a, b gfx.Member) bool { return a.Name == b.Name })
	})
}

// BuiltInShader returns "lit" or "unlit".
func (l *Library) BuiltInShader(name string) *Shader {
	if l.builtIn[name] == nil {
		l.builtIn[name] = must(l.NewShader(materialPrograms[name].Load()))
		l.builtIn[name].builtIn = true
		if _, err := materialPrograms[name].Load().Shader("PSOpaqueDeferred"); err == nil {
			l.builtIn[name].deferring = name
		}
		if leaner := map[string]string{"lit": "mapped", "mapped": "lean"}[name]; leaner != "" {
			l.builtIn[name].lean = l.BuiltInShader(leaner)
		}
	}
	return l.builtIn[name]
}

// NewShader takes a program that was compiled as a material.
func (l *Library) NewShader(program *gfx.Program) (*Shader, error) {
	s := &Shader{order: l.shadersMade}
	if err := l.ReplaceProgram(s, program); err != nil {
		return nil, err
	}
	l.shaders[s] = true
	l.shadersMade++
	return s, nil
}

// ReplaceProgram changes what a shader's materials run. On an error they go on as they were.
func (l *Library) ReplaceProgram(s *Shader, program *gfx.Program) error {
	next := Shader{order: s.order, pipelines: map[variant]*gfx.Pipeline{}}
	var err error
	if _, notShading := program.Shader("PSOpaque"); notShading != nil {
		err = next.readWhole(l.gpu.Device, program)
	} else {
		err = next.readShading(l, program)
	}
	if err == nil { // one pipeline now finds a program that cannot run here while there is a caller to tell
		var trial variant
		if next.displaces() {
			trial = variant{domain: Mask, rich: true} // which has the most resources
		}
		_, err = l.gpu.Device.Pipeline(next.describe(trial))
	}
	if err == nil {
		next.fitLighting(l)
	}
	if err != nil {
		l.gpu.Device.ReleasePipelines(program.Shaders()...)
		return err
	}
	l.releasePipelines(s)
	if *s = next; l.shaders[s] { // no material has a new one
		for _, m := range l.materials {
			m.rebuild = m.rebuild || m.shader == s
		}
	}
	l.stale = true
	return nil
}

// mostResources is what Vulkan promises one pipeline.
const mostResources = 32

// fitLighting keeps a material to the plain lighting if its own resources leave no room for the rest.
func (s *Shader) fitLighting(l *Library) {
	vertex := vertexProgram.Entry("VSSurvivorRich")
	if s.displaces() {
		vertex = s.vertex[1]
	}
	if s.plain[Mask] != nil && len(vertex.Resources())+len(s.domains[Mask].Resources()) > mostResources {
		s.domains = s.plain
		l.log.once("a shader has too many textures and samplers to take a sky's picture or the shadows of lamps; let its textures share samplers")
	}
}

// readShading fills s in from a program that the engine has made around a material's functions.
func (s *Shader) readShading(l *Library, program *gfx.Program) error {
	names := []string{"PSOpaque", "PSMask", "PSTransparent", "PSShadow", "PSOpaqueMoving", "PSMaskMoving"}
	if _, err := program.Shader("VSDisplaced"); err == nil {
		names = append(names, "VSDisplaced", "VSDisplacedRich", "VSDisplacedMoving", "VSDisplacedRichMoving")
	}
	var entries [10]*gfx.Shader
	for i, name := range names {
		var err error
		if entries[i], err = program.Shader(name); err != nil {
			return fmt.Errorf("it is not a material, which defines float4 Shade(Surface surface): %w", err)
		}
		for _, r := range entries[i].Resources() {
			isProvided := slices.Contains(provided, r.Name)
			switch {
			case entries[i].Stage() == gfx.VertexStage && slices.Contains(placing, r.Name):
			case isProvided && declaredByEngine(r):
				s.reads = append(s.reads, r.Name)
			case !s.takes(r.Name) && (isProvided || l.reserves(r.Name)):
				return fmt.Errorf("the engine has a resource named %s; give the material's another name", r.Name)
			default:
				if err := s.addParameter(r); err != nil {
					return err
				}
			}
		}
	}
	s.domains, s.shadow, s.vertex = [3]*gfx.Shader(entries[:3]), entries[3], [2]*gfx.Shader(entries[6:8])
	s.moving = movingShaders{[2]*gfx.Shader(entries[4:6]), [2]*gfx.Shader(entries[8:])}
	for i := range s.plain {
		s.plain[i], _ = program.Shader(names[i] + "Plain")
	}
	return nil
}

func (s *Shader) addParameter(r gfx.ShaderResource) error {
	if isTexture(r) && r.Type.Scalar != "float" {
		return fmt.Errorf("%s holds %s values, and a material's textures hold floats", r.Name, r.Type.Scalar)
	}
	if !s.takes(r.Name) {
		s.parameters = append(s.parameters, r)
	}
	return nil
}

func isTexture(r gfx.ShaderResource) bool {
	return r.Class == gfx.Texture2D || r.Class == gfx.Texture2DArray || r.Class == gfx.TextureCube
}

// sampledBy returns the name of the texture whose way of sampling a SamplerState takes: the one that it is
// named after or, in a whole shader, the one whose register has the same number.
func (s *Shader) sampledBy(sampler gfx.ShaderResource) string {
	name := strings.TrimSuffix(sampler.Name, "Sampler")
	if s.whole && (name == sampler.Name || !s.takes(name)) {
		for _, p := range s.parameters {
			if isTexture(p) && p.At.Number == sampler.At.Number {
				return p.Name
			}
		}
	}
	return name
}

// displaces reports whether vertices may go elsewhere than the engine places them.
func (s *Shader) displaces() bool { return s.vertex[0] != nil }

func (s *Shader) takes(resource string) bool {
	return slices.ContainsFunc(s.parameters, func(p gfx.ShaderResource) bool { return p.Name == resource })
}

func (l *Library) releasePipelines(s *Shader) {
	if s.shadow != nil && !s.builtIn {
		l.gpu.Device.ReleasePipelines(s.domains[Opaque], s.domains[Mask], s.domains[Transparent], s.shadow)
		l.gpu.Device.ReleasePipelines(s.plain[:]...)
		l.gpu.Device.ReleasePipelines(s.vertex[:]...)
		l.gpu.Device.ReleasePipelines(s.moving.domains[:]...)
		l.gpu.Device.ReleasePipelines(s.moving.vertex[:]...)
	}
}

func (s *Shader) describe(v variant) gfx.PipelineDesc {
	desc := gfx.PipelineDesc{
		Pixel:      s.domains[v.domain],
		Topology:   [...]gfx.Topology{model.Triangles: gfx.Triangles, model.Lines: gfx.Lines, model.Points: gfx.Points}[v.mode],
		Rasterizer: gfx.Rasterizer{CounterClockwise: v.mirrored},
	}
	if !v.fullLighting && s.plain[v.domain] != nil {
		desc.Pixel = s.plain[v.domain]
	}
	name := feeds[v.feed].shader
	desc.Layout = feeds[v.feed].layout
	if v.wires {
		name += "Wire"
	}
	if v.rich {
		name += "Rich"
	}
	displacing := s.vertex
	if v.moving {
		name, displacing, desc.Pixel = name+"Moving", s.moving.vertex, s.moving.domains[v.domain]
	}
	if v.deferred {
		desc.Pixel = s.deferredEntry(v)
	}
	switch {
	case s.whole:
		desc.Vertex, desc.Layout, desc.Strides[0] = s.vertex[0], unpackedLayout, unpackedSize
		if !v.keepsLight { // where alpha has another meaning
			desc.Blend = unblended
		}
	case !s.displaces():
		desc.Vertex = vertexProgram.Entry(name)
	case v.rich:
		desc.Vertex = displacing[1]
	default:
		desc.Vertex = displacing[0]
	}
	if v.doubleSided {
		desc.Rasterizer.Cull = gfx.CullNone
	}
	if v.domain == Transparent {
		desc.Blend, desc.Depth = gfx.AlphaBlend(), gfx.Depth{Compare: gfx.LessEqual, NoWrite: true}
		if v.keepsLight && slices.Contains(s.reads, "SceneEnvironment") {
			desc.Blend.Alpha.Source = gfx.Zero // it lays down light, which output.hlsli marks by an alpha of 0
		}
	}
	if v.shadow {
		desc.Rasterizer.ClampDepth, desc.Rasterizer.SlopeBias, desc.Pixel = !v.lamp, 1, nil
		if v.domain == Mask {
			desc.Pixel = s.shadow
		}
	}
	return desc
}

// ReleaseShader frees a shader that no material has any more.
func (l *Library) ReleaseShader(s *Shader) {
	l.releasePipelines(s)
	delete(l.shaders, s)
}

// use sets the pipeline of a variant, and reports whether there is one.
func (s *Shader) use(c *gpu.Context, v variant) bool {
	p, known := s.pipelines[v]
	if !known {
		made := v
		if v.moving {
			// Motion takes three more resources than a material with many textures may have room for.
			_, err := c.Device.Pipeline(s.describe(v))
			made.moving = err == nil
		}
		p = c.Pipeline(s.describe(made))
		s.pipelines[v] = p
	}
	if p != nil {
		c.Device.SetPipeline(p)
	}
	return p != nil
}
