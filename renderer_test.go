package madang_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func TestQueues(t *testing.T) {
	g, _ := startGame(t)
	glass := func(s *madang.Scene) *madang.Material {
		return newUnlit(s, madang.Transparent, vmath.White.WithAlpha(0.5))
	}
	inNewScene(t, g, "opaque, mask, then transparent, whatever order they were made in", func(t *testing.T, s *madang.Scene) {
		quad, mask := newQuad(s), newUnlit(s, madang.Mask, pureGreen)
		for i, alpha := range []float32{0.4, 0.6} {
			x := float32(2 * i)
			placeMesh(s, quad, glass(s), x, 0, 0).SetColor(pureBlue)
			placeMesh(s, quad, glass(s), x, 0, 3)
			placeMesh(s, quad, mask, x, 0, 1).SetColor(vmath.White.WithAlpha(alpha))
			placeMesh(s, quad, newUnlit(s, madang.Opaque, pureRed.WithAlpha(0)), x, 0, 2)
		}
		g.Frames(1)
		expectColorAt(t, g, 0, 0, 0x800080)
		expectColorAt(t, g, 2, 0, 0x008080)
		mask.SetShader(s.Unlit(madang.Transparent))
		g.Frames(1)
		expectColorAt(t, g, 0, 0, 0x4d3380)
	})
	inNewScene(t, g, "back to front for each camera, across batches", func(t *testing.T, s *madang.Scene) {
		quad, one, other := newQuad(s), glass(s), glass(s)
		one.SetDoubleSided(true)
		other.SetDoubleSided(true)
		placeMesh(s, quad, one, 0, 0, -1).SetColor(pureRed)
		placeMesh(s, quad, one, 0, 0, 1).SetColor(pureBlue)
		placeMesh(s, quad, other, 0, 0, 0).SetColor(pureGreen)
		for range 30 {
			placeMesh(s, quad, one, 0, 2, 0)
		}
		rear := frontCamera(s.New("rear").AddCamera())
		rear.LookAt(vmath.V3(0, 0, 0.5), vmath.Vec3{})
		rear.Near = -5 // so that depths of both signs are sorted
		s.Camera().Viewport, rear.Viewport = madang.Rect{Width: 0.5, Height: 1}, madang.Rect{X: 0.5, Width: 0.5, Height: 1}
		g.Frames(1)
		expectColorAt(t, g, -2, 0, 0x804020)
		expectColorAt(t, g, 2, 0, 0x204080)
	})
	inNewScene(t, g, "by the centre of the bounds and not the origin", func(t *testing.T, s *madang.Scene) {
		material := glass(s)
		for i, color := range []vmath.Color{pureRed, pureBlue, pureGreen} {
			square := gfx.RectangleGeometry[madang.Vertex](1, 1)
			for v := range square.Vertices {
				square.Vertices[v].Position.Z = []float32{-1, 1, 0}[i]
			}
			placeMesh(s, must(s.NewMesh("offset", square)), material, 0, 0, 0).SetColor(color)
		}
		g.Frames(1)
		expectColorAt(t, g, 0, 0, 0x804020)
	})
	inNewScene(t, g, "equal depths keep their order, and write no depth", func(t *testing.T, s *madang.Scene) {
		quad, materials := newQuad(s), []*madang.Material{glass(s), glass(s)}
		var panes []madang.MeshRenderer
		for i, color := range []vmath.Color{pureBlue, pureGreen, pureRed} {
			panes = append(panes, placeMesh(s, quad, materials[i%2], 0, 0, 0))
			panes[i].SetColor(color)
		}
		for frame := range 8 {
			panes[frame%3].SetMaterial(materials[frame%2])
			placeMesh(s, quad, glass(s), 2, 0, float32(frame-4))
			g.Frames(1)
			expectColorAt(t, g, 0, 0, 0x804020)
		}
	})
	for _, skinned := range []bool{false, true} {
		inNewScene(t, g, fmt.Sprint("animated parts sort where they are, skinned ", skinned), func(t *testing.T, s *madang.Scene) {
			data := poseArm()
			data.Clips[poseSlide].Channels[0].Values = []float32{0, 0, -1, 0, 0, 1}
			if skinned {
				data.Skins, data.Nodes[0].Skin = []model.Skin{{Joints: []int{0}, InverseBind: []vmath.Affine{vmath.Identity}}}, 0
				bound := model.Influences{Weights: [4]float32{1}}
				data.Meshes[0].Primitives[0].Influences = [][]model.Influences{{bound, bound, bound, bound}}
			}
			arm := s.New("arm").Animate(must(s.NewModel(data)))
			arm.SetMaterial(0, glass(s))
			arm.SetColor(pureRed)
			arm.PlayOnce("Slide")
			placeMesh(s, newQuad(s), glass(s), 0, 0, 0.2).SetColor(pureBlue)
			g.Frames(1)
			expectColorAt(t, g, 0, 0, 0x800040)
			arm.Seek(1)
			g.Frames(1)
			expectColorAt(t, g, 0, 0, 0x400080)
		})
	}
	inNewScene(t, g, "what lacks a mesh, material or shader is skipped, and logged once", func(t *testing.T, s *madang.Scene) {
		quad, red, bare := newQuad(s), newUnlit(s, madang.Opaque, pureRed), s.NewMaterial("bare", nil)
		noMesh, noMaterial := placeMesh(s, nil, red, -2, 0, 0), placeMesh(s, quad, nil, 0, 0, 0)
		placeMesh(s, quad, bare, 2, 0, 0)
		for range 3 {
			placeMesh(s, quad, red.Clone("another batch"), 0, 2, 0)
			g.Frames(1)
		}
		log := strings.Join(g.Log(), "\n")
		for i, lack := range []string{"mesh", "material", "shader"} {
			expectEqual(t, "the messages about a "+lack, strings.Count(log, `"shape" is skipped: it has no `+lack), 1)
			expectColorAt(t, g, float32(2*i-2), 0, 0)
		}
		noMesh.SetMesh(quad)
		noMaterial.SetMaterial(red)
		bare.SetShader(s.Unlit(madang.Opaque))
		g.Frames(1)
		for i, want := range []uint32{0xff0000, 0xff0000, 0xffffff} {
			expectColorAt(t, g, float32(2*i-2), 0, want)
		}
	})
}

