package madang_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// naiveObject is an object as the manual describes it, with nothing cached.
type naiveObject struct {
	handle   madang.GameObject
	local    vmath.Transform
	parent   *naiveObject
	children []*naiveObject
	layer    madang.Layer
	off      bool
	tickers  []*naiveTicker
}

func (n *naiveObject) world() vmath.Affine {
	if n.parent == nil {
		return n.local.Affine()
	}
	return n.local.Affine().Mul(n.parent.world())
}

func (n *naiveObject) active() bool { return !n.off && (n.parent == nil || n.parent.active()) }

func (n *naiveObject) under(top *naiveObject) bool {
	return n != nil && (n == top || n.parent.under(top))
}

type naiveTicker struct {
	scene     *naiveScene
	disabled  bool
	destroyed int
}

func (c *naiveTicker) Tick(madang.GameObject)      { c.scene.ticked = append(c.scene.ticked, c) }
func (c *naiveTicker) OnDestroy(madang.GameObject) { c.destroyed++ }

type naiveScene struct {
	t       *testing.T
	scene   *madang.Scene
	random  *rand.Rand
	objects []*naiveObject
	roots   [3][]*naiveObject // by layer
	dead    []*naiveObject
	ticked  []*naiveTicker
}

func (m *naiveScene) siblings(n *naiveObject) *[]*naiveObject {
	if n.parent == nil {
		return &m.roots[n.layer]
	}
	return &n.parent.children
}

func (m *naiveScene) leave(n *naiveObject) {
	*m.siblings(n) = slices.DeleteFunc(*m.siblings(n), func(other *naiveObject) bool { return other == n })
}

func (m *naiveScene) join(n, parent *naiveObject) {
	n.parent = parent
	*m.siblings(n) = append(*m.siblings(n), n)
}

func (m *naiveScene) point() vmath.Vec3 {
	return vmath.V3(m.random.Float32()-0.5, m.random.Float32()-0.5, m.random.Float32()-0.5).Scale(6)
}

func (m *naiveScene) scale() vmath.Vec3 {
	sizes := []float32{1, 1, 1.2, 0.8, -1}
	return vmath.V3(sizes[m.random.IntN(5)], sizes[m.random.IntN(5)], sizes[m.random.IntN(5)])
}

func (m *naiveScene) spawn(parent *naiveObject) {
	n := &naiveObject{local: vmath.NoTransform}
	if parent == nil {
		n.handle = m.scene.New("root")
	} else {
		n.handle, n.layer = parent.handle.NewChild("child"), parent.layer
	}
	m.join(n, parent)
	m.objects = append(m.objects, n)
	if m.random.IntN(2) == 0 {
		m.addTicker(n)
	}
}

func (m *naiveScene) addTicker(n *naiveObject) {
	c := &naiveTicker{scene: m}
	n.handle.Add(c)
	n.tickers = append(n.tickers, c)
}

func (m *naiveScene) reparent(n, parent *naiveObject, inPlace bool) {
	var handle madang.GameObject
	if parent != nil {
		handle = parent.handle
	}
	before, set := n.world(), n.handle.SetParent
	if inPlace {
		set = n.handle.SetParentInPlace
	}
	err := set(handle)
	if expectEqual(m.t, "ErrCycle", errors.Is(err, madang.ErrCycle), parent.under(n)); err != nil {
		return
	}
	m.leave(n)
	m.join(n, parent)
	if inPlace {
		n.local = n.handle.Transform()
		expectNear(m.t, "the position after SetParentInPlace", n.world().Origin, before.Origin)
		expectEqual(m.t, "mirroring after SetParentInPlace", n.world().Determinant() < 0, before.Determinant() < 0)
	}
}

