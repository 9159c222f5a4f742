package terrain

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// maxTileSize is the most texels along a side of a layer's texture; a larger one is shrunk.
const maxTileSize = 2048

// tiles is the layers' textures and their normal maps. Each set is copied into one array, since a
// material has no room for sixteen textures. Only layers that have one or the other take a place.
type tiles [2]tileArray

type tileArray struct {
	name    string
	format  gfx.Format
	missing vmath.Color // what stands in for a layer that has none
	none    *madang.Texture

	array   *madang.Texture
	sources tileSources
}

// tileSources is the textures that are in an array. A reload replaces one, and so shows as a change.
type tileSources struct {
	count    int
	textures [MaxLayers]*gfx.Texture
}

func (t *tiles) open(m *madang.Material, none *madang.Texture) {
	*t = tiles{
		{name: "TileColors", format: gfx.SRGBA8, missing: vmath.White, none: none},
		{name: "TileNormals", format: gfx.RGBA8, missing: vmath.RGB(0.5, 0.5, 1), none: none},
	}
	for i := range t {
		m.SetTexture(t[i].name, none)
	}
}

// follow copies the textures again if they are not those of the last call.
func (t *tiles) follow(s *madang.Scene, m *madang.Material, layers []Layer) error {
	var sources [len(t)]tileSources
	for i := range layers {
		if l := &layers[i]; l.Texture != nil || l.NormalMap != nil {
			for set, texture := range [...]*madang.Texture{l.Texture, l.NormalMap} {
				sources[set].textures[sources[set].count], _ = texture.GPU()
				sources[set].count++
			}
		}
	}
	for set := range t {
		if a := &t[set]; a.sources != sources[set] {
			m.SetTexture(a.name, a.none)
			a.release()
			if a.sources = sources[set]; a.sources.count > 0 {
				if err := a.fill(s); err != nil {
					return err
				}
				m.SetTexture(a.name, a.array)
			}
		}
	}
	return nil
}

func (a *tileArray) fill(s *madang.Scene) error {
	sources, size := a.sources.textures[:a.sources.count], 1
	for _, source := range sources {
		if source != nil {
			size = min(max(size, source.Desc().Width, source.Desc().Height), maxTileSize)
		}
	}
	var err error
	a.array, err = s.NewEmptyTexture(gfx.TextureDesc{
		Width: size, Height: size, Layers: len(sources), Shape: gfx.Array, Mips: gfx.AllMips, Format: a.format, Usage: gfx.UseTarget | gfx.UseRead,
	}, madang.TextureOptions{})
	if err != nil {
		return err
	}
	device := s.Device()
	corners, err := gfx.NewVertexBuffer(device, []gfx.TextureVertex{
		{Position: vmath.V3(-1, 1, 0)}, {Position: vmath.V3(3, 1, 0), UV: vmath.V2(2, 0)}, {Position: vmath.V3(-1, -3, 0), UV: vmath.V2(0, 2)},
	})
	if err != nil {
		return err
	}
	defer corners.Release()
	transform, err := gfx.NewConstants[gfx.Transform](device)
	if err != nil {
		return err
	}
	defer transform.Release()
	same := vmath.Identity.Mat4()
	transform.Set(new(gfx.NewTransform(same, same, same)))
	pipeline, err := device.Pipeline(gfx.TexturePipeline())
	if err != nil {
		return err
	}

	array, sampler := a.array.GPU()
	for i, source := range sources {
		device.SetTarget(gfx.Target{Color: array, ColorLevel: gfx.Level{Layer: i}, ClearColor: true, ClearTo: a.missing})
		if source != nil {
			device.SetPipeline(pipeline)
			device.SetVertexBuffer(0, corners)
			device.Bind("Transform", transform)
			device.Bind("Texture", source)
			device.Bind("Sampler", sampler)
			device.Draw(3, 0)
		}
	}
	array.GenerateMips()
	return nil
}

func (a *tileArray) release() {
	a.array.Release()
	a.array = nil
}
