package model

import (
	"iter"

	"github.com/madang-engine/madang/vmath"
)

// The methods here take and give places in the model's space. They need World to be up to date, and keep it so.

// Rotation returns how a node is turned in the model.
func (p *Pose) Rotation(node int) vmath.Quat { return p.World[node].Decompose().Rotation }

// SetRotation turns a node, with all under it, so that it has a rotation in the model.
func (p *Pose) SetRotation(node int, rotation vmath.Quat) {
	local, toParent := &p.Local[node], p.toParent(node)
	forward, up := rotation.Rotate(vmath.V3(0, 0, vmath.Sign(local.Scale.Z))), rotation.Rotate(vmath.V3(0, vmath.Sign(local.Scale.Y), 0))
	local.Rotation = vmath.LookRotation(toParent.Direction(forward), toParent.Direction(up))
	p.UpdateFrom(node)
}

// Turn turns a node further, about the model's axes and its own origin.
func (p *Pose) Turn(node int, by vmath.Quat) { p.SetRotation(node, p.Rotation(node).Mul(by)) }

// SetPosition moves a node, with all under it, to a point in the model.
func (p *Pose) SetPosition(node int, position vmath.Vec3) {
	p.Local[node].Position = p.toParent(node).Point(position)
	p.UpdateFrom(node)
}

func (p *Pose) toParent(node int) vmath.Affine {
	if parent := p.model.Nodes[node].Parent; parent != None {
		return p.World[parent].Inverse()
	}
	return vmath.Identity
}

// UpdateFrom is Update for when only one node's Local has changed.
func (p *Pose) UpdateFrom(node int) { p.update(node, p.lastUnder[node]+1) }

// Reach bends a limb of two bones, so that the node at its end comes to a point, or as near as it can.
// The end keeps its rotation in the model. The limb folds the way that it is bent already; if it is
// straight, its middle joint goes towards the direction bend.
func (p *Pose) Reach(upper, lower, end int, target, bend vmath.Vec3) {
	root, middle, tip := p.World[upper].Origin, p.World[lower].Origin, p.World[end].Origin
	first, second, kept := root.Distance(middle), middle.Distance(tip), p.Rotation(end)
	if !(first > 0 && second > 0 && vmath.Finite(target.Len())) {
		return
	}
	// Fold the limb in its own plane, and then swing it whole, so that the joint stays a hinge.
	line := tip.Sub(root).Normalize()
	aside := func(v vmath.Vec3) vmath.Vec3 { return v.Sub(line.Scale(v.Dot(line))) }
	out := aside(middle.Sub(root))
	out = out.Add(aside(bend.Normalize()).Scale(max(0, 0.05*first-out.Len())))
	if out.Len() < 1e-5*first {
		out = vmath.LookRotation(line, vmath.Forward).Rotate(vmath.Up)
	}
	span := vmath.Clamp(root.Distance(target), max(vmath.Abs(first-second), 1e-3*first), first+second)
	along := (span*span + first*first - second*second) / (2 * span)
	joint := line.Scale(along).Add(out.Normalize().Scale(vmath.Sqrt(max(0, first*first-along*along))))

	fold, swing := vmath.TurnBetween(middle.Sub(root), joint), vmath.TurnBetween(line, target.Sub(root))
	lowerTurned := p.Rotation(lower).Mul(vmath.TurnBetween(tip.Sub(middle), line.Scale(span).Sub(joint))).Mul(swing)
	p.Turn(upper, fold.Mul(swing))
	p.SetRotation(lower, lowerTurned)
	if !p.model.Under(end, lower) {
		p.SetPosition(end, root.Add(swing.Rotate(line).Scale(span)))
	}
	p.SetRotation(end, kept)
}

// Surface yields every posed vertex of the model, after the node that moves it most.
func (p *Pose) Surface() iter.Seq2[int, vmath.Vec3] {
	return func(yield func(int, vmath.Vec3) bool) {
		var points []vmath.Vec3
		for n, node := range p.model.Nodes {
			if node.Mesh == None {
				continue
			}
			for i, primitive := range p.model.Meshes[node.Mesh].Primitives {
				points = p.Vertices(points[:0], n, i)
				for v, point := range points {
					mover := n
					if node.Skin != None && len(primitive.Influences) > 0 {
						mover = p.model.Skins[node.Skin].Joints[primitive.Influences[0][v].Joints[0]]
					}
					if !yield(mover, point) {
						return
					}
				}
			}
		}
	}
}
