package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/madang-engine/madang/vmath"
)

func (d *decoder) readMeshes() error {
	m := d.model
	var uses []*int
	for i := range m.Nodes {
		uses = append(uses, &m.Nodes[i].Mesh)
	}
	used := keepUsed(len(d.doc.Meshes), uses)
	if err := d.layOutMeshes(used); err != nil {
		return err
	}
	joints := slices.Repeat([]int{math.MaxUint16 + 1}, len(used)) // in the smallest skin of each mesh
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Mesh == None {
			continue
		}
		if node.Skin != None {
			joints[node.Mesh] = min(joints[node.Mesh], len(m.Skins[node.Skin].Joints))
		}
		targets := len(m.Meshes[node.Mesh].TargetNames)
		if err := d.memory.spend(targets, 4); err != nil {
			return err
		}
		node.Weights = resized(node.Weights, targets)
	}
	for i, index := range used {
		mesh := &m.Meshes[i]
		for j := range mesh.Primitives {
			from := &d.doc.Meshes[index].Primitives[j]
			r := primitiveReader{decoder: d, from: from, to: &mesh.Primitives[j]}
			if err := r.read(len(mesh.TargetNames), joints[i]); err != nil {
				return fmt.Errorf("%s, primitive %d: %w", label("mesh", index, mesh.Name), j, err)
			}
		}
		mesh.Primitives = slices.DeleteFunc(mesh.Primitives, func(p Primitive) bool { return len(p.Indices) == 0 })
	}
	return nil
}

// layOutMeshes makes the meshes with their materials, which decide what is read of the vertices.
func (d *decoder) layOutMeshes(used []int) error {
	var uses []*int
	for _, index := range used {
		from := &d.doc.Meshes[index]
		if err := d.memory.spend(len(from.Primitives), int(unsafe.Sizeof(Primitive{}))); err != nil {
			return err
		}
		mesh, targets := Mesh{Name: from.Name, Primitives: make([]Primitive, len(from.Primitives))}, 0
		for i, p := range from.Primitives {
			if err := checkOptional(p.Material.index(), len(d.doc.Materials), "material"); err != nil {
				return fmt.Errorf("%s: %w", label("mesh", index, from.Name), err)
			}
			mesh.Primitives[i].Material = p.Material.index()
			uses, targets = append(uses, &mesh.Primitives[i].Material), max(targets, len(p.Targets))
		}
		mesh.TargetNames = resized(from.Extras.TargetNames, targets)
		d.model.Meshes = append(d.model.Meshes, mesh)
	}
	return d.readMaterials(keepUsed(len(d.doc.Materials), uses))
}

// resized returns a copy of list that is cut or padded to a length.
func resized[T any](list []T, length int) []T {
	if length == 0 {
		return nil
	}
	result := make([]T, length)
	copy(result, list)
	return result
}

// primitiveReader reads one primitive. Its first error sticks, and later reads give nothing.
type primitiveReader struct {
	*decoder
	from   *gltfPrimitive
	to     *Primitive
	count  whole    // of vertices in the file
	subset []uint32 // the vertices to read, or nil for all
	err    error
}

func (r *primitiveReader) read(targets, joints int) error {
	p := r.to
	if r.from.Attributes["POSITION"] == 0 {
		return nil // glTF says to skip it
	}
	if err := r.readIndices(); err != nil || len(p.Indices) == 0 {
		return err
	}
	if r.sharesVertices(r.from) {
		r.subset = compact(p.Indices)
	}
	material, uvSources := &DefaultMaterial, [2]whole{0, 1}
	if p.Material != None {
		material, uvSources = &r.model.Materials[p.Material], r.uvSources[p.Material]
	}
	p.Positions = r.vectors("POSITION", r.from.Attributes["POSITION"])
	p.Normals = r.vectors("NORMAL", r.from.Attributes["NORMAL"])
	if p.Normals != nil {
		p.Tangents = grouped[vmath.Vec4](attribute[float32](r, "TANGENT", 4))
		mirrorTangents(p.Tangents)
	}
	for set, source := range uvSources {
		p.UVs[set] = grouped[vmath.Vec2](attribute[float32](r, "TEXCOORD_"+strconv.Itoa(int(source)), 2))
		zeroNonFinite(flat(p.UVs[set]))
	}
	r.readColors()
	r.readInfluences()
	r.readTargets(targets)
	if r.err != nil {
		return r.err
	}
	p.repairInfluences(joints)
	return p.completeSurface(&material.NormalMap, &r.memory)
}

func (r *primitiveReader) readIndices() error {
	positions, err := at(r.doc.Accessors, r.from.Attributes["POSITION"], "accessor")
	if err != nil {
		return err
	}
	r.count = positions.Count
	var indices []uint32
	if r.from.Indices != 0 {
		if indices, err = readAccessor[uint32](r.decoder, r.from.Indices, 1, nil); err != nil {
			return err
		}
		if err := checkVertexIndices(indices, int(r.count)); err != nil {
			return err
		}
	} else {
		if err := r.memory.spend(int(r.count), 4); err != nil {
			return err
		}
		indices = sequence(int(r.count))
	}
	mode := modeTriangles
	assign(&mode, r.from.Mode)
	if mode > modeTriangleFan {
		return fmt.Errorf("mode %d is unknown", mode)
	}
	if mode != modeTriangles && mode > modeLines {
		if err := r.memory.spend(len(indices), 3*4); err != nil {
			return err
		}
	}
	r.to.Mode, r.to.Indices = asList(mode, indices)
	if r.to.Mode == Triangles {
		reverseWinding(r.to.Indices)
	}
	return nil
}