func (m *naiveScene) edit() {
	if len(m.objects) < 5 {
		m.spawn(nil)
		return
	}
	n, other := m.objects[m.random.IntN(len(m.objects))], m.objects[m.random.IntN(len(m.objects))]
	o, t := n.handle, m.t
	switch m.random.IntN(20) {
	case 0, 1:
		m.spawn(nil)
	case 2, 3:
		m.spawn(n)
	case 4, 5:
		m.reparent(n, other, m.random.IntN(2) == 0)
	case 6:
		m.reparent(n, nil, m.random.IntN(2) == 0)
	case 7:
		o.Destroy()
		m.leave(n)
		m.objects = slices.DeleteFunc(m.objects, func(other *naiveObject) bool {
			if other.under(n) {
				m.dead = append(m.dead, other)
			}
			return other.under(n)
		})
	case 8:
		n.local = vmath.Transform{Position: m.point(), Rotation: vmath.Euler(m.point()), Scale: m.scale()}
		o.SetTransform(n.local)
	case 9:
		n.local.Position = m.point()
		m.scene.Parallel([]madang.GameObject{o}, func(_ int, local *vmath.Transform) { *local = n.local })
	case 10:
		want := m.point()
		o.SetWorldPosition(want)
		n.local.Position = o.Position()
		expectNear(t, "the position after SetWorldPosition", n.world().Origin, want)
	case 11:
		want := vmath.Euler(m.point())
		o.SetWorldRotation(want)
		n.local.Rotation = o.Rotation()
		expectNear(t, "forward after SetWorldRotation", n.world().Z.Normalize(), want.Rotate(vmath.Forward))
		expectNear(t, "up after SetWorldRotation", o.WorldRotation().Rotate(vmath.Up), want.Rotate(vmath.Up))
	case 12:
		want := m.scale().Abs()
		o.SetWorldScale(want)
		n.local.Scale = o.Scale()
		expectNear(t, "the scale after SetWorldScale", n.world().Scale(), want)
	case 13:
		n.off = m.random.IntN(3) == 0
		o.SetActive(!n.off)
	case 14:
		layer := madang.Layer(m.random.IntN(len(m.roots)))
		if o.SetLayer(layer); n.parent == nil && layer != n.layer {
			m.leave(n)
			n.layer = layer
			m.join(n, nil)
		}
		n.layer = layer
	case 15:
		m.addTicker(n)
	case 16:
		if len(n.tickers) > 0 {
			o.Remove(n.tickers[0])
			expectEqual(t, "OnDestroy's count after Remove", n.tickers[0].destroyed, 1)
			n.tickers = n.tickers[1:]
		}
	case 17:
		for _, c := range n.tickers {
			c.disabled = m.random.IntN(2) == 0
			o.SetEnabled(c, !c.disabled)
		}
	default: // a read between edits leaves some matrices fresh and others stale
		expectNearMatrix(t, "the world matrix", o.World(), n.world())
	}
}

// compare checks a list of siblings and all under them, and appends the ticks that are due to them.
func (m *naiveScene) compare(handles []madang.GameObject, objects []*naiveObject, due []*naiveTicker) []*naiveTicker {
	if !slices.EqualFunc(handles, objects, func(o madang.GameObject, n *naiveObject) bool { return o == n.handle }) {
		m.t.Fatalf("%d siblings differ from the %d expected", len(handles), len(objects))
	}
	for _, n := range objects {
		expectNearMatrix(m.t, "the world matrix", n.handle.World(), n.world())
		expectEqual(m.t, "Active", n.handle.Active(), n.active())
		expectEqual(m.t, "Layer", n.handle.Layer(), n.layer)
		for _, c := range n.tickers {
			if expectEqual(m.t, "OnDestroy's count", c.destroyed, 0); n.active() && !c.disabled {
				due = append(due, c)
			}
		}
		due = m.compare(n.handle.Children(nil), n.children, due)
	}
	return due
}

func TestRandomHierarchyEditsMatchANaiveScene(t *testing.T) {
	g, _ := startGame(t)
	for seed := range uint64(6) {
		inNewScene(t, g, fmt.Sprint("seed ", seed), func(t *testing.T, s *madang.Scene) {
			for _, o := range s.Roots(nil, 0) {
				o.Destroy()
			}
			m := &naiveScene{t: t, scene: s, random: rand.New(rand.NewPCG(seed, 1))}
			for frame := 0; frame < 150 && !t.Failed(); frame++ {
				for range m.random.IntN(1 << (1 + seed)) { // few edits take the schedule's quick ways, and many its slow one
					m.edit()
				}
				m.ticked = nil
				g.Frames(1)
				var due []*naiveTicker
				for layer, roots := range m.roots {
					due = m.compare(s.Roots(nil, madang.Layer(layer)), roots, due)
				}
				if !slices.Equal(m.ticked, due) {
					t.Fatalf("frame %d: %d ticks, in another order than the %d that were due", frame, len(m.ticked), len(due))
				}
				expectEqual(t, "Len", s.Len(), len(m.objects))
			}
			for _, n := range m.dead {
				expectEqual(t, "Alive after Destroy", n.handle.Alive(), false)
				for _, c := range n.tickers {
					expectEqual(t, "OnDestroy's count after Destroy", c.destroyed, 1)
				}
			}
		})
	}
}

