package madang_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
)

func TestFindKeepsItsOrderThroughRestore(t *testing.T) {
	_, s := startGame(t)
	var objects []madang.GameObject
	for i := range 6 {
		objects = append(objects, s.New(fmt.Sprint(i)))
		objects[i].SetTag("guard")
	}
	check(objects[0].SetParent(objects[4]))
	objects[1].SetLayer(1)
	objects[2].Destroy()
	s.New("6").SetTag("guard")
	path := filepath.Join(t.TempDir(), "scene.json")
	check(s.Save(path))
	for range 3 {
		var names string
		for _, o := range s.FindTagged(nil, "guard") {
			names += o.Name()
		}
		expectEqual(t, "the order", names, "340561")
		check(s.Restore(path))
	}
}

func TestTagsGoWithTheirObjects(t *testing.T) {
	_, s := startGame(t)
	held := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := held()
	for i := range 50_000 {
		o := s.New("o")
		o.SetTag(fmt.Sprint(strings.Repeat("tag", 30), i))
		o.Destroy()
	}
	if grown := held() - before; grown > 1<<20 {
		t.Errorf("the heap has grown by %d bytes", grown)
	}
	runtime.KeepAlive(s)
}

// If each light were searched for, or moved the others up, this would take minutes.
func TestManyLightsComeAndGoInOrder(t *testing.T) {
	_, s := startGame(t)
	s.Sun().Object().Destroy()
	lights := make([]*madang.Light, 300_000)
	for i := range lights {
		lights[i] = s.New("light").AddLight(madang.DirectionalLight)
	}
	for i, light := range lights {
		if s.Sun() != light {
			t.Fatalf("light %d is not the sun", i)
		}
		light.Object().Destroy()
	}
}
