package collide

import "github.com/madang-engine/madang/vmath"

const (
	// Skin is the gap that a walker keeps to what it touches, which rounding must never close.
	Skin = 0.005

	maxSlides  = 6  // turns at walls in one leg of a move
	maxSlopes  = 64 // turns onto other ground
	maxStrides = 16 // that a move up stairs is cut into
	maxPushes  = 4  // overlaps undone before one move
)

// Walker is a round shape that moves among others, with +Y up.
type Walker struct {
	Shape      Shape
	StepHeight float32
	MaxSlope   float32 // below π/2
	Blockers   Class
}

// Walked is how a move ended. A hit's ID is 0 where there was none.
type Walked struct {
	Center                vmath.Vec3
	Ground, Wall, Ceiling Hit
}

type walk struct {
	Walker
	index   *Index
	blocks  func(id uint32) bool
	minRise float32 // the Y of the steepest ground's normal
	reach   float32 // the farthest that the move can take it

	nearby  [48]uint32 // the blockers within reach, so that the sweeps of a move need not search the index
	count   int        // of those; if they are too many for the list, the sweeps do search
	leaving uint32     // a shape that the walker is deep in, whose nearest triangles must not stop its way out
}

// Walk moves a walker by an offset: up, then across, then down. Those of its Blockers for which
// blocks is true stop it and turn it aside. The index does not change, so many may walk at once.
//
// A walker that starts in something is pushed out first, and one that starts under a height field,
// but within its bounds, is lifted onto it.
func (x *Index) Walk(walker Walker, offset vmath.Vec3, blocks func(id uint32) bool) (end Walked) {
	cos := vmath.Cos(walker.MaxSlope)
	w := walk{Walker: walker, index: x, blocks: blocks, minRise: cos - 1e-4}
	across := vmath.V3(offset.X, 0, offset.Z)
	cling := 2*Skin + max(w.StepHeight, min(across.Len()*vmath.Sqrt(1-cos*cos)/cos, w.Shape.Radius))
	w.reach = across.Len() + vmath.Abs(offset.Y) + w.StepHeight + cling + 4*Skin
	w.leaveOverlaps()

	var stood Hit
	if offset.Y > 0 {
		if hit := w.slide(vmath.Up.Scale(offset.Y), false); hit.Normal.Y < -0.1 {
			end.Ceiling = hit
		}
	} else {
		stood = w.settle(2 * Skin)
	}
	start := w.Shape.Center
	if end.Wall = w.cross(across); end.Wall.ID != 0 && stood.ID != 0 && w.StepHeight > 0 {
		end.Wall = w.climb(start, across, stood, end.Wall)
	}
	if offset.Y <= 0 {
		if stood.ID == 0 {
			cling = 2 * Skin
		}
		if end.Ground = w.slide(vmath.Up.Scale(offset.Y), true); end.Ground.ID == 0 {
			end.Ground = w.settle(cling)
		}
	}
	end.Center = w.Shape.Center
	return end
}

// Slide moves a round shape as far as the blockers of a class let it, turning aside along them, and
// returns where its centre ends. Unlike Walk it knows no ground, and does not leave what it starts in.
func (x *Index) Slide(shape Shape, offset vmath.Vec3, class Class, blocks func(id uint32) bool) vmath.Vec3 {
	w := walk{Walker: Walker{Shape: shape, Blockers: class}, index: x, blocks: blocks}
	w.gather(offset.Len() + 2*Skin)
	w.slide(offset, false)
	return w.Shape.Center
}

func (w *walk) gather(reach float32) {
	w.count = 0
	w.index.Within(widen(w.Shape.Bounds(), vmath.One.Scale(reach)), w.Blockers, func(id uint32) {
		if w.count <= len(w.nearby) && w.blocks(id) {
			if w.count < len(w.nearby) {
				w.nearby[w.count] = id
			}
			w.count++
		}
	})
}

// blockers visits those whose bounds overlap a box that is within reach.
func (w *walk) blockers(box vmath.Box, visit func(id uint32)) {
	if w.count > len(w.nearby) {
		w.index.Within(box, w.Blockers, func(id uint32) {
			if w.blocks(id) {
				visit(id)
			}
		})
		return
	}
	for _, id := range w.nearby[:w.count] {
		if w.index.entries[id].bounds.Overlaps(box) {
			visit(id)
		}
	}
}

