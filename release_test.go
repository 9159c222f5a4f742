package madang_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
	"pgregory.net/rapid"
)

// An object shows exactly while its mesh, its material and that material's texture are all held.
func TestReleasingInAnyOrder(t *testing.T) {
	g, _ := startGame(t)
	rapid.Check(t, func(rt *rapid.T) {
		s := g.Scene()
		const kinds, count = 3, 6
		var meshes []*madang.Mesh
		var materials []*madang.Material
		var textures []*madang.Texture
		var objects []madang.MeshRenderer
		released := map[interface{ Release() }]bool{}
		var assets []interface{ Release() }
		for i := range kinds {
			meshes, materials = append(meshes, newQuad(s)), append(materials, newUnlit(s, madang.Opaque, pureRed))
			textures = append(textures, must(s.NewTexture(solidPicture(0xffffff, 1), madang.TextureOptions{})))
			materials[i].SetTexture("BaseColorMap", textures[0])
			assets = append(assets, meshes[i], materials[i], textures[i])
		}
		for i := range count {
			objects = append(objects, placeMesh(s, meshes[i%kinds], materials[i/2], float32(i-3), 0, 0))
		}
		defer func() {
			for _, a := range assets {
				a.Release()
			}
			for _, r := range objects {
				r.Object().Destroy()
			}
		}()
		for _, step := range rapid.SliceOfN(rapid.IntRange(0, 4*18*kinds-1), 5, 15).Draw(rt, "steps") {
			a, b := step/4%18, step/4/18
			switch step % 4 {
			case 0:
				assets[a%len(assets)].Release()
				released[assets[a%len(assets)]] = true
			case 1:
				objects[a%count].SetMesh(meshes[b])
			case 2:
				objects[a%count].SetMaterial(materials[b])
			default:
				materials[a%kinds].SetTexture("BaseColorMap", textures[b])
			}
		}
		g.Frames(1)
		picture := g.Picture()
		for i, r := range objects {
			want := r.Material() != nil && !released[r.Mesh()] && !released[r.Material().Texture("BaseColorMap")]
			if shown := picture.NRGBAAt(pixelAt(float32(i-3), 0)).R > 0; shown != want {
				rt.Fatalf("object %d shows: %v, want %v", i, shown, want)
			}
		}
	})
}

// BenchmarkRelease frees assets while their objects live. The time for each should not grow with their number.
func BenchmarkRelease(b *testing.B) {
	each := func(asset func(*madang.Scene) (*madang.Mesh, *madang.Material, func())) func(*madang.Scene, int) []func() {
		return func(s *madang.Scene, count int) (releases []func()) {
			for range count {
				mesh, material, release := asset(s)
				placeMesh(s, mesh, material, 0, 0, 0)
				releases = append(releases, release)
			}
			return releases
		}
	}
	for name, fill := range map[string]func(*madang.Scene, int) []func(){
		"meshes": each(func(s *madang.Scene) (*madang.Mesh, *madang.Material, func()) {
			mesh := newQuad(s)
			return mesh, nil, mesh.Release
		}),
		"materials": each(func(s *madang.Scene) (*madang.Mesh, *madang.Material, func()) {
			material := newUnlit(s, madang.Opaque, pureRed)
			return s.Cube(), material, material.Release
		}),
		"textures": each(func(s *madang.Scene) (*madang.Mesh, *madang.Material, func()) {
			material, texture := newUnlit(s, madang.Opaque, pureRed), must(s.NewTexture(solidPicture(0, 1), madang.TextureOptions{}))
			material.SetTexture("BaseColorMap", texture)
			return s.Cube(), material, texture.Release
		}),
		"shaders": each(func(s *madang.Scene) (*madang.Mesh, *madang.Material, func()) {
			shader := must(s.NewShader(must(os.ReadFile("internal/render/unlit.shader")), madang.Opaque))
			return s.Cube(), s.NewMaterial("", shader), shader.Release
		}),
		"level": func(s *madang.Scene, count int) []func() {
			data := &model.Model{}
			for i := range count {
				data.Nodes = append(data.Nodes, model.Node{Parent: model.None, Skin: model.None, Mesh: i, Local: vmath.NoTransform})
				data.Meshes = append(data.Meshes, model.Mesh{Primitives: []model.Primitive{{
					Material: model.None, Positions: []vmath.Vec3{{}, vmath.Up, vmath.Right}, Indices: []uint32{0, 1, 2},
					Normals: []vmath.Vec3{vmath.Forward, vmath.Forward, vmath.Forward},
				}}})
			}
			level := must(s.NewModel(data))
			must(s.Instantiate(level))
			return []func(){level.Release}
		},
	} {
		for _, count := range []int{500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				g, _ := startGame(b)
				for b.Loop() {
					b.StopTimer()
					releases := fill(g.Scene(), count)
					b.StartTimer()
					for _, release := range releases {
						release()
					}
					b.StopTimer()
					g.Scene().Switch(plainSetup)
					g.Frames(1)
					b.StartTimer()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/asset")
			})
		}
	}
}
