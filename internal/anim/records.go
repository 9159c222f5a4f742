package anim

import (
	"unsafe"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../shader/records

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

// The texels of a frame before its nodes, and of each node.
const (
	frameNodes = int(unsafe.Sizeof(frameRecord{}) / unsafe.Sizeof(Texel{}))
	nodeTexels = int(unsafe.Sizeof(nodeRecord{}) / unsafe.Sizeof(Texel{}))
)

func nodeIn(frame []Texel, node int) *nodeRecord {
	return flat.Record[nodeRecord](frame[frameNodes+nodeTexels*node:])
}
