package model_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// The tests write their glTF here, without the package's own writer, so that they can break it.

type (
	object = map[string]any
	array  = []any
)

// file is a glTF document under construction.
type file struct {
	root object
	bin  []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// set stores JSON at a path such as "nodes/0/mesh". An index one past the end appends, and null deletes.
func (f *file) set(path, text string) *file {
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	f.root = store(f.root, strings.Split(path, "/"), value).(object)
	return f
}

func store(parent any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if index, err := strconv.Atoi(path[0]); err == nil {
		list, _ := parent.(array)
		if index == len(list) {
			list = append(list, nil)
		}
		list[index] = store(list[index], path[1:], value)
		return list
	}
	fields, ok := parent.(object)
	if !ok {
		fields = object{}
	}
	if fields[path[0]] = store(fields[path[0]], path[1:], value); fields[path[0]] == nil {
		delete(fields, path[0])
	}
	return fields
}

func (f *file) push(kind string, item object) string {
	list, _ := f.root[kind].(array)
	f.root[kind] = append(list, item)
	return strconv.Itoa(len(list))
}

// view adds a slice of numbers to the buffer, and returns its index as JSON.
func (f *file) view(numbers any) string {
	start := len(f.bin)
	f.bin = must(binary.Append(f.bin, binary.LittleEndian, numbers))
	index := f.push("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(f.bin) - start})
	f.bin = append(f.bin, make([]byte, -len(f.bin)&3)...)
	return index
}

// accessor adds numbers of a type such as "VEC3", or "VEC3 normalized", and returns its index as JSON.
func accessor[T int8 | uint8 | int16 | uint16 | uint32 | float32](f *file, kind string, numbers ...T) string {
	kind, normalized := strings.CutSuffix(kind, " normalized")
	codes := map[any]int{int8(0): 5120, uint8(0): 5121, int16(0): 5122, uint16(0): 5123, uint32(0): 5125, float32(0): 5126}
	widths := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
	return f.push("accessors", object{
		"bufferView": json.Number(f.view(numbers)), "componentType": codes[T(0)],
		"type": kind, "count": len(numbers) / widths[kind], "normalized": normalized,
	})
}

func (f *file) floats(kind string, numbers ...float32) string { return accessor(f, kind, numbers...) }

const primitive = "meshes/0/primitives/0/"

func (f *file) attribute(name, accessor string) *file {
	return f.set(primitive+"attributes/"+name, accessor)
}

// channel adds a channel to clip 0.
func (f *file) channel(node int, path, interpolation, times, values string) *file {
	index := "0"
	if clips, ok := f.root["animations"].(array); ok {
		index = strconv.Itoa(len(clips[0].(object)["channels"].(array)))
	}
	f.set("animations/0/samplers/"+index, `{"input":`+times+`,"output":`+values+`,"interpolation":"`+interpolation+`"}`)
	return f.set("animations/0/channels/"+index, `{"sampler":`+index+`,"target":{"node":`+strconv.Itoa(node)+`,"path":"`+path+`"}}`)
}

// gltf returns the JSON, with the buffer at a URI.
func (f *file) gltf(uri string) []byte {
	root, buffer := maps.Clone(f.root), object{"byteLength": len(f.bin)}
	if uri != "" {
		buffer["uri"] = uri
	}
	if root["buffers"] == nil {
		root["buffers"] = array{buffer}
	}
	return must(json.Marshal(root))
}

func (f *file) glb() []byte {
	text := f.gltf("")
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	data := must(binary.Append([]byte("glTF"), binary.LittleEndian, []uint32{2, uint32(28 + len(text) + len(f.bin)), uint32(len(text))}))
	data = append(append(data, "JSON"...), text...)
	return append(append(binary.LittleEndian.AppendUint32(data, uint32(len(f.bin))), "BIN\x00"...), f.bin...)
}

func (f *file) load(t testing.TB, options ...model.Option) *model.Model {
	t.Helper()
	m, err := model.Decode(f.glb(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// triangle has one node, whose triangle faces +Z.
func triangle() *file {
	f := &file{root: object{}}
	f.set("asset/version", `"2.0"`).set("scenes", `[{"nodes":[0]}]`).set("nodes", `[{"name":"body","mesh":0}]`)
	return f.attribute("POSITION", f.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0))
}

// skinned binds the triangle's first corner to node 1, "hip", and the others to its child, "knee".
func skinned() *file {
	f := triangle().set("nodes/0/skin", "0").set("skins", `[{"joints":[1,2]}]`).set("scenes/0/nodes", "[0,1]")
	f.set("nodes/1", `{"name":"hip","children":[2]}`).set("nodes/2", `{"name":"knee"}`)
	f.attribute("JOINTS_0", accessor[uint8](f, "VEC4", 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0))
	return f.attribute("WEIGHTS_0", f.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0))
}

// texture maps an image onto the triangle, upright, as its base colour.
func (f *file) texture(uri string) *file {
	f.set(primitive+"material", "0").set("materials/0/pbrMetallicRoughness/baseColorTexture/index", "0")
	f.set("textures/0/source", "0").set("images/0/uri", string(must(json.Marshal(uri))))
	return f.attribute("TEXCOORD_0", f.floats("VEC2", 0, 1, 1, 1, 0, 0))
}

var orange = color.NRGBA{R: 255, G: 128, B: 0, A: 64}

// picture is a PNG file whose first pixel is orange.
func picture() []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	pixels.SetNRGBA(0, 0, orange)
	return encodePNG(pixels)
}

func encodePNG(pixels image.Image) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, pixels); err != nil {
		panic(err)
	}
	return data.Bytes()
}

