package crowd

import (
	"github.com/madang-engine/madang/nav/internal/planar"
)

const (
	mostNeighbors = 16
	// heed is the gap within which an agent minds another, in its own radii.
	heed = 1.8
)

// How people behave. Gaps are shares of the two radii together, and speeds are shares of the agent's own.
const (
	berth     = 1.1  // that it means to give one whom it passes
	keepRight = 0.1  // how far off centre the other may be, and still be passed on the right
	dodging   = 0.65 // how hard it steps aside

	queueCone = 0.75 // the cosine within which somebody is in front of it
	headway   = 1.5  // the speed at which it closes a gap of 1 to that one
	creep     = 0.35 // the least that it tries to go

	comfort   = 0.2 // the gap below which people push each other apart
	stiffness = 2   // the speed at which they do, for each 1 that is missing

	squeeze = 0.15       // the overlap that nobody walks past,
	worming = 0.01       // and what each step that it is held up adds, against those who block it: so no jam lasts
	closing = 0.4 / Step // the share of the rest that it may close in a second
	trust   = 0.6        // the share of another's speed away from it that it counts on

	agility = 0.5 // the share of the way to the velocity that it wishes for, in a step

	// In metres a second: below still it stands, and while it drifts it turns back no faster than backing.
	still, drifting, backing = 0.04, 0.07, 0.08
)

// neighbor is a body as one agent finds it.
type neighbor struct {
	*body
	toward   planar.V // of length 1
	distance float32
	gap      float32 // negative where they overlap
}

// candidates is room for the numbers of bodies.
type candidates [256]uint32

// gather finds the bodies whose edges are within reach of a point, seen from above. Its loop has no branch
// to be guessed wrong, as it sees several times as many as it keeps.
func (g *Grid) gather(found *candidates, id uint32, at planar.V, reach float32) (count uint8) {
	const sample = 48
	firstRow := g.cell(at.Z - reach - g.widestOfAll)
	lastRow := min(g.cell(at.Z+reach+g.widestOfAll), firstRow+g.rows-1)
	var first, last int32
	for z, widest := firstRow, float32(-1); z <= lastRow; z++ {
		row := z & (g.rows - 1)
		if g.widest[row] != widest {
			widest, first = g.widest[row], g.cell(at.X-reach-g.widest[row])
			last = min(g.cell(at.X+reach+widest), first+g.width-1)
		}
		for x := first; x <= last && int(count) < len(found)-sample; {
			var from, to uint32
			if from, to, x = g.run(row, x, last); to-from > sample && widest < reach {
				from += id % (to - from - sample + 1) // a heap, of which some will do to spread it
				to = from + sample
			}
			for i, bodies := from, g.bodies[:to]; int(i) < len(bodies); i++ {
				off, within := bodies[i].at.Sub(at), reach+bodies[i].radius
				var keep uint8
				if off.Dot(off) < within*within {
					keep = 1
				}
				found[count] = i
				count += keep
			}
		}
	}
	return count
}

// findNeighbors sets near to those that an agent must mind, or the nearest of them.
func (w *walker) findNeighbors(y float32) {
	g, found, count := w.crowd.Grid, &w.room, 0
	at, radius, height := w.spot.V, w.Radius, 0.8*w.crowd.Ground.Height
	// One who walks minds what is ahead, and behind it only those that touch it.
	ahead := planar.Max(planar.Mul(radius, heed), planar.Mul(w.velocity.Len(), 3*Step))
	lean := planar.Mul(ahead-planar.Mul(radius, 2*comfort), 0.5)
	if w.Status != Walking {
		lean = 0
	}
	for _, i := range w.candidates[:g.gather(&w.candidates, w.id, at.Add(w.intent.V().Scale(lean)), radius+ahead-planar.Mul(lean, 0.7))] {
		b := &g.bodies[i]
		if b.id == w.id || planar.Abs(b.y-y) > height {
			continue
		}
		off := b.at.Sub(at)
		distance := off.Len()
		gap, n := distance-radius-b.radius, &found[count%mostNeighbors]
		if count < mostNeighbors {
			count++
		} else if n = farthest(found); gap >= n.gap {
			continue
		}
		if n.body, n.toward, n.distance, n.gap = b, off.Scale(1/distance), distance, gap; distance < 1e-3 {
			n.toward = apart(w.id, b.id)
		}
	}
	w.count = count
}

// near returns an agent's neighbours.
func (w *walker) near() []neighbor { return w.room[:w.count] }

