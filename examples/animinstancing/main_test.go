package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270}, setup)
	g.Skip(5)
	g.ExpectPicture("testdata/animinstancing.png")

	clips, times, fading := map[int]bool{}, map[float32]bool{}, 0
	for _, o := range g.Scene().Roots(nil, 0) {
		if animator, ok := madang.Get[madang.ModelAnimator](o); ok {
			if clips[animator.Clip()], times[animator.Time()] = true, true; animator.Fading() {
				fading++
			}
		}
	}
	if len(clips) != len(repertoire) || len(times) < count*9/10 || fading < count/10 {
		t.Errorf("the crowd plays %d clips at %d times, and %d are in a cross-fade", len(clips), len(times), fading)
	}
	if batches := g.Scene().Stats().Batches; batches != 4 {
		t.Errorf("there are %d batches, want one for each of three models and the yard", batches)
	}
}