// everything uses each feature that the loader reads.
func everything() *file {
	f := skinned().texture(dataURI(picture()))
	f.set(primitive+"indices", accessor[uint16](f, "SCALAR", 0, 1, 2)).set(primitive+"mode", "4")
	f.attribute("NORMAL", accessor[int8](f, "VEC3 normalized", 0, 0, 127, 0, 0, 127, 0, 0, 127))
	f.attribute("COLOR_0", accessor[uint8](f, "VEC3 normalized", 255, 0, 0, 0, 255, 0, 0, 0, 255))
	f.attribute("TEXCOORD_1", accessor[uint16](f, "VEC2 normalized", 0, 0, 65535, 0, 0, 65535))
	f.attribute("JOINTS_1", accessor[uint16](f, "VEC4", 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
	f.attribute("WEIGHTS_1", f.floats("VEC4", 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
	f.set(primitive+"targets/0/POSITION", f.push("accessors", object{"type": "VEC3", "componentType": 5126, "count": 3, "sparse": object{
		"count":   1,
		"indices": object{"bufferView": json.Number(f.view([]uint8{2})), "componentType": 5121},
		"values":  object{"bufferView": json.Number(f.view([]float32{1, 2, 3}))},
	}}))
	f.set("meshes/0/primitives/1", `{"attributes":{"POSITION":0},"mode":5,"indices":`+accessor[uint32](f, "SCALAR", 0, 1, 2, 1)+`}`)
	f.set("meshes/0/weights", "[0.5]").set("meshes/0/extras/targetNames", `["smile"]`).set("scene", "0")
	f.set("nodes/1/translation", "[1,2,3]").set("nodes/1/rotation", "[0,0.6,0,0.8]").set("nodes/1/scale", "[1,2,-1]")
	f.set("nodes/2/matrix", "[0,1,0,0, -1,0,0,0, 0,0,1,0, 4,5,6,1]").set("bufferViews/0/byteStride", "12")
	bind := []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1}
	f.set("skins/0/inverseBindMatrices", f.floats("MAT4", append(bind, bind...)...))
	f.set("samplers", `[{"magFilter":9728,"minFilter":9729,"wrapS":33071,"wrapT":33648}]`).set("textures/0/sampler", "0")
	f.set("textures/1/extensions/EXT_texture_webp/source", "1").set("images/1/bufferView", f.view(picture()))
	f.set("materials/0/normalTexture", `{"index":0,"scale":2,"extensions":{"KHR_texture_transform":{"offset":[1,2],"rotation":1,"scale":[2,3]}}}`)
	f.set("materials/0/occlusionTexture", `{"index":1,"texCoord":1,"strength":0.5}`).set("materials/0/emissiveFactor", "[1,0.5,0]")
	f.set("materials/0/extensions", `{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":5}}`)
	f.set("materials/0/alphaMode", `"MASK"`).set("materials/0/alphaCutoff", "0.25").set("materials/0/doubleSided", "true")
	f.set("extensionsRequired", `["KHR_mesh_quantization","EXT_texture_webp","KHR_texture_transform"]`)
	times := f.floats("SCALAR", 0.5, 1)
	f.channel(1, "rotation", "LINEAR", times, accessor[int16](f, "VEC4 normalized", 0, 0, 0, 32767, 0, 32767, 0, 0))
	f.channel(2, "translation", "STEP", times, f.floats("VEC3", 0, 0, 0, 1, 2, 3))
	return f.channel(0, "weights", "CUBICSPLINE", times, f.floats("SCALAR", 0, 0, 1, 1, 1, 0))
}

// posed returns the vertices of a node's first primitive.
func posed(m *model.Model, node string, clip int, time float32) []vmath.Vec3 {
	pose := m.NewPose()
	pose.Sample(clip, time)
	pose.Update()
	return pose.Vertices(nil, m.Node(node), 0)
}
