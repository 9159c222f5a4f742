// Package gfx is the engine's pipeline layer: buffers, textures, HLSL shaders, states and draws,
// in the manner of Direct3D 11's immediate context, on Vulkan, Direct3D 11 or Direct3D 12.
//
// The zero value of every descriptor is its default. What creates something returns an error that
// names the field at fault. A command that breaks a rule panics with the rule, the same on every
// back end. No command allocates.
package gfx

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/platform"
)

// The errors that a program can act on, to be tested with errors.Is.
var (
	ErrNoDriver    = driver.ErrNoDriver
	ErrDeviceLost  = driver.ErrDeviceLost
	ErrOutOfMemory = driver.ErrOutOfMemory
)

// Surface names a window that the engine opened.
type Surface = platform.Surface

// Info describes a device: its Backend, Name and Version, the Bytecode that it runs, whether it is
// Software, whether it is Validated by its API's debug layer, the SubpixelBits of its rasteriser, the bytes in its largest
// structured buffer (MaxBuffer), the elements in its largest Buffer<T> (MaxElements), and the bytes of Memory in use.
type Info = driver.Info

// Bytecode is a kind of compiled shader.
type Bytecode = driver.Bytecode

// The kinds. A .shader file holds both, unless it was built for one back end.
const (
	SPIRV = driver.SPIRV
	DXBC  = driver.DXBC
)

// GPU is the Name of a graphics card or software driver, and the Err with which it failed to open, if it did.
type GPU = driver.GPU

// Options says which device to open.
type Options struct {
	Surface *Surface             // nil for no window
	Backend string               // one of Backends; by default $MADANG_BACKEND, or else the first
	GPU     string               // part of a name in GPUs, or its number from 1; by default $MADANG_GPU, or else the first that opens
	Debug   func(message string) // if set, the driver's validation is on and reports here; MADANG_DEBUG=1 reports to standard error
}

// Stats counts the calls of one frame. An indirect draw counts once for each repeat.
type Stats struct{ Draws, Dispatches int }

// Device is one GPU and the state of its pipeline. It belongs to one goroutine at a time.
type Device struct {
	driver    driver.Device // nil once closed
	info      Info
	samplers  map[SamplerDesc]*Sampler
	pipelines map[pipelineKey][]*Pipeline
	keysOf    map[*Shader]map[pipelineKey]bool // the pipelines that each shader is in

	names map[string]int // HLSL names, as indices into bound
	bound []bound        // the registers, then the names
	binds uint64         // counts what has been put there

	target      attachments
	viewport    Viewport
	scissor     image.Rectangle
	pipeline    *Pipeline
	vertices    [MaxVertexBuffers]*Buffer
	indices     *Buffer
	marks       int
	frame, last Stats

	// What the driver is given lives here, so that no call puts it on the heap.
	gathered     []driver.Resource
	nextTarget   driver.Target
	nextDraw     driver.Draw
	nextDispatch driver.Dispatch
}

type backend struct {
	name string
	open func(driver.Options) (driver.Device, error)
}

// Backends returns the names of the back ends for this system, the default first.
func Backends() (names []string) {
	for _, b := range backends() {
		names = append(names, b.name)
	}
	return names
}

// Open opens a device. Where the system has no driver for the back end, the error wraps [ErrNoDriver].
func Open(options Options) (*Device, error) {
	names := Backends()
	name := cmp.Or(options.Backend, os.Getenv("MADANG_BACKEND"), names[0])
	i := slices.Index(names, name)
	if i < 0 {
		return nil, fmt.Errorf("gfx: %w: this system has no back end %q; set MADANG_BACKEND to %s", ErrNoDriver, name, strings.Join(names, " or "))
	}
	if options.Debug == nil && os.Getenv("MADANG_DEBUG") == "1" {
		options.Debug = func(message string) { fmt.Fprintln(os.Stderr, message) }
	}
	d, err := backends()[i].open(driver.Options{Surface: options.Surface, GPU: cmp.Or(options.GPU, os.Getenv("MADANG_GPU")), Debug: options.Debug})
	if err != nil {
		return nil, err
	}
	return &Device{
		driver: d, info: d.Info(),
		samplers: map[SamplerDesc]*Sampler{}, pipelines: map[pipelineKey][]*Pipeline{},
		keysOf: map[*Shader]map[pipelineKey]bool{}, names: map[string]int{}, bound: make([]bound, noRegister+1),
	}, nil
}

// Close waits for the GPU, then frees the device and all that it made. After it, Close and Release
// do nothing, and other calls panic.
func (d *Device) Close() {
	if d.driver != nil {
		d.driver.Close()
		d.driver = nil
	}
}

func (d *Device) gpu() driver.Device {
	if d.driver == nil {
		misuse("the device is closed")
	}
	return d.driver
}

func misuse(format string, args ...any) { panic("gfx: " + fmt.Sprintf(format, args...)) }

// Info describes the device.
func (d *Device) Info() Info { return d.gpu().Info() }

// GPUs lists what Options.GPU can choose from, the fastest first.
func (d *Device) GPUs() []GPU { return slices.Clone(d.gpu().GPUs()) }

// Submit ends a frame, shows present in the window unless it is nil, and leaves no target set.
// It returns the first error of any command since the device opened.
// It panics unless present is a flat RGBA8 or SRGBA8 texture.
func (d *Device) Submit(present *Texture, vsync bool) error {
	p := driver.Present{VSync: vsync}
	if present != nil {
		p.Texture = present.on(d, "the texture to present")
		if t := &present.desc; t.Shape != Flat || t.Format != RGBA8 && t.Format != SRGBA8 {
			misuse("only a flat RGBA8 or SRGBA8 texture can be presented, not %v", present)
		}
	}
	d.SetTarget(Target{})
	d.marks = 0
	d.last, d.frame = d.frame, Stats{}
	return d.gpu().Submit(p)
}

// Stats counts the calls of the frame that was last submitted.
func (d *Device) Stats() Stats { return d.last }

// Wait returns when the GPU has finished every command given so far.
func (d *Device) Wait() error { return d.gpu().Wait() }

// MaxMarks is the most marks in one frame.
const MaxMarks = driver.MaxMarks

// Mark notes when the GPU gets this far. After [MaxMarks] calls in a frame it does nothing.
func (d *Device) Mark() {
	if d.marks < MaxMarks {
		d.marks++
		d.gpu().Mark()
	}
}

// Marks appends the marks of the latest finished frame that has any, as times since its first, and
// returns that frame's number: how many calls of Submit came before it. It never waits.
func (d *Device) Marks(times []time.Duration) (_ []time.Duration, frame uint64) {
	return d.gpu().Marks(times)
}

// handle ties something that the driver made to its device, and catches stale use.
type handle struct {
	device   *Device
	resource driver.Resource // nil once released
}

// on returns the driver's resource, or panics if d cannot use it. what names it in the message.
func (h *handle) on(d *Device, what string) driver.Resource {
	if h.resource == nil || h.device != d || d.driver == nil {
		h.refuse(d, what)
	}
	return h.resource
}

func (h *handle) refuse(d *Device, what string) {
	switch {
	case h.device == nil:
		misuse("%s was not made by a device", what)
	case h.device != d:
		misuse("%s belongs to another device", what)
	case d.driver == nil:
		misuse("the device is closed")
	}
	misuse("%s has been released", what)
}

func (h *handle) release() {
	if h.resource != nil && h.device.driver != nil {
		h.resource.Release()
	}
	h.resource = nil
}