func sequence(count int) []uint32 {
	indices := make([]uint32, count)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// asList unrolls strips, fans and loops, and drops a last shape that lacks a corner.
func asList(mode whole, indices []uint32) (Mode, []uint32) {
	n := len(indices)
	switch mode {
	case modePoints:
		return Points, indices
	case modeLines:
		return Lines, indices[:n-n%2]
	case modeTriangles:
		return Triangles, indices[:n-n%3]
	case modeLineStrip, modeLineLoop:
		lines := make([]uint32, 0, 2*n)
		for i := range n - 1 {
			lines = append(lines, indices[i], indices[i+1])
		}
		if mode == modeLineLoop && n > 1 {
			lines = append(lines, indices[n-1], indices[0])
		}
		return Lines, lines
	}
	triangles := make([]uint32, 0, 3*n)
	for i := range n - 2 {
		if mode == modeTriangleFan {
			triangles = append(triangles, indices[i+1], indices[i+2], indices[0])
		} else {
			triangles = append(triangles, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		}
	}
	return Triangles, triangles
}

// sharesVertices reports whether a primitive picks its vertices from a list that others use too.
func (d *decoder) sharesVertices(p *gltfPrimitive) bool {
	return p.Indices != 0 && d.positionUsers[p.Attributes["POSITION"]] > 1
}

// compact renumbers indices to count only the vertices they use, and returns those. Without it, a
// level whose hundred materials share one vertex buffer would hold that buffer a hundred times.
func compact(indices []uint32) (vertices []uint32) {
	vertices = slices.Clone(indices)
	slices.Sort(vertices)
	vertices = slices.Compact(vertices)
	for i, index := range indices {
		renumbered, _ := slices.BinarySearch(vertices, index)
		indices[i] = uint32(renumbered)
	}
	return vertices
}

func attribute[T component](r *primitiveReader, name string, width int) []T {
	return perVertex[T](r, name, r.from.Attributes[name], width)
}

// perVertex reads an accessor with an element for each vertex. It returns nil for an absent one.
func perVertex[T component](r *primitiveReader, name string, accessor ref, width int) (values []T) {
	if accessor == 0 || r.err != nil {
		return nil
	}
	a, err := at(r.doc.Accessors, accessor, "accessor")
	if err == nil && a.Count != r.count {
		err = fmt.Errorf("its count is %d, but there are %d vertices", a.Count, r.count)
	}
	if err == nil {
		values, err = readAccessor[T](r.decoder, accessor, width, r.subset)
	}
	if err != nil {
		r.err = fmt.Errorf("%s: %w", name, err)
	}
	return values
}

func (r *primitiveReader) vectors(name string, accessor ref) []vmath.Vec3 {
	vectors := grouped[vmath.Vec3](perVertex[float32](r, name, accessor, 3))
	mirrorVectors(vectors)
	return vectors
}

// spend reports whether reading can go on after a charge.
func (r *primitiveReader) spend(count, size int) bool {
	if r.err == nil {
		r.err = r.memory.spend(count, size)
	}
	return r.err == nil
}

func (r *primitiveReader) readColors() {
	if a, err := at(r.doc.Accessors, r.from.Attributes["COLOR_0"], "accessor"); err != nil || a.Type != "VEC3" {
		r.to.Colors = grouped[vmath.Color](attribute[float32](r, "COLOR_0", 4))
		return
	}
	opaque := grouped[vmath.Vec3](attribute[float32](r, "COLOR_0", 3))
	if r.spend(len(opaque), 16) {
		r.to.Colors = make([]vmath.Color, len(opaque))
		for i, c := range opaque {
			r.to.Colors[i] = vmath.RGB(c.X, c.Y, c.Z)
		}
	}
}

func (r *primitiveReader) readInfluences() {
	for set := 0; ; set++ {
		joints := attribute[uint32](r, "JOINTS_"+strconv.Itoa(set), 4)
		weights := attribute[float32](r, "WEIGHTS_"+strconv.Itoa(set), 4)
		if joints == nil || weights == nil || !r.spend(len(joints), 6) {
			return
		}
		if set == maxInfluenceSets {
			r.err = errTooManyInfluences
			return
		}
		influences := make([]Influences, len(joints)/4)
		for i, joint := range joints {
			influences[i/4].Joints[i%4] = uint16(min(joint, math.MaxUint16))
			influences[i/4].Weights[i%4] = weights[i]
		}
		r.to.Influences = append(r.to.Influences, influences)
	}
}

func (r *primitiveReader) readTargets(count int) {
	if count == 0 || !r.spend(count, int(unsafe.Sizeof(Target{}))) {
		return
	}
	r.to.Targets = make([]Target, count)
	for i, from := range r.from.Targets {
		target := &r.to.Targets[i]
		target.Positions = r.vectors("a morph target's POSITION", from.Position)
		if r.to.Normals != nil {
			target.Normals = r.vectors("a morph target's NORMAL", from.Normal)
			zeroNonFinite(flat(target.Normals))
		}
	}
}

func zeroNonFinite(numbers []float32) {
	for i, x := range numbers {
		if !vmath.Finite(x) {
			numbers[i] = 0
		}
	}
}
