package terrain

import (
	_ "embed" // for the shaders
	"fmt"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/gfx"
)

//go:generate go run ../cmd/madang shader build ground.hlsl late.hlsl plant.hlsl

var (
	//go:embed ground.shader
	groundShader []byte
	//go:embed late.shader
	lateShader []byte
	//go:embed plant.shader
	plantShader []byte
)

// system updates a scene's terrains, and holds the assets that they share.
type system struct {
	scene      *madang.Scene
	geometries map[string]bool // the names that are in use

	ground *madang.Shader
	plant  *madang.Shader
	patch  *madang.Mesh
	noise  *madang.Texture
	blank  *madang.Texture // for paint that there is none of
	layers *madang.Texture // for an array of textures that there are none of
	plants map[Plant]look
	late   late
}

func (sys *system) Start(s *madang.Scene) {
	sys.scene, sys.geometries, sys.plants = s, map[string]bool{}, map[Plant]look{}
}

// Order puts it last, when the cameras are where they will draw from.
func (*system) Order() int { return math.MaxInt }

func (sys *system) FinalTick(s *madang.Scene) {
	sys.late.begin()
	for o, t := range madang.Listed[Terrain](s) {
		if err := t.update(); err != nil {
			s.Fail(fmt.Errorf("the terrain on %q: %w", o.Name(), err))
		} else if t.surface.material != nil {
			sys.late.mark(t)
		}
	}
	sys.late.end(s)
}

func (sys *system) OnDestroy(*madang.Scene) { sys.late.release() }

// makeAssets makes what every terrain needs, unless it is there.
func (sys *system) makeAssets() (err error) {
	s := sys.scene
	if sys.ground != nil {
		return nil
	}
	if sys.patch, err = s.NewMesh("terrain patch", patchGeometry()); err != nil {
		return err
	}
	if sys.noise, err = newNoiseTexture(s); err != nil {
		return err
	}
	one := gfx.TextureDesc{Width: 1, Height: 1}
	if sys.blank, err = s.NewEmptyTexture(one, clamped); err != nil {
		return err
	}
	one.Shape = gfx.Array
	if sys.layers, err = s.NewEmptyTexture(one, clamped); err != nil {
		return err
	}
	sys.ground, err = s.NewShader(groundShader, madang.Opaque)
	return err
}

// nameGeometry takes the first name that is free, so that a scene's file does not depend on its past.
func (sys *system) nameGeometry(field *collide.HeightField) string {
	for i := 1; ; i++ {
		if name := fmt.Sprint(geometryPrefix, i); !sys.geometries[name] {
			sys.geometries[name] = true
			sys.scene.SetGeometry(name, field)
			return name
		}
	}
}

func (sys *system) forgetGeometry(name string) {
	delete(sys.geometries, name)
	sys.scene.SetGeometry(name, nil)
}
