package terrain

import (
	"cmp"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// surface is a terrain's material, and the textures that it reads.
type surface struct {
	scene    *madang.Scene
	material *madang.Material
	heights  mirror[float32]
	paint    [MaxLayers / layersPerPaintMap]mirror[coat]
	tiles    tiles
	mark     float32 // as the material has it
}

var paintNames = [...]string{"LowPaint", "HighPaint"}

func (s *surface) open(sys *system, g *grid) error {
	if err := sys.makeAssets(); err != nil {
		return err
	}
	s.scene, s.material = sys.scene, sys.scene.NewMaterial("terrain ground", sys.ground)
	if err := s.heights.open(s.scene, g.field.Heights(), g.size, gfx.Float1, halveHeights); err != nil {
		return err
	}
	s.heights.write(g.area())

	m := s.material
	m.SetReach(madang.Reach{Local: vmath.V3(0, 0.5, 0)})
	m.SetTexture("Heights", s.heights.texture)
	m.SetTexture("Noise", sys.noise)
	m.SetFloat("Samples", float32(g.size.X), float32(g.size.Y))
	m.SetFloat("Cell", g.cell)
	m.SetFloat("Coarsest", float32(int(1)<<g.topLevel()))
	m.SetFloat("PatchCells", patchCells)
	m.SetFloat("WanderTile", wanderTile)
	m.SetFloat("Wander", slopeWander, heightWander)
	m.SetFloat("Fade", slopeFade, heightFade)
	s.tiles.open(m, sys.layers)
	for i, coats := range g.paint {
		if m.SetTexture(paintNames[i], sys.blank); coats != nil {
			if err := s.needPaint(g, i); err != nil {
				return err
			}
			s.paint[i].write(g.area())
		}
	}
	return nil
}

// needPaint makes one of the paint maps, unless it is there.
func (s *surface) needPaint(g *grid, i int) error {
	if s.paint[i].texture != nil {
		return nil
	}
	if g.paint[i] == nil {
		g.paint[i] = make([]coat, g.size.X*g.size.Y)
	}
	err := s.paint[i].open(s.scene, g.paint[i], g.size, gfx.RGBA8, halveCoats)
	if err == nil {
		s.material.SetTexture(paintNames[i], s.paint[i].texture)
	}
	return err
}

func (s *surface) setLayers(layers []Layer) {
	var colors, finishes, rules [4 * MaxLayers]float32
	textured := 0
	for i := range layers {
		l := &layers[i]
		color, tiling := cmp.Or(l.Color, vmath.White), float32(0)
		if l.Texture != nil || l.NormalMap != nil {
			tiling, textured = 1/cmp.Or(l.Tile, 4), textured+1
		}
		slope, height := l.rule(i == 0)
		copy(colors[4*i:], []float32{color.R, color.G, color.B, 1})
		copy(finishes[4*i:], []float32{cmp.Or(l.Roughness, 0.9), l.Mottle, l.Crags, tiling})
		copy(rules[4*i:], []float32{slope.From, height.From, slope.To, height.To})
	}
	s.material.SetFloat("LayerColors", colors[:]...)
	s.material.SetFloat("LayerFinishes", finishes[:]...)
	s.material.SetFloat("LayerRules", rules[:]...)
	s.material.SetFloat("LayerCount", float32(len(layers)))
	s.material.SetFloat("TexturedCount", float32(textured))
}

func (s *surface) release() {
	s.material.Release()
	s.heights.texture.Release()
	for i := range s.paint {
		s.paint[i].texture.Release()
	}
	for i := range s.tiles {
		s.tiles[i].release()
	}
}