func TestHierarchy(t *testing.T) {
	g, _ := startGame(t)
	inNewScene(t, g, "a child is right at once when its parent changes", func(t *testing.T, s *madang.Scene) {
		a, b := s.New("a"), s.New("b")
		a.SetPosition(vmath.V3(1, 0, 0))
		b.SetPosition(vmath.V3(0, 5, 0))
		child := a.NewChild("child")
		child.SetPosition(vmath.V3(0, 0, 2))
		expectNear(t, "under a", child.WorldPosition(), vmath.V3(1, 0, 2))
		a.SetEuler(vmath.V3(0, math.Pi/2, 0))
		a.SetScale(vmath.V3(2, 2, 2))
		expectNear(t, "under a, turned and scaled", child.WorldPosition(), vmath.V3(5, 0, 0))
		expectNear(t, "Forward", child.Forward(), vmath.Right)
		check(child.SetParent(b))
		expectNear(t, "under b", child.WorldPosition(), vmath.V3(0, 5, 2))
		check(child.SetParent(madang.GameObject{}))
		expectNear(t, "as a root", child.WorldPosition(), vmath.V3(0, 0, 2))
	})
	inNewScene(t, g, "a cycle is refused", func(t *testing.T, s *madang.Scene) {
		a := s.New("a")
		b := a.NewChild("b")
		c := b.NewChild("c")
		for _, err := range []error{a.SetParent(c), a.SetParentInPlace(b), a.SetParent(a), c.SetParent(c)} {
			expectEqual(t, "ErrCycle", errors.Is(err, madang.ErrCycle), true)
		}
		expectEqual(t, "the parents", [3]madang.GameObject{a.Parent(), b.Parent(), c.Parent()}, [3]madang.GameObject{{}, a, b})
	})
	inNewScene(t, g, "reparenting in place under a mirrored or scaled parent", func(t *testing.T, s *madang.Scene) {
		o := s.New("o")
		o.SetTransform(vmath.Transform{Position: vmath.V3(1, 2, 3), Rotation: vmath.Euler(vmath.V3(1, 2, 3)), Scale: vmath.V3(1, 2, 3)})
		want := o.World()
		for _, scale := range []vmath.Vec3{{X: -1, Y: 1, Z: 1}, {X: 3, Y: 3, Z: 3}, {X: 0.5, Y: -0.5, Z: 0.5}, {X: -2, Y: -2, Z: -2}} {
			parent := s.New("parent")
			parent.SetTransform(vmath.Transform{Position: scale, Rotation: vmath.Euler(scale), Scale: scale})
			check(o.SetParentInPlace(parent))
			expectNearMatrix(t, fmt.Sprint("under scale ", scale), o.World(), want)
		}
	})
	inNewScene(t, g, "a parent scaled to nothing does not wipe its child's transform", func(t *testing.T, s *madang.Scene) {
		parent, o := s.New("parent"), s.New("o")
		parent.SetScale(vmath.Vec3{})
		want := vmath.Transform{Position: vmath.V3(1, 2, 3), Rotation: vmath.Euler(vmath.V3(0, 1, 0)), Scale: vmath.One}
		o.SetTransform(want)
		check(o.SetParentInPlace(parent))
		o.SetWorldPosition(vmath.One)
		o.SetWorldRotation(vmath.NoRotation)
		o.SetWorldScale(vmath.One)
		expectEqual(t, "the transform", o.Transform(), want)
	})
	inNewScene(t, g, "turning", func(t *testing.T, s *madang.Scene) {
		o := s.New("o")
		o.Rotate(vmath.Up, math.Pi/2)
		o.Rotate(vmath.Right, math.Pi/2) // its own axis, which now points along -Z
		expectNear(t, "Right", o.Right(), vmath.V3(0, 0, -1))
		expectNear(t, "Up", o.Up(), vmath.Right)
		o.Translate(vmath.Up)
		for _, target := range []vmath.Vec3{{X: 3, Y: 1}, {Y: 7}, {Y: -7}} {
			o.LookAt(target)
			o.LookAt(o.WorldPosition())
			expectNear(t, "Forward", o.Forward(), target.Sub(vmath.Up).Normalize())
		}
		o.SetEuler(vmath.V3(0.1, 0.2, 0.3))
		expectNear(t, "Euler", o.Euler(), vmath.V3(0.1, 0.2, 0.3))
	})
	inNewScene(t, g, "finding", func(t *testing.T, s *madang.Scene) {
		a, gone := s.New("a"), s.New("gone")
		leaf := a.NewChild("b").NewChild("leaf")
		for _, o := range []madang.GameObject{a, gone, leaf} {
			o.SetTag("enemy")
		}
		gone.Destroy()
		a.SetActive(false)
		inScene, _ := s.Find("leaf")
		inA, _ := a.Child("leaf")
		_, foundGone := s.Find("gone")
		_, foundSelf := a.Child("a")
		expectEqual(t, "what was found", inScene == leaf && inA == leaf && !foundGone && !foundSelf, true)
		expectEqual(t, "the tag of a reused slot", s.New("new").Tag(), "")
		expectEqual(t, "the tagged", slices.Equal(s.FindTagged(nil, "enemy"), []madang.GameObject{a, leaf}), true)
		expectEqual(t, "the count for an unknown tag", len(s.FindTagged(nil, "friend")), 0)
	})
	inNewScene(t, g, "layers", func(t *testing.T, s *madang.Scene) {
		s.NameLayer(31, "UI")
		expectEqual(t, "the layer", s.Layer("UI"), 31)
		expectEqual(t, "the first name", s.LayerName(0), "Default")
		expectEqual(t, "a mask", madang.NoLayers.With(31).With(2).Without(2), madang.Layer(31).Mask())
		expectEqual(t, "Has", madang.AllLayers.Without(4).Has(4), false)
	})
	inNewScene(t, g, "a handle to a reused slot is caught", func(t *testing.T, s *madang.Scene) {
		old := s.New("old")
		old.Destroy()
		fresh := s.New("fresh")
		expectPanic(t, "destroyed", func() { old.SetPosition(vmath.One) })
		expectPanic(t, "destroyed", func() { old.SetName("stale") })
		expectPanic(t, "destroyed", func() { _ = fresh.SetParent(old) })
		old.Destroy()
		expectEqual(t, "untouched", fresh.Alive() && fresh.Name() == "fresh" && fresh.Transform() == vmath.NoTransform, true)
	})
}

