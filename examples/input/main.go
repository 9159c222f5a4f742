// Input runs a character about with WASD, at speed × delta time, and swings his sword with Space.
// It shows each key's phase, prints every Down and Up, and has the frame rate in its title.
package main

import (
	"fmt"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

func main() {
	if err := madang.Run(madang.Config{Title: "Input", ShowFPS: true}, setup); err != nil {
		log.Fatal(err)
	}
}

// Player moves its object by the keys.
type Player struct{ Speed float32 } // metres a second

// Tick covers the same ground in a second at any frame rate.
func (p *Player) Tick(o madang.GameObject) {
	in := o.Scene().Input()
	animator, _ := madang.Get[madang.ModelAnimator](o)

	clip := "Idle"
	if move := in.Axis2D("move"); move != (vmath.Vec2{}) {
		direction := vmath.V3(move.X, 0, move.Y)
		o.Translate(direction.Scale(p.Speed * o.Scene().Time().Delta))
		o.LookAt(o.Position().Add(direction))
		clip = "Run"
	}
	if in.Key(input.Space) == input.Down { // once for each press, however long or short
		animator.CrossFadeOnce("Attack", 0.1)
	} else if !animator.Playing("Attack") && !animator.Playing(clip) {
		animator.CrossFade(clip, 0.15)
	}
}

var (
	keycaps = []struct {
		key         input.Key
		column, row float32
	}{{input.W, 1, 0}, {input.A, 0, 1}, {input.S, 1, 1}, {input.D, 2, 1}, {input.Space, 3, 1}}

	phaseColors = [...]uint32{input.None: 0x272b3a, input.Down: 0x2fbf84, input.Press: 0x1f6fe0, input.Up: 0xe5484d}
)

func showKeys(player madang.GameObject) {
	s := player.Scene()
	canvas := s.Canvas()
	canvas.ReferenceHeight = 360
	for _, keycap := range keycaps {
		phase := s.Input().Key(keycap.key)
		if phase == input.Down || phase == input.Up {
			fmt.Printf("%v %v in frame %d at %.2f\n", keycap.key, phase, s.Time().Frame, player.Position())
		}
		area := canvas.Screen().Place(ui.TopLeft, 56, 44).Move(12+60*keycap.column, 12+48*keycap.row)
		canvas.Panel(area, ui.Style{Color: vmath.Hex(phaseColors[phase]), Radius: 8})
		canvas.Text(area.Inset(3), ui.TextStyle{Size: 17, Align: ui.Top}, keycap.key.String())
		canvas.Text(area.Inset(3), ui.TextStyle{Size: 13, Align: ui.Bottom}, phase.String())
	}
}

func setup(s *madang.Scene) error {
	s.Input().BindAxis2D("move", input.WASD(), input.LeftStick)

	dancer, err := s.NewModel(figure.New(figure.Style{}))
	if err != nil {
		return err
	}
	player := s.New("player")
	player.Animate(dancer)
	player.Add(&Player{Speed: figure.RunSpeed})
	player.OnTick(showKeys)
	player.OnTick(func(o madang.GameObject) {
		s.Camera().LookAt(o.Position().Add(vmath.V3(0, 2, -3)), o.Position().Add(vmath.Up))
	})

	stone := s.NewMaterial("stone", s.Lit(madang.Opaque))
	for i := range 21 * 21 {
		tile := s.New("tile")
		tile.SetPosition(vmath.V3(float32(i%21-10)*2, 0, float32(i/21-10)*2))
		tile.SetScale(vmath.V3(2, 1, 2))
		tile.RenderMesh(s.Plane(), stone).SetColor(vmath.Hex(0xb9a582).Scale(1 - 0.3*float32(i%2)))
	}
	return nil
}
