package render

import (
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// glideStart and glideCourse are a glide from the moment at which it was sent, as glide.hlsl reads it.
// Each has a buffer of its own, so that neither is larger than that of the matrices.
type (
	glideStart struct {
		rotation vmath.Quat
		position vmath.Vec3
		sent     uint32 // in ticks
	}
	glideCourse struct {
		scale    vmath.Vec3
		spin     float32
		velocity vmath.Vec3
		seconds  float32
	}
)

// glideTicks is how many make a second. Their count wraps, but the world has each glide sent again long before.
//
//hlsl:const glide.hlsli
const glideTicks = 1 << 20

//hlsl:cbuffer glide.hlsli Gliding
type glideConstants struct {
	GlideClock, GlideSlots uint32
}

// glides has the GPU make the matrices of the gliders that have no parent, so that only a new glide is uploaded.
type glides struct {
	context                 *gpu.Context
	world                   *world.World
	starts, courses, active *gpu.Buffer
	kernel                  *gfx.Pipeline // nil until something glides
	constants               *gfx.Constants[glideConstants]
	start, course           func(slot uint32, to []byte)
	clock                   uint32
}

func newGlides(c *gpu.Context, w *world.World) *glides {
	g := &glides{context: c, world: w, starts: c.NewBuffer(gfx.UseStorage), courses: c.NewBuffer(gfx.UseStorage), active: c.NewBuffer(0)}
	g.start = func(slot uint32, to []byte) {
		start := (*glideStart)(unsafe.Pointer(&to[0]))
		t, _, elapsed := w.Course(slot)
		if elapsed != 0 {
			t = new(w.Present(slot))
		}
		start.rotation, start.position, start.sent = t.Rotation, t.Position, g.clock
	}
	g.course = func(slot uint32, to []byte) {
		course := (*glideCourse)(unsafe.Pointer(&to[0]))
		t, glide, elapsed := w.Course(slot)
		course.scale, course.spin, course.velocity, course.seconds = t.Scale, glide.Spin, glide.Velocity, glide.Seconds
		if elapsed != 0 {
			course.seconds = max(glide.Seconds-elapsed, 0)
		}
	}
	return g
}

// move comes after the other matrices have been uploaded, as those may have brought stale ones along.
func (g *glides) move(worlds *gpu.Buffer) {
	const size = 2 * gpu.TexelSize // of either record
	c := g.context
	active, changed := g.world.TakeGlides()
	if len(active) == 0 {
		return
	} else if g.kernel == nil {
		g.kernel, g.constants = c.Kernel(glideProgram.Entry("CSGlide")), gpu.NewConstants[glideConstants](c)
	}
	room := len(g.world.Nodes) * size
	if lost := g.starts.Fit(room); g.courses.Fit(room) || lost {
		changed = active
	}
	g.clock = uint32(int64(g.world.Clock() * glideTicks))
	g.starts.Scatter(changed, size, g.start)
	g.courses.Scatter(changed, size, g.course)
	if g.active.Set(gfx.Bytes(active)); c.Err != nil {
		return
	}
	g.constants.Set(&glideConstants{g.clock, uint32(64 * len(active))})
	c.Device.Bind("Gliding", g.constants)
	c.Device.Bind("Gliders", g.active.Buffer)
	c.Device.Bind("GlideStarts", g.starts.Buffer)
	c.Device.Bind("GlideCourses", g.courses.Buffer)
	c.Device.Bind("GlidedOut", worlds.Buffer)
	c.Dispatch(g.kernel, 64*len(active))
}
