package madang_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// gameBusy fills a scene with a little of everything, and components that keep it changing.
func gameBusy(s *madang.Scene) error {
	check(plainSetup(s))
	arm, quad := must(s.NewModel(poseArm())), newQuad(s)
	glass, screen := newUnlit(s, madang.Transparent, pureRed.WithAlpha(0.5)), newUnlit(s, madang.Opaque, vmath.White)
	glass.SetTexture("BaseColorMap", must(s.NewTexture(image.NewNRGBA(image.Rect(0, 0, 256, 256)), madang.TextureOptions{})))
	monitor := frontCamera(s.New("monitor").AddCamera())
	monitor.Target, monitor.Priority, monitor.Layers = must(s.NewRenderTexture(16, 16)), -1, madang.NoLayers
	screen.SetTexture("BaseColorMap", monitor.Target)
	placeMesh(s, quad, screen, 0, 3, 0)
	for i := range 20 {
		a := s.New("arm").Animate(arm)
		check(a.Attach(placeMesh(s, quad, glass, 0, 0, 0).Object(), "Hand"))
		a.Object().OnTick(func(o madang.GameObject) {
			if o.Rotate(vmath.Forward, 0.01); (s.Time().Frame+i)%2 == 0 {
				a.Start(s.Time().Frame%poseLeave, madang.Playback{Fade: 0.05})
			}
		})
	}
	return nil
}

// gameMemory returns the bytes in use on the heap and on the GPU, once the frames in flight have let go.
func gameMemory(g *madang.Game) (heap, gpu int) {
	for range 3 {
		check(g.Step(madangtest.FrameTime))
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), g.Scene().Stats().GPUMemory
}

func TestSteadyFrameOfThousandsAllocatesNothing(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 16, Height: 16}, gameBusy)
	s := g.Scene()
	quad, materials := newQuad(s), []*madang.Material{newUnlit(s, madang.Opaque, pureRed), newUnlit(s, madang.Transparent, pureRed)}
	objects := make([]madang.GameObject, 10_000)
	for i := range objects {
		objects[i] = placeMesh(s, quad, materials[i%100/99], float32(i/10), 0, 0).Object()
	}
	rise := func(_ int, local *vmath.Transform) { local.Position.Y += 0.001 }
	s.New("director").OnTick(func(madang.GameObject) {
		s.Parallel(objects, rise)
		for i := 0; i < len(objects); i += 1000 {
			objects[i].Destroy()
			objects[i] = placeMesh(s, quad, materials[0], 0, 0, 0).Object()
		}
		materials[0].SetColor("BaseColor", pureGreen)
	})
	g.Frames(10)
	expectEqual(t, "the allocations in a frame", g.Allocations(), 0)
}

func TestSwitchFreesWhatTheSceneHeld(t *testing.T) {
	g, _ := startGame(t)
	var heap, gpu int
	for round := range 3 {
		g.Scene().Switch(func(s *madang.Scene) error {
			s.Reserve(100_000)
			must(s.NewRenderTexture(1024, 1024))
			return gameBusy(s)
		})
		_, full := gameMemory(g.Game)
		kept := g.Scene().Camera().Object() // a stale handle must not hold the scene's arrays
		g.Scene().Switch(plainSetup)
		g.Frames(1)
		heapNow, gpuNow := gameMemory(g.Game)
		if round == 0 {
			heap, gpu = heapNow, gpuNow
		}
		if gpuNow > gpu || full-gpuNow < 16<<20 || heapNow > heap+1<<20 || kept.Alive() {
			t.Errorf("round %d: the GPU has %d bytes, from %d when full and %d at first; the heap %d, from %d", round, gpuNow, full, gpu, heapNow, heap)
		}
	}
}

