package terrain

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	maxEyes = 16 // as in grid.hlsli
	// cellPixels is how wide a cell may look, at a camera's Tolerance of 1. Ground seldom strays from a
	// flat cell by more than a tenth of its width.
	cellPixels = 10
	// maxSpread keeps the ground around the camera in full detail even in a tiny view.
	maxSpread = 1.0 / 24
)

// eye is a camera that sees a terrain. Its fields are eight floats, in the order of the shader's.
type eye struct {
	position vmath.Vec3
	near     float32    // within which all gets the same detail
	axis     vmath.Vec3 // of an orthographic camera, from which distances are then measured
	spread   float32    // the width that a cell may have, for each metre of distance
}

func appendEyes(eyes []eye, terrain madang.GameObject) []eye {
	s := terrain.Scene()
	for o, camera := range madang.Listed[madang.Camera](s) {
		if !o.Active() || !o.Enabled(camera) || camera.Layers&terrain.Layer().Mask() == 0 || len(eyes) == maxEyes {
			continue
		}
		_, rows := s.Window().Size()
		if camera.Target != nil {
			_, rows = camera.Target.Size()
		}
		// The share of the view's height that a cell may take.
		share := cellPixels * max(camera.Tolerance, 0) / max(float32(rows)*min(camera.Viewport.Height, 1), 1)
		e, lens := eye{position: o.WorldPosition()}, camera.Projection()
		if e.spread = share * 2 / lens[1].Y; camera.Orthographic {
			e.axis, e.near = o.Forward(), vmath.V2(1/lens[0].X, 1/lens[1].Y).Len()
			e.spread /= e.near
		}
		e.spread = min(e.spread, maxSpread)
		eyes = append(eyes, e)
	}
	return eyes
}

// allows returns the widest cell that will do anywhere in a box, or less.
func (e *eye) allows(box vmath.Box) float32 {
	away := e.position.Max(box.Min).Min(box.Max).Distance(e.position)
	if e.axis != (vmath.Vec3{}) {
		away = box.Center().Sub(e.position).Cross(e.axis).Len() - box.Size().Len()/2
	}
	return max(away, e.near) * e.spread
}
