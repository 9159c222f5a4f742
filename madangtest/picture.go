package madangtest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// Difference returns how far apart two pictures are: the summed difference of their colours over
// want's summed colour, after each square of block×block pixels has been added up. A block of 1
// compares pixel by pixel; a larger one forgives edges that have moved a little. Pictures of
// different sizes are infinitely far apart. It panics if block is below 1.
func Difference(got, want image.Image, block int) float64 {
	if block < 1 {
		panic("madangtest: a block is at least 1 pixel wide")
	}
	size := want.Bounds().Size()
	if got.Bounds().Size() != size {
		return math.Inf(1)
	}
	var difference, total float64
	for y := 0; y < size.Y; y += block {
		for x := 0; x < size.X; x += block {
			square := image.Rect(x, y, x+block, y+block)
			g, w := sum(got, square), sum(want, square)
			for c := range w {
				difference, total = difference+math.Abs(g[c]-w[c]), total+w[c]
			}
		}
	}
	return difference / max(total, 1)
}

func sum(picture image.Image, square image.Rectangle) (rgb [3]float64) {
	square = square.Add(picture.Bounds().Min).Intersect(picture.Bounds())
	for y := square.Min.Y; y < square.Max.Y; y++ {
		for x := square.Min.X; x < square.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			rgb = [3]float64{rgb[0] + float64(r), rgb[1] + float64(g), rgb[2] + float64(b)}
		}
	}
	return rgb
}

// ExpectPicture fails the test unless the last frame is within a Difference of 0.02, in blocks of 2,
// of a PNG file. It then leaves the frame in the system's temporary folder to be looked at.
// With MADANG_UPDATE=1 it writes the file instead.
func (g *Game) ExpectPicture(path string) {
	g.t.Helper()
	ExpectImage(g.t, g.Picture(), path)
}

// ExpectImage is ExpectPicture for any image, such as one that package gfx drew.
func ExpectImage(t testing.TB, got image.Image, path string) {
	t.Helper()
	if os.Getenv("MADANG_UPDATE") == "1" {
		save(t, got, path)
		return
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run the test with MADANG_UPDATE=1 to write it", err)
	}
	want, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	if difference := Difference(got, want, 2); difference > 0.02 {
		dir, err := os.MkdirTemp("", "madang")
		check(t, err)
		kept := filepath.Join(dir, filepath.Base(path))
		save(t, got, kept)
		t.Errorf("the picture differs from %s by %.3f; see %s", path, difference, kept)
	}
}

func save(t testing.TB, picture image.Image, path string) {
	t.Helper()
	var file bytes.Buffer
	check(t, png.Encode(&file, picture))
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, file.Bytes(), 0o666))
}

// ExpectColor fails the test unless a pixel of the last frame shows 0xRRGGBB, give or take 3 in each byte.
func (g *Game) ExpectColor(x, y int, rgb uint32) {
	g.t.Helper()
	picture := g.Picture()
	if !image.Pt(x, y).In(picture.Rect) {
		g.t.Errorf("pixel (%d, %d) is outside the picture, which is %d×%d", x, y, picture.Rect.Dx(), picture.Rect.Dy())
		return
	}
	got, want := picture.NRGBAAt(x, y), color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > 3 }
	if apart(got.R, want.R) || apart(got.G, want.G) || apart(got.B, want.B) {
		g.t.Errorf("pixel (%d, %d) is %02x%02x%02x, want %06x", x, y, got.R, got.G, got.B, rgb)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