func TestMinimizeRestoreAndResize(t *testing.T) {
	g, s := startGame(t)
	quad, red, ticks := newQuad(s), newUnlit(s, madang.Opaque, pureRed), 0
	o := placeMesh(s, quad, red, -2, 0, 0).Object()
	o.OnTick(func(madang.GameObject) { ticks++ })
	heap, gpu := gameMemory(g.Game)

	g.Send(input.ResizeEvent(0, 0))
	g.Frames(2)
	o.SetPosition(vmath.V3(2, 0, 0))
	placeMesh(s, quad, newUnlit(s, madang.Opaque, pureGreen), 0, 0, 0).Object().SetScale(vmath.V3(2, 2, 1)) // two pixels of the smallest picture
	g.Frames(2)
	expectEqual(t, "the ticks", ticks, 7)
	expectEqual(t, "the draws while minimised", s.Stats().Draws, 0)
	g.Send(input.ResizeEvent(gameSide, gameSide))
	g.Frames(1)
	expectColorAt(t, g, -2, 0, 0)
	expectColorAt(t, g, 0, 0, 0x00ff00)
	expectColorAt(t, g, 2, 0, 0xff0000)

	for i := range 200 {
		size := image.Pt(i*37%150, 1+i*53%90)
		g.Send(input.ResizeEvent(size.X, size.Y))
		if g.Frames(1); i%20 == 9 {
			expectEqual(t, "the picture's size", g.Picture().Rect.Size(), size)
			g.ExpectColor(size.X/2, size.Y/2, 0x00ff00)
		}
	}
	g.Send(input.ResizeEvent(gameSide, gameSide))
	if heapNow, gpuNow := gameMemory(g.Game); gpuNow > gpu+64<<10 || heapNow > heap+1<<20 {
		t.Errorf("the GPU has gone from %d bytes to %d, and the heap from %d to %d", gpu, gpuNow, heap, heapNow)
	}
}

func TestRunCaptures(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.png")
	t.Setenv("MADANG_CAPTURE", path)
	run := func(setup func(*madang.Scene) error) error {
		return madang.Run(madang.Config{Width: 12, Height: 8, RawColor: true}, setup)
	}
	for frames, want := range map[string]uint8{"": 10, "3": 30, "100": 50} {
		t.Setenv("MADANG_FRAMES", frames)
		check(run(func(s *madang.Scene) error {
			s.New("clock").OnTick(func(madang.GameObject) {
				if s.Camera().Background.R = float32(s.Time().Total) * 600 / 255; s.Time().Frame == 4 {
					s.Quit()
				}
			})
			return plainSetup(s)
		}))
		file := must(os.Open(path))
		picture := must(png.Decode(file))
		check(file.Close())
		expectEqual(t, "the size", picture.Bounds().Size(), image.Pt(12, 8))
		expectEqual(t, "the red after MADANG_FRAMES="+frames, color.NRGBAModel.Convert(picture.At(6, 4)).(color.NRGBA).R, want)
	}

	failure := errors.New("the level is broken")
	for where, setup := range map[string]func(*madang.Scene) error{
		"setup":         func(*madang.Scene) error { return failure },
		"Fail in setup": func(s *madang.Scene) error { s.Fail(failure); return nil },
		"Tick": func(s *madang.Scene) error {
			s.New("o").OnTick(func(madang.GameObject) { s.Fail(failure) })
			return nil
		},
		"Switch": func(s *madang.Scene) error { s.Switch(func(*madang.Scene) error { return failure }); return nil },
		"OnDestroy": func(s *madang.Scene) error {
			new(callLog).add(s.New("o")).onDestroy = func(madang.GameObject) { s.Fail(failure) }
			return nil
		},
	} {
		t.Setenv("MADANG_FRAMES", "2")
		expectEqual(t, "the error from "+where, run(setup), failure)
	}

	expect := func(words string) error {
		t.Helper()
		err := run(plainSetup)
		expectError(t, err, words)
		return err
	}
	t.Setenv("MADANG_BACKEND", gfx.Backends()[0])
	t.Setenv("MADANG_CAPTURE", filepath.Join(path, "absent", "out.png"))
	_ = expect("absent")
	t.Setenv("MADANG_BACKEND", "metal")
	expectEqual(t, "ErrNoDriver", errors.Is(expect("set MADANG_BACKEND to"), madang.ErrNoDriver), true)
	for _, frames := range []string{"0", "many"} {
		t.Setenv("MADANG_FRAMES", frames)
		_ = expect("MADANG_FRAMES is")
	}
}

