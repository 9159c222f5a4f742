// Package render draws a scene's objects, which it knows only by slot number.
//
// Objects that share a shape and materials form a batch. What the GPU knows of them lies in flat
// arrays to which only changes are sent. For each view, compute shaders then cull every object, pick
// its level of detail, pose it and write the arguments of the draws, so the CPU's work follows the
// number of batches and not of objects. docs/architecture.md follows a frame through.
package render

import (
	"fmt"
	"image"
	"image/color"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/world"
)

// safeBuffer is within the 128 MB that Direct3D guarantees for one resource.
const safeBuffer = 120 << 20

// Options is what a renderer needs from its scene.
type Options struct {
	Log       func(message string) // the debug log
	Profiler  *Profiler
	World     *world.World
	Animation *anim.State
}

// Renderer holds all that the GPU knows of one scene. A failure to make a resource is kept, and
// Err returns it; until then calls do what they can.
type Renderer struct {
	device          *gfx.Device
	options         Options
	maxBuffer       int  // bytes in a buffer whose size is the renderer's to choose
	snapsAsExpected bool // the hardware snaps vertices as raster.hlsl does
	err             error
	logged          map[string]bool
	owned           []interface{ Release() }
	buffers         []*buffer
	kernels         kernels

	// By slot.
	world     *world.World
	worlds    buffer
	instances mirror[instance]
	members   []member
	recolored flat.Set // their colour has begun or ceased to fade

	tables    flat.Pool[texel]
	tableCopy buffer
	patch     patch

	// The scene's animation, and the copies of its tables. That of the baked palettes goes on with the computed ones.
	anim                                 *anim.State
	tracks, fading, clips, frames, poses buffer

	shapes        map[*Shape]bool
	shaders       map[*Shader]bool
	shadersMade   int
	builtIn       map[string]*Shader
	materials     map[Materials]*Material
	materialsMade uint32
	white, flat   *gfx.Texture
	sampler       *gfx.Sampler

	batches              []batch
	batchIndex           map[batchKey]uint32
	freeBatches          []uint32
	layout               layout
	layoutStale          bool
	batchTable, commands buffer

	viewer
	culler
	rasteriser
	pyramid
	sorter
	lighter
	smoother
}

// New returns a renderer with no objects.
func New(device *gfx.Device, options Options) (*Renderer, error) {
	info := device.Info()
	r := &Renderer{
		device: device, options: options, maxBuffer: min(info.MaxBuffer, info.MaxElements*texelSize, safeBuffer), snapsAsExpected: info.SubpixelBits == 8,
		logged: map[string]bool{}, shapes: map[*Shape]bool{}, builtIn: map[string]*Shader{}, materials: map[Materials]*Material{},
		tables: flat.NewPool[texel](shapeTexels), world: options.World, anim: options.Animation,
		batches: make([]batch, 1), batchIndex: map[batchKey]uint32{}, shaders: map[*Shader]bool{}, layoutStale: true,
	}
	r.Grow(64)
	r.kernels = r.newKernels()
	r.patch.constants = newConstants[patchConstants](r)
	r.viewer, r.culler, r.rasteriser, r.pyramid = r.newViewer(), r.newCuller(), r.newRasteriser(), r.newPyramid()
	r.slots.usage, r.wireSlots.usage = gfx.UseVertex, gfx.UseVertex
	r.white, r.flat = r.plainTexture(color.White), r.plainTexture(color.NRGBA{R: 128, G: 128, B: 255, A: 255})
	r.sampler, r.smoothing = r.newSampler(gfx.SamplerDesc{}), newConstants[smoothConstants](r)
	if r.startLighting(); r.err != nil {
		r.Close()
		return nil, r.err
	}
	return r, nil
}

func newConstants[T any](r *Renderer) *gfx.Constants[T] {
	c, err := gfx.NewConstants[T](r.device)
	r.fail(err)
	r.owned = append(r.owned, c)
	return c
}

func (r *Renderer) newSampler(desc gfx.SamplerDesc) *gfx.Sampler {
	s, err := r.device.Sampler(desc)
	r.fail(err)
	return s
}

func (r *Renderer) plainTexture(c color.Color) *gfx.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, c)
	t, err := r.device.NewImageTexture(gfx.ImageOptions{Linear: true}, picture)
	r.fail(err)
	r.owned = append(r.owned, t)
	return t
}

// Upload sends the GPU what has changed. It comes before a frame's views, and objects must not change until they are drawn.
func (r *Renderer) Upload() {
	r.options.Profiler.Begin(PassUpload)
	r.sweepCopies()
	r.followWorld()
	if r.layoutStale {
		r.layOut()
	}
	r.chooseMicroArea()
	uploadChanges(r, &r.worlds, r.world.Matrices)
	r.instances.upload(r)
	uploadChanges(r, &r.tableCopy, r.tables.Array)
	uploadChanges(r, &r.tracks, r.anim.Tracks)
	uploadChanges(r, &r.fading, r.anim.Fading)
	uploadChanges(r, &r.clips, r.anim.Clips.Array)
	uploadEnd(r, &r.frames, &r.anim.Frames, 0)
	uploadEnd(r, &r.poses, &r.anim.Palettes, r.paletteRoom())
}

// Err returns the first failure.
func (r *Renderer) Err() error { return r.err }

func (r *Renderer) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Renderer) logOnce(format string, arguments ...any) {
	if message := fmt.Sprintf(format, arguments...); !r.logged[message] {
		r.logged[message] = true
		r.options.Log(message)
	}
}

// Stats counts what a renderer holds.
type Stats struct{ Instances, Batches int }

// Stats counts the objects that have a look, and their batches.
func (r *Renderer) Stats() Stats {
	stats := Stats{Batches: len(r.batchIndex)}
	for i := range r.batches {
		stats.Instances += r.batches[i].count
	}
	return stats
}

// Close frees all that the renderer made.
func (r *Renderer) Close() {
	for s := range r.shapes {
		r.ReleaseShape(s)
	}
	for _, m := range r.materials {
		m.Release()
	}
	for s := range r.shaders {
		r.releasePipelines(s)
	}
	for _, owned := range r.owned {
		owned.Release()
	}
	for _, c := range r.copies {
		c.Release()
	}
	r.shadowMap.Release()
	for _, b := range r.buffers {
		b.release()
	}
}
