package render

import (
	"fmt"
	"slices"
	"sync"

	"github.com/madang-engine/madang/gfx"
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
	lean       *Shader // gives the same picture for less, to a material that uses nothing more than it takes

	readsShadows, readsLights bool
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

// reserved holds the names of the resources that the engine's other shaders use. Binding is by name,
// so a material's parameter must not have one.
var reserved = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, program := range programs() {
		if _, err := program.Shader("PSOpaque"); err == nil {
			continue
		}
		for _, s := range program.Shaders() {
			for _, resource := range s.Resources() {
				names[resource.Name] = true
			}
		}
	}
	return names
})

// declaredByEngine reports whether one of the engine's shaders has the resource, and not just its name.
func declaredByEngine(r gfx.ShaderResource) bool {
	for _, program := range programs() {
		for _, s := range program.Shaders() {
			if own, ok := s.Resource(r.Name); ok && own.Class == r.Class && own.Size == r.Size && own.Type.Scalar == r.Type.Scalar {
				return true
			}
		}
	}
	return false
}

// BuiltInShader returns "lit" or "unlit".
func (r *Renderer) BuiltInShader(name string) *Shader {
	if r.builtIn[name] == nil {
		r.builtIn[name] = must(r.NewShader(programs()[name]))
		r.builtIn[name].builtIn = true
		if leaner := map[string]string{"lit": "mapped", "mapped": "lean"}[name]; leaner != "" {
			r.builtIn[name].lean = r.BuiltInShader(leaner)
		}
	}
	return r.builtIn[name]
}

// NewShader takes a program that was compiled as a material.
func (r *Renderer) NewShader(program *gfx.Program) (*Shader, error) {
	s := &Shader{order: r.shadersMade}
	if err := r.ReplaceProgram(s, program); err != nil {
		return nil, err
	}
	r.shaders[s] = true
	r.shadersMade++
	return s, nil
}

// ReplaceProgram changes what a shader's materials run. On an error they go on as they were.
func (r *Renderer) ReplaceProgram(s *Shader, program *gfx.Program) error {
	next := Shader{order: s.order, pipelines: map[variant]*gfx.Pipeline{}}
	var passes [4]*gfx.Shader
	for i, name := range []string{"PSOpaque", "PSMask", "PSTransparent", "PSShadow"} {
		var err error
		if passes[i], err = program.Shader(name); err != nil {
			return fmt.Errorf("it is not a material, which defines float4 Shade(Surface surface): %w", err)
		}
		for _, resource := range passes[i].Resources() {
			next.readsShadows = next.readsShadows || resource.Name == "SunShadowMap"
			next.readsLights = next.readsLights || resource.Name == "SceneLights"
			isProvided := slices.Contains(provided, resource.Name)
			if next.takes(resource.Name) || isProvided && declaredByEngine(resource) {
				continue
			}
			if isProvided || reserved()[resource.Name] {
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
	if _, err := r.device.Pipeline(next.describe(variant{})); err != nil {
		return err
	}
	r.releasePipelines(s)
	if *s = next; r.shaders[s] { // no material has a new one
		for _, m := range r.materials {
			m.rebuild = m.rebuild || m.shader == s
		}
	}
	r.layoutStale = true
	return nil
}

func (s *Shader) takes(resource string) bool {
	return slices.ContainsFunc(s.parameters, func(p gfx.ShaderResource) bool { return p.Name == resource })
}

func (r *Renderer) releasePipelines(s *Shader) {
	if s.shadow != nil && !s.builtIn {
		r.device.ReleasePipelines(s.domains[Opaque], s.domains[Mask], s.domains[Transparent], s.shadow)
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
	desc.Vertex = entry("vertex", name)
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

// setPipeline reports whether there is one.
func (r *Renderer) setPipeline(s *Shader, v variant) bool {
	p, known := s.pipelines[v]
	if !known {
		p = r.pipeline(s.describe(v))
		s.pipelines[v] = p
	}
	if p != nil {
		r.device.SetPipeline(p)
	}
	return p != nil
}
