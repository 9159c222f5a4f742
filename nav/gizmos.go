package nav

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/vmath"
)

// Gizmos is a set of things that [World.Show] draws.
type Gizmos uint8

// What can be shown.
const (
	ShowGround     Gizmos = 1 << iota // its edges in cyan, a cross on each block that is red where it is dear, and links in magenta
	ShowPaths                         // in yellow, for a few dozen agents
	ShowVelocities                    // in white
)

const (
	gizmoBlocks = 50 // the distance within which they are drawn
	mostPaths   = 32
)

var lift = vmath.V3(0, 0.06, 0)

func (w *World) drawGizmos(camera *madang.Camera) {
	g, eye := w.crowd().Ground, camera.Object().WorldPosition()
	distance := gizmoBlocks * g.BlockSize()
	// A camera that is high above has them drawn where it looks.
	center, forward := eye, camera.Object().Forward()
	for i := range 64 {
		if spot, found := g.Nearest(eye.Add(forward.Scale(float32(i)*distance/8)), distance/8); found {
			center = spot.Point()
			break
		}
	}
	if w.Show&ShowGround != 0 {
		for c := range g.Around(center, distance).All {
			if t := g.Tile(c); t != nil {
				w.drawTile(t)
			}
		}
	}
	paths, velocities := w.scene.Gizmos(vmath.RGB(1, 0.9, 0)), w.scene.Gizmos(vmath.White)
	var seen uint32
	w.crowd().Grid.Near(center, distance, uint32(madang.AllLayers), func(uint32, float32) float32 { seen++; return distance })
	w.crowd().Grid.Near(center, distance, uint32(madang.AllLayers), func(id uint32, _ float32) float32 {
		if w.Show&ShowVelocities != 0 && w.findable(id) {
			at := w.objects[id].WorldPosition().Add(lift)
			velocities.Line(at, at.Add(w.crowd().Velocity(id)))
		}
		if w.Show&ShowPaths != 0 && id%(seen/mostPaths+1) == 0 {
			w.line = w.crowd().Way(w.line[:0], id)
			for i := 1; i < len(w.line); i++ {
				paths.Line(w.line[i-1].Add(lift), w.line[i].Add(lift))
			}
		}
		return distance
	})
}

func (w *World) drawTile(t *ground.Tile) {
	g, cyan := w.crowd().Ground, vmath.RGB(0, 0.8, 1)
	edges, links := w.scene.Gizmos(cyan), w.scene.Gizmos(vmath.RGB(1, 0, 1))
	g.Outline(t, func(a, b vmath.Vec3) { edges.Line(a.Add(lift), b.Add(lift)) })
	for i, node := range t.Graphs[ground.Fine].Nodes {
		cross := w.scene.Gizmos(cyan.Lerp(vmath.RGB(1, 0, 0), vmath.Clamp((t.Patches[i].Cost+slices.Max(node.Delays[:])-1)/3, 0, 1)))
		middle := g.Middle(t, i).Add(lift)
		for _, arm := range [...]vmath.Vec3{{X: g.Cell}, {Z: g.Cell}} {
			cross.Line(middle.Sub(arm), middle.Add(arm))
		}
	}
	for _, h := range t.Hops {
		links.Line(h.At.Add(lift), h.Far.Hops[h.Twin].At.Add(lift))
	}
}
