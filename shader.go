package madang

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/shader"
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
	scene   *Scene
	program *render.Shader
	domain  Domain
}

// Lit returns the standard shader: glTF's metallic-roughness material.
func (s *Scene) Lit(domain Domain) *Shader { return s.shader(s.renderer.BuiltInShader("lit"), domain) }

// Unlit returns the shader that shows BaseColor times BaseColorMap, with no lighting.
func (s *Scene) Unlit(domain Domain) *Shader {
	return s.shader(s.renderer.BuiltInShader("unlit"), domain)
}

// LoadShader reads a material's .shader file, or compiles its .hlsl file.
func (s *Scene) LoadShader(path string, domain Domain) (*Shader, error) {
	var file []byte
	var err error
	if strings.EqualFold(filepath.Ext(path), ".hlsl") {
		options := render.CompileOptions(true)
		options.Codes = shader.CodeFor(s.game.device.Info().Backend)
		var bundle *shader.Bundle
		if bundle, _, err = shader.Compile(path, options); err != nil {
			return nil, err
		}
		file = bundle.Encode()
	} else if file, err = s.readFile(path); err != nil {
		return nil, err
	}
	loaded, err := s.NewShader(file, domain)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}

// NewShader takes the bytes of a material's .shader file, which `madang shader build` makes.
func (s *Scene) NewShader(file []byte, domain Domain) (*Shader, error) {
	s.check()
	compiled, err := gfx.LoadProgram(file)
	if err != nil {
		return nil, err
	}
	program, err := s.renderer.NewShader(compiled)
	if err != nil {
		return nil, err
	}
	return s.shader(program, domain), nil
}

func (s *Scene) shader(program *render.Shader, domain Domain) *Shader {
	if domain > Transparent {
		panic(fmt.Sprintf("madang: there is no domain %d", domain))
	}
	key := Shader{s, program, domain}
	if s.assets.shaders[key] == nil {
		s.assets.shaders[key] = new(key)
	}
	return s.assets.shaders[key]
}

// Domain returns the shader's queue.
func (sh *Shader) Domain() Domain { return sh.domain }

// In returns the same shading function in another domain.
func (sh *Shader) In(domain Domain) *Shader { return sh.scene.shader(sh.program, domain) }
