package ragdoll

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// limb is the plan of one rigid part. Its frame is at its bone's origin with +Y along it, in the model's units.
type limb struct {
	node   int
	parent int // among the limbs, which list parents first; None for the root
	joint
	frame    vmath.Quat // relative to the bone's rotation
	neutral  vmath.Quat // the frame, relative to the parent's, in the middle of the joint's range
	standing vmath.Quat // the frame in the stance
	collider madang.Collider
	share    float32 // of the mass
	length   float32

	along vmath.Vec3 // in the stance; zero for towards its flesh
	round bool
}

// joint is how far a limb moves, in radians.
type joint struct {
	swing, twist float32
	middle       vmath.Vec3 // where it points in the middle of its swing, if not as in the stance
	fold         float32    // makes it a hinge, that folds forwards if it is 1 and backwards if it is -1
}

const (
	mostFold     = 2.3 // radians, of a knee or an elbow
	mostLimbs    = 16  // of a creature that is no humanoid
	smallestLimb = 0.1 // likewise, as a share of its size
)

// planLimbs divides a model into rigid parts. It returns none if there is nothing to make one from.
func planLimbs(m *model.Model) []limb {
	pose, prop := m.NewPose(), make([]bool, len(m.Nodes))
	var limbs []limb
	if h, err := m.Humanoid(); err == nil {
		copy(pose.World, h.Stance)
		limbs = humanLimbs(h)
		for i, node := range m.Nodes { // what a hand holds is no part of the arm
			held := slices.ContainsFunc(h.Arms[:], func(arm model.Limb) bool { return arm.End != model.None && m.Under(i, arm.End) })
			prop[i] = node.Mesh != model.None && held
		}
	} else if limbs = creatureLimbs(m, pose); limbs == nil {
		return nil
	}

	owner := slices.Repeat([]int{model.None}, len(m.Nodes))
	for i, l := range limbs {
		owner[l.node] = i
	}
	for i, node := range m.Nodes {
		if owner[i] == model.None && node.Parent != model.None {
			owner[i] = owner[node.Parent]
		}
	}
	flesh, whole := make([][]vmath.Vec3, len(limbs)), vmath.EmptyBox
	for node, point := range pose.Surface() {
		if i := owner[node]; i != model.None && !prop[node] {
			flesh[i], whole = append(flesh[i], point.Sub(pose.World[limbs[i].node].Origin)), whole.Include(point)
		}
	}
	for _, l := range limbs {
		whole = whole.Include(pose.World[l.node].Origin)
	}
	size := whole.Size().Largest()
	if !(size > 0) {
		return nil
	}

	var total float32
	for i := range limbs {
		l := &limbs[i]
		l.standing = l.fit(flesh[i], 0.02*size)
		l.frame, total = l.standing.Mul(pose.Rotation(l.node).Inverse()), total+l.share
		if l.parent != model.None {
			l.neutral = l.standing.Mul(vmath.TurnBetween(l.along, l.middle)).Mul(limbs[l.parent].standing.Inverse())
		}
	}
	for i := range limbs {
		limbs[i].share /= total
	}
	return limbs
}

// fit shapes a limb to its vertices, which are relative to its bone's origin, and returns its frame in the stance.
func (l *limb) fit(flesh []vmath.Vec3, thinnest float32) vmath.Quat {
	bone := l.along.Len()
	if bone == 0 {
		l.along = cmp.Or(core(flesh).Center(), vmath.Up)
	}
	ahead := vmath.Forward.Sub(l.along.Scale(l.along.Z / l.along.Dot(l.along)))
	frame := vmath.LookRotation(cmp.Or(ahead, vmath.Up), l.along)
	for i, point := range flesh {
		flesh[i] = frame.Inverse().Rotate(point)
	}
	box := core(flesh)
	if bone > 0 {
		box = box.Include(vmath.Vec3{}).Include(vmath.V3(0, bone, 0))
	}
	size := box.Size().Max(vmath.One.Scale(2 * thinnest))
	l.collider = madang.Collider{Shape: madang.BoxShape, Center: box.Center(), Size: size}
	if radius := (size.X + size.Z) / 4; l.round {
		l.collider = madang.Collider{Shape: madang.CapsuleShape, Center: box.Center(), Radius: radius, Height: max(size.Y, 2*radius)}
	}
	// Less than in proportion, since a joint between very unequal masses is soft.
	l.share, l.length = float32(math.Pow(float64(size.X*size.Y*size.Z), 0.7)), size.Largest()
	return frame
}

