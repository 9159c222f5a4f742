package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/madang-engine/madang/vmath"
)

// assimp has Google's Draco decoder, but a model that passes through it whole loses much. So it is
// given only the compressed primitives, with every attribute called a colour, which it leaves alone.
// It renumbers vertices, where morph targets need their order, so each has its number as its position.

const (
	dracoExtension = "KHR_draco_mesh_compression"
	assimpColors   = 8    // the most sets of colours in one mesh
	numbersInRow   = 4096 // a vertex's number is split in two, so that floats hold it exactly

	dracoCure = "or else install " + nodeJS + " and run: npx @gltf-transform/cli copy IN.glb OUT.glb"
)

type gltfDraco struct {
	BufferView ref              `json:"bufferView"`
	Attributes map[string]whole `json:"attributes"` // Draco's numbers for them
}

// dracoJob is some attributes of one primitive, as one mesh for assimp.
type dracoJob struct {
	primitive         *gltfPrimitive
	names             []string
	vertices, corners whole
}

// unpackDraco gives the scene's compressed primitives plain accessors.
func (d *decoder) unpackDraco() error {
	staged := newEncoder()
	var jobs []dracoJob
	for _, p := range d.scenePrimitives() {
		if p.Extensions.Draco == nil {
			continue
		}
		if a, err := at(d.doc.Accessors, p.Attributes["POSITION"], "accessor"); err != nil || a.BufferView != 0 {
			continue // it has nothing to draw, or a plain copy too
		}
		more, err := d.stageDraco(staged, p)
		if err != nil {
			return fmt.Errorf("a Draco primitive: %w", err)
		}
		jobs = append(jobs, more...)
	}
	if len(jobs) == 0 {
		return nil
	}
	result, err := runDraco(staged)
	if err != nil {
		return err
	}
	nodes := map[string]gltfNode{}
	for _, node := range result.doc.Nodes {
		nodes[node.Name] = node
	}
	for i, job := range jobs {
		mesh, err := at(result.doc.Meshes, nodes[strconv.Itoa(i)].Mesh, "mesh")
		if err == nil && len(mesh.Primitives) == 1 {
			err = d.collectDraco(job, result, &mesh.Primitives[0])
		} else {
			err = errDracoMismatch
		}
		if err != nil {
			return fmt.Errorf("a Draco primitive: %w", err)
		}
	}
	return nil
}

var errDracoMismatch = errors.New("its data does not match its accessors; export it again, " + dracoCure)

func (d *decoder) stageDraco(e *encoder, p *gltfPrimitive) (jobs []dracoJob, err error) {
	draco := p.Extensions.Draco
	packed, _, err := d.view(draco.BufferView)
	indices, indicesErr := at(d.doc.Accessors, p.Indices, "accessor of indices")
	if err = cmp.Or(err, indicesErr); err != nil {
		return nil, err
	}
	vertices := d.doc.Accessors[p.Attributes["POSITION"].index()].Count
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(draco.Attributes)), func(name string) bool { return p.Attributes[name] == 0 })
	// What assimp writes takes the place of a file's bytes.
	if err := cmp.Or(d.files.size.spend(len(packed), 1), d.files.size.spend(int(vertices), 12+16*len(names))); err != nil {
		return nil, err
	}
	numbers := make([]vmath.Vec3, vertices)
	for i := range numbers {
		numbers[i] = vmath.V3(float32(i%numbersInRow), float32(i/numbersInRow), 0)
	}
	positions, start := addVectors(e, numbers), len(e.bin)
	e.bin = append(e.bin, packed...)
	view := e.endView(start)
	declare := func(componentType, count whole, elementType string) ref {
		return push(&e.Accessors, boundedAccessor{gltfAccessor: gltfAccessor{ComponentType: componentType, Count: count, Type: elementType}})
	}
	var faces ref
	if vertices > math.MaxUint16+1 {
		plain, err := dracoFaces(packed, int(indices.Count))
		if err != nil {
			return nil, err
		}
		faces = addAccessor(e, plain, typeUint32, 1)
	} else {
		faces = declare(typeUint16, indices.Count, "SCALAR")
	}
	for names := range slices.Chunk(names, assimpColors) {
		to := gltfPrimitive{Attributes: map[string]ref{"POSITION": positions}, Indices: faces}
		to.Extensions.Draco = &gltfDraco{view, map[string]whole{}}
		for set, name := range names {
			a, err := at(d.doc.Accessors, p.Attributes[name], "accessor")
			if err != nil {
				return nil, err
			}
			if !slices.Contains(elementTypes[1:5], a.Type) {
				return nil, fmt.Errorf("%.40q has the type %.20q", name, a.Type)
			}
			to.Attributes[colorSet(set)] = declare(typeFloat, vertices, a.Type)
			to.Extensions.Draco.Attributes[colorSet(set)] = draco.Attributes[name]
		}
		push(&e.Nodes, gltfNode{Name: strconv.Itoa(len(e.Nodes)), Mesh: push(&e.Meshes, gltfMesh{Primitives: []gltfPrimitive{to}})})
		jobs = append(jobs, dracoJob{p, names, vertices, indices.Count})
	}
	return jobs, nil
}

