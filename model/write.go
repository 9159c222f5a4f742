package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/madang-engine/madang/vmath"
)

// WriteGLB saves the model as one glTF 2.0 file, with its images as PNG. Loading that file gives
// the same model, less whatever no node uses. It returns an error if the model fails Validate.
func (m *Model) WriteGLB(w io.Writer) error {
	if m == nil || w == nil {
		panic("model: WriteGLB needs a model and a writer that are not nil")
	}
	if err := m.Validate(); err != nil {
		return err
	}
	e := newEncoder()
	e.addNodes(m)
	for _, mesh := range m.Meshes {
		e.addMesh(mesh)
	}
	for _, skin := range m.Skins {
		e.addSkin(skin)
	}
	for _, clip := range m.Clips {
		e.addClip(clip)
	}
	for i := range m.Materials {
		if err := e.addMaterial(&m.Materials[i]); err != nil {
			return err
		}
	}
	return e.writeTo(w)
}

// encoder builds a glTF document and its binary chunk.
type encoder struct {
	document
	Accessors []boundedAccessor `json:"accessors,omitzero"` // in place of the document's

	bin        []byte
	times      map[keyTimes]ref
	images     map[*Image]ref
	extensions map[string]bool
}

func newEncoder() *encoder {
	e := &encoder{times: map[keyTimes]ref{}, images: map[*Image]ref{}, extensions: map[string]bool{}}
	e.Asset.Version, e.Asset.Generator = "2.0", "Madang"
	return e
}

// boundedAccessor has the bounds that glTF demands of positions and times, and the loader ignores.
type boundedAccessor struct {
	gltfAccessor
	Min []float32 `json:"min,omitzero"`
	Max []float32 `json:"max,omitzero"`
}

// keyTimes identifies a slice of times that channels share.
type keyTimes struct {
	first *float32
	count int
}

// push appends to one of the document's lists and refers to the new item.
func push[T any](list *[]T, item T) ref {
	*list = append(*list, item)
	return refTo(len(*list) - 1)
}

