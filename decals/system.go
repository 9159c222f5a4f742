package decals

import (
	"cmp"
	_ "embed" // for the shaders
	"math"
	"sync"
	"unsafe"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../internal/shader/records
//go:generate go run ../cmd/madang shader build decals.hlsl

//go:embed decals.shader
var bundle []byte

var program = sync.OnceValues(func() (*gfx.Program, error) { return gfx.LoadProgram(bundle) })

const recordSize = int(unsafe.Sizeof(record{}))

// setConstants is the set that is being drawn.
//
//hlsl:cbuffer records.hlsli DecalSet
type setConstants struct {
	SetColor     vmath.Color
	SetGlow      float32
	SetRoughness float32
	SetClock     float32
	SetLife      float32
	SetLook      uint32 // past the last Look for a texture
}

// system ages a scene's sets, and is the pass that draws them.
type system struct {
	scene     *madang.Scene
	pipelines [2]*gfx.Pipeline // lit, and glowing
	constants *gfx.Constants[setConstants]
	indices   *gfx.Buffer
	blank     *gfx.Texture
}

// buffers is a set's decals on the GPU.
type buffers struct {
	stamped, shown *gfx.Buffer
	showing        int
}

func (b *buffers) release() {
	b.stamped.Release()
	b.shown.Release()
	*b = buffers{}
}

func (sys *system) Start(s *madang.Scene) {
	sys.scene = s
	if err := sys.open(s.Device()); err != nil {
		s.Fail(err)
		return
	}
	s.AddPass("decals", madang.AtOpaque, sys)
}

func (sys *system) open(d *gfx.Device) error {
	shaders, err := program()
	if err != nil {
		return err
	}
	// The far faces of a box, where something lies before them, are its pixels even with the camera inside it.
	desc := gfx.PipelineDesc{
		Layout: gfx.InstanceLayoutOf[record](0, 1), Topology: gfx.TriangleStrip, Blend: gfx.AlphaBlend(),
		Rasterizer: gfx.Rasterizer{ClampDepth: true}, Depth: gfx.Depth{Compare: gfx.GreaterEqual, NoWrite: true},
	}
	desc.Blend.Alpha = gfx.Equation{Target: gfx.One} // the surface stays light or a colour, as it was
	if desc.Vertex, err = shaders.Shader("VSDecal"); err != nil {
		return err
	}
	for i, entry := range [...]string{"PSLit", "PSGlowing"} {
		if desc.Pixel, err = shaders.Shader(entry); err != nil {
			return err
		}
		if sys.pipelines[i], err = d.Pipeline(desc); err != nil {
			return err
		}
	}
	if sys.constants, err = gfx.NewConstants[setConstants](d); err != nil {
		return err
	}
	if sys.blank, err = d.NewTexture(gfx.TextureDesc{Width: 1, Height: 1}); err != nil {
		return err
	}
	sys.indices, err = gfx.NewIndexBuffer(d, boxStrip[:])
	return err
}

// boxStrip is the inner faces of a box, whose corners have a bit for each axis.
var boxStrip = [...]uint16{6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3}

// Order puts it after all that may show a decal.
func (*system) Order() int { return math.MaxInt }

func (sys *system) FinalTick(s *madang.Scene) {
	for _, set := range madang.Listed[Set](s) {
		stamped, shown := &set.Stamped, 0
		stamped.age(s.Time().Delta, set.Life)
		s.Fail(sys.send(&set.gpu.stamped, stamped.all, &stamped.sent))
		s.Fail(sys.send(&set.gpu.shown, set.shown, &shown))
		set.gpu.showing, set.shown = shown, set.shown[:0]
	}
}

// send brings a buffer that has the first so many records up to date.
func (sys *system) send(b **gfx.Buffer, records []record, sent *int) (err error) {
	if len(records) == *sent {
		return nil
	}
	if *b == nil || (*b).Size() < len(records)*recordSize {
		(*b).Release()
		*sent = 0
		size := max(min(2*len(records), 2*MaxDecals), len(records), 64) * recordSize
		if *b, err = sys.scene.Device().NewBuffer(gfx.BufferDesc{Size: size, Usage: gfx.UseVertex}); err != nil {
			return err
		}
	}
	(*b).Write(*sent*recordSize, gfx.Bytes(records[*sent:]))
	*sent = len(records)
	return nil
}

func (sys *system) Draw(view *madang.View) {
	d, begun := view.Device, false
	for o, set := range madang.Listed[Set](sys.scene) {
		stamped := max(set.Stamped.sent-set.Stamped.first, 0)
		if stamped+set.gpu.showing == 0 || !o.Active() || !o.Enabled(set) || !view.Camera.Layers.Has(o.Layer()) {
			continue
		}
		if !begun {
			begun = true
			view.ReadDepth()
			d.SetIndexBuffer(sys.indices)
		}
		sys.bind(d, set)
		if stamped > 0 {
			d.SetVertexBuffer(0, set.gpu.stamped)
			d.DrawIndexedInstanced(len(boxStrip), stamped, 0, 0, set.Stamped.first)
		}
		if set.gpu.showing > 0 {
			d.SetVertexBuffer(0, set.gpu.shown)
			d.DrawIndexedInstanced(len(boxStrip), set.gpu.showing, 0, 0, 0)
		}
	}
}

func (sys *system) bind(d *gfx.Device, set *Set) {
	constants := setConstants{cmp.Or(set.Color, vmath.White), set.Glow, cmp.Or(set.Roughness, 0.8), float32(set.Stamped.clock), set.Life, uint32(set.Look)}
	picture := sys.blank
	if set.Texture != nil {
		picture, _ = set.Texture.GPU()
		constants.SetLook = uint32(Spot) + 1
	}
	sys.constants.Set(&constants)
	d.Bind("DecalSet", sys.constants)
	d.Bind("DecalPicture", picture)
	if d.SetPipeline(sys.pipelines[0]); set.Glow > 0 {
		d.SetPipeline(sys.pipelines[1])
	}
}

func (sys *system) OnDestroy(s *madang.Scene) {
	for _, set := range madang.Listed[Set](s) {
		set.leave()
	}
	sys.constants.Release()
	sys.indices.Release()
	sys.blank.Release()
}
