package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

// Humanoid says which of a model's nodes are which parts of a person. One that it lacks is None.
type Humanoid struct {
	Hips, Head  int
	Spine, Neck []int   // from the bottom up; either may be empty
	Arms, Legs  [2]Limb // the left, then the right

	// Stance is where every node is in the pose that the body was modelled in, such as a T, standing
	// on y = 0 and facing +Z.
	Stance []vmath.Affine
	// Facing turns +Z to the way that the model faces.
	Facing vmath.Quat

	names []boneName
	home  vmath.Vec3 // the spot on the floor where the model stands
	bound bool       // Stance is from a skin, and so is no frame of a clip
}

// Limb is an arm or a leg. It has at least an Upper.
type Limb struct {
	Shoulder, Upper, Lower, End, Toe int      // End is the hand or the foot
	Fingers                          [5][]int // from the thumb, and each from its knuckle
	// Tip is where the wrist or the ankle is in the Stance. With no End it is where the limb stops.
	Tip vmath.Vec3

	sole [3]solePoint
}

// Humanoid finds the parts of the body by their names, as Mixamo, Unreal, Rigify, KayKit and the like
// write them. Bones explains other names. The error lists what is missing, or says
// that the body does not stand upright. The model must pass Validate.
func (m *Model) Humanoid() (*Humanoid, error) { return m.humanoid(m.Bones.meanings(m.Nodes, false)) }

func (m *Model) humanoid(names []boneName) (*Humanoid, error) {
	m.keepBones(names)
	h, s := &Humanoid{names: names}, boneSearch{m, names}
	var missing []string
	for side, word := range [...]string{"Left", "Right"} {
		if h.Arms[side] = s.arm(side); h.Arms[side].Upper == None {
			missing = append(missing, word+"UpperArm")
		}
		if h.Legs[side] = s.leg(side); h.Legs[side].Upper == None {
			missing = append(missing, word+"UpperLeg")
		}
	}
	if s.trunk(h); h.Hips == None {
		missing = append(missing, "Hips")
	}
	if h.Head == None && len(h.Spine) == 0 {
		missing = append(missing, "Spine")
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%q has no bones that are known as %q; a bone map can name them", m.Name, missing)
	}
	if !h.findStance(m) {
		return nil, fmt.Errorf("%q does not stand upright on two legs", m.Name)
	}
	return h, nil
}

// keepBones forgets the names of meshes, and of the controls that Rigify names like its bones.
func (m *Model) keepBones(names []boneName) {
	joint := make([]bool, len(m.Nodes))
	for _, skin := range m.Skins {
		for _, node := range skin.Joints {
			joint[node] = true
		}
	}
	deforms := func(node Node) bool { return strings.HasPrefix(node.Name, "DEF-") }
	rigify := slices.ContainsFunc(m.Nodes, func(n Node) bool { return deforms(n) && readBoneName(n.Name).part == thighPart })
	for i, node := range m.Nodes {
		if rigify && !deforms(node) || node.Mesh != None && !joint[i] && len(m.Skins) > 0 {
			names[i] = boneName{}
		}
	}
}

// Under reports whether a node is a descendant of another. Every node is under None.
func (m *Model) Under(node, ancestor int) bool {
	for node > ancestor {
		if node = m.Nodes[node].Parent; node == ancestor {
			return true
		}
	}
	return false
}

type boneSearch struct {
	*Model
	names []boneName
}

// first returns the highest bone under another that is the first of some parts, or failing that the next.
func (s boneSearch) first(above, side int, parts ...bodyPart) int {
	for _, part := range parts {
		for node := above + 1; node < len(s.names); node++ {
			if s.names[node] == (boneName{part, side}) && s.Under(node, above) {
				return node
			}
		}
	}
	return None
}

// next is first for a bone of a chain. Rigs that are driven by IK may hang the part itself elsewhere.
func (s boneSearch) next(above, side int, part, anyOfLimb bodyPart) int {
	if above == None {
		return None
	}
	if node := s.first(above, side, part, anyOfLimb); node != None {
		return node
	}
	if node := s.first(None, side, part); node != above && !s.Under(above, node) {
		return node
	}
	return None
}

func (s boneSearch) arm(side int) Limb {
	l := Limb{Shoulder: s.first(None, side, shoulderPart), Upper: s.first(None, side, upperArmPart, armPart), Toe: None}
	if l.Upper == None { // some call the upper arm the shoulder
		if l.Upper = s.first(l.Shoulder, side, shoulderPart); l.Upper == None {
			l.Upper, l.Shoulder = l.Shoulder, None
		}
	}
	l.Lower = s.next(l.Upper, side, forearmPart, armPart)
	l.End = s.next(l.Lower, side, handPart, armPart)
	for finger := range l.Fingers {
		part := thumbPart + bodyPart(finger)
		for node := s.first(None, side, part); node != None && len(l.Fingers[finger]) < 3; node = s.first(node, side, part) {
			l.Fingers[finger] = append(l.Fingers[finger], node)
		}
	}
	return l
}

func (s boneSearch) leg(side int) Limb {
	l := Limb{Shoulder: None, Upper: s.first(None, side, thighPart, legPart)}
	l.Lower = s.next(l.Upper, side, shinPart, legPart)
	l.End = s.next(l.Lower, side, footPart, legPart)
	l.Toe = s.next(l.End, side, toePart, legPart)
	return l
}

// trunk needs the legs.
func (s boneSearch) trunk(h *Humanoid) {
	h.Hips, h.Head = None, s.first(None, noSide, headPart)
	top := h.Head
	if top == None {
		for node, name := range s.names {
			if name.inTrunk() && (top == None || s.Under(node, top) || s.names[top].part == hipsPart) {
				top = node
			}
		}
	}
	fork := h.Legs[leftSide].Upper
	for fork != None && !s.Under(h.Legs[rightSide].Upper, fork) {
		fork = s.Nodes[fork].Parent
	}
	for node := fork; node != None; node = s.Nodes[node].Parent {
		if s.names[node].inTrunk() {
			h.Hips = node
		} else if h.Hips != None && !strings.Contains(s.Nodes[node].Name, "$") { // FBX pivots lie between bones
			break
		}
	}
	var chain []int
	for node := top; node != None && node != h.Hips; node = s.Nodes[node].Parent {
		if s.names[node].inTrunk() {
			chain = append(chain, node)
		}
	}
	slices.Reverse(chain)
	if h.Hips == None && len(chain) > 2 { // the legs hang elsewhere
		h.Hips, chain = chain[0], chain[1:]
	} else if h.Hips == None {
		h.Hips = fork
	}

	neck := slices.IndexFunc(chain, func(node int) bool { return s.names[node].part >= neckPart })
	if neck == None && len(chain) >= 5 { // Rigify numbers its spine right up to the head
		neck = max(3, len(chain)-3)
	}
	if h.Spine, h.Head = chain, None; neck != None {
		h.Spine, h.Neck, h.Head = chain[:neck:neck], chain[neck:len(chain)-1:len(chain)-1], top
	}
}

// Chest returns the bone that the arms and the neck hang from.
func (h *Humanoid) Chest() int {
	if len(h.Spine) == 0 {
		return h.Hips
	}
	return h.Spine[len(h.Spine)-1]
}

// Last returns Lower, or Upper in a limb of one bone.
func (l *Limb) Last() int {
	if l.Lower == None {
		return l.Upper
	}
	return l.Lower
}