func (e *encoder) writeTo(w io.Writer) error {
	if len(e.bin) > maxFileBytes {
		return errors.New("the file would pass the limit on what can be loaded")
	}
	if len(e.bin) > 0 {
		e.Buffers = []gltfBuffer{{ByteLength: whole(len(e.bin))}}
	}
	e.ExtensionsUsed = slices.Sorted(maps.Keys(e.extensions))
	text, err := json.Marshal(e, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	text = padded(text, ' ')
	head := binary.LittleEndian.AppendUint32([]byte(glbMagic), 2)
	head = append(head, 0, 0, 0, 0) // the file's length
	head = append(appendChunkHeader(head, chunkJSON, len(text)), text...)
	if len(e.bin) > 0 {
		head = appendChunkHeader(head, chunkBinary, len(e.bin))
	}
	binary.LittleEndian.PutUint32(head[8:], uint32(len(head)+len(e.bin)))
	if _, err := w.Write(head); err != nil {
		return err
	}
	_, err = w.Write(e.bin)
	return err
}

func appendChunkHeader(data []byte, kind string, length int) []byte {
	return append(binary.LittleEndian.AppendUint32(data, uint32(length)), kind...)
}

func padded(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

// endView makes a view of the binary chunk from start on.
func (e *encoder) endView(start int) ref {
	view := gltfView{Buffer: refTo(0), ByteOffset: whole(start), ByteLength: whole(len(e.bin) - start)}
	e.bin = padded(e.bin, 0)
	return push(&e.BufferViews, view)
}

func addAccessor[T uint16 | uint32 | float32](e *encoder, values []T, componentType whole, width int) ref {
	if len(values) == 0 {
		return 0
	}
	start := len(e.bin)
	e.bin, _ = binary.Append(e.bin, binary.LittleEndian, values) // it fails only for types of no fixed size
	return push(&e.Accessors, boundedAccessor{gltfAccessor: gltfAccessor{
		BufferView: e.endView(start), ComponentType: componentType, Count: whole(len(values) / width), Type: elementTypes[width],
	}})
}

func addVectors[T floatGroup](e *encoder, vectors []T) ref {
	return addAccessor(e, flat(vectors), typeFloat, widthOf[T]())
}

func (e *encoder) addMirrored(vectors []vmath.Vec3) ref {
	if len(vectors) == 0 {
		return 0
	}
	vectors = slices.Clone(vectors)
	mirrorVectors(vectors)
	r, bounds := addVectors(e, vectors), vmath.EmptyBox
	for _, v := range vectors {
		bounds = bounds.Include(v)
	}
	e.Accessors[r.index()].Min, e.Accessors[r.index()].Max = numbersOf(&bounds.Min), numbersOf(&bounds.Max)
	return r
}

func (e *encoder) addNodes(m *Model) {
	scene := gltfScene{Name: m.Name}
	for _, node := range m.Nodes {
		local := mirrorTransform(node.Local)
		to := gltfNode{
			Name: node.Name, Mesh: refTo(node.Mesh), Skin: refTo(node.Skin), Weights: node.Weights,
			Translation: [3]float32(numbersOf(&local.Position)), Camera: e.addCamera(node.Camera),
		}
		to.Extensions.Light.Light = e.addLight(node.Light)
		if local.Rotation != vmath.NoRotation {
			to.Rotation = [4]float32(numbersOf(&local.Rotation))
		}
		if local.Scale != vmath.One {
			to.Scale = (*[3]float32)(numbersOf(&local.Scale))
		}
		if r := push(&e.Nodes, to); node.Parent == None {
			push(&scene.Nodes, r)
		} else {
			push(&e.Nodes[node.Parent].Children, r)
		}
	}
	e.Scene = push(&e.Scenes, scene)
}

func (e *encoder) addMesh(mesh Mesh) {
	to := gltfMesh{Name: mesh.Name, Extras: meshExtras{mesh.TargetNames}}
	for i := range mesh.Primitives {
		push(&to.Primitives, e.addPrimitive(&mesh.Primitives[i]))
	}
	push(&e.Meshes, to)
}

func (e *encoder) addPrimitive(p *Primitive) gltfPrimitive {
	tangents := slices.Clone(p.Tangents)
	mirrorTangents(tangents)
	to := gltfPrimitive{
		Mode:     new([...]whole{Triangles: modeTriangles, Lines: modeLines, Points: modePoints}[p.Mode]),
		Material: refTo(p.Material),
		Indices:  e.addIndices(p),
		Attributes: map[string]ref{
			"POSITION": e.addMirrored(p.Positions), "NORMAL": e.addMirrored(p.Normals), "TANGENT": addVectors(e, tangents),
			"TEXCOORD_0": addVectors(e, p.UVs[0]), "TEXCOORD_1": addVectors(e, p.UVs[1]), "COLOR_0": addVectors(e, p.Colors),
		},
	}
	maps.DeleteFunc(to.Attributes, func(_ string, r ref) bool { return r == 0 })
	for set, influences := range p.Influences {
		joints, weights := make([]uint16, 0, 4*len(influences)), make([]float32, 0, 4*len(influences))
		for _, in := range influences {
			joints, weights = append(joints, in.Joints[:]...), append(weights, in.Weights[:]...)
		}
		to.Attributes["JOINTS_"+strconv.Itoa(set)] = addAccessor(e, joints, typeUint16, 4)
		to.Attributes["WEIGHTS_"+strconv.Itoa(set)] = addAccessor(e, weights, typeFloat, 4)
	}
	for _, target := range p.Targets {
		push(&to.Targets, gltfTarget{e.addMirrored(target.Positions), e.addMirrored(target.Normals)})
	}
	return to
}

func (e *encoder) addIndices(p *Primitive) ref {
	indices := slices.Clone(p.Indices)
	if p.Mode == Triangles {
		reverseWinding(indices)
	}
	if len(p.Positions) > math.MaxUint16 { // the largest value of an index's type is reserved
		return addAccessor(e, indices, typeUint32, 1)
	}
	short := make([]uint16, len(indices))
	for i, index := range indices {
		short[i] = uint16(index)
	}
	return addAccessor(e, short, typeUint16, 1)
}

func (e *encoder) addSkin(skin Skin) {
	var to gltfSkin
	var matrices []vmath.Mat4
	for i, joint := range skin.Joints {
		to.Joints, matrices = append(to.Joints, refTo(joint)), append(matrices, mirrorAffine(skin.InverseBind[i]).Mat4())
	}
	to.InverseBindMatrices = addVectors(e, matrices)
	push(&e.Skins, to)
}

func (e *encoder) addClip(clip Clip) {
	to, end := gltfAnimation{Name: clip.Name}, float32(0)
	for _, c := range clip.Channels {
		e.addChannel(&to, c)
		end = max(end, c.Times[len(c.Times)-1])
	}
	if end < clip.Duration || len(clip.Channels) == 0 {
		// A glTF clip lasts until its last key, so a key that moves no node marks the end.
		e.addChannel(&to, Channel{Node: None, Times: []float32{clip.Duration}, Values: make([]float32, 3)})
	}
	push(&e.Animations, to)
}

func (e *encoder) addChannel(animation *gltfAnimation, c Channel) {
	key := keyTimes{&c.Times[0], len(c.Times)}
	if e.times[key] == 0 {
		e.times[key] = addVectors(e, c.Times)
		input := &e.Accessors[e.times[key].index()]
		input.Min, input.Max = c.Times[:1], c.Times[len(c.Times)-1:]
	}
	values := slices.Clone(c.Values)
	mirrorKeys(c.Property, values)
	output := addAccessor(e, values, typeFloat, cmp.Or(c.Property.width(new(Node)), 1)) // weights are scalars
	to := gltfChannel{Sampler: push(&animation.Samplers, gltfCurve{e.times[key], output, interpolationNames[c.Interpolation]})}
	to.Target.Node, to.Target.Path = refTo(c.Node), propertyNames[c.Property]
	push(&animation.Channels, to)
}