func colorSet(index int) string { return "COLOR_" + strconv.Itoa(index) }

func runDraco(e *encoder) (*decoder, error) {
	var scene gltfScene
	for i := range e.Nodes {
		push(&scene.Nodes, refTo(i))
	}
	e.Scene, e.ExtensionsRequired, e.extensions[dracoExtension] = push(&e.Scenes, scene), []string{dracoExtension}, true
	var file bytes.Buffer
	if err := e.writeTo(&file); err != nil {
		return nil, err
	}
	const input, output = "packed.glb", "plain.glb"
	program := assimp
	program.install = "it needs the assimp program: install assimp-utils (Debian, Ubuntu) or assimp[draco] (vcpkg)"
	data, _, err := program.run(map[string][]byte{input: file.Bytes()}, output, "export", input, output, "-fglb2", "--show-log")
	if err != nil {
		return nil, fmt.Errorf("it has Draco compression, and %w; %s", err, dracoCure)
	}
	return newDecoder(newFiles(nil, ""), data)
}

func (d *decoder) collectDraco(job dracoJob, result *decoder, from *gltfPrimitive) error {
	result.memory.spent = 0 // what is read for one job is garbage after it
	positions, err := readAccessor[float32](result, from.Attributes["POSITION"], 3, nil)
	indices, indicesErr := readAccessor[uint32](result, from.Indices, 1, nil)
	if err = cmp.Or(err, indicesErr); err != nil {
		return err
	}
	var numbers []uint32 // in the model's file, by assimp's vertex
	for _, v := range grouped[vmath.Vec3](positions) {
		numbers = append(numbers, uint32(v.X)+uint32(v.Y)*numbersInRow)
	}
	if len(indices) != int(job.corners) || cmp.Or(checkVertexIndices(indices, len(numbers)), checkVertexIndices(numbers, int(job.vertices))) != nil {
		return errDracoMismatch
	}
	for i, index := range indices {
		indices[i] = numbers[index]
	}
	p := job.primitive
	p.Mode, p.Indices = nil, addPlain(d, indices, typeUint32, 1) // Draco gives a list, even of a strip
	for set, name := range job.names {
		colors, err := readAccessor[float32](result, from.Attributes[colorSet(set)], 4, nil)
		if err != nil || len(colors) != 4*len(numbers) {
			return errDracoMismatch
		}
		a := d.doc.Accessors[p.Attributes[name].index()]
		width := slices.Index(elementTypes, a.Type)
		values := make([]float32, int(job.vertices)*width)
		for i, number := range numbers {
			copy(values[int(number)*width:][:width], colors[4*i:])
		}
		normalizeDraco(values, &a)
		p.Attributes[name] = addPlain(d, values, typeFloat, width)
	}
	if len(numbers) < int(job.vertices) {
		d.positionUsers[p.Attributes["POSITION"]] = 2 // as for a shared list, keep only the vertices in use
	}
	return nil
}

// normalizeDraco scales whole numbers that stand for fractions. Some encoders tell Draco of that,
// and then it has done so already.
func normalizeDraco(values []float32, a *gltfAccessor) {
	one := map[whole]float32{typeInt8: math.MaxInt8, typeUint8: math.MaxUint8, typeInt16: math.MaxInt16, typeUint16: math.MaxUint16}[a.ComponentType]
	if a.Normalized && one != 0 && slices.ContainsFunc(values, func(x float32) bool { return vmath.Abs(x) >= 2 }) {
		for i, value := range values {
			values[i] = max(value/one, -1)
		}
	}
}

// addPlain adds an accessor to the document that is being read.
func addPlain[T component](d *decoder, values []T, componentType whole, width int) ref {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types of no fixed size
	d.buffers = append(d.buffers, data)
	view := gltfView{Buffer: push(&d.doc.Buffers, gltfBuffer{}), ByteLength: whole(len(data))}
	return push(&d.doc.Accessors, gltfAccessor{
		BufferView: push(&d.doc.BufferViews, view), ComponentType: componentType, Count: whole(len(values) / width), Type: elementTypes[width],
	})
}
