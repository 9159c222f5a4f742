package terrain_test

import (
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

type crane struct{ Load physics.Rigid }

// A game that continues from its title screen has called nothing of either package.
func TestAFreshGameRestoresBodiesOnTerrain(t *testing.T) {
	path, config := filepath.Join(t.TempDir(), "saved.json"), madang.Config{Width: 16, Height: 16}
	first := madangtest.Start(t, config, func(s *madang.Scene) error {
		s.Camera().Object().Destroy()
		for i, name := range []string{"resting", "falling"} {
			crate := s.New(name)
			crate.SetPosition(vmath.V3(float32(3*i), 3.5+20*float32(i), 0))
			crate.RenderMesh(s.Cube(), nil)
			crate.Add(&crane{physics.Add(crate, physics.Body{})})
		}
		madang.Register[crane](s, "Body") // a game's own names are not taken
		_, err := terrain.New(s.New("land"), terrain.Desc{Columns: 17, Height: func(_, _ float32) float32 { return 3 }})
		return err
	})
	first.Skip(1)
	if err := first.Scene().Save(path); err != nil {
		t.Fatal(err)
	}

	second := madangtest.Start(t, config, func(s *madang.Scene) error {
		madang.Register[crane](s, "Body")
		return nil
	})
	for range 2 {
		s := second.Scene()
		if err := s.Restore(path); err != nil {
			t.Fatal(err)
		}
		second.Skip(4)
		for _, name := range []string{"resting", "falling"} {
			crate, _ := s.Find(name)
			c, _ := madang.Get[*crane](crate)
			if y := crate.Position().Y; vmath.Abs(y-3.5) > 0.02 || c.Load != physics.Of(crate) || !c.Load.Asleep() {
				t.Errorf("the %s crate is at a height of %v, with %+v", name, y, c.Load.Body())
			}
		}
	}

	// Reading makes no World, and so works inside Parallel in a scene that has none.
	second.Scene().Switch(func(*madang.Scene) error { return nil })
	second.Frames(1)
	o := second.Scene().New("plain")
	second.Scene().Parallel([]madang.GameObject{o}, func(int, *vmath.Transform) {
		if all := o.Components(nil); len(all) > 0 || physics.Of(o).Exists() {
			t.Errorf("a plain object has %v", all)
		}
	})
}
