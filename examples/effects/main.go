// Effects shows particles, decals, bars and labels: a patrol runs round a fire, through the blood of an earlier one.
package main

import (
	"log"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/decals"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/vmath"
)

func main() {
	if err := madang.Run(madang.Config{Title: "Effects"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	s.Camera().LookAt(vmath.V3(0, 3.4, -7.5), vmath.V3(0, 1.4, 0))
	ground := s.New("ground")
	ground.SetScale(vmath.V3(400, 1, 400))
	ground.RenderMesh(s.Plane(), s.NewMaterial("ground", s.Lit(madang.Opaque))).SetColor(vmath.Hex(0x6b7048))

	fire := s.New("fire")
	fire.SetScale(vmath.V3(1.5, 1.5, 1.5))
	particles.Add(fire, particles.Fire())
	sparks := particles.Sparks()
	sparks.Bursts = []particles.Burst{{Count: 60, At: 0.6, Every: 1}}
	particles.Add(fire, sparks)
	above := fire.NewChild("smoke")
	above.SetPosition(vmath.V3(0, 1.1, 0))
	particles.Add(above, particles.Smoke())
	light := above.AddLight(madang.PointLight)
	light.Color, light.Intensity = vmath.RGB(1, 0.4, 0.1), 3

	decals.Add(fire, decals.Set{Look: decals.Spot, Color: vmath.Hex(0x14100c)}).Stamp(decals.Decal{Size: 3})
	blood := decals.Add(s.New("blood"), decals.Blood())
	for i := range 9 {
		blood.Stamp(decals.Decal{Position: onPath(float32(i * i)), Size: 1.6})
	}
	return addPatrol(s)
}

func onPath(angle float32) vmath.Vec3 { return vmath.V3(3.5*vmath.Sin(angle), 0, 3*vmath.Cos(angle)) }

// addPatrol gives all its soldiers one emitter and one set of rings.
func addPatrol(s *madang.Scene) error {
	character, err := s.NewModel(figure.New(figure.Style{}))
	if err != nil {
		return err
	}
	patrol := s.New("patrol")
	dust, rings := particles.Add(patrol, particles.Dust()), decals.Add(patrol, decals.Rings())
	var soldiers [5]madang.GameObject
	for i := range soldiers {
		soldiers[i] = patrol.NewChild("soldier")
		soldiers[i].Animate(character).Play("Run")
	}
	patrol.OnTick(func(madang.GameObject) {
		for i, o := range soldiers {
			angle := float32(s.Time().Total)*0.8 + float32(i)*2*math.Pi/5
			feet := onPath(angle)
			o.SetPosition(feet)
			o.LookAt(onPath(angle + 0.1))
			if s.Time().Frame%5 == i {
				dust.EmitAt(feet.Add(vmath.V3(0, 0.15, 0)), 1)
			}
			rings.Show(decals.Decal{Position: feet, Size: 1.2, Color: vmath.Hex(0x50ff78)})
			s.DrawBar(madang.Bar{Position: feet.Add(vmath.V3(0, 2.1, 0)), Fill: 1 - float32(i)/6})
			s.DrawNumber(madang.Label{Text: "Guard ", Position: feet.Add(vmath.V3(0, 2.4, 0)), Size: 0.35}, i+1)
		}
	})
	return nil
}
