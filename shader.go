package madang

import (
	"fmt"

	"github.com/madang-engine/madang/gfx"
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
type Shader struct {
	*shading
	domain Domain
}

// shading is a shading function, which its domains share.
type shading struct {
	asset
	program *render.Shader
	domains [Transparent + 1]Shader
	users   map[*Material]bool
}

// Lit returns the standard shader: glTF's metallic-roughness material.
func (s *Scene) Lit(domain Domain) *Shader { return s.builtInShading("lit").in(domain) }

// Unlit returns the shader that shows BaseColor times BaseColorMap, with no lighting.
func (s *Scene) Unlit(domain Domain) *Shader { return s.builtInShading("unlit").in(domain) }

func (s *Scene) builtInShading(name string) *shading {
	if s.check(); s.assets.builtIn[name] == nil {
		defer s.take().End()
		s.assets.builtIn[name] = &shading{asset: asset{scene: s, name: builtInPrefix + name}, program: s.renderer.BuiltInShader(name)}
	}
	return s.assets.builtIn[name]
}

// LoadShader loads a material's .hlsl, .fx or .shader file, or returns the scene's copy of it.
//
// An .hlsl file on disk is compiled, and again whenever it or a file that it includes changes. The
// .shader beside it is read instead if that is up to date, or if the assets are embedded or there is no compiler.
// A .shader that was built for another version of the engine is never used: it is an error if there is no other way.
func (s *Scene) LoadShader(path string, domain Domain) (*Shader, error) {
	sh, err := load(s.shaderFile(path))
	if err != nil {
		return nil, err
	}
	return sh.in(domain), nil
}

func (s *Scene) shaderFile(path string) *shading {
	return &shading{asset: s.fileAsset(shaderAsset, path, TextureOptions{})}
}

func (sh *shading) reader() func() reading { return programReader(&sh.asset, true, sh.install) }

func (sh *shading) install(compiled *gfx.Program) (err error) {
	if sh.program != nil {
		return sh.scene.renderer.ReplaceProgram(sh.program, compiled)
	}
	sh.program, err = sh.scene.renderer.NewShader(compiled)
	return err
}

// NewShader takes the bytes of a material's .shader file, which `madang shader build` makes.
// Scene files know it by the name of the .hlsl file that it was built from.
func (s *Scene) NewShader(file []byte, domain Domain) (*Shader, error) {
	defer s.take().End()
	compiled, err := decodeProgram(file)
	if err != nil {
		return nil, err
	}
	sh := &shading{asset: asset{scene: s}}
	if err := sh.install(compiled); err != nil {
		return nil, err
	}
	s.keepNamed(sh, shaderAsset, compiled.Name())
	return sh.in(domain), nil
}

func (sh *shading) in(domain Domain) *Shader {
	if domain > Transparent {
		panic(fmt.Sprintf("madang: there is no domain %d", domain))
	}
	if sh.domains[0].shading == nil { // once, so that In only reads
		for d := range Transparent + 1 {
			sh.domains[d] = Shader{sh, d}
		}
	}
	return &sh.domains[domain]
}

func (sh *shading) free() {
	for m := range sh.users {
		m.chooseProgram()
	}
	sh.scene.renderer.ReleaseShader(sh.program)
	sh.program = nil
}

// Domain returns the shader's queue.
func (sh *Shader) Domain() Domain { return given(sh, "shader").domain }

// In returns the same shading function in another domain.
func (sh *Shader) In(domain Domain) *Shader { return given(sh, "shader").in(domain) }

// Release undoes one LoadShader or NewShader. The last frees the shader, in every domain, and objects
// whose materials still have it are skipped. It does nothing after that, or to Lit and Unlit.
func (sh *Shader) Release() {
	if sh != nil {
		release(sh.shading)
	}
}
