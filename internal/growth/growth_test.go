package growth_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/decals"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/ragdoll"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var v3 = vmath.V3

// trial is a scene that is not drawn, and a size.
type trial struct {
	*madangtest.Game
	*madang.Scene
	b *testing.B
	n int
}

func (t trial) must(err error) {
	if err != nil {
		t.b.Fatal(err)
	}
}

func (t trial) side() float32 { return 2 * float32(math.Ceil(math.Sqrt(float64(t.n)))) }

func (t trial) place(i int) vmath.Vec3 {
	files := int(t.side()) / 2
	return v3(float32(2*(i%files)), 0, float32(2*(i/files)))
}

// grid makes the objects, 2 m apart.
func (t trial) grid(dress func(o madang.GameObject)) (all []madang.GameObject) {
	for i := range t.n {
		all = append(all, t.New("thing"))
		all[i].SetPosition(t.place(i))
		dress(all[i])
	}
	return all
}

func (t trial) floor() {
	o := t.New("floor")
	o.SetPosition(v3(t.side()/2, -0.5, t.side()/2))
	o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: v3(t.side()+20, 1, t.side()+20)})
}

func (t trial) army() (agents []nav.Agent) {
	t.floor()
	t.must(nav.Of(t.Scene).Bake(nav.Settings{}))
	t.grid(func(o madang.GameObject) { agents = append(agents, nav.Of(t.Scene).Add(o, nav.Walker{})) })
	t.Frames(8)
	return agents
}

func (t trial) figure() *madang.Model {
	m, err := t.NewModel(figure.New(figure.Style{}))
	t.must(err)
	t.must(m.SetGraph(motion.Graph{
		Layers:      []motion.Layer{{Name: "Arms"}},
		States:      []motion.State{{Name: "Rest", Clip: "Idle"}, {Name: "Strike", Clip: "Attack", Once: true}},
		Transitions: []motion.Transition{{To: "Strike", Trigger: "strike", Fade: 0.1}, {From: "Strike", To: "Rest", AtEnd: true, Fade: 0.1}},
	}))
	return m
}

func ball(o madang.GameObject) {
	o.SetCollider(madang.Collider{Radius: 0.4, Center: v3(0, 0.4, 0)})
	physics.Add(o, physics.Body{})
}

func destroy(objects []madang.GameObject) {
	for _, o := range objects {
		o.Destroy()
	}
}

