package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/render"
)

// Domain is the queue in which a camera draws a shader's objects.
type Domain = render.Domain

// The domains, in the order in which a camera draws them.
const (
	Opaque      = render.Opaque      // alpha is ignored
	Mask        = render.Mask        // pixels whose alpha is below the material's AlphaCutoff are cut out
	Transparent = render.Transparent // blended by alpha, from back to front, without writing depth
)

// Shader is a shading function in a domain. The engine supplies placement, skinning and instancing.
// It may also be a whole vertex and pixel shader, which is drawn object by object.
type Shader struct {
	resource
	*shading
	domain Domain
}

// shading is a shading function, which its domains share.
type shading struct {
	compiled bool // from HLSL, by this game
	program  *render.Shader
	domains  [Transparent + 1]*Shader
	users    map[*Material]bool
}

func shaderKind(g *Game) AssetKind[Shader, builtProgram] {
	return AssetKind[Shader, builtProgram]{
		Name: "shader", Read: programReader(g, true), Install: installShader, Free: freeShader,
		recall: func(sh *Shader) any { return sh.compiled }, builtIn: builtInShader,
		key: (*sceneWriter).shader, find: (*sceneReader).shader,
	}
}

// Lit returns the standard shader: glTF's metallic-roughness material.
func (s *Scene) Lit(domain Domain) *Shader { return builtInShader(s, "lit").in(domain) }

// Unlit returns the shader that shows BaseColor times BaseColorMap, with no lighting.
func (s *Scene) Unlit(domain Domain) *Shader { return builtInShader(s, "unlit").in(domain) }

// builtInShader returns nil for any other name.
func builtInShader(s *Scene, name string) *Shader {
	if s.checkOpen(); s.assets.shaders[name] == nil && (name == "lit" || name == "unlit") {
		defer s.take().End()
		sh := &Shader{}
		s.assets.AddBuiltIn(kindOf[Shader](s), name, sh)
		sh.start(s.renderer.BuiltInShader(name))
		s.assets.shaders[name] = sh
	}
	return s.assets.shaders[name]
}

// LoadShader loads a material's .hlsl, .fx or .shader file, or returns the scene's copy of it.
//
// An .hlsl file on disk is compiled, and again whenever it or a file that it includes changes. The
// .shader beside it is read instead if that is up to date, or if the assets are embedded or there is no compiler.
// A .shader that was built for another version of the engine is never used: it is an error if there is no other way.
func (s *Scene) LoadShader(path string, domain Domain) (*Shader, error) {
	sh, err := LoadAsset[Shader](s, path)
	if err != nil {
		return nil, err
	}
	return sh.in(domain), nil
}

func installShader(s *Scene, sh *Shader, read builtProgram) error {
	if sh.shading == nil {
		program, err := s.renderer.NewShader(read.program)
		if err != nil {
			return err
		}
		sh.start(program)
	} else if err := s.renderer.ReplaceProgram(sh.program, read.program); err != nil {
		return err
	}
	sh.compiled = sh.compiled || read.compiled
	return nil
}

// start makes sh, which is opaque, the first of a new shading function's domains.
func (sh *Shader) start(program *render.Shader) {
	sh.shading = &shading{program: program}
	sh.domains[Opaque] = sh
	for d := Opaque + 1; d <= Transparent; d++ {
		sh.domains[d] = &Shader{sh.resource, sh.shading, d}
	}
}

// NewShader takes the bytes of a material's .shader file, which `madang shader build` makes.
// Scene files know it by the name of the .hlsl file that it was built from.
func (s *Scene) NewShader(file []byte, domain Domain) (*Shader, error) {
	defer s.take().End()
	compiled, err := decodeProgram(file)
	if err != nil {
		return nil, err
	}
	program, err := s.renderer.NewShader(compiled)
	if err != nil {
		return nil, err
	}
	sh := &Shader{}
	keep(s, compiled.Name(), sh)
	sh.start(program)
	return sh.in(domain), nil
}

func (sh *shading) in(domain Domain) *Shader {
	if domain > Transparent {
		panic(fmt.Sprintf("madang: there is no domain %d", domain))
	}
	return sh.domains[domain]
}

func freeShader(s *Scene, sh *Shader) {
	if s.assets.Closed { // the renderer frees all of its own at once
		return
	}
	for m := range sh.users {
		m.chooseProgram()
	}
	s.renderer.ReleaseShader(sh.program)
	sh.program = nil
}

// Domain returns the shader's queue.
func (sh *Shader) Domain() Domain { return given(sh, "shader").domain }

// In returns the same shading function in another domain.
func (sh *Shader) In(domain Domain) *Shader { return given(sh, "shader").in(domain) }

// Release undoes one LoadShader or NewShader. The last frees the shader, in every domain, and objects
// whose materials still have it are skipped. It does nothing after that, or to Lit and Unlit.
func (sh *Shader) Release() { release(sh) }
