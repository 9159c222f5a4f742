package terrain

import (
	"math/bits"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const (
	patchLevel = 4
	patchCells = 1 << patchLevel // along a side, at any level of detail
)

// patches covers the ground with squares of one mesh, which are split in four while any camera needs
// finer cells. They are ordinary objects, so the engine culls them, batches them and draws their shadows.
//
// The shader slides each vertex onto the next coarser grid by its distance alone. A patch is split only
// while its quarters would still look just as it does, so nothing pops, and neighbours share their edges.
type patches struct {
	all  []madang.MeshRenderer
	used int

	// What they were chosen for.
	eyes  []eye
	space vmath.Affine
	stale bool
}

// patchGeometry is a flat unit square, cut as the cells of a height field are.
func patchGeometry() (g gfx.Geometry[madang.Vertex]) {
	const side = patchCells + 1
	for i := range uint32(side * side) {
		x, z := i%side, i/side
		g.Vertices = append(g.Vertices, madang.Vertex{Position: vmath.V3(float32(x)/patchCells-0.5, 0, float32(z)/patchCells-0.5)})
		if x < patchCells && z < patchCells {
			g.Indices = append(g.Indices, i, i+side, i+side+1, i, i+side+1, i+1)
		}
	}
	return g
}

// topLevel returns the level at which one patch covers the grid. At level n its cells are 1<<n of the grid's.
func (g *grid) topLevel() int {
	return max(bits.Len(uint(max(g.size.X, g.size.Y)-2))-patchLevel, 0)
}

// follow chooses the patches again if the cameras or the ground have changed, and reports whether they have.
func (p *patches) follow(t *Terrain) bool {
	space := t.space()
	if !p.stale && space == p.space && slices.Equal(t.eyes, p.eyes) {
		return false
	}
	p.stale, p.space, p.eyes = false, space, append(p.eyes[:0], t.eyes...)

	var numbers [8 * maxEyes]float32
	for i, e := range p.eyes {
		copy(numbers[8*i:], []float32{e.position.X, e.position.Y, e.position.Z, e.near, e.axis.X, e.axis.Y, e.axis.Z, e.spread / p.cell()})
	}
	m := t.surface.material
	m.SetFloat("Eyes", numbers[:]...)
	m.SetFloat("EyeCount", float32(len(p.eyes)))
	m.SetMatrix("GridToWorld", space.Mat4())

	before := p.used
	p.used = 0
	p.cover(t, t.Ground.topLevel(), 0, 0)
	for _, spare := range p.all[p.used:max(before, p.used)] {
		spare.SetEnabled(false)
	}
	return true
}

// cell returns the width of the finest cells in the world.
func (p *patches) cell() float32 { return max(p.space.X.Len(), p.space.Z.Len()) }

func (p *patches) cover(t *Terrain, level, x, z int) {
	box := t.Ground.field.Square(level+patchLevel, x, z)
	if box.Empty() {
		return
	}
	if level > 0 {
		const slack = 1.01 // for what the GPU rounds otherwise
		inWorld, width := box.Transform(p.space), slack*p.cell()*float32(int(1)<<level)
		for i := range p.eyes {
			if p.eyes[i].allows(inWorld) < width {
				for quarter := range 4 {
					p.cover(t, level-1, 2*x+quarter%2, 2*z+quarter/2)
				}
				return
			}
		}
	}
	if p.used == len(p.all) {
		p.all = append(p.all, t.parts.NewChild("terrain patch").RenderMesh(t.system.patch, t.surface.material))
	}
	patch := p.all[p.used]
	if p.used++; !patch.Enabled() {
		patch.SetEnabled(true)
	}
	// The shader places the vertices by the data. The transform is only for culling.
	patch.SetData(vmath.V4(box.Min.X, box.Min.Z, float32(int(1)<<level), 0))
	box = box.Transform(t.Ground.space())
	size := box.Size()
	size.Y = max(size.Y, t.Ground.cell)
	patch.Object().SetTransform(vmath.Transform{Position: box.Center(), Rotation: vmath.NoRotation, Scale: size})
}