// leaveOverlaps pushes the walker out of what it is in, and gathers what is then within reach.
// A push is a move like any other, so a crowd cannot squeeze anyone through a wall.
func (w *walk) leaveOverlaps() {
	w.gather(w.reach)
	for range maxPushes {
		deepest := Hit{Contact: Contact{Gap: Skin / 2}}
		var lift vmath.Vec3
		w.blockers(widen(w.Shape.Bounds(), vmath.One.Scale(Skin)), func(id uint32) {
			other := &w.index.shapes[id]
			if other.Kind == HeightFieldKind {
				lift = lift.Add(other.unearth(&w.Shape))
			}
			if c := w.Shape.againstWithin(other, deepest.Gap); c.Gap < deepest.Gap {
				deepest = Hit{ID: id, Contact: c}
			}
		})
		if lift != (vmath.Vec3{}) {
			w.Shape.Center = w.Shape.Center.Add(lift)
			w.gather(w.reach)
			continue
		}
		if deepest.ID == 0 {
			return
		}
		if deepest.Gap <= -w.Shape.Radius/2 {
			w.leaving = deepest.ID
		}
		w.gather(w.reach + Skin - deepest.Gap)
		w.slide(deepest.Normal.Scale(Skin-deepest.Gap), false)
		w.leaving = 0
	}
}

// advance moves as far as it can in a straight line, and returns what is left of the motion.
func (w *walk) advance(motion vmath.Vec3) (rest vmath.Vec3, first Hit) {
	length := motion.Len()
	if length < 1e-7 {
		return vmath.Vec3{}, Hit{}
	}
	direction, half := motion.Scale(1/length), motion.Scale(0.5)
	swept := widen(w.Shape.Bounds(), half.Abs().Add(vmath.One.Scale(Skin)))
	first.Distance = length
	w.blockers(vmath.Box{Min: swept.Min.Add(half), Max: swept.Max.Add(half)}, func(id uint32) {
		if other := &w.index.shapes[id]; !other.Convex() {
			w.sweepPieces(direction, length, id, &first)
		} else if distance, c, hit := w.Shape.sweep(direction, length, Skin, other); hit && first.yields(distance, c.Gap) {
			first = Hit{id, distance, c}
		}
	})
	w.Shape.Center = w.Shape.Center.Add(direction.Scale(first.Distance))
	return direction.Scale(length - first.Distance), first
}

// yields reports whether another hit comes before h. Of those that a move starts against it is the
// nearest, which is a wall itself and not the edge of its next piece.
func (h *Hit) yields(distance, gap float32) bool {
	return distance < h.Distance || distance == 0 && gap < h.Gap
}

// sweepPieces replaces first by any earlier hit on a shape that is not convex.
func (w *walk) sweepPieces(direction vmath.Vec3, length float32, id uint32, first *Hit) {
	path := w.Shape.region()
	path.radius, path.direction, path.length = path.radius+Skin, direction, first.Distance
	w.index.shapes[id].pieces(&path, func(piece Shape, index uint32) {
		if piece.Kind == TriangleKind &&
			(w.Shape.keepsOffPlane(direction, length, Skin/2, &piece) || id == w.leaving && w.Shape.separation(&piece).Gap < w.Shape.Radius/4) {
			return
		}
		if distance, c, hit := w.Shape.sweep(direction, length, Skin, &piece); hit && first.yields(distance, c.Gap) {
			c.Piece = index
			*first, path.length = Hit{id, distance, c}, distance
		}
	})
}

// supports reports whether the walker can stand on a hit: a gentle slope, or the lip of a step.
func (w *walk) supports(hit Hit) bool {
	if hit.Normal.Y >= w.minRise {
		return true
	}
	low := hit.Normal.Y > 0.01 && w.Shape.Radius*(1-hit.Normal.Y) <= w.StepHeight+Skin
	// A short look finds the lip of a narrow tread, and a long one sees past a bevel.
	return low && w.index.shapes[hit.ID].Kind != RoundKind &&
		(w.levelsOff(hit.Point, w.Shape.Radius/16) || w.levelsOff(hit.Point, min(w.Shape.Radius, w.StepHeight)/2))
}

// levelsOff reports whether nothing rises steeply from a point, as far as a height. Above a slope,
// the distance to it is the height times the Y of its normal. That holds as well at an edge, and
// needs no knowledge of which faces meet there, nor that they belong to one shape.
func (w *walk) levelsOff(point vmath.Vec3, height float32) bool {
	above := Sphere(point.Add(vmath.Up.Scale(height)), height*w.minRise)
	level := height > 0
	w.blockers(above.Bounds(), func(id uint32) { level = level && !above.Overlaps(&w.index.shapes[id]) })
	return level
}

