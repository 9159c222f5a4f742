package terrain_test

import (
	"fmt"
	"image"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

var hills = terrain.Hills(1, 200, 800)

// BenchmarkNew includes the first frame, in which the GPU takes the heights.
func BenchmarkNew(b *testing.B) {
	picture := image.NewGray16(image.Rect(0, 0, terrain.MaxSamples, terrain.MaxSamples))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i / 1000)
	}
	for _, c := range []struct {
		name string
		desc terrain.Desc
	}{
		{"hills/513", terrain.Desc{Height: hills}},
		{"hills/4097", terrain.Desc{Height: hills, Columns: terrain.MaxSamples}},
		{"image/4097", terrain.Desc{Image: picture, Relief: 100}},
	} {
		b.Run(c.name, func(b *testing.B) {
			g, s := start(b)
			build(b, s, terrain.Desc{Columns: 2}) // for the driver to compile the shader
			g.Frames(1)
			for b.Loop() {
				land := build(b, s, c.desc)
				g.Frames(1)
				land.Object().Destroy()
			}
		})
	}
}

func BenchmarkEdit(b *testing.B) {
	for _, samples := range []int{513, terrain.MaxSamples} {
		g, s := start(b)
		s.Camera().Layers = 0
		land := build(b, s, terrain.Desc{Height: hills, Columns: samples})
		must(b, land.Scatter(terrain.Pines()))
		for _, radius := range []float32{5, 50} {
			brush := terrain.Brush{Radius: radius}
			run := func(name string, edit func() error) {
				b.Run(fmt.Sprintf("%s/%d/%vm", name, samples, radius), func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						if must(b, edit()); i%200 == 0 { // a frame hands the uploads on
							b.StopTimer()
							g.Frames(1)
							b.StartTimer()
						}
					}
				})
			}
			run("level", func() error { return land.Level(brush, 50) })
			run("paint", func() error { return land.Paint(brush, "dirt", 0.5) })
		}
	}
}

func BenchmarkQuery(b *testing.B) {
	_, s := start(b)
	land := build(b, s, terrain.Desc{Height: hills})
	run := func(name string, query func(x, z float32)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				query(float32(i*37%500)-250.3, float32(i*91%499)-250.7)
			}
		})
	}
	run("height", func(x, z float32) { land.Height(x, z) })
	run("normal", func(x, z float32) { land.Normal(x, z) })
	run("layer", func(x, z float32) { land.LayerAt(x, z) })
}

func BenchmarkScatter(b *testing.B) {
	_, s := start(b)
	for _, count := range []float32{100_000, 1_000_000} {
		b.Run(fmt.Sprintf("%.0f", count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				land := build(b, s, terrain.Desc{Height: terrain.Hills(1, 20, 300)})
				b.StartTimer()
				must(b, land.Scatter(terrain.Scatter{Plant: terrain.Tuft, Layer: "grass", Density: count / (512 * 512)}))
				b.StopTimer()
				land.Object().Destroy()
				b.StartTimer()
			}
		})
	}
}

// BenchmarkWalk is the CPU's part of a frame, in which a camera runs at 6 m/s through grass on the largest terrain.
func BenchmarkWalk(b *testing.B) {
	g, s := start(b)
	land := build(b, s, terrain.Desc{Height: hills, Columns: terrain.MaxSamples})
	must(b, land.Scatter(terrain.Grass()))
	screen, err := s.NewRenderTexture(1920, 1080)
	must(b, err)
	s.Camera().Target = screen
	g.Send(input.ResizeEvent(0, 0)) // so that nothing is drawn
	for i := 0; b.Loop(); i++ {
		x := float32(i%20_000)/10 - 1000
		s.Camera().Object().SetPosition(vmath.V3(x, land.Height(x, 0)+2, 0))
		g.Frames(1)
	}
}

func BenchmarkFile(b *testing.B) {
	_, s := start(b)
	build(b, s, terrain.Desc{Height: hills, Columns: 1025})
	path := filepath.Join(b.TempDir(), "scene.json")
	must(b, s.Save(path))
	for name, call := range map[string]func(string) error{"save": s.Save, "restore": s.Restore} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, call(path))
			}
		})
	}
}
