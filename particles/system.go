package particles

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// system steps a scene's emitters, and sends the GPU their births and what there is to draw.
type system struct {
	gpu      gpu
	sources  []*source // from the oldest
	attached uint32
	pool     pool
	pictures pictures
	sprites  spritePass
	meshes   meshPass

	styles []style // by source
	keys   []vmath.Color
	jobs   []job // those of sprites, then those of meshes

	particles, birthBuffer, styleBuffer, keyBuffer, jobBuffer *gfx.Buffer
}

func (sys *system) Start(s *madang.Scene) {
	sys.gpu = gpu{scene: s, device: s.Device()}
	sys.sprites.system, sys.meshes.system = sys, sys
}

// Order puts it last, when objects are where they will be drawn.
func (*system) Order() int { return math.MaxInt }

func (sys *system) attach(e *Emitter, o madang.GameObject) {
	if e.source != nil {
		panic("particles: an Emitter can be on only one object; Add makes a copy")
	}
	sys.attached++
	e.source = &source{emitter: e, object: o, number: sys.attached}
	sys.sources = append(sys.sources, e.source)
}

func (sys *system) FinalTick(s *madang.Scene) {
	sys.expire(s.Time().Total)
	sys.styles, sys.keys, sys.jobs, sys.pool.births = sys.styles[:0], sys.keys[:0], sys.jobs[:0], sys.pool.births[:0]
	for i, src := range sys.sources {
		sys.describe(src)
		src.step(&sys.pool, uint32(i), sys.styles[i].anchor, s.Time())
	}
	for i, src := range sys.sources {
		if src.emitter.Mesh == nil && len(src.pages) > 0 {
			sys.styles[i].picture = sys.pictures.layerOf(src.emitter)
			sys.list(i)
		}
	}
	sys.sprites.prepare(len(sys.jobs))
	sys.meshes.prepare()
	if len(sys.jobs) > 0 {
		sys.upload()
	}
}

// expire frees the room of the dead, before any is taken.
func (sys *system) expire(now float64) {
	sys.pool.load = 0
	sys.sources = slices.DeleteFunc(sys.sources, func(src *source) bool {
		if src.emitter == nil {
			src.expire(&sys.pool, now)
			return true
		}
		src.emitter.mustBeValid()
		src.expire(&sys.pool, now)
		sys.pool.load += len(src.pages) * src.emitter.segments()
		return false
	})
}

// describe appends a source's style.
func (sys *system) describe(src *source) {
	e := src.emitter
	st := style{
		acceleration: e.Gravity.Add(e.Wind.Scale(e.Drag)), drag: e.Drag, turbulence: e.Turbulence, swirl: e.Swirl, spin: e.Spin,
		extent: e.Extent, shape: uint32(e.Shape), spread: e.Spread, speed: e.Speed.ends(), life: e.life(), ground: e.Floor,
		size: cmp.Or(e.Size, Range{Min: 1}).ends(), glow: e.Glow, additive: e.Additive, softness: e.Softness,
		layers: uint32(src.object.Layer().Mask()), trail: e.Trail, segments: uint32(e.segments()),
	}
	if e.Attached {
		st.anchor = src.object.WorldPosition()
	}
	if e.Lands {
		st.lands = 1
	}
	book := e.Book
	if e.Texture == nil {
		book = FlipBook{Columns: puffVariants, Rows: puffVariants, Random: true}
	}
	st.columns, st.rows, st.fps = uint32(max(book.Columns, 1)), uint32(max(book.Rows, 1)), book.FPS
	if st.frames = cmp.Or(uint32(book.Frames), st.columns*st.rows); book.Random {
		st.fps = -1
	}

	st.firstColor, st.colors = uint32(len(sys.keys)), uint32(len(e.Colors))
	sys.keys = append(sys.keys, e.Colors...)
	st.firstSize, st.sizes = uint32(len(sys.keys)), uint32(len(e.Growth))
	for _, size := range e.Growth {
		sys.keys = append(sys.keys, vmath.Color{R: size})
	}
	sys.styles = append(sys.styles, st)
}

// list appends a source's jobs. They can be too many only if Segments has grown since the pages were taken.
func (sys *system) list(index int) {
	for _, page := range sys.sources[index].pages {
		for segment := range min(int(sys.styles[index].segments), maxPages-len(sys.jobs)) {
			sys.jobs = append(sys.jobs, job{page.index, page.count, uint32(index), uint32(segment)})
		}
	}
}

// upload runs whether or not the frame is drawn, so that no birth is lost.
func (sys *system) upload() {
	g := &sys.gpu
	old := sys.particles
	if sys.particles = g.larger(old, sys.pool.pages*pageSize, int(unsafe.Sizeof(particle{}))); old != sys.particles && old != nil && g.err == nil {
		sys.particles.CopyFrom(old, 0, 0, old.Size())
		old.Release()
	}
	send(g, &sys.styleBuffer, sys.styles)
	send(g, &sys.keyBuffer, sys.keys)
	send(g, &sys.jobBuffer, sys.jobs)
	g.frame.Now = ticks(g.scene.Time().Total)
	for births := range slices.Chunk(sys.pool.births, 1<<18) {
		if send(g, &sys.birthBuffer, births); g.err != nil {
			return
		}
		g.device.Bind("ParticleBirths", sys.birthBuffer)
		g.device.Bind("ParticlesOut", sys.particles)
		g.device.Bind("ParticleStyles", sys.styleBuffer)
		g.frame.Count = uint32(len(births))
		g.dispatch(birthProgram, "CSBirth", groups(len(births), pageSize))
	}
	if sys.sprites.count > 0 {
		sys.pictures.paint(g)
	}
}

// bind binds what motion.hlsli reads, for a view.
func (sys *system) bind(view *madang.View) {
	d := view.Device
	d.Bind("Particles", sys.particles)
	d.Bind("ParticleStyles", sys.styleBuffer)
	d.Bind("ParticleKeys", sys.keyBuffer)
	d.Bind("ParticleJobs", sys.jobBuffer)
	sys.gpu.frame.SeenLayers = uint32(view.Camera.Layers)
}

func (sys *system) OnDestroy(*madang.Scene) {
	release(sys.particles, sys.birthBuffer, sys.styleBuffer, sys.keyBuffer, sys.jobBuffer)
	sys.gpu.constants.Release()
	sys.pictures.array.Release()
	sys.sprites.release()
	sys.meshes.release()
}
