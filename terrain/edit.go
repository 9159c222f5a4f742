package terrain

import (
	"fmt"
	"image"
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Brush is a circle on the ground, as seen from above. It reaches the samples that lie inside it.
type Brush struct {
	Center   vmath.Vec3 // in the world; its Y plays no part
	Radius   float32
	Hardness float32 // the share of the radius that is at full strength; the rest fades out
}

// Raise lifts the ground under a brush, or with negative metres digs.
func (t *Terrain) Raise(b Brush, metres float32) error {
	return t.Sculpt(b, func(_, _, height float32) float32 { return height + metres })
}

// Level brings the ground under a brush to a height in the world.
func (t *Terrain) Level(b Brush, height float32) error {
	return t.Sculpt(b, func(_, _, _ float32) float32 { return height })
}

// Sculpt moves each sample under a brush towards the height that a function returns for it, as far as
// the brush is strong there. Its places and heights are in the world, and its queries see the ground as it was.
//
// The picture, the collider, the queries and what is scattered all follow at once, and those who
// [madang.Colliders.Watch] are told where. On an error nothing has changed.
func (t *Terrain) Sculpt(b Brush, shape func(x, z, height float32) float32) error {
	area, err := t.reach(b)
	if err != nil || area.Empty() {
		return err
	}
	g, space, heights := t.Ground, t.space(), t.scratch[:0]
	t.scratch = nil // the function might sculpt too
	for z := area.Min.Y; z < area.Max.Y; z++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			height := g.height(x, z)
			at := space.Point(vmath.V3(float32(x), height, float32(z)))
			if strength := b.strength(at); strength > 0 {
				if height += strength * (shape(at.X, at.Z, at.Y) - at.Y) / space.Y.Y; !soundHeight(height) {
					return badHeight(at.X, at.Z, height)
				}
			}
			heights = append(heights, g.round(height))
		}
	}
	t.scratch = heights

	changed := g.field.Bounds()
	err = g.field.Edit(area, func(x, z int, _ float32) float32 { return heights[(z-area.Min.Y)*area.Dx()+x-area.Min.X] })
	changed = changed.Union(g.field.Bounds())
	changed.Min.X, changed.Min.Z = float32(area.Min.X-1), float32(area.Min.Y-1)
	changed.Max.X, changed.Max.Z = float32(area.Max.X), float32(area.Max.Y)
	t.system.scene.GeometryEdited(t.geometry, changed)
	t.surface.heights.write(area)
	t.patches.stale = true
	t.regrow(area)
	return err
}

// Paint covers the ground under a brush with a layer, by an amount from 0 to 1. With the name "" it
// takes paint off, and leaves the ground to the layers' rules again.
func (t *Terrain) Paint(b Brush, layer string, amount float32) error {
	area, err := t.reach(b)
	if err == nil {
		err = t.applyFields()
	}
	g, index := t.Ground, -1
	switch {
	case err != nil:
		return err
	case !isShare(amount):
		return fmt.Errorf("%w: the amount of paint goes from 0 to 1, not %v", ErrBrush, amount)
	case layer != "":
		if index = layerNamed(t.layers, layer); index < 0 {
			return noSuchLayer(t.layers, layer)
		}
		if err := t.surface.needPaint(g, index/layersPerPaintMap); err != nil {
			return err
		}
	}
	space := t.space()
	for z := area.Min.Y; z < area.Max.Y; z++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if strength := amount * b.strength(space.Point(vmath.V3(float32(x), g.height(x, z), float32(z)))); strength > 0 {
				g.dab(z*g.size.X+x, index, strength)
			}
		}
	}
	for i := range t.surface.paint {
		t.surface.paint[i].write(area)
	}
	t.regrow(area)
	return nil
}

// dab thins all the paint on a sample, and then adds some of a layer, unless that is -1.
func (g *grid) dab(sample, layer int, strength float32) {
	room := math.MaxUint8
	for p, coats := range g.paint {
		for i := 0; i < layersPerPaintMap && coats != nil; i++ {
			if amount := &coats[sample][i]; p*layersPerPaintMap+i != layer {
				*amount = uint8(float32(*amount) * (1 - strength))
				room -= int(*amount)
			}
		}
	}
	if layer >= 0 { // rounded up, so that the faintest strokes add up
		amount := &g.paint[layer/layersPerPaintMap][sample][layer%layersPerPaintMap]
		*amount = uint8(max(min(math.MaxUint8-int(float32(math.MaxUint8-*amount)*(1-strength)), room), 0))
	}
}

func (b *Brush) strength(at vmath.Vec3) float32 {
	away := vmath.V2(at.X-b.Center.X, at.Z-b.Center.Z).Len() / b.Radius
	switch {
	case away <= b.Hardness:
		return 1
	case away < 1:
		return 1 - vmath.Smoothstep(b.Hardness, 1, away)
	}
	return 0
}

// reach returns the samples that a brush may touch.
func (t *Terrain) reach(b Brush) (image.Rectangle, error) {
	t.change()
	if !vmath.Finite(b.Center.X) || !vmath.Finite(b.Center.Z) || !isSize(b.Radius) || b.Radius == 0 || !isShare(b.Hardness) {
		return image.Rectangle{}, fmt.Errorf("%w: it needs a finite Center, a positive Radius and a Hardness from 0 to 1, not %+v", ErrBrush, b)
	}
	box := t.Bounds()
	box.Min.X, box.Max.X = max(box.Min.X, b.Center.X-b.Radius), min(box.Max.X, b.Center.X+b.Radius)
	box.Min.Z, box.Max.Z = max(box.Min.Z, b.Center.Z-b.Radius), min(box.Max.Z, b.Center.Z+b.Radius)
	if box.Empty() {
		return image.Rectangle{}, nil
	}
	box, size := box.Transform(t.space().Inverse()), t.Ground.size
	first, last := image.Pt(int(within(box.Min.X, size.X)), int(within(box.Min.Z, size.Y))), image.Pt(int(within(box.Max.X, size.X)), int(within(box.Max.Z, size.Y)))
	return image.Rect(first.X, first.Y, last.X+2, last.Y+2).Intersect(t.Ground.area()), nil
}
