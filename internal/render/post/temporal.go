package post

import (
	"image"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

const (
	// phases is the number of frames after which passes take the same few samples of many again.
	phases = 32
	// mipBias leaves part of the filtering of textures to the mean, which does it without running a texture's islands together.
	mipBias = -1.5
)

// resolveConstants ties a frame to the one before.
//
//hlsl:cbuffer records.hlsli Resolving
type resolveConstants struct {
	PastProjection vmath.Mat4 // from the world's axes about the last frame's camera
	CameraTravel   vmath.Vec3 // since the last frame
	HasPast        uint32
	PastForward    vmath.Vec3
	_              float32
	Jitter         vmath.Vec2 // by which the frame's picture is shifted, in its pixels
	ResolvedSize   vmath.Vec2
}

// Take is a camera's unbroken run of frames, which is known by its address.
type Take struct {
	Cut bool // the next frame has nothing to do with the last
}

// history is what a take has gathered.
type history struct {
	take       *Take
	size       image.Point
	now, past  layers
	frames     int
	drawn      bool // in this frame
	position   vmath.Vec3
	forward    vmath.Vec3
	projection vmath.Mat4
}

// layers is the textures of one frame of a history, the picture first. temporal.hlsl says what they hold.
type layers [4]*gfx.Texture

var (
	pastNames = [...]string{"PastPicture", "PastAcross", "PastDown", "PastState"}
	nextNames = [...]string{"NextPicture", "NextAcross", "NextDown", "NextState"}
)

func (h *history) release() {
	for i := range h.now {
		h.now[i].Release()
		h.past[i].Release()
	}
}

// Temporal is anti-aliasing over time. It shifts each frame by less than a pixel and keeps a mean of them, which
// may have more pixels than the frames have.
type Temporal struct {
	gpu             *gpu.Context
	resolving       *gfx.Constants[resolveConstants]
	depths, motions *gpu.Scratch
	histories       []*history

	// Of the view that is being drawn.
	history   *history
	motion    *gfx.Texture
	shown     gfx.Viewport
	constants resolveConstants
}

// NewTemporal returns the pass.
func NewTemporal(c *gpu.Context) *Temporal {
	t := &Temporal{gpu: c, resolving: gpu.NewConstants[resolveConstants](c), depths: c.NewScratch(), motions: c.NewScratch()}
	c.Own(t)
	return t
}

// Release frees all histories.
func (t *Temporal) Release() {
	for _, h := range t.histories {
		h.release()
	}
}

// Running reports, between frames, whether the last one left a history. The next then needs to know what has moved.
func (t *Temporal) Running() bool {
	return slices.ContainsFunc(t.histories, func(h *history) bool { return h.drawn })
}

// Prepare forgets the takes that the last frame left out.
func (t *Temporal) Prepare() {
	t.histories = slices.DeleteFunc(t.histories, func(h *history) bool {
		ended := !h.drawn
		if h.drawn = false; ended {
			h.release()
		}
		return ended
	})
}

func (t *Temporal) historyOf(take *Take, size image.Point) *history {
	for _, h := range t.histories {
		if h.take == take && h.size == size {
			return h
		}
	}
	h := &history{take: take, size: size}
	for _, frame := range [...]*layers{&h.now, &h.past} {
		for i := range frame {
			made, err := t.gpu.Device.NewTexture(lightDesc(size))
			frame[i] = made
			t.gpu.Fail(err)
		}
	}
	t.histories = append(t.histories, h)
	return h
}

// Begin makes a view that is about to be aimed part of a take, drawn at a share of its size. The view
// must keep light, and clear both its colours and its depths. It reports whether there are earlier frames to smooth it with.
func (t *Temporal) Begin(v *render.ViewDesc, take *Take, scale float32) (smoothed bool) {
	h := t.historyOf(take, sizeOf(v.Viewport))
	if take.Cut {
		h.frames, take.Cut = 0, false
	}
	t.history, t.shown, h.drawn = h, v.Viewport, true
	t.constants = resolveConstants{
		PastProjection: h.projection, CameraTravel: v.Position.Sub(h.position), HasPast: uint32(min(h.frames, 1)),
		PastForward: h.forward, ResolvedSize: vec2(h.size),
	}
	h.position, h.forward, h.projection = v.Position, vmath.V3(v.View[0].Z, v.View[1].Z, v.View[2].Z), v.View.Mul(v.Projection)
	h.projection[3] = v.Projection[3]

	desc := v.Target.Depth.Desc()
	if scale < 1 {
		desc.Width, desc.Height = max(int(scale*float32(h.size.X)), 1), max(int(scale*float32(h.size.Y)), 1)
		v.Viewport, v.Target.Depth = gfx.Viewport{Width: desc.Width, Height: desc.Height}, t.depths.Texture(desc)
	}
	desc.Format = gfx.Half4
	motion := t.motions.Texture(desc)
	if t.gpu.Err != nil {
		return false
	}
	t.gpu.Device.SetTarget(gfx.Target{Color: motion, ClearColor: true})
	if t.motion = motion; h.frames == 0 {
		return false
	}

	v.Motion, v.Phase = motion, h.frames%phases+1
	v.MipBias = max(mipBias+float32(math.Round(2*math.Log2(float64(scale))))/2, -2) // in steps, as each makes samplers
	t.constants.Jitter = jitter(h.frames)
	x, y := 2*t.constants.Jitter.X/float32(v.Viewport.Width), -2*t.constants.Jitter.Y/float32(v.Viewport.Height)
	for i := range v.Projection {
		row := &v.Projection[i]
		row.X, row.Y = row.X+x*row.W, row.Y+y*row.W
	}
	return true
}

// jitter steps by powers of the plastic number. So any few frames in a row cover a pixel evenly, and a mean holds no more.
func jitter(frame int) vmath.Vec2 {
	const plastic = 1.324717957244746
	x, y := float64(frame)/plastic, float64(frame)/(plastic*plastic)
	return vmath.V2(float32(x-math.Round(x)), float32(y-math.Round(y)))
}

// Draw leaves the view with the mean for its picture, at full size. Later passes must only read that.
func (t *Temporal) Draw(v *render.View) {
	h, d := t.history, t.gpu.Device
	if t.history = nil; h == nil {
		return
	}
	h.now, h.past = h.past, h.now
	h.frames++
	t.resolving.Set(&t.constants)
	bindPicture(t.gpu, v)
	d.Bind("Resolving", t.resolving)
	d.Bind("PictureMotion", t.motion)
	for i := range h.now {
		d.Bind(pastNames[i], h.past[i])
		d.Bind(nextNames[i], h.now[i])
	}
	dispatch(t.gpu, temporalProgram, "CSResolve", h.size)
	v.Target.Color, v.Viewport, v.Shift = h.now[0], t.shown, image.Pt(t.shown.X, t.shown.Y)
}
