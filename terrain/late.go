package terrain

import (
	"slices"
	"sync"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
)

var lateProgram = sync.OnceValues(func() (*gfx.Program, error) { return gfx.LoadProgram(lateShader) })

// Marks are shades of red that no light has. A 16-bit float holds each exactly.
const firstMark, markStep, mostMarks = 32800, 32, 800

// late is the pass that shades the ground in a scene whose lighting is deferred. Its layers take dozens of texture reads,
// which a pixel shader would repeat for every hill behind another, and for the pixels around each small triangle.
type late struct {
	added    *madang.AddedPass
	marked   []*Terrain // in this frame
	canvases []canvas
}

// canvas is what the pass shades on, for targets of one size.
type canvas struct {
	*gfx.Texture
	used bool // since the last frame
}

// begin comes before a frame's calls of mark.
func (l *late) begin() {
	clear(l.marked)
	l.marked = l.marked[:0]
	l.canvases = slices.DeleteFunc(l.canvases, func(c canvas) bool {
		if !c.used {
			c.Release()
		}
		return !c.used
	})
	for i := range l.canvases {
		l.canvases[i].used = false
	}
}

// mark tells a terrain's material whether to leave its pixels to the pass.
func (l *late) mark(t *Terrain) {
	var mark float32
	if t.surface.scene.Environment().DeferredLighting && t.parts.Active() && len(l.marked) < mostMarks {
		mark, l.marked = float32(firstMark+markStep*len(l.marked)), append(l.marked, t)
	}
	if mark != t.surface.mark {
		t.surface.mark = mark
		t.surface.material.SetFloat("Mark", mark)
	}
}

// end keeps the pass in the scene only while it has work, as it has every camera draw shadows.
func (l *late) end(s *madang.Scene) {
	if wanted := len(l.marked) > 0; wanted && l.added == nil {
		l.added = s.AddPass("terrain", madang.BeforePass("sky"), l)
	} else if !wanted && l.added != nil {
		l.added.Remove()
		l.added = nil
	}
}

func (l *late) Draw(view *madang.View) {
	sees := func(t *Terrain) bool { return t.parts.Alive() && view.Camera.Layers.Has(t.parts.Layer()) }
	if !view.KeepsLight || !slices.ContainsFunc(l.marked, sees) {
		return
	}
	d, picture := view.Device, view.ReadColor()
	shaded, err := l.prepare(d, picture)
	if err != nil {
		view.Camera.Object().Scene().Fail(err)
		return
	}
	d.SetTarget(gfx.Target{})
	shaded.CopyFrom(picture, gfx.Level{}, gfx.Level{})
	d.Bind("ShadedOut", shaded)
	for _, t := range l.marked {
		if sees(t) && view.BindMaterial(t.surface.material) {
			d.Dispatch((view.Viewport.Width+7)/8, (view.Viewport.Height+7)/8, 1)
		}
	}
	view.Target.Color.CopyFrom(shaded, gfx.Level{}, gfx.Level{})
}

// prepare sets the pipeline, and returns a texture like the picture for it to write.
func (l *late) prepare(d *gfx.Device, picture *gfx.Texture) (*gfx.Texture, error) {
	program, err := lateProgram()
	if err != nil {
		return nil, err
	}
	shader, err := program.Shader("CSShadeGround")
	if err != nil {
		return nil, err
	}
	pipeline, err := d.Pipeline(gfx.PipelineDesc{Compute: shader})
	if err != nil {
		return nil, err
	}
	d.SetPipeline(pipeline)
	desc := picture.Desc()
	desc.Usage = gfx.UseStorage | gfx.UseRead
	i := slices.IndexFunc(l.canvases, func(c canvas) bool { return c.Desc() == desc })
	if i < 0 {
		texture, err := d.NewTexture(desc)
		if err != nil {
			return nil, err
		}
		i, l.canvases = len(l.canvases), append(l.canvases, canvas{Texture: texture})
	}
	l.canvases[i].used = true
	return l.canvases[i].Texture, nil
}

func (l *late) release() {
	for _, c := range l.canvases {
		c.Release()
	}
}