// slide moves along whatever it hits, and along the crease where two surfaces meet. If it is landing
// it stops on ground and returns that; otherwise it returns the last thing hit.
func (w *walk) slide(motion vmath.Vec3, landing bool) (last Hit) {
	top, drop := w.Shape.Center.Y, -motion.Y
	for turn := range maxSlides {
		rest, hit := w.advance(motion)
		if hit.ID == 0 {
			break
		}
		if landing && turn == maxSlides-1 && top-w.Shape.Center.Y < min(drop/100, Skin) { // held by three sides or more
			hit.Normal = vmath.Up
			return hit
		}
		if landing && w.supports(hit) {
			return hit
		}
		motion = alongPlane(rest, hit.Normal)
		if last.ID != 0 && motion.Dot(last.Normal) < -1e-7 {
			crease := hit.Normal.Cross(last.Normal).Normalize()
			motion = crease.Scale(rest.Dot(crease))
			if landing && 1-crease.Y*crease.Y >= w.minRise*w.minRise { // wedged between two steep sides
				hit.Normal = alongPlane(vmath.Up, crease).Normalize()
				return hit
			}
		}
		last = hit
	}
	if landing {
		return Hit{}
	}
	return last
}

func alongPlane(v, normal vmath.Vec3) vmath.Vec3 { return v.Sub(normal.Scale(v.Dot(normal))) }

// settle drops onto ground within a depth. If there is none it stays where it is.
func (w *walk) settle(depth float32) Hit {
	start := w.Shape.Center
	ground := w.slide(vmath.Up.Scale(-depth), true)
	if ground.ID == 0 {
		w.Shape.Center = start
	}
	return ground
}

// cross makes a level move: straight up gentle slopes, and along all else as if it were upright.
// It returns the last wall in the way.
func (w *walk) cross(wanted vmath.Vec3) (wall Hit) {
	var behind vmath.Vec3 // the level normal of the wall before
	var uphill vmath.Vec3 // how the last slope rises for a metre along X and along Z
	for motion, turns, slopes := wanted, 0, 0; turns < maxSlides && slopes < maxSlopes; {
		rest, hit := w.advance(motion)
		if hit.ID == 0 {
			break
		}
		motion = vmath.V3(rest.X, 0, rest.Z)
		if hit.Normal.Y >= w.minRise {
			uphill = vmath.V3(hit.Normal.X, 0, hit.Normal.Z).Scale(-1 / hit.Normal.Y)
			motion.Y = motion.Dot(uphill)
			motion = motion.Normalize().Scale(rest.Len())
			slopes++
			continue
		}
		turns++
		// Going uphill brings an overhang nearer, so the way along it is not the level one.
		facing := vmath.V3(hit.Normal.X, 0, hit.Normal.Z).Add(uphill.Scale(min(hit.Normal.Y, 0))).Normalize()
		wall, motion = hit, alongPlane(motion, facing)
		if motion.Dot(wanted) <= 0 || motion.Dot(behind) < -1e-6 { // a corner
			break
		}
		if behind = facing; hit.Normal.Y < 0 {
			motion.Y = motion.Dot(uphill)
		}
	}
	return wall
}

// climb takes a blocked move again in strides too short to span two stairs, and returns the wall that
// is still in the way.
func (w *walk) climb(start, across vmath.Vec3, stood, wall Hit) Hit {
	strides := 1 + int(min(2*across.Len()/(w.Shape.Radius+Skin), maxStrides-1))
	if strides == 1 {
		return w.step(start, across, stood, wall)
	}
	stride, last := across.Scale(1/float32(strides)), Hit{}
	w.Shape.Center = start
	for range strides {
		start = w.Shape.Center
		if wall = w.cross(stride); wall.ID != 0 && stood.ID != 0 {
			wall = w.step(start, stride, stood, wall)
		}
		if wall.ID != 0 {
			last = wall
		}
		if w.Shape.Center == start {
			break
		}
		w.gather(w.reach)
		stood = w.settle(w.StepHeight + 2*Skin)
	}
	return last
}

// step tries a blocked move again from higher up, and keeps that if it gets further and ends on
// ground that is low enough. It returns the wall that is still in the way.
func (w *walk) step(start, across vmath.Vec3, stood, wall Hit) Hit {
	blocked := w.Shape.Center
	w.Shape.Center = start
	floor := w.footLevel(stood)
	w.advance(vmath.Up.Scale(w.StepHeight + Skin))
	raised := w.Shape.Center.Y - start.Y
	beyond := w.cross(across)
	_, ground := w.advance(vmath.Up.Scale(-raised - 2*Skin))
	further := w.Shape.Center.Sub(blocked).Dot(across) > 0.01*square(across)
	if further && ground.ID != 0 && w.supports(ground) && ground.Point.Y-floor <= w.StepHeight+Skin {
		return beyond
	}
	w.Shape.Center = blocked
	return wall
}

// footLevel returns the height that a step is measured from: on a lip, the feet hang below it.
func (w *walk) footLevel(ground Hit) float32 {
	return max(w.Shape.Bounds().Min.Y-Skin, ground.Point.Y)
}
