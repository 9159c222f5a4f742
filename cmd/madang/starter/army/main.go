// Army marches soldiers from one end of level.glb to the other.
package main

import (
	"errors"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

func main() {
	if err := madang.Run(madang.Config{Title: "Army"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	file, err := s.LoadModel("level.glb")
	soldier, soldierErr := s.NewModel(figure.New(figure.Style{}))
	if err != nil || soldierErr != nil {
		return errors.Join(err, soldierErr)
	}
	level, world := s.New("level").Render(file).Object(), nav.Of(s)
	err = errors.Join(soldier.SetGraph(figure.Gait()), level.MakeSolid(madang.MeshShape), world.Bake(nav.Settings{}))
	start, goal, endsErr := world.Ends()
	for range 300 {
		o := s.New("soldier")
		o.SetPosition(start)
		o.Animate(soldier).Play("Gait")
		o.Add(nav.Gait{Parameter: "speed"})
		world.Add(o, nav.Walker{Speed: 3}).GoTo(goal)
	}
	leader, _ := s.Find("soldier")
	leader.OnTick(func(o madang.GameObject) { s.Camera().LookAt(o.Position().Add(vmath.V3(0, 14, -10)), o.Position()) })
	return errors.Join(err, endsErr)
}
