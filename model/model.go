// Package model loads 3D models into plain data and poses them, with no device.
//
// Everything is in the engine's axes. A glTF file is converted on load by negating X, so that a
// model which faces +Z in the file faces forward here, and by reordering corners, so that front
// faces are clockwise.
package model

import (
	"image"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// None stands in for the index of a parent, mesh, skin, material or clip that is absent.
const None = -1

// Model is one scene of a file, with all that it uses.
type Model struct {
	Name      string
	Nodes     []Node // parents come before their children
	Meshes    []Mesh
	Skins     []Skin
	Materials []Material
	Clips     []Clip
	Bones     BoneMap // explains to Humanoid the names that it does not know; it is not written to files

	Files    []string // what the model was read from, its own file first: paths after Load, names after LoadFS
	FileUnit float32  // the metres in one unit of the file: 0.01 for most FBX, else 1. The nodes already apply it
	Warnings []string // what was left out, such as an FBX file's missing texture
}

// Clip returns the index of the first clip with a name, or None.
func (m *Model) Clip(name string) int {
	return slices.IndexFunc(m.Clips, func(c Clip) bool { return c.Name == name })
}

// Node returns the index of the first node with a name, or None.
func (m *Model) Node(name string) int {
	return slices.IndexFunc(m.Nodes, func(n Node) bool { return n.Name == name })
}

// Node is a joint, or a holder of a mesh, a light or a camera, or several of these.
type Node struct {
	Name    string
	Parent  int
	Local   vmath.Transform // the default pose, relative to the parent
	Mesh    int
	Skin    int       // places the primitives that have influences; the node's own transform places the rest
	Weights []float32 // the default weight of each of the mesh's morph targets
	Light   *Light    // or nil
	Camera  *Camera   // or nil
}

// Mesh is geometry that nodes can share.
type Mesh struct {
	Name        string
	Primitives  []Primitive
	TargetNames []string // one for each morph target; a name may be empty
}

// Mode says how a primitive's indices join its vertices. Strips, fans and loops load as lists.
type Mode uint8

// The modes.
const (
	Triangles Mode = iota
	Lines
	Points
)

// Primitive is geometry with one material. Each vertex attribute is as long as Positions, or nil.
type Primitive struct {
	Mode       Mode
	Material   int
	Indices    []uint32
	Positions  []vmath.Vec3
	Normals    []vmath.Vec3
	Tangents   []vmath.Vec4 // the bitangent is W × normal.Cross(XYZ): where a normal map's green points
	UVs        [2][]vmath.Vec2
	Colors     []vmath.Color
	Influences [][]Influences // by set, then vertex; a vertex's weights fall from first to last and sum to 1
	Targets    []Target
}

// Influences ties a vertex to four joints of a skin.
type Influences struct {
	Joints  [4]uint16
	Weights [4]float32
}

// Target is a morph target: what it adds to each vertex at weight 1. Either slice may be nil.
type Target struct {
	Positions []vmath.Vec3
	Normals   []vmath.Vec3
}

// Skin lists the nodes that bend a mesh.
type Skin struct {
	Joints      []int
	InverseBind []vmath.Affine // one for each joint
}

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes, in the order in which a camera draws them.
const (
	Opaque AlphaMode = iota // alpha is ignored
	Mask                    // pixels below the cutoff are cut out
	Blend                   // the surface is mixed with what lies behind it
)

// Material is a glTF metallic-roughness material.
type Material struct {
	Name              string
	BaseColor         vmath.Color
	Metallic          float32
	Roughness         float32
	Emissive          vmath.Color
	NormalScale       float32
	OcclusionStrength float32
	AlphaMode         AlphaMode
	AlphaCutoff       float32
	DoubleSided       bool
	Unlit             bool
	Sheen             vmath.Color // of cloth's fibres; black for none
	SheenRoughness    float32
	Transmission      float32 // the share that is glass, whatever the alpha mode; its map's red multiplies it

	BaseColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap, SheenMap, TransmissionMap Map
}

// DefaultMaterial shades a primitive whose material is None. It is also the place to start a
// material of your own: its maps have no image, and the transform that changes nothing.
var DefaultMaterial = Material{
	BaseColor: vmath.White, Metallic: 1, Roughness: 1, Emissive: vmath.Black, Sheen: vmath.Black,
	NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	BaseColorMap: plainMap, MetallicRoughnessMap: plainMap, NormalMap: plainMap,
	OcclusionMap: plainMap, EmissiveMap: plainMap, SheenMap: plainMap, TransmissionMap: plainMap,
}

var plainMap = Map{Transform: [2]vmath.Vec3{{X: 1}, {Y: 1}}}

// Maps returns the maps, in the order of their fields.
func (m *Material) Maps() [7]*Map {
	return [...]*Map{&m.BaseColorMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap, &m.SheenMap, &m.TransmissionMap}
}

// Map is a material's use of an image. It is unused when Image is nil.
type Map struct {
	Image     *Image
	UVSet     int
	Transform [2]vmath.Vec3 // u and v are the dot products of these with (u, v, 1)
	WrapU     Wrap
	WrapV     Wrap
	Nearest   bool // magnify without smoothing
	NoMips    bool
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Image is a decoded picture that maps can share.
type Image struct {
	Name   string
	Pixels *image.NRGBA
}

// Clip is one animation. It runs from time 0 to Duration, its last key.
type Clip struct {
	Name     string
	Duration float32
	Channels []Channel

	Root *RootPath // what ExtractRootMotion has taken out, or nil
}

// Property is the part of a node that a channel animates.
type Property uint8

// The properties.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation says how a channel passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Channel animates one property of one node. It holds its first and last value outside its keys.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32
	Values        []float32 // for a cubic spline, each key is in-tangent, value, out-tangent
}
