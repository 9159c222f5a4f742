package particles_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/vmath"
)

// BenchmarkFrame is a frame at 1080 lines. One emitter keeps so many particles
// alive over a field of 1 km by 1 km, giving each its own place. The camera is 60 m above the field's edge.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name    string
		emitter particles.Emitter
		counts  []int
	}{
		{"none", particles.Dust(), []int{0}},
		{"dust", particles.Dust(), []int{10_000, 1_000_000}},
		{"sparks", particles.Sparks(), []int{1_000_000}},
		{"meshes", particles.Emitter{Size: particles.Between(0.1, 0.3), Speed: particles.Between(2, 5), Spin: 3}, []int{100_000}},
	} {
		for _, count := range c.counts {
			b.Run(fmt.Sprintf("%s/%d", c.name, count), func(b *testing.B) {
				g := madangtest.Start(b, madang.Config{Width: 1920, Height: 1080, Quality: madang.HighQuality}, func(s *madang.Scene) error {
					s.Camera().Far = 2000
					s.Camera().LookAt(vmath.V3(0, 60, -60), vmath.V3(0, 0, 120))
					o := s.New("field")
					o.SetScale(vmath.V3(4000, 1, 4000))
					o.RenderMesh(s.Plane(), s.NewMaterial("field", s.Lit(madang.Opaque)))
					e, random := particles.Add(o, c.emitter), rand.New(rand.NewPCG(1, 2))
					if e.Life = (particles.Range{Min: 2}); c.name == "meshes" {
						e.Mesh = s.Cube()
					}
					o.OnTick(func(madang.GameObject) {
						for range (count + 119) / 120 {
							e.EmitAt(vmath.V3(1000*random.Float32()-500, 0.2, 1000*random.Float32()), 1)
						}
					})
					return nil
				})
				g.Skip(2.1)
				g.Frames(8) // which make the pipelines, and fill the GPU's queue
				for b.Loop() {
					g.Frames(1)
				}
			})
		}
	}
}