// core returns the box around some points, less the few that stick out, such as a hat's brim. With none it is the origin.
func core(points []vmath.Vec3) vmath.Box {
	if len(points) == 0 {
		return vmath.Box{}
	}
	values, strays := make([]float32, len(points)), len(points)/40
	span := func(axis vmath.Vec3) (low, high float32) {
		for i, point := range points {
			values[i] = point.Dot(axis)
		}
		slices.Sort(values)
		return values[strays], values[len(values)-1-strays]
	}
	var box vmath.Box
	box.Min.X, box.Max.X = span(vmath.Right)
	box.Min.Y, box.Max.Y = span(vmath.Up)
	box.Min.Z, box.Max.Z = span(vmath.Forward)
	return box
}

func humanLimbs(h *model.Humanoid) (limbs []limb) {
	add := func(l limb) int {
		if l.node == model.None || slices.ContainsFunc(limbs, func(other limb) bool { return other.node == l.node }) {
			return l.parent
		}
		limbs = append(limbs, l)
		return len(limbs) - 1
	}
	at := func(node int) vmath.Vec3 { return h.Stance[node].Origin }
	upright := vmath.Up.Scale(h.LegLength() / 20)
	hips := add(limb{node: h.Hips, parent: model.None, along: upright})
	chest := hips
	if len(h.Spine) > 0 {
		chest = add(limb{node: h.Spine[len(h.Spine)/2], parent: hips, along: upright, joint: joint{swing: 0.45, twist: 0.4}})
	}
	add(limb{node: h.Head, parent: chest, along: upright, joint: joint{swing: 0.6, twist: 0.8}})

	pair := func(l *model.Limb, parent int, top joint, fold float32) int {
		if l.Lower == model.None {
			return add(limb{node: l.Upper, parent: parent, along: l.Tip.Sub(at(l.Upper)), joint: top, round: true})
		}
		upper := add(limb{node: l.Upper, parent: parent, along: at(l.Lower).Sub(at(l.Upper)), joint: top, round: true})
		return add(limb{node: l.Lower, parent: upper, along: l.Tip.Sub(at(l.Lower)), joint: joint{fold: fold}, round: true})
	}
	for side, out := range [...]float32{-1, 1} {
		pair(&h.Arms[side], chest, joint{swing: 1.4, twist: 0.8, middle: vmath.V3(out, -0.5, 0.4)}, 1)
		shin := pair(&h.Legs[side], hips, joint{swing: 0.85, twist: 0.5, middle: vmath.V3(0.2*out, -1, 0.55)}, -1)
		add(limb{node: h.Legs[side].End, parent: shin, along: upright.Neg(), joint: joint{swing: 0.45, twist: 0.2}})
	}
	return limbs
}

// creatureLimbs takes the bones that move the most flesh, and the one that they all hang from.
func creatureLimbs(m *model.Model, pose *model.Pose) (limbs []limb) {
	boxes, whole := slices.Repeat([]vmath.Box{vmath.EmptyBox}, len(m.Nodes)), vmath.EmptyBox
	for node, point := range pose.Surface() {
		boxes[node], whole = boxes[node].Include(point), whole.Include(point)
	}
	var nodes []int
	for node, box := range boxes {
		if !box.Empty() && box.Size().Largest() > smallestLimb*whole.Size().Largest() {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(boxes[b].Size().Len(), boxes[a].Size().Len()) })
	nodes = nodes[:min(len(nodes), mostLimbs-1)]
	slices.Sort(nodes)
	root := nodes[0]
	for _, node := range nodes[1:] {
		for !m.Under(node, root) {
			root = m.Nodes[root].Parent
		}
	}
	if root != model.None && root != nodes[0] {
		nodes = slices.Insert(nodes, 0, root)
	}
	for i, node := range nodes {
		parent := i - 1
		for parent > 0 && !m.Under(node, nodes[parent]) {
			parent--
		}
		limbs = append(limbs, limb{node: node, parent: parent, joint: joint{swing: 0.6, twist: 0.25}})
	}
	return limbs
}
