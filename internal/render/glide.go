package render

import (
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// glideRecord is a glide from the moment at which it was sent, as glide.hlsl reads it. Each
// half has a buffer of its own, so that neither is larger than that of the matrices.
type glideRecord struct {
	rotation vmath.Quat
	position vmath.Vec3
	sent     uint32 // in ticks

	scale    vmath.Vec3
	spin     float32
	velocity vmath.Vec3
	seconds  float32
}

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
	fill                    func(slot uint32, to []byte)
	clock                   uint32
}

func newGlides(c *gpu.Context, w *world.World) *glides {
	g := &glides{context: c, world: w, starts: c.NewBuffer(gfx.UseStorage), courses: c.NewBuffer(gfx.UseStorage), active: c.NewBuffer(0)}
	g.fill = func(slot uint32, to []byte) {
		record := (*glideRecord)(unsafe.Pointer(&to[0]))
		t, glide, elapsed := w.Course(slot)
		if record.seconds = glide.Seconds; elapsed != 0 {
			t, record.seconds = new(w.Present(slot)), max(glide.Seconds-elapsed, 0)
		}
		record.rotation, record.position, record.sent = t.Rotation, t.Position, g.clock
		record.scale, record.spin, record.velocity = t.Scale, glide.Spin, glide.Velocity
	}
	return g
}

// move comes after the other matrices have been uploaded, as those may have brought stale ones along.
func (g *glides) move(worlds *gpu.Buffer) {
	const size = 2 * gpu.TexelSize // of half a record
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
	c.Scatter(changed, 2*size, g.fill, g.starts, g.courses)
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
