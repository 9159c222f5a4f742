package ui_test

import (
	"image"
	imagedraw "image/draw"
	"math"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var small = madang.Config{Width: 100, Height: 60}

func TestAnchorsAndScale(t *testing.T) {
	_, paint := painter(t, small)
	for anchor := ui.TopLeft; anchor <= ui.BottomRight; anchor++ {
		got := ink(paint(func(c *ui.Canvas) { c.Fill(c.Screen().Inset(5).Place(anchor, 20, 10), red) }))
		if want := image.Rect(5, 5, 25, 15).Add(image.Pt(35*int(anchor%3), 20*int(anchor/3))); got != want {
			t.Errorf("anchor %d is at %v, not %v", anchor, got, want)
		}
	}
	got := ink(paint(func(c *ui.Canvas) {
		c.ReferenceHeight = 30
		c.Fill(ui.Around(c.FromPixels(vmath.V2(50, 30)), 10, 0.1), red)
	}))
	if want := image.Rect(40, 30, 60, 31); got != want {
		t.Errorf("with a reference height it is at %v, not %v", got, want)
	}
}

func TestCanvasOnADenseDisplayWithoutAScene(t *testing.T) {
	device, err := gfx.Open(gfx.Options{Debug: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	target, err := device.NewTexture(gfx.TextureDesc{Width: 40, Height: 40, Usage: gfx.UseTarget})
	if err != nil {
		t.Fatal(err)
	}
	c := ui.NewCanvas()
	defer c.Release()
	c.Begin(ui.Frame{Width: 40, Height: 40, Scale: 2})
	c.Fill(c.Screen().Place(ui.BottomRight, 5, 5), red)
	if err := c.Draw(device, target); err != nil {
		t.Fatal(err)
	}
	if picture, err := target.Image(); err != nil || ink(picture) != image.Rect(30, 30, 40, 40) {
		t.Errorf("it is at %v (%v)", ink(picture), err)
	}
}

func TestShapesInEitherColorSpace(t *testing.T) {
	for _, raw := range []bool{false, true} {
		g, paint := painter(t, madang.Config{Width: 100, Height: 60, RawColor: raw})
		sheet := quarters(t, g.Scene())
		paint(func(c *ui.Canvas) {
			c.Panel(ui.Rect{Width: 40, Height: 40}, ui.Style{Color: vmath.Hex(0x336699), Radius: 12, Border: 2, BorderColor: green})
			c.Clip(ui.Rect{X: 10, Y: 10, Width: 5, Height: 5}, func() { c.Fill(c.Screen(), red) })
			c.Sprite(ui.Rect{Y: 44, Width: 16, Height: 16}, ui.Sprite{Texture: sheet, Color: vmath.Hex(0x804020)})
			c.Text(ui.Rect{X: 50}, ui.TextStyle{Size: 40, Color: vmath.Hex(0x996633)}, "█")
		})
		for at, rgb := range map[image.Point]uint32{
			{1, 1}: 0, {20, 1}: 0x00ff00, {20, 2}: 0x336699, {14, 14}: 0xff0000, {15, 14}: 0x336699, {12, 56}: 0x804020, {60, 25}: 0x996633,
		} {
			g.ExpectColor(at.X, at.Y, rgb)
		}
	}
}

func TestBar(t *testing.T) {
	_, paint := painter(t, small)
	for _, test := range []struct {
		fraction float32
		width    int
	}{{-1, 0}, {0, 0}, {0.25, 25}, {1, 100}, {7, 100}, {float32(math.NaN()), 0}} {
		got := ink(paint(func(c *ui.Canvas) {
			c.Theme.Bar = ui.Style{}
			c.Bar(c.Screen(), test.fraction, red)
		}))
		if got.Dx() != test.width {
			t.Errorf("a fraction of %v fills %v", test.fraction, got)
		}
	}
}

func TestAMovingShapeKeepsItsLook(t *testing.T) {
	_, paint := painter(t, small)
	for name, draw := range map[string]func(*ui.Canvas, ui.Rect){
		"bar":      func(c *ui.Canvas, r ui.Rect) { c.Bar(r.Place(ui.TopLeft, 40.5, 2.5), 0.6, red) },
		"tall bar": func(c *ui.Canvas, r ui.Rect) { c.Bar(r.Place(ui.TopLeft, 40.3, 20.5), 1, red) },
		"fill":     func(c *ui.Canvas, r ui.Rect) { c.Fill(r.Place(ui.TopLeft, 40, 2.5), red) },
		"panel": func(c *ui.Canvas, r ui.Rect) {
			c.Panel(r.Place(ui.TopLeft, 40.5, 30.5), ui.Style{Color: red, Radius: 4})
		},
	} {
		var first *image.NRGBA
		for step := range 10 {
			picture := paint(func(c *ui.Canvas) { draw(c, c.Screen().Move(5+0.3*float32(step), 5+0.2*float32(step))) })
			box := ink(picture)
			shape := image.NewNRGBA(image.Rectangle{Max: box.Size()})
			imagedraw.Draw(shape, shape.Rect, picture, box.Min, imagedraw.Src)
			if first == nil {
				first = shape
			} else if shape.Rect != first.Rect || madangtest.Difference(shape, first, 1) > 0.01 {
				t.Errorf("the %s of %v has changed, and is %v after %d steps", name, first.Rect.Max, shape.Rect.Max, step)
				break
			}
		}
	}
}

func TestNeighboursLeaveNoSeam(t *testing.T) {
	_, paint := painter(t, small)
	for _, side := range []float32{2.5, 3.3, 7.7, 16.5} {
		picture := paint(func(c *ui.Canvas) {
			for rest := c.Screen().Move(-0.4, -0.3); rest.Height > -1; {
				for row := rest.CutTop(side, 0); row.Width > -1; {
					c.Fill(row.CutLeft(side, 0), red.WithAlpha(0.5))
				}
			}
		})
		if want := paint(func(c *ui.Canvas) { c.Fill(c.Screen(), red.WithAlpha(0.5)) }); !slices.Equal(picture.Pix, want.Pix) {
			t.Errorf("squares of %v points have gaps or overlap", side)
		}
	}
}

func TestSpritesAndFlipBooks(t *testing.T) {
	g, paint := painter(t, small)
	sheet := quarters(t, g.Scene())
	book := ui.FlipBook{Texture: sheet, Columns: 2, Rows: 2, Frames: 3, FPS: 10}
	once := book
	once.Once = true
	if got := book.Duration(); vmath.Abs(got-0.3) > 1e-6 {
		t.Errorf("three frames at 10 a second last %v s", got)
	}
	for _, test := range []struct {
		sprite      ui.Sprite
		first, last uint32 // the top left and the bottom right pixel
	}{
		{ui.Sprite{Texture: sheet}, 0xff0000, 0xffffff},
		{ui.Sprite{Texture: sheet, Angle: math.Pi / 2}, 0x0000ff, 0x00ff00},
		{ui.Sprite{Texture: sheet, Region: ui.Rect{X: 16, Width: -16, Height: 16}}, 0x00ff00, 0x0000ff},
		{book.At(0.05), 0xff0000, 0xff0000},
		{book.At(0.1), 0x00ff00, 0x00ff00},
		{book.At(0.25), 0x0000ff, 0x0000ff},
		{book.At(86400 + 0.15), 0x00ff00, 0x00ff00},
		{book.At(-0.05), 0x0000ff, 0x0000ff},
		{once.At(9), 0x0000ff, 0x0000ff},
	} {
		paint(func(c *ui.Canvas) { c.Sprite(ui.Rect{Width: 40, Height: 40}, test.sprite) })
		g.ExpectColor(0, 0, test.first)
		g.ExpectColor(39, 39, test.last)
	}
}

func TestMinimap(t *testing.T) {
	g, paint := painter(t, small)
	minimap, err := g.Scene().NewRenderTexture(8, 8)
	if err != nil {
		t.Fatal(err)
	}
	camera := g.Scene().New("minimap").AddCamera()
	camera.Target, camera.Clear, camera.Background = minimap, madang.ClearToColor, vmath.Hex(0x408020)
	for range 2 {
		paint(func(c *ui.Canvas) { c.Sprite(ui.Rect{Width: 40, Height: 40}, ui.Sprite{Texture: minimap, Radius: 20}) })
		g.ExpectColor(20, 20, 0x408020)
		g.ExpectColor(2, 2, 0)
	}
}

func TestOneDrawAndNoGarbage(t *testing.T) {
	g, paint := painter(t, madang.Config{})
	sheet, other := quarters(t, g.Scene()), quarters(t, g.Scene())
	paint(func(*ui.Canvas) {})
	bare, score := g.Scene().Stats().Draws, 100_000
	hud := func(c *ui.Canvas) {
		score += 137
		for i := range 5 {
			row := ui.Rect{Y: float32(i) * 30, Width: 200, Height: 28}
			c.Panel(row, c.Theme.Panel)
			c.Sprite(row, ui.Sprite{Texture: sheet})
			c.Bar(row, 0.5, red)
			c.Button(row, "Play")
			c.Textf(row, ui.TextStyle{Outline: 1, Wrap: true}, "%s has %d points after %.2f s", "Someone", score, float32(score)/7)
		}
	}
	paint(hud)
	if draws := g.Scene().Stats().Draws - bare; draws != 1 {
		t.Errorf("%d draws", draws)
	}
	c := g.Scene().Canvas()
	frame := func() {
		c.Begin(ui.Frame{Width: 320, Height: 180, Input: g.Scene().Input()})
		hud(c)
	}
	for range 100 {
		frame() // until every digit has been in every place
	}
	if garbage := testing.AllocsPerRun(100, frame); garbage > 0 && !race.Enabled() {
		t.Errorf("%v allocations in a frame", garbage)
	}
	paint(func(c *ui.Canvas) {
		hud(c)
		c.Sprite(c.Screen(), ui.Sprite{Texture: other})
	})
	if draws := g.Scene().Stats().Draws - bare; draws != 2 {
		t.Errorf("%d draws with two textures", draws)
	}
	if left := ink(paint(func(*ui.Canvas) {})); !left.Empty() {
		t.Errorf("%v is left from the last frame", left)
	}
}