// Each case prepares a trial, and returns the work to be timed.
var cases = []struct {
	name    string
	sizes   [2]int
	prepare func(t trial) func()
}{
	{"table-rows", [2]int{1700, 170_000}, func(t trial) func() {
		table := madang.NewTable(t.Scene, func(*madang.Changes[int]) {})
		return func() {
			all := t.grid(func(o madang.GameObject) { table.Set(o, 1) })
			t.Frames(1)
			destroy(all)
			t.Frames(1)
		}
	}},
	{"small-parallel-in-a-scene", [2]int{1700, 370_000}, func(t trial) func() {
		all := t.grid(func(madang.GameObject) {})
		return func() {
			for i := range 100 {
				t.Parallel(all[9*i:][:9], func(_ int, local *vmath.Transform) { local.Position.Y++ })
			}
		}
	}},
	{"prefab-save-and-spawns", [2]int{130, 13_000}, func(t trial) func() {
		o, path := t.New("ball"), filepath.Join(t.b.TempDir(), "ball.json")
		ball(o)
		return func() {
			t.must(o.SavePrefab(path))
			prefab, err := t.LoadPrefab(path)
			t.must(err)
			for range t.n {
				prefab.Spawn().Destroy()
			}
			prefab.Release()
		}
	}},
	{"bodies-come-and-go", [2]int{310, 13_000}, func(t trial) func() {
		t.floor()
		return func() { all := t.grid(ball); t.Frames(3); destroy(all); t.Frames(1) }
	}},
	{"joints-to-one-hub", [2]int{130, 5300}, func(t trial) func() {
		return func() {
			hub := t.New("hub")
			hub.SetPosition(v3(-9, 0, 0))
			ball(hub)
			all := t.grid(func(o madang.GameObject) { ball(o); physics.Join(o, physics.Joint{Other: hub}) })
			t.Frames(3)
			destroy(append(all, hub))
		}
	}},
	{"shape-casts", [2]int{730, 73_000}, func(t trial) func() {
		all := t.grid(func(o madang.GameObject) { o.SetCollider(madang.Collider{Radius: 0.4}) })
		box := madang.Collider{Shape: madang.BoxShape, Size: vmath.One}
		return func() {
			for _, o := range all {
				t.ShapeCast(box, o.World(), v3(0.6, 0, 0.8), 1000, madang.AllLayers)
			}
		}
	}},
	{"rays-at-what-is-drawn", [2]int{730, 73_000}, func(t trial) func() {
		m := t.figure()
		t.grid(func(o madang.GameObject) { o.Animate(m) })
		return func() { t.RaycastDrawn(vmath.Ray{Origin: v3(4, 9, 4), Direction: v3(0, -1, 0)}, 99, madang.AllLayers) }
	}},
	{"agents-each-to-a-goal", [2]int{370, 23_000}, func(t trial) func() {
		agents, dice := t.army(), rand.New(rand.NewPCG(1, 2))
		return func() {
			for _, a := range agents {
				a.GoTo(t.place(dice.IntN(t.n)))
			}
			t.Frames(16)
		}
	}},
	{"agents-in-one-formation", [2]int{370, 23_000}, func(t trial) func() {
		agents, dice := t.army(), rand.New(rand.NewPCG(1, 2))
		return func() { nav.Of(t.Scene).March(agents, t.place(dice.IntN(t.n)), nav.Formation{}); t.Frames(16) }
	}},
	{"no-enemy-within-60-m", [2]int{370, 23_000}, func(t trial) func() {
		agents := t.army()
		return func() {
			for _, a := range agents {
				a.Nearest(60, madang.Layer(5).Mask())
			}
		}
	}},
	{"bake-with-areas-and-links", [2]int{170, 7300}, func(t trial) func() {
		t.floor()
		t.grid(func(o madang.GameObject) { o.Add(nav.Area{Size: vmath.One, Cost: 2}); o.Add(nav.Link{To: v3(3, 0, 0)}) })
		return func() { t.must(nav.Of(t.Scene).Bake(nav.Settings{})) }
	}},
	{"one-link-moves", [2]int{170, 7300}, func(t trial) func() {
		t.floor()
		all := t.grid(func(o madang.GameObject) { o.Add(nav.Link{To: v3(3, 0, 0)}) })
		t.must(nav.Of(t.Scene).Bake(nav.Settings{}))
		return func() { all[0].SetPosition(v3(1, 0, 1).Sub(all[0].Position())); t.Frames(8) }
	}},
	{"state-changes", [2]int{730, 73_000}, func(t trial) func() {
		var all []madang.ModelAnimator
		m := t.figure()
		t.grid(func(o madang.GameObject) { all = append(all, o.Animate(m)) })
		return func() {
			for _, a := range all {
				a.Trigger("strike")
			}
			t.Frames(120)
		}
	}},
	{"props-on-one-bearer", [2]int{730, 23_000}, func(t trial) func() {
		bearer := t.New("bearer").Animate(t.figure())
		return func() {
			all := t.grid(func(madang.GameObject) {})
			for _, o := range all {
				t.must(bearer.Attach(o, "RightHand"))
				o.WorldPosition()
			}
			t.Frames(1)
			destroy(all)
		}
	}},
	{"feet", [2]int{37, 1300}, func(t trial) func() {
		t.floor()
		m := t.figure()
		t.grid(func(o madang.GameObject) { o.Animate(m); ik.Add(o, &ik.Feet{}) })
		return func() { t.Frames(4) }
	}},
	{"ragdolls", [2]int{7, 230}, func(t trial) func() {
		t.floor()
		m := t.figure()
		return func() {
			all := t.grid(func(o madang.GameObject) { o.Animate(m); t.must(ragdoll.Fall(o, ragdoll.Options{})) })
			t.Frames(4)
			destroy(all)
		}
	}},
	{"emitters-come-and-go", [2]int{130, 5300}, func(t trial) func() {
		return func() {
			all := t.grid(func(o madang.GameObject) { particles.Add(o, particles.Fire()) })
			t.Frames(8)
			destroy(all)
			t.Frames(1)
		}
	}},
	{"decal-stamps", [2]int{730, 73_000}, func(t trial) func() {
		set := decals.Add(t.New("blood"), decals.Blood())
		set.Limit = t.n
		return func() {
			for i := range t.n {
				set.Stamp(decals.Decal{Position: t.place(i)})
			}
			t.Frames(1)
		}
	}},
	{"terrain-and-craters", [2]int{97 * 97, 1301 * 1301}, func(t trial) func() {
		return func() {
			land, err := terrain.New(t.New("land"), terrain.Desc{Height: terrain.Hills(1, 20, 300), Columns: int(t.side() / 2)})
			t.must(err)
			for range 10 {
				t.must(land.Raise(terrain.Brush{Radius: 3}, -0.1))
				t.Frames(1)
			}
			land.Object().Destroy()
		}
	}},
	{"sound-sources", [2]int{730, 37_000}, func(t trial) func() {
		sound, err := audio.NewSound(48_000, 1, make([]float32, 4800))
		t.must(err)
		return func() {
			for i := range t.n {
				t.Audio().AddSource(sound, t.place(i), audio.Options{})
			}
			t.Frames(8)
		}
	}},
	{"lists-and-text-fields", [2]int{730, 73_000}, func(t trial) func() {
		var list ui.List
		options, text, chosen := make([]string, t.n), fmt.Sprintf("%0*d", t.n, 1), 0
		t.New("menu").OnTick(func(madang.GameObject) {
			c := t.Canvas()
			rows := c.Menu(ui.Center, 300, 5)
			c.DropDown(rows.Next(), "", &chosen, options)
			c.TextField(rows.Next(), "", &text)
			c.List(rows.Span(3), &list, t.n, func(int, ui.Rect) {})
		})
		return func() { t.Frames(1) }
	}},
}

func BenchmarkGrowth(b *testing.B) {
	for _, c := range cases {
		for _, n := range c.sizes {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				g := madangtest.Start(b, madang.Config{}, func(*madang.Scene) error { return nil })
				g.Send(input.ResizeEvent(0, 0))
				work := c.prepare(trial{g, g.Scene(), b, n})
				work()
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}
