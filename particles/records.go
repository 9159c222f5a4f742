package particles

import "github.com/madang-engine/madang/vmath"

//go:generate go run ../internal/shader/records

// What Go and HLSL count alike.
//
//hlsl:const records.hlsli
const (
	pageSize       = 64    // particles of one emitter that lie together
	ticksPerSecond = 16384 // of the clock, which wraps
	sortGroup      = 256   // items that are ranked together, and the values of a digit
	quadsPerDraw   = 1024  // in the index buffer
	culledKey      = 65535 // sorts after every depth
	puffVariants   = 2     // along each side of a ready picture
)

// style is an emitter's fields, as they are in this frame.
//
//hlsl:record records.hlsli
//nolint:unused // HLSL needs a name for the word that fills the last texel
type style struct {
	acceleration vmath.Vec3 // gravity, and the wind's pull on a particle at rest
	drag         float32
	anchor       vmath.Vec3 // that particles are placed from
	turbulence   float32
	extent       vmath.Vec3
	shape        uint32
	life, size   vmath.Vec2
	speed        vmath.Vec2
	spread, spin float32

	swirl, ground, glow, additive        float32
	firstColor, colors, firstSize, sizes uint32 // in Keys
	columns, rows, frames                uint32
	fps                                  float32 // below 0 for a random frame
	picture, layers                      uint32
	softness, trail                      float32
	segments, lands                      uint32
	radius                               float32 // of its mesh
	unused                               uint32
}

// birth is particles to make, in one page.
//
//hlsl:record records.hlsli
type birth struct {
	position vmath.Vec3 // of the first
	slot     uint32
	stride   vmath.Vec3 // from each one's position to the next's
	count    uint32
	rotation vmath.Quat
	velocity vmath.Vec3
	scale    float32
	color    vmath.Color
	tick     uint32  // of the first
	interval float32 // in ticks
	seed     uint32
	style    uint32
}

// particle is all that is kept of one, which never changes.
//
//hlsl:record records.hlsli
//nolint:unused // only shaders touch one
type particle struct {
	origin   vmath.Vec3 // the place of emission
	tick     uint32
	offset   vmath.Vec3 // from there
	seed     uint32
	velocity vmath.Vec3
	scale    float32
	color    vmath.Color
}

// job is a page to draw, or one segment of its trails.
//
//hlsl:record records.hlsli
type job struct{ page, count, style, segment uint32 }

// frameConstants is what a dispatch works on.
//
//hlsl:cbuffer records.hlsli ParticleFrame
type frameConstants struct {
	Now        uint32 // in ticks
	First      uint32 // job
	Count      uint32 // births, or sprites
	SeenLayers uint32
	SlabNear   float32
	SlabFar    float32
	DigitShift uint32
	SortGroups uint32
}
