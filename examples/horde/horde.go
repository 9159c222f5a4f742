package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	cellSize  = 2 // at least the distance at which two foes heed each other
	gridWidth = 2 * yardEdge / cellSize
	elbowRoom = 0.5 // the gap at which a foe starts to slow down behind another
)

// horde moves all foes at once, on every core. The scene cannot be asked anything meanwhile, so each
// finds its neighbours in a grid of where they stood when the frame began.
type horde struct {
	yard    *yard
	objects []madang.GameObject
	members []member
	cells   [gridWidth][gridWidth]int32 // the last member in each, plus 1

	prey  vmath.Vec3
	hunt  bool
	dt    float32
	mover func(int, *vmath.Transform) // h.move, made once
}

type member struct {
	*foe
	at     vmath.Vec3
	radius float32
	next   int32 // in the same cell, plus 1
}

func newHorde(y *yard, size int) *horde {
	h := &horde{yard: y, objects: make([]madang.GameObject, 0, size), members: make([]member, 0, size)}
	h.mover = h.move
	return h
}

func cellOf(x float32) int { return int(vmath.Clamp((x+yardEdge)/cellSize, 0, gridWidth-1)) }

// advance moves the foes that are in the yard towards the hero.
func (h *horde) advance(s *madang.Scene, foes []*foe, prey *hero) {
	h.objects, h.members = h.objects[:0], h.members[:0]
	clear(h.cells[:])
	for _, f := range foes {
		o := f.body.Object()
		if !o.ActiveSelf() {
			continue
		}
		m := member{foe: f, at: level(o.Position()), radius: f.breed().radius()}
		if f.State != dying {
			cell := &h.cells[cellOf(m.at.X)][cellOf(m.at.Z)]
			m.next, *cell = *cell, int32(len(h.members)+1)
		}
		h.objects, h.members = append(h.objects, o), append(h.members, m)
	}
	h.prey, h.hunt, h.dt = level(prey.position()), prey.Health > 0, s.Time().Delta
	s.Parallel(h.objects, h.mover)
}

func (h *horde) move(i int, local *vmath.Transform) {
	m := &h.members[i]
	step := m.Push.Scale(h.dt)
	if local.Position.Y+step.Y > 0 {
		m.Push.Y -= gravity * h.dt
	} else {
		m.Push = level(m.Push).Scale(1 - ease(7, h.dt))
	}
	if m.State != dying {
		toPrey := h.prey.Sub(m.at)
		distance := toPrey.Len()
		way := h.around(m.at, toPrey.Normalize(), distance)
		shove, clearance := h.neighbors(m, way)

		var pace float32
		if b := m.breed(); m.State == chasing && h.hunt {
			pace = b.pace * m.Zeal * vmath.Clamp(min(clearance, distance-b.reach()+0.2)/elbowRoom, 0, 1)
		}
		m.Speed = vmath.Lerp(m.Speed, pace, ease(6, h.dt))
		step = step.Add(way.Scale(min(m.Speed, pace) * h.dt)).Add(shove.Scale(0.5 * ease(14, h.dt)))
		if overlap := m.radius + heroRadius - distance; overlap > 0 {
			step = step.Sub(toPrey.Normalize().Scale(overlap))
		}
		local.Rotation = local.Rotation.Slerp(vmath.LookRotation(way, vmath.Up), ease(8, h.dt))
	}
	local.Position = h.yard.inside(local.Position.Add(step), m.radius)
}

// neighbors returns the push of those that m overlaps, and the gap to the nearest that is in its way.
// Waiting for that one, rather than pressing on, is what keeps a crowd from heaping up.
func (h *horde) neighbors(m *member, way vmath.Vec3) (shove vmath.Vec3, clearance float32) {
	clearance = elbowRoom
	for x := cellOf(m.at.X - cellSize); x <= cellOf(m.at.X+cellSize); x++ {
		for z := cellOf(m.at.Z - cellSize); z <= cellOf(m.at.Z+cellSize); z++ {
			for i := h.cells[x][z]; i != 0; i = h.members[i-1].next {
				other := &h.members[i-1]
				to := other.at.Sub(m.at)
				distance := to.Len()
				gap := distance - m.radius - other.radius
				if gap > elbowRoom || other == m {
					continue
				}
				if distance == 0 { // any way apart will do, if it is not the other's
					to, distance = heading(float32(i)), 1
				}
				if gap < 0 { // the smaller gives way more
					shove = shove.Add(to.Scale(gap / distance * other.radius / m.radius))
				}
				if to.Dot(way) > 0.6*distance && other.radius >= m.radius {
					clearance = min(clearance, gap)
				}
			}
		}
	}
	return shove, clearance
}

// around bends a way along the side of any obstacle that is just ahead, and nearer than the goal.
func (h *horde) around(from, way vmath.Vec3, distance float32) vmath.Vec3 {
	for _, o := range h.yard.obstacles {
		to, room := o.at.Sub(from), o.radius+1.5
		if ahead := to.Dot(way); to.Dot(to) < room*room && ahead > 0 && ahead < distance {
			side := vmath.Up.Cross(to).Normalize()
			if side.Dot(way) < 0 {
				side = side.Neg()
			}
			return way.Add(side.Scale(2 * ahead / room)).Normalize()
		}
	}
	return way
}
