package madang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// workload is a scene of squares, all in view, and what its game code does in each frame.
type workload struct {
	*madang.Scene
	objects  []madang.GameObject
	material *madang.Material
	random   *rand.Rand
	turn     int
}

// workloadFew is how many objects change in the workloads that leave most alone.
const workloadFew = 100

var workloadNudge = vmath.V3(0, 0, 1e-6)

// Each workload prepares the objects, and returns its frame's work.
var workloads = []struct {
	name    string
	prepare func(w *workload) (tick func())
}{
	{"idle", func(*workload) func() { return func() {} }},
	{"few-moving", func(w *workload) func() { return w.toFew(workloadMove) }},
	{"all-moving", func(w *workload) func() { return func() { w.toAll(workloadMove) } }},
	{"all-moving-parallel", func(w *workload) func() {
		move := func(_ int, local *vmath.Transform) { local.Position = local.Position.Add(workloadNudge) }
		return func() { w.Parallel(w.objects, move) }
	}},
	{"all-ticking", func(w *workload) func() {
		w.toAll(func(o *madang.GameObject) { o.Add(workloadTicker) })
		return func() {}
	}},
	{"deep-root-moves", func(w *workload) func() { return w.tree(len(w.objects), 0) }},
	{"deep-leaf-moves", func(w *workload) func() { return w.tree(len(w.objects), len(w.objects)-1) }},
	{"wide-root-moves", func(w *workload) func() { return w.tree(1, 0) }},
	{"wide-leaf-moves", func(w *workload) func() { return w.tree(1, len(w.objects)-1) }},
	{"1000-materials", func(w *workload) func() {
		materials := make([]*madang.Material, 1000)
		for i := range materials {
			materials[i] = newUnlit(w.Scene, madang.Opaque, vmath.RGB(float32(i)/1000, 0, 0))
		}
		for i, o := range w.objects {
			renderer, _ := madang.Get[madang.MeshRenderer](o)
			renderer.SetMaterial(materials[i%len(materials)])
		}
		return func() {}
	}},
	{"transparent", func(w *workload) func() {
		w.material.SetShader(w.Unlit(madang.Transparent))
		camera := w.Camera().Object()
		return func() { camera.Translate(vmath.V3(0, 0, 1e-3)) }
	}},
	{"few-respawning", func(w *workload) func() { return w.toFew(w.respawn) }},
	{"few-reparented-all-ticking", func(w *workload) func() {
		w.toAll(func(o *madang.GameObject) { o.Add(workloadTicker) })
		parents := [2]madang.GameObject{w.New("hand"), w.New("bag")}
		return w.toFew(func(o *madang.GameObject) { check(o.SetParent(parents[w.random.IntN(2)])) })
	}},
	{"few-fading-all-playing", func(w *workload) func() {
		arm := must(w.NewModel(poseArm()))
		w.toAll(func(o *madang.GameObject) {
			renderer, _ := madang.Get[madang.MeshRenderer](*o)
			renderer.Remove()
			o.Animate(arm).CrossFade("Slide", 0.1)
		})
		return w.toFew(func(o *madang.GameObject) {
			animator, _ := madang.Get[madang.ModelAnimator](*o)
			animator.CrossFade("Twist", 0.1)
		})
	}},
}

type workloadCounter struct{ ticks int }

func (c *workloadCounter) Tick(madang.GameObject) { c.ticks++ }

var workloadTicker = &workloadCounter{}

func workloadMove(o *madang.GameObject) { o.Translate(workloadNudge) }

func (w *workload) respawn(o *madang.GameObject) {
	o.Destroy()
	*o = placeMesh(w.Scene, w.Rectangle(), w.material, 6*w.random.Float32()-3, 6*w.random.Float32()-3, w.random.Float32()).Object()
	o.SetScale(vmath.One.Scale(0.01))
}

func (w *workload) toAll(change func(*madang.GameObject)) {
	for i := range w.objects {
		change(&w.objects[i])
	}
}

// toFew changes other objects in each frame, from all over the scene.
func (w *workload) toFew(change func(*madang.GameObject)) func() {
	return func() {
		stride := len(w.objects) / workloadFew
		w.turn = (w.turn + 1) % stride
		for i := w.turn; i < len(w.objects); i += stride {
			change(&w.objects[i])
		}
	}
}

// tree makes one tree of the objects, a chain as far as a depth and then a fan, and moves one of them.
func (w *workload) tree(depth, moving int) func() {
	for i, o := range w.objects[1:] {
		check(o.SetParent(w.objects[min(i, depth-1)]))
		o.SetScale(vmath.One)
	}
	return func() { workloadMove(&w.objects[moving]) }
}

func workloadStart(g *madangtest.Game, count int, prepare func(*workload) func()) {
	g.Scene().Switch(func(s *madang.Scene) error {
		w := &workload{Scene: s, objects: make([]madang.GameObject, count), random: rand.New(rand.NewPCG(1, 2))}
		w.material = newUnlit(s, madang.Opaque, pureRed.WithAlpha(0.5))
		w.toAll(w.respawn)
		tick := prepare(w)
		s.New("director").OnTick(func(madang.GameObject) { tick() })
		return plainSetup(s)
	})
	g.Frames(6)
}

func TestWorkloadsAllocateNothing(t *testing.T) {
	g, _ := startGame(t)
	for _, w := range workloads {
		workloadStart(g, 1000, w.prepare)
		expectEqual(t, "the allocations in a frame of "+w.name, g.Allocations(), 0)
	}
}

// BenchmarkFrame gives the median time of a whole frame on the CPU, from input to handing it to the
// GPU. It waits for the GPU off the clock, so a software driver's drawing is not in the figure.
func BenchmarkFrame(b *testing.B) {
	g, s := startGame(b)
	device := s.Device()
	for _, w := range workloads {
		for _, count := range []int{1000, 100_000} {
			b.Run(fmt.Sprint(w.name, "/", count), func(b *testing.B) {
				workloadStart(g, count, w.prepare)
				times := make([]time.Duration, 0, 1<<16)
				b.ReportAllocs()
				for b.Loop() {
					check(device.Wait())
					start := time.Now()
					check(g.Step(madangtest.FrameTime))
					times = append(times, time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(float64(times[len(times)/2]), "ns/op")
				b.ReportMetric(float64(times[0]), "fastest-ns")
			})
		}
	}
}
