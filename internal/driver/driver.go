// Package driver is the one interface between the engine and a graphics API.
//
// It has the shape of Direct3D 11's immediate context: commands take effect in the order they are
// given, and hazards, passes and the lifetime of resources in flight are the back end's business.
// Its conventions are Direct3D's too: clip space has +Y up and depth from 0 to 1, pixel (0, 0) is
// top left, and SV_VertexID and SV_InstanceID leave out a draw's base vertex and first instance.
//
// Package gfx checks every argument, so a back end checks none. A command that fails keeps its
// error, later commands do nothing, and the next Submit or read returns it.
package driver

import (
	"errors"
	"image"
	"time"

	"github.com/madang-engine/madang/internal/platform"
)

// The errors that a program can act on. Back ends wrap them.
var (
	ErrNoDriver    = platform.ErrNoDriver
	ErrDeviceLost  = errors.New("the graphics device was lost")
	ErrOutOfMemory = errors.New("out of graphics memory")
)

// Options is what a back end's Open takes.
type Options struct {
	Surface *platform.Surface    // nil for no window
	GPU     string               // which may be opened, as OpenFirst takes it; empty for any
	Debug   func(message string) // if set, validation is on and reports here
}

// Device is one GPU. It belongs to one goroutine, and no command allocates in a steady frame.
type Device interface {
	Info() Info
	// GPUs lists all that the back end could see when it opened this one, the fastest first.
	GPUs() []GPU

	// Buffers start as zeros, and textures as zeros or, for depth, ones.
	NewBuffer(BufferDesc) (Resource, error)
	NewTexture(TextureDesc) (Resource, error)
	NewSampler(SamplerDesc) (Resource, error)
	NewPipeline(*PipelineDesc) (Resource, error)
	// NewReadback makes a place for what ReadLater copies. It takes memory when it is first used.
	NewReadback() Resource

	// Write copies data into a region before it returns. A constant buffer is written whole, which
	// is cheap even between draws. A texture's rows have no gaps between them.
	Write(to Region, data []byte)
	// Read waits for earlier commands and fills data from a region.
	Read(from Region, data []byte) error
	// ReadLater starts to copy the size bytes of a region into a readback that has no copy under way.
	ReadLater(readback Resource, from Region, size int)
	// Poll fills data with all of that copy if it has arrived, and says whether it has. It never
	// waits. A copy arrives no sooner than the next Submit or wait, and by the third Submit or a Wait.
	Poll(readback Resource, data []byte) (bool, error)
	// Copy copies size bytes between two buffers, or one mip of one layer between like textures.
	Copy(to, from Region, size int)
	// Fill sets every 32-bit word of a storage buffer.
	Fill(buffer Resource, word uint32)
	// GenerateMips filters mip 0 of every layer of a colour texture down into the other mips.
	GenerateMips(texture Resource)

	// SetTarget chooses, and may clear, what the draws that follow draw on. It holds across other
	// commands, until the next SetTarget or Submit.
	SetTarget(*Target)
	Draw(*Draw)
	Dispatch(*Dispatch)

	// Mark notes when the GPU gets this far. A frame holds at most MaxMarks.
	Mark()
	// Marks appends the marks of the latest finished frame that has any, as times since its first,
	// and returns that frame's number: how many calls of Submit came before it. It never waits.
	Marks(times []time.Duration) (_ []time.Duration, frame uint64)

	// Submit ends a frame. It waits only while more than two frames are in flight.
	Submit(Present) error
	// Wait returns when the GPU has finished every command given so far.
	Wait() error
	// Close waits, then frees the device and every resource that is left.
	Close()
}

// MaxElements is Direct3D 11's limit on a view of a buffer. No device reports more.
const MaxElements = 1 << 27

// MaxMarks is the most calls of Mark in one frame.
const MaxMarks = 256

// Resource is a buffer, texture, sampler, pipeline or readback of the device that made it.
type Resource interface {
	// Release frees it once the commands that use it have finished.
	Release()
}

// Info describes a device.
type Info struct {
	Backend      string   // "vulkan", "d3d11" or "d3d12"
	Bytecode     Bytecode // that its shaders must be in
	Name         string
	Version      string
	Software     bool
	Validated    bool // the API's own validation layer is on
	SubpixelBits int  // precision to which the rasteriser snaps vertices
	MaxBuffer    int  // bytes in the largest structured buffer
	MaxElements  int  // elements in the largest Buffer<T> or RWBuffer<T>
	Memory       int  // bytes that live buffers and textures hold now
}

// Region is a byte offset into a buffer, or one mip of one layer of a texture.
type Region struct {
	Resource   Resource
	Offset     int
	Layer, Mip int
	// Area keeps a write or a read to a part of a colour texture. The zero value is all of it.
	Area image.Rectangle
}

// MaxColorTargets is the most colour textures in a Target: as many as Vulkan guarantees.
const MaxColorTargets = 4

// Target is the textures that draws draw on, all of one size. A nil Resource leaves one out.
type Target struct {
	Colors     [MaxColorTargets]ColorTarget // by the index of SV_Target
	Depth      Region
	ClearDepth bool // to 1
}

// ColorTarget is one of a Target's colour textures.
type ColorTarget struct {
	Region
	Clear   bool
	ClearTo [4]float32
}

// Viewport is a rectangle of the target, in pixels.
type Viewport struct{ X, Y, Width, Height int }

// MaxVertexBuffers is the number of input slots.
const MaxVertexBuffers = 8

// Draw is one draw call, with all that it reads.
type Draw struct {
	Pipeline  Resource
	Resources []Resource // one for each binding of the vertex shader, then of the pixel shader
	Viewport  Viewport
	Scissor   image.Rectangle // inside the target and not empty; no pixel outside it changes
	Vertices  [MaxVertexBuffers]Resource
	Indices   Resource // nil for a draw without
	IndexSize int      // 2 or 4 bytes

	First, Count             int // vertices or indices
	BaseVertex               int
	FirstInstance, Instances int

	// If Indirect is set it replaces the five numbers above with Repeat records, side by side:
	// five words each with indices and four without, in the order both APIs share. Shaders of
	// such a draw may rely on SV_InstanceID only where the first instance is 0, and on
	// SV_VertexID only where the base or first vertex is 0.
	Indirect Region
	Repeat   int
}

// Dispatch is one run of a compute shader.
type Dispatch struct {
	Pipeline  Resource
	Resources []Resource // one for each binding
	Groups    [3]int
	Indirect  Region // if set, three words that replace Groups
}

// Present says what a frame shows. With no Texture, or no window, it shows nothing.
type Present struct {
	// Texture is RGBA8 or SRGBA8 and has the window's size, or had it a moment ago.
	// Its bytes reach the screen as they are.
	Texture Resource
	VSync   bool
}
