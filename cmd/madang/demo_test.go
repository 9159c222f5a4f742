package main

import (
	"image"
	"regexp"
	"strconv"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
)

func TestDemoMeasuresAndDrawsWithoutAWindow(t *testing.T) {
	picture, results := runToPicture(t, "demo", "--count", "40", "--size", "320x180", "--seconds", "0.1")
	if !regexp.MustCompile(`\n40 characters on .+: \d+ frames, median [\d.]+ ms, 99th percentile [\d.]+ ms\n$`).MatchString(results) {
		t.Errorf("it printed %q", results)
	}
	if r, _, b, _ := picture.At(200, 20).RGBA(); b <= r || picture.Bounds().Dx() != 320 {
		t.Error("the picture has no sky")
	}
}

func TestDemo(t *testing.T) {
	d := &demo{count: 60}
	game := madangtest.Start(t, madang.Config{}, d.setup)
	s := game.Scene()
	s.Camera().Tolerance = 0
	game.Frames(1)
	game.ExpectPicture("testdata/demo.png")

	t.Run("clips change by cross-fades", func(t *testing.T) {
		played, fading := map[int]bool{}, 0
		for range 3 {
			game.Skip(1)
			for _, member := range d.troupe.members {
				if played[member.Clip()] = true; member.Fading() {
					fading++
				}
			}
		}
		if len(played) < 6 || fading == 0 || fading > d.count/2 {
			t.Errorf("%d clips played, and %d characters were seen fading", len(played), fading)
		}
	})
	t.Run("keys change the crowd", func(t *testing.T) {
		others := s.Len() - 60
		game.Tap(input.Equal)
		doubled := s.Len() - others
		for range 3 {
			game.Tap(input.Minus)
		}
		if doubled != 120 || s.Len()-others != 15 {
			t.Errorf("60 became %d, and then %d", doubled, s.Len()-others)
		}
	})
	t.Run("at half size the picture follows the window", func(t *testing.T) {
		draw := func(coarse bool, rows int) *image.NRGBA {
			d.coarse = coarse
			s.Camera().Magnify(rows)
			if err := game.Step(0); err != nil {
				t.Fatal(err)
			}
			return game.Picture()
		}
		for _, size := range [][2]int{{320, 180}, {100, 200}} {
			game.Send(input.ResizeEvent(size[0], size[1]))
			full, half, got := draw(false, 0), draw(false, size[1]/2), draw(true, 0)
			if fromHalf, fromFull := madangtest.Difference(got, half, 1), madangtest.Difference(got, full, 1); fromHalf >= fromFull/4 {
				t.Errorf("in a window of %v it is %v from the half-size picture and %v from the full one", size, fromHalf, fromFull)
			}
			if sky := game.Picture().NRGBAAt(size[0]-2, size[1]/4); sky.B <= sky.R {
				t.Errorf("in a window of %v the sky is %v", size, sky)
			}
		}
	})
	t.Run("the camera flies, and stays above the ground", func(t *testing.T) {
		game.Press(input.W, input.Q)
		game.Skip(2)
		game.Release(input.W, input.Q)
		if at := s.Camera().Object().Position(); at.Z < 5 || at.Y != flyingRoom.Min.Y {
			t.Errorf("it is at %v", at)
		}
	})
}

// BenchmarkDemoDirecting times a frame's changes of clip, with nothing drawn.
func BenchmarkDemoDirecting(b *testing.B) {
	for _, count := range []int{10_000, 1_000_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			d := &demo{count: count}
			game := madangtest.Start(b, madang.Config{}, d.setup)
			game.Send(input.ResizeEvent(0, 0))
			game.Frames(120)
			b.ReportAllocs()
			for b.Loop() {
				game.Frames(1)
			}
		})
	}
}
