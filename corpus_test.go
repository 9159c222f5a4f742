package madang_test

import (
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// With -artifacts, this keeps a picture of each model to be looked at.
func TestEveryCorpusModelDraws(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: draws some forty models")
	}
	expectEveryModelToDraw(t, corpus.Path(t, "."))
}

func TestGeneratedModelFilesDraw(t *testing.T) {
	dir := folder(t.TempDir())
	dir.put("character.glb", encodeGLB(figure.New(figure.Style{})))
	fence := cutoutCard(cutoutFence(2), 0.5)
	fence.Materials[0].DoubleSided = true
	dir.put("fence.glb", encodeGLB(fence))
	expectEveryModelToDraw(t, string(dir))
}

func expectEveryModelToDraw(t *testing.T, root string) {
	formats := []string{".glb", ".gltf"}
	if _, err := exec.LookPath("assimp"); err == nil {
		formats = append(formats, ".fbx", ".obj")
	}
	g := madangtest.Start(t, madang.Config{Width: 256, Height: 256}, func(*madang.Scene) error { return nil })
	s, drawn := g.Scene(), 0
	check(fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(formats, path.Ext(name)) {
			return err
		}
		m, err := s.LoadModel(filepath.Join(root, name))
		if err != nil {
			t.Error(err)
			return nil
		}
		defer m.Release()
		camera, box := s.Camera(), m.Bounds()
		center, radius := box.Center().Mul(vmath.V3(-1, 1, -1)), box.Size().Len()/2
		camera.FieldOfView, camera.Near, camera.Far = 0.6, radius/10, 10*radius
		camera.LookAt(center.Add(vmath.V3(1, 0.8, -3).Scale(radius)), center)
		g.Frames(1)
		sky, o := g.Picture(), s.New(name)
		defer o.Destroy()
		o.SetEuler(vmath.V3(0, math.Pi, 0)) // towards the camera and the sun
		if animator := o.Animate(m); len(m.Clips()) > 0 {
			animator.Start(0, madang.Playback{})
			animator.Seek(animator.Duration() / 3)
		}
		g.Frames(1)
		if difference := madangtest.Difference(g.Picture(), sky, 1); difference < 0.001 {
			t.Errorf("%s differs from the empty sky by only %.4f", name, difference)
		}
		drawn++
		return g.SavePicture(filepath.Join(t.ArtifactDir(), path.Base(name)+".png"))
	}))
	if drawn == 0 {
		t.Errorf("there are no models in %s", root)
	}
}

// BenchmarkSceneLoadModel adds to package model's BenchmarkLoad the levels of detail and the upload.
func BenchmarkSceneLoadModel(b *testing.B) {
	for _, mode := range []struct{ name, cache string }{{"uncached", "off"}, {"cached", b.TempDir()}} {
		g := madangtest.Start(b, madang.Config{Width: 16, Height: 16, Cache: mode.cache}, func(*madang.Scene) error { return nil })
		for _, name := range []string{"RiggedSimple.glb", "Fox.glb", "Wolf.glb", "Knight.glb", "AlphaBlendModeTest.glb"} {
			b.Run(mode.name+"/"+name, func(b *testing.B) {
				file := corpus.Path(b, "models/"+name)
				load := func() {
					must(g.Scene().LoadModel(file)).Release()
					g.Frames(1)
				}
				load()
				b.ReportAllocs()
				for b.Loop() {
					load()
				}
			})
		}
	}
}
