// Animinstancing shows 500 characters, each with its own clip, time, speed and cross-fades.
// Nothing here asks for instancing: objects that share a model are drawn together.
package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/vmath"
)

const count = 500

func main() {
	if err := madang.Run(madang.Config{Title: "Instanced animation", ShowFPS: true}, setup); err != nil {
		log.Fatal(err)
	}
}

// Performer fades to another clip now and then. In between, the GPU plays it with no help.
type Performer struct {
	random *rand.Rand
	wait   float32 // seconds until the next clip
}

var repertoire = []string{"Idle", "Walk", "Run", "Attack", "Dance"}

// Tick starts a cross-fade when the wait is over.
func (p *Performer) Tick(o madang.GameObject) {
	if p.wait -= o.Scene().Time().Delta; p.wait <= 0 {
		animator, _ := madang.Get[madang.ModelAnimator](o)
		animator.CrossFade(repertoire[p.random.IntN(len(repertoire))], 0.4)
		p.wait = 0.5 + 3*p.random.Float32()
	}
}

func setup(s *madang.Scene) error {
	var cast []*madang.Model
	for _, style := range []figure.Style{{}, {Look: figure.Dokkaebi}, {Coat: vmath.Hex(0x1f8f6a), Sash: vmath.Hex(0xf0c040)}} {
		character, err := s.NewModel(figure.New(style))
		if err != nil {
			return err
		}
		cast = append(cast, character)
	}

	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		// A sunflower's spiral spaces them evenly about an empty middle.
		angle, radius := float32(i)*2*math.Pi/math.Phi, vmath.Sqrt(float32(i+8))
		o := s.New("performer")
		o.SetPosition(vmath.V3(vmath.Sin(angle), 0, vmath.Cos(angle)).Scale(radius))
		o.LookAt(vmath.Vec3{})
		o.Animate(cast[random.IntN(len(cast))]).SetSpeed(0.8 + 0.4*random.Float32())
		o.Add(&Performer{random: random})
	}

	yard := s.New("yard")
	yard.SetScale(vmath.V3(400, 1, 400))
	yard.RenderMesh(s.Plane(), s.NewMaterial("sand", s.Lit(madang.Opaque))).SetColor(vmath.Hex(0xb9a582))
	s.Environment().Fog = 0.002

	// The camera goes round with a turning parent.
	crane := s.New("crane")
	crane.OnTick(func(o madang.GameObject) { o.Rotate(vmath.Up, 0.1*s.Time().Delta) })
	s.Camera().FieldOfView = vmath.Radians(45)
	s.Camera().LookAt(vmath.V3(0, 3.6, -2.5), vmath.V3(0, 0.8, 6))
	return s.Camera().Object().SetParent(crane)
}
