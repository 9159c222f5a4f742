package ui_test

import (
	"image"
	"image/color"
	"os"
	"runtime"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var red, green = vmath.Hex(0xff0000), vmath.Hex(0x00ff00)

// start runs a game on a black ground whose only Tick calls whatever *draw is then.
func start(tb testing.TB, config madang.Config, draw *func(*ui.Canvas)) *madangtest.Game {
	return madangtest.Start(tb, config, func(s *madang.Scene) error {
		s.Camera().Clear, s.Environment().AntiAliasing = madang.ClearToColor, false
		s.New("interface").OnTick(func(madang.GameObject) { (*draw)(s.Canvas()) })
		return nil
	})
}

// painter returns a game and a function that draws one frame of it.
func painter(tb testing.TB, config madang.Config) (*madangtest.Game, func(func(*ui.Canvas)) *image.NRGBA) {
	var draw func(*ui.Canvas)
	g := start(tb, config, &draw)
	return g, func(f func(*ui.Canvas)) *image.NRGBA {
		draw = f
		g.Frames(1)
		return g.Picture()
	}
}

// ink returns the bounds of all that is not black.
func ink(picture *image.NRGBA) (box image.Rectangle) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; max(picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2]) > 24 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

// systemFont reads one of a Debian system's fonts, which no other system has.
func systemFont(tb testing.TB, name string) []byte {
	path := "/usr/share/fonts/" + name
	if runtime.GOOS == "windows" {
		path = "Z:" + path // where Wine has them
	}
	file, err := os.ReadFile(path)
	if err != nil && runtime.GOOS == "linux" {
		tb.Fatalf("%v: run scripts/setup.sh test", err)
	} else if err != nil {
		tb.Skip(err)
	}
	return file
}

const (
	hangulFont = "truetype/nanum/NanumGothic.ttf"
	arabicFont = "truetype/dejavu/DejaVuSans.ttf"
)

func parse(tb testing.TB, file []byte) *ui.Font {
	fonts, err := ui.ParseFonts(file)
	if err != nil {
		tb.Fatal(err)
	}
	return fonts[0]
}

// quarters returns a texture of four squares of 8 pixels: red, green, and below them blue, white.
func quarters(tb testing.TB, s *madang.Scene) *madang.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	colors := []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}
	for i := range 256 {
		picture.SetNRGBA(i%16, i/16, colors[i%16/8+i/128*2])
	}
	texture, err := s.NewTexture(picture, madang.TextureOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	return texture
}

func TestGallery(t *testing.T) {
	g, paint := painter(t, madang.Config{Width: 640, Height: 360})
	g.Scene().Camera().Background = vmath.Hex(0x6f9bb8)
	sheet := quarters(t, g.Scene())
	paint(func(c *ui.Canvas) {
		hud := c.Screen().Inset(16)
		c.Bar(hud.Place(ui.TopLeft, 180, 22), 0.7, vmath.Hex(0xe5484d))
		c.Textf(hud.Place(ui.TopLeft, 180, 22), ui.TextStyle{Size: 14, Bold: true, Align: ui.Center, Shadow: 1}, "%d / %d", 70, 100)
		c.Bar(hud.Place(ui.TopLeft, 180, 10).Move(0, 28), 0.35, vmath.Hex(0x3d9bff))
		c.Text(hud, ui.TextStyle{Size: 56, Bold: true, Align: ui.Top, Color: vmath.Hex(0xffd23f), Outline: 3, Shadow: 3}, "HORDE")
		c.Textf(hud, ui.TextStyle{Size: 20, Align: ui.TopRight, Outline: 1.5}, "Score %06d", 1984)

		menu := c.Screen().Place(ui.Center, 220, 204).Move(0, 30)
		c.Panel(menu, c.Theme.Panel)
		menu = menu.Inset(20)
		for _, label := range []string{"Play", "Options", "Quit"} {
			c.Button(menu.CutTop(46, 13), label)
		}
		note := hud.Place(ui.BottomLeft, 170, 130)
		c.Panel(note, ui.Style{Color: vmath.Hex(0xfaf3e0), Radius: 6, Shadow: 6})
		c.Text(note.Inset(10), ui.TextStyle{Size: 13, Wrap: true, Color: vmath.Hex(0x201810)},
			"Hold the yard until dawn. They come from every side, and they don’t tire.\n\nΓειά σου, привет!")
		c.Text(hud.Place(ui.Right, 160, 120).Move(0, -30), ui.TextStyle{Size: 13, Wrap: true, Align: ui.Right}, "Small pale text, wrapped and set against the right.")
		disc := hud.Place(ui.BottomRight, 100, 100)
		c.Sprite(disc, ui.Sprite{Texture: sheet, Radius: 50, Angle: 0.4})
		c.Panel(disc.Inset(-2), ui.Style{Radius: 52, Border: 4, BorderColor: vmath.Hex(0x10141f)})
	})
	g.ExpectPicture("testdata/gallery.png")
}