func farthest(all *[mostNeighbors]neighbor) *neighbor {
	far := &all[0]
	for i := range all {
		if all[i].gap > far.gap {
			far = &all[i]
		}
	}
	return far
}

// apart returns a direction for two who are on one spot, which is the opposite for the other.
func apart(id, other uint32) planar.V {
	mix := func(id uint32) planar.V {
		id = (id + 1) * 0x9e3779b1
		id = (id ^ id>>15) * 0x85ebca6b
		return planar.V{X: float32(id >> 16), Z: float32(id & 0xffff)}
	}
	return mix(other).Sub(mix(id)).Unit()
}

// limit is the most that an agent may go in a direction.
type limit struct {
	direction planar.V
	speed     float32
}

// avoid returns the velocity nearest to the one wanted that suits an agent's neighbours. It steps aside
// from those that it is about to meet, keeps its distance behind those who go its way, and is pushed by
// those that it touches. Last, it gives up whatever speed would take it into somebody.
func (w *walker) avoid(want planar.V) planar.V {
	speed := want.Len()
	var forward, dodge, push planar.V
	if speed > 0 {
		forward = want.Scale(1 / speed)
	}
	pace, stride := speed, planar.Max(w.Speed, 1)
	var limits [mostNeighbors]limit
	count, danger := 0, float32(0)
	for i := range w.near() {
		n := &w.room[i]
		width, ahead := w.Radius+n.radius, n.toward.Dot(forward)
		if ahead < -0.2 && n.gap > comfort*width {
			continue
		}
		danger += planar.Positive(planar.Mul(w.velocity.Sub(n.velocity).Dot(n.toward), 2*Step) - planar.Positive(n.gap+planar.Mul(width, squeeze)) - planar.Mul(width, 0.03))
		share, intent := w.share(n), n.intent.V()

		// They would meet if the other went as it is going or, when this one stands, as it means to.
		relative := want.Sub(n.velocity)
		if speed == 0 {
			relative = intent.Scale(-stride)
		}
		if nearing := relative.Dot(n.toward); nearing > 0.1*stride {
			side := relative.Unit().Right()
			miss := planar.Mul(n.toward.Dot(side), n.distance)
			lack := planar.Positive(planar.Mul(width, berth) - planar.Abs(miss))
			dodge = dodge.Add(side.Scale(planar.CopySign(dodging*share*lack*nearing/(planar.Positive(n.gap)+width), planar.Mul(width, keepRight)-miss)))
		}
		gap, along := n.gap/width, intent.Dot(forward)
		if ahead > queueCone && along > 0.3 && share >= 1 {
			pace = planar.Min(pace, planar.Positive(n.velocity.Dot(forward))+planar.Mul(gap, headway*stride))
		}
		push = push.Sub(n.toward.Scale(planar.Positive(comfort-gap) * share))
		overlap := float32(squeeze)
		if w.held > patience/2 && along < -0.1 && n.marks&fixedMark == 0 {
			overlap = planar.Min(squeeze+planar.Mul(float32(w.held-patience/2), worming), 1)
		}
		most := planar.Mul(planar.Positive(n.velocity.Dot(n.toward)), trust) + planar.Mul(planar.Positive(gap+overlap), width*closing)
		if limits[count] = (limit{n.toward, most}); most < stride {
			count++
		}
	}
	pace, w.calm = planar.Max(pace, creep*speed), danger == 0
	wish := forward.Scale(pace).Add(dodge.Limit(stride)).Add(push.Scale(stiffness * stride)).Limit(stride)
	velocity := w.velocity.Add(wish.Sub(w.velocity).Scale(agility))
	for pass, met := 0, true; pass < 2 && met; pass++ {
		met = false
		for _, l := range limits[:count] {
			if excess := velocity.Dot(l.direction) - l.speed; excess > 0 {
				velocity, met = velocity.Sub(l.direction.Scale(excess)), true
			}
		}
	}
	// It stops before it turns back, which is what keeps a pressed crowd from trembling.
	if velocity.Dot(w.drift) < 0 && w.drift.Dot(w.drift) > drifting*drifting {
		velocity = velocity.Limit(backing)
	}
	if speed == 0 && velocity.Dot(velocity) < still*still {
		return planar.V{}
	}
	return velocity
}

// share returns how much an agent gives way to a neighbour, where 1 is as much as the neighbour does.
func (w *walker) share(n *neighbor) float32 {
	switch {
	case n.marks&fixedMark != 0 || n.priority > w.Priority:
		return 2
	case n.priority < w.Priority:
		return 0.1
	}
	return 1
}
