package madang_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

var actingCount = flag.Int("actors", 2000, "the characters in BenchmarkActingCrowd")

// BenchmarkActingCrowd times a frame with the default look at 1080 lines. In "plain" each character plays
// one clip, and its sword is part of its model. In "acting" each has a gait blend at a speed of its own,
// a clip on its upper body, and the sword attached.
func BenchmarkActingCrowd(b *testing.B) {
	for _, name := range []string{"plain", "acting"} {
		b.Run(name, func(b *testing.B) {
			g := must(madang.Open(madang.Config{Headless: true, Width: 1920, Height: 1080}, func(s *madang.Scene) error {
				musterDancers(s, *actingCount, name == "acting")
				return nil
			}))
			defer g.Close()
			for range min(*actingCount/2000, 90) + 1 { // in which the compute rasteriser finds its threshold
				check(g.Step(1.0 / 60))
			}
			for b.Loop() {
				check(g.Step(1.0 / 60))
			}
		})
	}
}

func musterDancers(s *madang.Scene, count int, acting bool) {
	data := figure.New(figure.Style{})
	sword := data.Nodes[data.Node("Sword")]
	var swordModel *madang.Model
	if acting {
		swordModel = must(s.NewModel(&model.Model{
			Name: "sword", Meshes: data.Meshes[sword.Mesh:][:1], Materials: data.Materials,
			Nodes: []model.Node{{Parent: model.None, Local: sword.Local, Skin: model.None}},
		}))
		data.Nodes[data.Node("Sword")].Mesh = model.None
	}
	dancer, files, random := withGraph(s, data, dancerGraph()), int(math.Sqrt(float64(count))), rand.New(rand.NewPCG(1, 2))
	for i := range count {
		o := s.New("dancer")
		o.SetPosition(vmath.V3(float32(i%files*2-files)+random.Float32(), 0, float32(i/files*2)+random.Float32()))
		o.SetEuler(vmath.V3(0, 2*math.Pi*random.Float32(), 0))
		a, time, speed := o.Animate(dancer), 3*random.Float32(), figure.RunSpeed*random.Float32()
		if !acting {
			a.Play("Walk")
			a.Seek(time)
			continue
		}
		a.Set("speed", speed)
		a.Play("Gait")
		a.Seek(time)
		a.Layer("Upper").Play("Attack", 0)
		a.Layer("Upper").Seek(speed * 100)
		prop := s.New("sword")
		prop.Render(swordModel)
		check(a.Attach(prop, "RightHand"))
	}
	s.Camera().Far = float32(4*files + 100)
	s.Camera().LookAt(vmath.V3(0, 25, -10), vmath.V3(0, 0, 60))
}
