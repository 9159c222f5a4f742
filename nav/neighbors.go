package nav

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Nearest returns the other agent on some layers that is nearest to this one, within a distance.
// With each army on a layer, that is a soldier's nearest enemy. See [World.Within] for what it sees.
func (a Agent) Nearest(distance float32, layers madang.LayerMask) (_ Agent, found bool) {
	id := a.id()
	return a.world.nearest(a.world.crowd().To[id].Position, distance, layers, a.object)
}

// NearestAgent returns the agent on some layers that is nearest to a point, within a distance.
func (w *World) NearestAgent(point vmath.Vec3, distance float32, layers madang.LayerMask) (_ Agent, found bool) {
	return w.nearest(point, distance, layers, madang.GameObject{})
}

func (w *World) nearest(point vmath.Vec3, distance float32, layers madang.LayerMask, except madang.GameObject) (best Agent, found bool) {
	w.crowd().Grid.Near(point, distance, uint32(layers), func(id uint32, square float32) float32 {
		if w.findable(id) && w.objects[id] != except {
			best, found, distance = Agent{w, w.objects[id]}, true, planar.Sqrt(square)
		}
		return distance
	})
	return best, found
}

func (w *World) findable(id uint32) bool {
	return w.crowd().Agents[id].Present && w.objects[id].Alive()
}

// Within appends the agents on some layers whose feet are within a distance of a point. It is safe inside Parallel.
//
// It goes by the crowd's last snapshot, which is taken 7.5 times a second and has each agent where it
// will be at the next. So an agent is found from the snapshot after it was added.
func (w *World) Within(agents []Agent, point vmath.Vec3, distance float32, layers madang.LayerMask) []Agent {
	w.crowd().Grid.Near(point, distance, uint32(layers), func(id uint32, _ float32) float32 {
		if w.findable(id) {
			agents = append(agents, Agent{w, w.objects[id]})
		}
		return distance
	})
	return agents
}

// Select appends the agents on some layers that a camera shows between two opposite corners of a
// rectangle, in pixels. It goes by a point above each one's feet, whether or not that is hidden.
func (w *World) Select(agents []Agent, camera *madang.Camera, corner, opposite vmath.Vec2, layers madang.LayerMask) []Agent {
	low, high := vmath.V2(min(corner.X, opposite.X), min(corner.Y, opposite.Y)), vmath.V2(max(corner.X, opposite.X), max(corner.Y, opposite.Y))
	high = vmath.V2(max(high.X, low.X+1), max(high.Y, low.Y+1))
	var rays [4]vmath.Ray
	for i, pixel := range [...]vmath.Vec2{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}} {
		rays[i] = camera.Ray(pixel)
	}
	// Each side is the plane through two of the rays. That holds for an orthographic camera too.
	const length = 100
	var inward [4]vmath.Vec3
	inside := camera.Ray(low.Lerp(high, 0.5)).At(length)
	for i, ray := range rays {
		if inward[i] = ray.Direction.Cross(rays[(i+1)%4].At(length).Sub(ray.At(length))); inward[i].Dot(inside.Sub(ray.At(length))) < 0 {
			inward[i] = inward[i].Neg()
		}
	}
	forward, c := camera.Object().Forward(), w.crowd()
next:
	for id := range c.Agents {
		a := &c.Agents[id]
		if !a.Present || !layers.Has(madang.Layer(a.Layer)) {
			continue
		}
		p := c.At(uint32(id), w.display.now).Position
		p.Y += 3 * a.Radius
		for i := range rays {
			if p.Sub(rays[i].Origin).Dot(inward[i]) < 0 {
				continue next
			}
		}
		if p.Sub(rays[0].Origin).Dot(forward) >= 0 && w.objects[id].Alive() {
			agents = append(agents, Agent{w, w.objects[id]})
		}
	}
	return agents
}
