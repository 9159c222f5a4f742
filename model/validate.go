package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/picture"
	"github.com/madang-engine/madang/vmath"
)

// slack is how far from 1 a rotation's squared length or a vertex's sum of weights may be.
const slack = 2e-3

// Validate reports the first way in which a model breaks the rules that its types state: an index
// out of range, slices of unequal length, a child before its parent, a number that is not finite.
// A loaded model has passed it; call it on one that you have built or changed.
func (m *Model) Validate() error {
	for i := range m.Materials {
		if err := m.Materials[i].validate(); err != nil {
			return fmt.Errorf("%s: %w", label("material", i, m.Materials[i].Name), err)
		}
	}
	for i, skin := range m.Skins {
		if err := skin.validate(len(m.Nodes)); err != nil {
			return fmt.Errorf("skin %d: %w", i, err)
		}
	}
	needs := make([]meshNeeds, len(m.Meshes))
	for i, mesh := range m.Meshes {
		for j := range mesh.Primitives {
			if err := mesh.Primitives[j].validate(len(m.Materials), len(mesh.TargetNames), &needs[i]); err != nil {
				return fmt.Errorf("%s, primitive %d: %w", label("mesh", i, mesh.Name), j, err)
			}
		}
	}
	var elements int64
	for i, node := range m.Nodes {
		if err := m.validateNode(i, needs); err != nil {
			return fmt.Errorf("%s: %w", label("node", i, node.Name), err)
		}
		if node.Mesh == None {
			continue
		}
		elements += needs[node.Mesh].elements
		if node.Skin != None {
			elements += int64(len(m.Skins[node.Skin].Joints)) * int64(1+len(m.Meshes[node.Mesh].Primitives))
		}
	}
	if elements > maxSceneElements {
		return fmt.Errorf("its nodes draw %d vertices, corners and joints, past the limit of %d", elements, maxSceneElements)
	}
	for i := range m.Clips {
		if err := m.Clips[i].validate(m.Nodes); err != nil {
			return fmt.Errorf("%s: %w", label("clip", i, m.Clips[i].Name), err)
		}
	}
	return nil
}

// meshNeeds is what a mesh asks of each node that uses it.
type meshNeeds struct {
	joints   int
	elements int64
}

func (m *Model) validateNode(index int, needs []meshNeeds) error {
	node := &m.Nodes[index]
	if node.Parent < None || node.Parent >= index {
		return fmt.Errorf("its parent is %d, but must be None or an earlier node", node.Parent)
	}
	if err := cmp.Or(
		checkOptional(node.Mesh, len(m.Meshes), "mesh"),
		checkOptional(node.Skin, len(m.Skins), "skin"),
		checkFinite("transform", numbersOf(&node.Local)),
		checkRotation(node.Local.Rotation),
		checkFinite("morph weights", node.Weights),
		node.Light.validate(),
		node.Camera.validate(),
	); err != nil {
		return err
	}
	if node.Mesh == None {
		return checkCount("morph weights", len(node.Weights), 0)
	}
	if node.Skin != None {
		if err := checkOptional(needs[node.Mesh].joints-1, len(m.Skins[node.Skin].Joints), "its mesh's joint"); err != nil {
			return err
		}
	}
	return checkCount("morph weights", len(node.Weights), len(m.Meshes[node.Mesh].TargetNames))
}

func (s Skin) validate(nodes int) error {
	if len(s.Joints) == 0 {
		return errors.New("it has no joints")
	}
	for _, joint := range s.Joints {
		if err := checkIndex(joint, nodes, "joint node"); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkCount("inverse bind matrices", len(s.InverseBind), len(s.Joints)),
		checkFinite("inverse bind matrices", flat(s.InverseBind)),
	)
}

func (p *Primitive) validate(materials, targets int, needs *meshNeeds) error {
	count := len(p.Positions)
	err := cmp.Or(
		checkIndex(int(p.Mode), int(Points)+1, "mode"),
		checkOptional(p.Material, materials, "material"),
		checkCount("morph targets", len(p.Targets), targets),
		checkVertexIndices(p.Indices, count),
	)
	if err != nil {
		return err
	}
	if len(p.Indices) == 0 || len(p.Indices)%p.Mode.corners() != 0 {
		return fmt.Errorf("it has %d indices, but needs one or more groups of %d", len(p.Indices), p.Mode.corners())
	}
	if p.Mode == Triangles {
		err = checkCount("normals", len(p.Normals), count)
	}
	p.attributes(func(name string, numbers []float32, width int) {
		if numbers != nil {
			err = cmp.Or(err, checkCount(name, len(numbers)/width, count), checkFinite(name, numbers))
		}
	})
	needs.elements += int64(len(p.Indices)) + int64(count)*int64(1+len(p.Influences)+len(p.Targets))
	return cmp.Or(err, p.validateInfluences(needs))
}