func TestClosedGameSaysSo(t *testing.T) {
	g, _ := startGame(t)
	g.Frames(1)
	g.Close()
	_, err := g.Game.Picture()
	for _, err := range []error{err, g.Step(0)} {
		expectError(t, err, "closed")
	}
	expectEqual(t, "Done", g.Done(), true)
}

// TestSoak runs 100,000 frames without validation, which would triple their cost. With -short, and on
// Windows, whose tests run under Wine, it runs 1,000 with validation.
func TestSoak(t *testing.T) {
	t.Setenv("LP_NUM_THREADS", "0") // waking lavapipe's threads costs more than drawing these few pixels
	rounds, framesInARound := 50, 2000
	brief := testing.Short() || runtime.GOOS == "windows"
	if brief {
		rounds, framesInARound = 5, 200
	}

	level := func(s *madang.Scene) error {
		check(gameBusy(s))
		arm, spawned := must(s.NewModel(poseArm())), make([]madang.GameObject, 50)
		s.New("spawner").OnTick(func(madang.GameObject) {
			frame := s.Time().Frame
			for i := frame * 5; i < frame*5+5; i++ {
				o := &spawned[i%len(spawned)]
				o.Destroy()
				*o = s.New("spawned")
				o.NewChild("child").Add(&timeStepCounter{})
				a := o.Animate(arm)
				a.CrossFade("Twist", 0.1)
				a.SetHidden("Hand", i%2 == 0)
			}
		})
		return nil
	}
	config := madang.Config{Width: 16, Height: 16, Headless: true}
	var g *madang.Game
	if brief {
		g = madangtest.Start(t, config, level).Game
	} else {
		g = must(madang.Open(config, level))
		defer g.Close()
	}
	var firstHeap, firstGPU, firstResident int
	for round := range rounds {
		for frame := range framesInARound - 3 {
			// One scene lasts the second half, so that no switch sweeps a leak away.
			if long := round > rounds/2; !long && frame%(framesInARound/4) == 0 {
				g.Scene().Switch(level)
			}
			if frame%25 == 0 {
				g.Send(input.ResizeEvent(frame%35, 8+frame%13))
			}
			check(g.Step(madangtest.FrameTime))
		}
		heap, gpu := gameMemory(g)
		resident := gameResident()
		if round == 1 {
			firstHeap, firstGPU, firstResident = heap, gpu, resident
		}
		if round%10 == 1 || round == rounds-1 {
			t.Logf("after %d frames: heap %d KiB, GPU %d KiB, resident %d KiB", (round+1)*framesInARound, heap>>10, gpu>>10, resident>>10)
		}
		if round > 1 && (heap > firstHeap+256<<10 || gpu > firstGPU+64<<10 || resident > firstResident+64<<20) {
			t.Fatalf("round %d: the heap has gone from %d bytes to %d, the GPU from %d to %d, the process from %d to %d",
				round, firstHeap, heap, firstGPU, gpu, firstResident, resident)
		}
	}
}

// gameResident returns the bytes of the process, the driver's included, that are in memory; 0 except on Linux.
func gameResident() int { return gamePages()[1] * os.Getpagesize() }

// gamePages returns the pages that the process has mapped, and those that are in memory.
func gamePages() (pages [2]int) {
	if status, err := os.ReadFile("/proc/self/statm"); err == nil && runtime.GOOS == "linux" {
		must(fmt.Sscan(string(status), &pages[0], &pages[1]))
	}
	return pages
}
