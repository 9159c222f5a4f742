package terrain

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const tuftHeight, tuftBlades = 0.42, 36

// tuftLevels first straightens the blades, and then keeps ever fewer and makes them wider to match.
func tuftLevels() []madang.MeshLevel {
	return []madang.MeshLevel{
		{Geometry: tuft(1, true)},
		{Geometry: tuft(1, false), Error: 0.012},
		{Geometry: tuft(2, false), Error: 0.025},
		{Geometry: tuft(4, false), Error: 0.045},
	}
}

// tuft has one blade of every so many. Their normals point up, so that they are lit as the ground is.
func tuft(every int, curved bool) (g gfx.Geometry[madang.Vertex]) {
	const spread = 0.36
	type corner struct{ up, across, light float32 }
	corners, indices := []corner{{0, -1.5, 0.2}, {0, 1.5, 0.2}, {1, 0, 1}}, []uint32{0, 2, 1}
	if curved {
		corners, indices = []corner{{0, -1, 0}, {0, 1, 0}, {0.6, -0.9, 0.6}, {0.6, 0.9, 0.6}, {1, 0, 1}}, []uint32{0, 2, 1, 1, 2, 3, 2, 4, 3}
	}
	for i := 0; i < tuftBlades; i += every {
		d := newDice(1, i, 0)
		root := around(float32(i) * goldenAngle).Scale(spread * vmath.Sqrt((float32(i)+0.5)/tuftBlades))
		lean, height, shade := around(d.between(0, 2*math.Pi)), d.between(0.16, tuftHeight), d.between(0.55, 1)
		side, droop := lean.Cross(vmath.Up).Scale(float32(every)*d.between(0.006, 0.011)), d.between(0.25, 1)
		for _, index := range indices {
			g.Indices = append(g.Indices, uint32(len(g.Vertices))+index)
		}
		for _, c := range corners {
			at := root.Add(side.Scale(c.across)).Add(lean.Scale(droop * height * c.up * c.up))
			at.Y = height*c.up - 0.02
			g.Vertices = append(g.Vertices, madang.Vertex{
				Position: at, Normal: vmath.Up.Add(lean.Scale(0.35 * c.light)).Normalize(),
				Color: vmath.RGB(0.3, 0.34, 0.33).Lerp(vmath.RGB(shade, 0.2+0.72*shade, 0.75*shade), c.light).WithAlpha(0.6 + 0.4*c.light),
			})
		}
	}
	return g
}
