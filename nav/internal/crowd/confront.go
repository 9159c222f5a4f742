package crowd

import "github.com/madang-engine/madang/nav/internal/planar"

// confrontation is what an agent does while its goal is set aside. It is kept apart from Agent, which most of the work reads.
type confrontation struct {
	point    planar.V
	distance float32
}

// Confront sets an agent's goal aside for a straight walk to within a distance of a point. It needs no
// goal and no field, so goroutines may call it for different agents together.
func (c *Crowd) Confront(id uint32, point planar.V, distance float32) {
	c.Agents[id].confronts, c.confrontations[id] = true, confrontation{point, distance}
}

// Resume undoes Confront.
func (c *Crowd) Resume(id uint32) {
	if a := &c.Agents[id]; a.confronts {
		if a.confronts, a.calm = false, false; a.goal != 0 {
			a.Status = Planning
		}
	}
}

// confront returns the way to the point, and the velocity that the agent would have if it were alone.
func (w *walker) confront() (toward, want planar.V) {
	c := &w.crowd.confrontations[w.id]
	way := c.point.Sub(w.spot.V)
	w.Status, toward = Idle, way.Unit()
	return toward, toward.Scale(planar.Min(w.Speed, planar.Mul(planar.Positive(way.Len()-c.distance), 1/braking)))
}
