package outside_test

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func startWithVolumes(t testing.TB) (*madangtest.Game, *madang.Scene, *Volumes) {
	g := madangtest.Start(t, madang.Config{Width: 640, Height: 480}, func(s *madang.Scene) error {
		s.Camera().Object().Destroy()
		defineVolume(s)
		return nil
	})
	return g, g.Scene(), madang.SystemOf[Volumes](g.Scene())
}

func TestOnlyThePublicAPIIsImported(t *testing.T) {
	files, err := filepath.Glob("*.go")
	if err != nil || len(files) < 3 {
		t.Fatalf("the files are %q: %v", files, err)
	}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range file.Imports {
			if strings.Contains(imported.Path.Value, "/internal/") {
				t.Errorf("%s imports %s", name, imported.Path.Value)
			}
		}
	}
}

// Each object has both, and whatever is done to the scene they must give the same answers.
func TestVolumesAnswerAsCollidersDo(t *testing.T) {
	g, s, volumes := startWithVolumes(t)
	random, path := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "scene.json")
	point := func() vmath.Vec3 { return vmath.V3(random.Float32(), random.Float32(), random.Float32()).Scale(8) }
	give := func(o madang.GameObject) {
		v := []Volume{{Radius: 1}, {Radius: 0.5, Height: 3}, {Size: vmath.V3(1, 2, 3)}, {Radius: 2, Trigger: true}}[random.IntN(4)]
		o.Add(v)
		o.SetCollider(v.collider())
	}
	hits := 0
	for step := range 3000 {
		objects := s.FindTagged(nil, "thing")
		if len(objects) < 20 {
			o := s.New("thing")
			o.SetTag("thing")
			o.SetPosition(point())
			give(o)
			continue
		}
		o := objects[random.IntN(len(objects))]
		volume, has := madang.Get[Volume](o)
		switch action := random.IntN(14); {
		case action == 0 || len(objects) > 60:
			o.Destroy()
		case action == 1:
			o.Clone().Translate(vmath.Right)
		case action == 2:
			_ = o.SetParentInPlace(objects[random.IntN(len(objects))]) // a cycle changes nothing
		case action == 3:
			o.SetActive(random.IntN(4) > 0)
		case action == 4:
			o.SetLayer(madang.Layer(random.IntN(2)))
		case action == 5 && has:
			o.Remove(volume)
			o.RemoveCollider()
		case action == 6 && has:
			o.SetColliderEnabled(!o.Enabled(volume))
			o.SetEnabled(volume, !o.Enabled(volume))
		case action == 7:
			give(o)
		case action == 8:
			s.Parallel(objects, func(_ int, local *vmath.Transform) { local.Position.Y += 0.01 })
		case action == 9 && step%10 == 0:
			if err := s.Save(path); err != nil {
				t.Fatal(err)
			}
			if err := s.Restore(path); err != nil {
				t.Fatal(err)
			}
		case action == 10 && step%10 == 0:
			g.Frames(1)
		default:
			o.SetWorldPosition(point())
		}
		center, layers := point(), madang.LayerMask(1+random.IntN(3))
		got, want := volumes.OverlapSphere(nil, center, 2, layers), s.OverlapSphere(nil, center, 2, layers)
		slices.SortFunc(got, madang.GameObject.Compare)
		if slices.SortFunc(want, madang.GameObject.Compare); !slices.Equal(got, want) {
			t.Fatalf("in step %d, %d volumes and %d colliders reach into a sphere", step, len(got), len(want))
		}
		ray := vmath.Ray{Origin: center, Direction: point().Sub(center)}
		own, _ := volumes.Raycast(ray, 20, layers)
		if engines, found := s.Raycast(ray, 20, layers); own.Distance != engines.Distance {
			t.Fatalf("in step %d, a ray hits a volume at %v and a collider at %v", step, own.Distance, engines.Distance)
		} else if found {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays hit anything", hits)
	}
}

type doorbell struct{ heard []bool }

func (d *doorbell) OnTouch(_, _ madang.GameObject, begins bool) { d.heard = append(d.heard, begins) }

func TestVolumesTellComponents(t *testing.T) {
	g, s, _ := startWithVolumes(t)
	door, guest, bell := s.New("door"), s.New("guest"), &doorbell{}
	door.Add(Volume{Radius: 1, Trigger: true})
	door.Add(bell)
	guest.Add(Volume{Radius: 1})
	g.Frames(3)
	guest.Destroy()
	if g.Frames(3); !slices.Equal(bell.heard, []bool{true, false}) {
		t.Errorf("the bell heard %v", bell.heard)
	}
}

func TestVolumesInFiles(t *testing.T) {
	_, s, volumes := startWithVolumes(t)
	load := func(data string) error {
		path := filepath.Join(t.TempDir(), "scene.json")
		text := `{"format": "madang scene", "version": 1, "objects": [{"components": [{"type": "Volume", "data": ` + data + `}]}]}`
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return s.Restore(path)
	}
	if err := load(`{}`); err != nil {
		t.Fatal(err)
	}
	if err := load(`{"Radius": -1}`); err == nil || !strings.Contains(err.Error(), "positive Radius") {
		t.Errorf("the error is %v", err)
	}
	if hit, _ := volumes.Raycast(vmath.Ray{Origin: vmath.V3(0, 0, -2), Direction: vmath.Forward}, 9, madang.AllLayers); vmath.Abs(hit.Distance-1.5) > 1e-3 {
		t.Errorf("a volume of the default radius is hit at %v", hit.Distance)
	}
}

func TestOverlayShowsAVolume(t *testing.T) {
	g, s, _ := startWithVolumes(t)
	o := s.New("crate")
	s.Overlay().Open, s.Overlay().Selected = true, o
	inspector := func() (pixels []byte) { // the right half, where no time shows
		g.Frames(3)
		picture := g.Picture()
		for y := range picture.Rect.Dy() {
			pixels = append(pixels, picture.Pix[picture.PixOffset(330, y):picture.PixOffset(640, y)]...)
		}
		return pixels
	}
	without := inspector()
	o.Add(Volume{Radius: 1})
	small := inspector()
	o.Add(Volume{Radius: 2})
	large := inspector()
	o.Remove(Volume{})
	if bytes.Equal(without, small) || bytes.Equal(small, large) || !bytes.Equal(without, inspector()) {
		t.Error("the overlay does not follow the volume")
	}
}

// BenchmarkRebuiltCollider reports the time to move one of a crowd and then ask what is around it.
func BenchmarkRebuiltCollider(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		for _, kind := range []string{"Collider", "Volume"} {
			b.Run(fmt.Sprint(kind, "/", count), func(b *testing.B) {
				_, s, volumes := startWithVolumes(b)
				volume := Volume{Radius: 0.4, Height: 1.8}
				component, overlap := madang.Component(volume), volumes.OverlapSphere
				if kind == "Collider" {
					component, overlap = volume.collider(), s.OverlapSphere
				}
				var crowd, found []madang.GameObject
				for i := range count {
					crowd = append(crowd, s.New("person"))
					crowd[i].SetPosition(vmath.V3(float32(i%300), 0, float32(i/300)).Scale(2))
					crowd[i].Add(component)
				}
				overlap(nil, vmath.Vec3{}, 1, madang.AllLayers)
				for stride := vmath.V3(0.02, 0, 0.01); b.Loop(); stride = stride.Neg() {
					for _, o := range crowd {
						o.Translate(stride)
						found = overlap(found[:0], o.Position(), 1, madang.AllLayers)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
			})
		}
	}
}