// Were any step quadratic, this would take minutes.
func TestChainOfAHundredThousand(t *testing.T) {
	const depth = 100_000
	g, s := startGame(t)
	for _, downwards := range []bool{true, false} {
		ticks := 0
		tick := func(o madang.GameObject) {
			if o.SetPosition(vmath.Right); o.WorldPosition().X == float32(ticks+1) {
				ticks++
			}
		}
		before, top := s.Len(), s.New("link")
		bottom := top
		top.OnTick(tick)
		for range depth - 1 {
			link := s.New("link")
			link.OnTick(tick)
			if downwards {
				check(link.SetParentInPlace(bottom))
				bottom = link
			} else {
				check(top.SetParentInPlace(link))
				top = link
			}
		}
		g.Frames(1)
		expectEqual(t, "the ticks that came in order", ticks, depth)
		top.SetActive(false)
		top.Translate(vmath.Up)
		expectEqual(t, "the far end", bottom.WorldPosition(), vmath.V3(depth, 1, 0))
		expectEqual(t, "the far end's activity", bottom.Active(), false)
		expectEqual(t, "ErrCycle", errors.Is(top.SetParent(bottom), madang.ErrCycle), true)
		top.Destroy()
		expectEqual(t, "Len", s.Len(), before)
	}
}
