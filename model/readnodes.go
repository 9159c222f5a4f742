package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// readNodes keeps the scene's nodes, and any joints outside it that its skins need.
// It leaves Mesh and Skin as the document's indices.
func (d *decoder) readNodes() error {
	parents, err := d.parents()
	if err != nil {
		return err
	}
	order, err := parentsFirst(parents)
	if err != nil {
		return err
	}
	inScene, err := d.sceneNodes(parents, order)
	if err != nil {
		return err
	}
	kept, err := d.withJoints(inScene, parents)
	if err != nil {
		return err
	}
	d.nodeIndex = slices.Repeat([]int{None}, len(parents))
	for _, i := range order {
		if !kept[i] {
			continue
		}
		from := &d.doc.Nodes[i]
		node := Node{Name: from.Name, Parent: None, Local: from.local(), Mesh: None, Skin: None}
		if parents[i] != None {
			node.Parent = d.nodeIndex[parents[i]]
		}
		if inScene[i] && from.Mesh != 0 {
			mesh, err := at(d.doc.Meshes, from.Mesh, "mesh")
			if err != nil {
				return fmt.Errorf("%s: %w", label("node", i, from.Name), err)
			}
			node.Mesh, node.Skin, node.Weights = from.Mesh.index(), from.Skin.index(), from.Weights
			if node.Weights == nil {
				node.Weights = mesh.Weights
			}
		}
		if inScene[i] {
			d.readLightAndCamera(&node, i)
		}
		d.nodeIndex[i], d.model.Nodes = len(d.model.Nodes), append(d.model.Nodes, node)
	}
	return nil
}

func (n *gltfNode) local() vmath.Transform {
	if n.Matrix != nil {
		return mirrorAffine(affineOf(grouped[vmath.Mat4](n.Matrix[:])[0])).Decompose()
	}
	local := vmath.Transform{Position: vec3(n.Translation[:]), Rotation: unitRotation(quat(n.Rotation[:])), Scale: vmath.One}
	if n.Scale != nil {
		local.Scale = vec3(n.Scale[:])
	}
	return mirrorTransform(local)
}

func (d *decoder) parents() ([]int, error) {
	parents := slices.Repeat([]int{None}, len(d.doc.Nodes))
	for i, node := range d.doc.Nodes {
		for _, child := range node.Children {
			parent, err := at(parents, child, "child node")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", label("node", i, node.Name), err)
			}
			if *parent != None && *parent != i {
				return nil, fmt.Errorf("node %d has two parents, %d and %d: nodes must form a tree, with no cycle", child.index(), *parent, i)
			}
			*parent = i
		}
	}
	return parents, nil
}

// parentsFirst orders nodes as the file does, but for moving a parent ahead of its children.
func parentsFirst(parents []int) ([]int, error) {
	order := make([]int, 0, len(parents))
	reachedFrom := slices.Repeat([]int{None}, len(parents))
	for start := range parents {
		placed, node := len(order), start
		for ; node != None && reachedFrom[node] == None; node = parents[node] {
			reachedFrom[node], order = start, append(order, node)
		}
		if node != None && reachedFrom[node] == start {
			return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", node)
		}
		slices.Reverse(order[placed:])
	}
	return order, nil
}

// sceneNodes marks the nodes of the chosen scene: all of them, in a file that has no scene.
func (d *decoder) sceneNodes(parents, order []int) ([]bool, error) {
	if len(d.doc.Scenes) == 0 && d.scene == nil {
		return slices.Repeat([]bool{true}, len(parents)), nil
	}
	index := cmp.Or(d.doc.Scene, refTo(0)).index()
	assign(&index, d.scene)
	if err := checkIndex(index, len(d.doc.Scenes), "scene"); err != nil {
		return nil, err
	}
	d.model.Name = d.doc.Scenes[index].Name
	inScene := make([]bool, len(parents))
	for _, root := range d.doc.Scenes[index].Nodes {
		mark, err := at(inScene, root, "node")
		if err != nil {
			return nil, fmt.Errorf("scene %d: %w", index, err)
		}
		*mark = true
	}
	for _, i := range order {
		inScene[i] = inScene[i] || parents[i] != None && inScene[parents[i]]
	}
	return inScene, nil
}

// withJoints marks the scene's nodes, the joints of its skins, and the ancestors of both.
func (d *decoder) withJoints(inScene []bool, parents []int) ([]bool, error) {
	kept, skinSeen := make([]bool, len(parents)), make([]bool, len(d.doc.Skins))
	keep := func(node int) {
		for ; node != None && !kept[node]; node = parents[node] {
			kept[node] = true
		}
	}
	for i, node := range d.doc.Nodes {
		if !inScene[i] {
			continue
		}
		keep(i)
		if node.Mesh == 0 || node.Skin == 0 {
			continue
		}
		seen, err := at(skinSeen, node.Skin, "skin")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label("node", i, node.Name), err)
		}
		if *seen {
			continue
		}
		*seen = true
		for _, joint := range d.doc.Skins[node.Skin.index()].Joints {
			if _, err := at(kept, joint, "joint node"); err != nil {
				return nil, fmt.Errorf("skin %d: %w", node.Skin.index(), err)
			}
			keep(joint.index())
		}
	}
	return kept, nil
}

func (d *decoder) readSkins() error {
	var uses []*int
	for i := range d.model.Nodes {
		uses = append(uses, &d.model.Nodes[i].Skin)
	}
	for _, i := range keepUsed(len(d.doc.Skins), uses) {
		skin, err := d.readSkin(&d.doc.Skins[i])
		if err != nil {
			return fmt.Errorf("skin %d: %w", i, err)
		}
		d.model.Skins = append(d.model.Skins, skin)
	}
	return nil
}

func (d *decoder) readSkin(from *gltfSkin) (Skin, error) {
	count := len(from.Joints)
	if err := d.memory.spend(count, 4*widthOf[vmath.Affine]()+8); err != nil {
		return Skin{}, err
	}
	skin := Skin{make([]int, count), slices.Repeat([]vmath.Affine{vmath.Identity}, count)}
	for i, joint := range from.Joints {
		skin.Joints[i] = d.nodeIndex[joint.index()]
	}
	if from.InverseBindMatrices == 0 {
		return skin, nil
	}
	numbers, err := readAccessor[float32](d, from.InverseBindMatrices, widthOf[vmath.Mat4](), nil)
	matrices := grouped[vmath.Mat4](numbers)
	skin.InverseBind = skin.InverseBind[:min(count, len(matrices))] // Validate refuses too few
	for i := range skin.InverseBind {
		skin.InverseBind[i] = mirrorAffine(affineOf(matrices[i]))
	}
	return skin, err
}
