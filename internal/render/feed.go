package render

import "github.com/madang-engine/madang/gfx"

// Feed is the way in which a draw comes by its vertices. vertex.hlsl has shaders for each.
type Feed uint8

// The feeds.
const (
	Instanced Feed = iota // one level of one shape, for each of a list of objects
	Survivors             // the triangles that the compute rasteriser lets through
	Gathered              // runs of those lists, of any levels and shapes; no vertex is shared, which costs more
)

var feeds = [...]struct {
	shader string
	layout gfx.Layout
}{
	Instanced: {"VS", gfx.Layout{{Semantic: "SLOT", Format: gfx.Uint1, PerInstance: true}}},
	Survivors: {"VSSurvivor", nil},
	Gathered:  {"VSGathered", gfx.Layout{{Semantic: "GROUP", Format: gfx.Uint4, Slot: 1, PerInstance: true}}},
}

// Words of a run, which is one level of one shape for a list of objects.
//
//hlsl:const records.hlsli
const (
	runStart   = iota // the vertices in all the runs before it
	runObjects        // in List
	runFirstIndex
	runIndices
	RunWords
)

// needsMaterial reports whether a draw runs any of its material's code in a view.
func (v *View) needsMaterial(d *Draw) bool {
	return !v.Shadow || d.Domain == Mask || d.Material.shader.displaces()
}

// CanDraw reports whether UseDraw would go ahead.
func (v *View) CanDraw(d *Draw, feed Feed) bool {
	// A component that draws may have changed the shader since the queues were made.
	s := d.Material.shader
	return s != nil && !s.whole && (feed == Instanced || !s.displaces()) && (!v.needsMaterial(d) || d.Material.ready(v))
}

// Alike reports whether UseDraw does the same for two draws, so that one call can cover both.
func (v *View) Alike(a, b *Draw) bool {
	x, y := &v.renderer.Batches[a.Batch], &v.renderer.Batches[b.Batch]
	if x.Shape.Page != y.Shape.Page || x.Rich() != y.Rich() || x.Mirrored != y.Mirrored || a.Domain != b.Domain || a.Section.mode != b.Section.mode {
		return false
	}
	depthAlone := func(d *Draw) bool { return v.CanDraw(d, Gathered) && !v.needsMaterial(d) }
	return a.Material == b.Material || v.Shadow && a.Material.doubleSided == b.Material.doubleSided && depthAlone(a) && depthAlone(b)
}
