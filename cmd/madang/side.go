package main

import (
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// sides are where a camera may stand: in front, then slantwise above, then slantwise below.
var sides = [...]vmath.Vec3{
	vmath.Forward,
	vmath.V3(-0.5, 0.6, 0.6).Normalize(), vmath.V3(0.5, 0.6, 0.6).Normalize(),
	vmath.V3(-0.5, 0.6, -0.6).Normalize(), vmath.V3(0.5, 0.6, -0.6).Normalize(),
	vmath.V3(-0.5, -0.6, 0.6).Normalize(), vmath.V3(0.5, -0.6, 0.6).Normalize(),
	vmath.V3(-0.5, -0.6, -0.6).Normalize(), vmath.V3(0.5, -0.6, -0.6).Normalize(),
}

// clearestSide is the front, unless from there the model is seen edge-on or from behind its faces.
func clearestSide(m *model.Model, pose *model.Pose) vmath.Vec3 {
	var areas [len(sides)]float32
	var vertices []vmath.Vec3
	size := pose.Bounds().Size()
	scale := 1 / max(size.Largest(), 1e-30)
	for i, node := range m.Nodes {
		if node.Mesh == model.None {
			continue
		}
		mirrored := pose.World[i].X.Cross(pose.World[i].Y).Dot(pose.World[i].Z) < 0
		for j, p := range m.Meshes[node.Mesh].Primitives {
			if p.Mode != model.Triangles {
				continue
			}
			bothSides := p.Material != model.None && m.Materials[p.Material].DoubleSided
			vertices = pose.Vertices(vertices[:0], i, j)
			for corners := range slices.Chunk(p.Indices, 3) {
				a, b, c := vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]
				face := b.Sub(a).Scale(scale).Cross(c.Sub(a).Scale(scale))
				for k, side := range sides {
					if area := face.Dot(side); bothSides || area < 0 == mirrored {
						areas[k] += vmath.Abs(area)
					}
				}
			}
		}
	}
	best := slices.Max(areas[:])
	if best == 0 && min(size.X, size.Y) < size.Z/10 { // only lines or points
		return sides[1]
	}
	if !(areas[0] < best/10) {
		return vmath.Forward
	}
	return sides[slices.IndexFunc(areas[:], func(area float32) bool { return area >= best/2 })]
}
