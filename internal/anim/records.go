package anim

import (
	"math"
	"unsafe"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../shader/records

// rigRecord lies before the records of a rig's clips, in the table Clips.
//
//hlsl:record records.hlsli
type rigRecord struct {
	nodes    uint32
	boxEntry uint32  // of a palette: the bones and morph weights are before it, and the sockets after
	boxes    uint32  // in Clips: a boxRecord for each bone, then the node of each socket
	layers   uint32  // in Clips
	reach    float32 // no blend of clips takes a vertex further from the origin
	borne    float32 // and nothing that is attached reaches further from its bone
	_, _     uint32
}

// boxRecord holds the vertices that a bone moves.
//
//hlsl:record records.hlsli
type boxRecord struct {
	center vmath.Vec3
	filled uint32 // 0 if there are none
	extent vmath.Vec3
	_      uint32
}

// layerRecord is a layer over the base, in the same table.
//
//hlsl:record records.hlsli
type layerRecord struct {
	mask      uint32 // in Clips: a weight for each node and, from the next texel on, for each morph target
	additive  uint32
	reference uint32 // the clip that an additive one measures from; 0 if each is its own
	_         uint32
}

// ownRecord starts an object's own pose, in the table Own. Then each node has a texel of 16-bit numbers:
// its rotation, how far it is from its default position, and its weight. Their scales may follow.
//
//hlsl:record records.hlsli
type ownRecord struct {
	center vmath.Vec3 // of a box around it
	unit   float32    // of the positions
	extent vmath.Vec3
	flags  uint32
}

// The flags of an object's own pose.
//
//hlsl:const records.hlsli
const (
	ownScaled = 1 << iota // a node is not at its default scale
	ownWhole              // nothing of the clips shows
)

// maxSources is the most clips that one pose mixes.
//
//hlsl:const records.hlsli
const maxSources = 240

var _ [maxSources]struct{} = [3 * maxTracks * Layers]struct{}{} // a blend's clips in every track of every layer

// clipRecord is a clip, in the table Clips.
//
//hlsl:record records.hlsli
type clipRecord struct {
	pages     uint32  // in Clips
	steps     uint32  // one less than its frames
	frameSize uint32  // in texels
	reach     float32 // no blend of clips takes a vertex further from the origin
}

// pageRecord is a baked part of a clip, in the same table.
//
//hlsl:record records.hlsli
type pageRecord struct {
	frames   uint32  // in Frames
	palettes uint32  // in Poses: one for each frame
	steps    uint32  // one less than its frames
	stride   float32 // the furthest that a vertex moves in one step
}

// frameRecord starts a baked frame, with a box around the pose. A record for each node follows, then morph weights.
//
//hlsl:record records.hlsli
type frameRecord struct {
	center      vmath.Vec3
	_           uint32
	extent      vmath.Vec3
	holdsMorphs uint32 // 1 if all morph weights jump from key to key
}

// nodeRecord is a node's local transform in a baked frame.
//
//hlsl:record records.hlsli
type nodeRecord struct {
	position vmath.Vec3
	holds    uint32
	rotation vmath.Quat
	scale    vmath.Vec3
	parent   uint32
}

// The properties of a node that jump from key to key.
//
//hlsl:const records.hlsli
const (
	holdsPosition = 1 << iota
	holdsRotation
	holdsScale
)

var holdFlags = [...]uint32{model.Position: holdsPosition, model.Rotation: holdsRotation, model.Scale: holdsScale, model.Weights: 0}

// hair is the part of a step by which a time is taken late, so that one on a key does not round down to before it.
//
//hlsl:const records.hlsli
const hair = 1e-3

// The texels that the records take.
const (
	frameNodes = int(unsafe.Sizeof(frameRecord{}) / unsafe.Sizeof(Texel{}))
	nodeTexels = int(unsafe.Sizeof(nodeRecord{}) / unsafe.Sizeof(Texel{}))
	rigTexels  = int(unsafe.Sizeof(rigRecord{}) / unsafe.Sizeof(Texel{}))
	ownHead    = int(unsafe.Sizeof(ownRecord{}) / unsafe.Sizeof(Texel{}))
)

func vectorTexel(v vmath.Vec3) Texel {
	return Texel{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z)}
}

func texelVector(t Texel) vmath.Vec3 {
	return vmath.V3(math.Float32frombits(t[0]), math.Float32frombits(t[1]), math.Float32frombits(t[2]))
}

func nodeIn(frame []Texel, node int) *nodeRecord {
	return flat.Record[nodeRecord](frame[frameNodes+nodeTexels*node:])
}