//go:generate go run ./cmd/madang shader build testdata/normal.hlsl
//go:generate go run ./cmd/madang shader build testdata/matrices.hlsl

// rendererShader loads a material that was compiled ahead, since Wine's compiler cannot.
func rendererShader(s *madang.Scene, name string) *madang.Material {
	return s.NewMaterial(name, must(s.LoadShader("testdata/"+name+".shader", madang.Opaque)))
}

func TestInstances(t *testing.T) {
	g, _ := startGame(t)
	inNewScene(t, g, "a mirrored one of many keeps its winding and normals", func(t *testing.T, s *madang.Scene) {
		material := rendererShader(s, "normal")
		cube, parent := must(s.NewMesh("cube", gfx.CubeGeometry[madang.Vertex](1))), s.New("parent")
		cubes := make([]madang.GameObject, 20)
		for i := range cubes {
			cubes[i] = placeMesh(s, cube, material, float32(2*i-2), 0, 0).Object()
			cubes[i].SetEuler(vmath.V3(0, vmath.Radians(45), 0))
			check(cubes[i].SetParent(parent))
		}
		for _, change := range []func(){
			func() { cubes[0].SetScale(vmath.V3(-1, 1, 1)) },
			func() { cubes[1].SetScale(vmath.V3(1, -1, 1)) },
			func() { parent.SetScale(vmath.V3(-1, 1, 1)) },
			func() { cubes[0].SetScale(vmath.One) },
			func() { // in the slot of a mirrored one
				cubes[1].SetScale(vmath.One)
				g.Frames(1)
				cubes[1].Destroy()
				placeMesh(s, cube, material, 0, 0, 0).Object().SetEuler(vmath.V3(0, vmath.Radians(45), 0))
			},
		} {
			change()
			g.Frames(1)
			for _, x := range []float32{-2, 0, 2} { // the far faces would have other normals
				expectColorAt(t, g, x-0.3, 0, 0x258025)
				expectColorAt(t, g, x+0.3, 0, 0xda8025)
			}
		}
	})
	inNewScene(t, g, "a material gets colour, data and row-major matrices", func(t *testing.T, s *madang.Scene) {
		material := rendererShader(s, "matrices")
		quad := newQuad(s)
		left, right := placeMesh(s, quad, material, -3, 0, 0), placeMesh(s, quad, material, 1, 0, 5)
		right.SetColor(vmath.RGB(0.25, 0, 0))
		right.SetData(vmath.V4(0, 0, 0, 0.5))
		g.Frames(1)
		expectColorAt(t, g, -3, 0.25, 0xff00ff)
		expectColorAt(t, g, 1, 0.25, 0x4080ff)
		expectColorAt(t, g, -3, -0.25, 0x408040)
		expectColorAt(t, g, 1, -0.25, 0xbfbfbf)
		expectEqual(t, "the batches", s.Stats().Batches, 1)
		expectEqual(t, "Color and Data", left.Color() == vmath.White && right.Data().W == 0.5, true)
		expectNear(t, "Bounds", right.Bounds().Min, vmath.V3(0.5, -0.5, 5))
	})
	inNewScene(t, g, "random edits show in the next frame", func(t *testing.T, s *madang.Scene) {
		// A tile for each square metre, with unseen objects between them so that changes are scattered.
		type tile struct {
			madang.MeshRenderer
			shown bool
			red   float32
		}
		random, tiles := rand.New(rand.NewPCG(3, 4)), make([]tile, 64)
		meshes := []*madang.Mesh{newQuad(s), newQuad(s)}
		materials := []*madang.Material{newUnlit(s, madang.Opaque, vmath.White), newUnlit(s, madang.Mask, vmath.White), newUnlit(s, madang.Transparent, vmath.White)}
		place := func(i int) vmath.Vec3 { return vmath.V3(float32(i%8)-3.5, 3.5-float32(i/8), 0) }
		s.Camera().Layers = madang.Layer(0).Mask()
		for frame := 0; frame < 60 && !t.Failed(); frame++ {
			for range 1 + random.IntN(12) {
				i := random.IntN(len(tiles))
				tile, o := &tiles[i], tiles[i].Object()
				if !o.Alive() {
					tile.MeshRenderer, tile.shown, tile.red = placeMesh(s, meshes[0], materials[0], place(i).X, place(i).Y, 0), true, 1
					for range 50 {
						placeMesh(s, meshes[0], materials[0], 100, 0, 0)
					}
					continue
				}
				switch on := random.IntN(2); random.IntN(9) {
				case 0:
					o.Destroy()
					tile.shown = false
					continue
				case 1:
					tile.SetMesh(meshes[on])
				case 2:
					tile.SetMaterial(materials[random.IntN(3)])
				case 3:
					tile.SetEnabled(!tile.Enabled())
				case 4:
					o.SetActive(!o.Active())
				case 5:
					o.SetLayer(madang.Layer(on))
				case 6:
					o.SetPosition(place(i).Add(vmath.V3(float32(100*on), 0, 0)))
				case 7:
					o.SetScale(vmath.V3(float32(1-2*on), 1, 1))
				default:
					tile.red = random.Float32()
					tile.SetColor(vmath.RGB(tile.red, 1, 1))
				}
				tile.shown = tile.Enabled() && o.Active() && o.Layer() == 0 && o.Position() == place(i)
			}
			g.Frames(1)
			picture := g.Picture()
			for i, tile := range tiles {
				got := picture.NRGBAAt(i%8*8+4, i/8*8+4)
				if tile.shown != (got.G == 255) || tile.shown && vmath.Abs(float32(got.R)-255*tile.red) > 1 {
					t.Errorf("frame %d: tile %d is %v; shown is %v and red %.0f", frame, i, got, tile.shown, 255*tile.red)
				}
			}
		}
	})
}