func (p *Primitive) validateInfluences(needs *meshNeeds) error {
	if len(p.Influences) == 0 {
		return nil
	}
	if len(p.Influences) > maxInfluenceSets {
		return errTooManyInfluences
	}
	for _, set := range p.Influences {
		if err := checkCount("influences", len(set), len(p.Positions)); err != nil {
			return err
		}
	}
	for vertex := range p.Positions {
		sum, previous, falling := float32(0), float32(math.MaxFloat32), true
		for _, set := range p.Influences {
			for k, weight := range set[vertex].Weights {
				falling = falling && weight >= 0 && weight <= previous
				sum, previous = sum+weight, weight
				needs.joints = max(needs.joints, int(set[vertex].Joints[k])+1)
			}
		}
		if !falling || vmath.Abs(sum-1) > slack {
			return fmt.Errorf("the weights of vertex %d must fall from first to last and sum to 1", vertex)
		}
	}
	return nil
}

var errTooManyInfluences = fmt.Errorf("its vertices pass the limit of %d joints each", 4*maxInfluenceSets)

func (m *Material) validate() error {
	err := cmp.Or(
		checkIndex(int(m.AlphaMode), len(alphaModeNames), "alpha mode"),
		checkFinite("colours", flat([]vmath.Color{m.BaseColor, m.Emissive, m.Sheen})),
		checkFinite("factors", []float32{m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength, m.AlphaCutoff, m.SheenRoughness, m.Transmission}),
	)
	for _, use := range m.Maps() {
		if use.Image != nil {
			err = cmp.Or(err,
				checkIndex(use.UVSet, len(Primitive{}.UVs), "UV set"),
				checkIndex(int(max(use.WrapU, use.WrapV)), len(wrapCodes), "wrap mode"),
				checkFinite("map transform", flat(use.Transform[:])),
				use.Image.validate(),
			)
		}
	}
	return err
}

func (i *Image) validate() error {
	if i.Pixels == nil {
		return fmt.Errorf("image %q has no pixels", i.Name)
	}
	size := i.Pixels.Rect.Size()
	if err := picture.CheckSize(size.X, size.Y); err != nil {
		return fmt.Errorf("image %q: %w", i.Name, err)
	}
	if i.Pixels.Stride < 4*size.X || len(i.Pixels.Pix) < (size.Y-1)*i.Pixels.Stride+4*size.X {
		return fmt.Errorf("image %q has too few bytes for its size", i.Name)
	}
	return nil
}

func (c *Clip) validate(nodes []Node) error {
	for i := range c.Channels {
		if err := c.Channels[i].validate(nodes, c.Duration); err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
	}
	if !vmath.Finite(c.Duration) || c.Duration < 0 {
		return fmt.Errorf("its duration is %g", c.Duration)
	}
	if p := c.Root; p != nil && (len(p.Times) == 0 || len(p.Times) != len(p.Travels)) {
		return fmt.Errorf("its root motion has %d times and %d travels, but needs as many of each, and at least one", len(p.Times), len(p.Travels))
	}
	return nil
}

func (c *Channel) validate(nodes []Node, duration float32) error {
	if err := cmp.Or(
		checkIndex(c.Node, len(nodes), "node"),
		checkIndex(int(c.Property), len(propertyNames), "property"),
		checkIndex(int(c.Interpolation), len(interpolationNames), "interpolation"),
		checkFinite("times", c.Times),
		checkFinite("values", c.Values),
	); err != nil {
		return err
	}
	switch {
	case len(c.Times) == 0 || len(c.Values) == 0:
		return errors.New("it has no keys")
	case !slices.IsSorted(c.Times):
		return errors.New("its times are out of order")
	case !vmath.Finite(c.Times[len(c.Times)-1] - c.Times[0]):
		return errors.New("its times are too far apart")
	case c.Times[len(c.Times)-1] > duration:
		return fmt.Errorf("it has a key after the clip's duration of %g s", duration)
	}
	if c.Property == Rotation && c.Interpolation != CubicSpline {
		for _, q := range grouped[vmath.Quat](c.Values) {
			if err := checkRotation(q); err != nil {
				return err
			}
		}
	}
	return checkCount("values", len(c.Values), len(c.Times)*c.Interpolation.valuesPerKey()*c.Property.width(&nodes[c.Node]))
}

func outOfRange(kind string, index, count int) error {
	return fmt.Errorf("%s %d is out of range: there are %d", kind, index, count)
}

func checkIndex(index, count int, kind string) error {
	if index < 0 || index >= count {
		return outOfRange(kind, index, count)
	}
	return nil
}

func checkOptional(index, count int, kind string) error {
	if index == None {
		return nil
	}
	return checkIndex(index, count, kind)
}

func checkVertexIndices(indices []uint32, vertices int) error {
	if len(indices) == 0 {
		return nil
	}
	return checkIndex(int(slices.Max(indices)), vertices, "vertex index")
}

func checkCount(kind string, count, want int) error {
	if count != want {
		return fmt.Errorf("it has %d %s, but needs %d", count, kind, want)
	}
	return nil
}

func checkRotation(q vmath.Quat) error {
	if vmath.Abs(vmath.Vec4(q).Dot(vmath.Vec4(q))-1) > slack {
		return fmt.Errorf("rotation %v is not of length 1", q)
	}
	return nil
}

func checkFinite(kind string, numbers []float32) error {
	for _, x := range numbers {
		if !vmath.Finite(x) {
			return fmt.Errorf("there is a number in its %s that is not finite: %g", kind, x)
		}
	}
	return nil
}
