package render

import (
	"fmt"
	"slices"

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

// Shader is a shading function, compiled into the pixel shaders of passes.hlsli.
type Shader struct {
	order      int // among shaders, for sorting draws
	domains    [3]*gfx.Shader
	shadow     *gfx.Shader
	parameters []gfx.ShaderResource // what a material must supply
	pipelines  map[variant]*gfx.Pipeline
	builtIn    bool
	lean       *Shader  // gives the same picture for less, to a material that uses nothing more than it takes
	reads      []string // of what the engine provides
}

// variant is all that tells one pipeline of a shader from another.
type variant struct {
	domain                Domain
	mode                  model.Mode
	doubleSided, mirrored bool
	rich, survivors       bool
	shadow, wires         bool
}

// provided names the resources that the engine binds for every material.
var provided = []string{
	"Camera", "Worlds", "Instances", "SceneEnvironment", "SunCascades", "SunShadowMap", "SunShadowSampler",
	"SceneLightGrid", "SceneLights", "SceneLightClusters", "SceneLightLists",
}

// declaredByEngine reports whether the engine's headers have the resource, and not just its name.
func declaredByEngine(r gfx.ShaderResource) bool {
	return slices.ContainsFunc([]*gfx.Shader{vertexProgram.Entry("VS"), materialPrograms["lean"].Entry("PSOpaque")}, func(s *gfx.Shader) bool {
		own, ok := s.Resource(r.Name)
		return ok && own.Class == r.Class && own.Size == r.Size && own.Type.Scalar == r.Type.Scalar
	})
}

// BuiltInShader returns "lit" or "unlit".
func (l *Library) BuiltInShader(name string) *Shader {
	if l.builtIn[name] == nil {
		l.builtIn[name] = must(l.NewShader(materialPrograms[name].Load()))
		l.builtIn[name].builtIn = true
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
	var passes [4]*gfx.Shader
	for i, name := range []string{"PSOpaque", "PSMask", "PSTransparent", "PSShadow"} {
		var err error
		if passes[i], err = program.Shader(name); err != nil {
			return fmt.Errorf("it is not a material, which defines float4 Shade(Surface surface): %w", err)
		}
		for _, resource := range passes[i].Resources() {
			isProvided := slices.Contains(provided, resource.Name)
			if isProvided && declaredByEngine(resource) {
				next.reads = append(next.reads, resource.Name)
				continue
			}
			if next.takes(resource.Name) {
				continue
			}
			if isProvided || l.reserves(resource.Name) {
				return fmt.Errorf("the engine has a resource named %s; give the material's another name", resource.Name)
			}
			if resource.Class == gfx.Texture2D && resource.Type.Scalar != "float" {
				return fmt.Errorf("%s holds %s values, and a material's textures hold floats", resource.Name, resource.Type.Scalar)
			}
			next.parameters = append(next.parameters, resource)
		}
	}
	next.domains, next.shadow = [3]*gfx.Shader(passes[:3]), passes[3]
	// Making one pipeline now finds a program that cannot run here while there is a caller to tell.
	if _, err := l.gpu.Device.Pipeline(next.describe(variant{})); err != nil {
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

func (s *Shader) takes(resource string) bool {
	return slices.ContainsFunc(s.parameters, func(p gfx.ShaderResource) bool { return p.Name == resource })
}

func (l *Library) releasePipelines(s *Shader) {
	if s.shadow != nil && !s.builtIn {
		l.gpu.Device.ReleasePipelines(s.domains[Opaque], s.domains[Mask], s.domains[Transparent], s.shadow)
	}
}

var slotLayout = gfx.Layout{{Semantic: "SLOT", Format: gfx.Uint1, PerInstance: true}}

func (s *Shader) describe(v variant) gfx.PipelineDesc {
	desc := gfx.PipelineDesc{
		Pixel:      s.domains[v.domain],
		Topology:   [...]gfx.Topology{model.Triangles: gfx.Triangles, model.Lines: gfx.Lines, model.Points: gfx.Points}[v.mode],
		Rasterizer: gfx.Rasterizer{CounterClockwise: v.mirrored},
	}
	name := "VSSurvivor"
	if !v.survivors {
		name, desc.Layout = "VS", slotLayout
	}
	if v.wires {
		name += "Wire"
	}
	if v.rich {
		name += "Rich"
	}
	desc.Vertex = vertexProgram.Entry(name)
	if v.doubleSided {
		desc.Rasterizer.Cull = gfx.CullNone
	}
	if v.domain == Transparent {
		desc.Blend, desc.Depth = gfx.AlphaBlend(), gfx.Depth{Compare: gfx.LessEqual, NoWrite: true}
	}
	if v.shadow {
		desc.Rasterizer.ClampDepth, desc.Rasterizer.SlopeBias, desc.Pixel = true, 1, nil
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
		p = c.Pipeline(s.describe(v))
		s.pipelines[v] = p
	}
	if p != nil {
		c.Device.SetPipeline(p)
	}
	return p != nil
}
