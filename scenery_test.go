package madang_test

import (
	"image"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

type sceneryGeometry = gfx.Geometry[madang.Vertex]

// sceneryAdd adds a piece in one colour to a mesh.
func sceneryAdd(whole *sceneryGeometry, piece sceneryGeometry, position, scale vmath.Vec3, color vmath.Color) {
	for _, index := range piece.Indices {
		whole.Indices = append(whole.Indices, uint32(len(whole.Vertices))+index)
	}
	for _, v := range piece.Vertices {
		v.Position, v.Color = v.Position.Mul(scale).Add(position), color
		whole.Vertices = append(whole.Vertices, v)
	}
}

// sceneryHouse is red, with a dome, and with green windows that stand 3 cm proud of its wall.
func sceneryHouse(s *madang.Scene) madang.GameObject {
	var house sceneryGeometry
	cube := gfx.CubeGeometry[madang.Vertex](1)
	sceneryAdd(&house, cube, vmath.Vec3{}, vmath.V3(20, 20, 12), pureRed)
	sceneryAdd(&house, gfx.SphereGeometry[madang.Vertex](3, 32), vmath.V3(-4, 10, 0), vmath.One, pureRed)
	for i := range 48 {
		sceneryAdd(&house, cube, vmath.V3(float32(i%8)*2.3-8, float32(i/8)*3-8, -6), vmath.V3(1.2, 1.6, 0.06), pureGreen)
	}
	return placeMesh(s, must(s.NewMesh("house", house)), newUnlit(s, madang.Opaque, vmath.White), 0, 0, 0).Object()
}

// sceneryGreen counts the pixels that are at least half green.
func sceneryGreen(picture *image.NRGBA) (count float32) {
	for i := 1; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 127 {
			count++
		}
	}
	return count
}

// sceneryExpectGreen backs the camera away from the origin, and wants as much green as at full detail.
func sceneryExpectGreen(t *testing.T, g *madangtest.Game, nearest, farthest float32) {
	t.Helper()
	camera := g.Scene().Camera()
	for distance := nearest; distance <= farthest; distance *= 1.25 {
		camera.LookAt(vmath.V3(0.3, 0.2, -1).Scale(distance), vmath.Vec3{})
		camera.Tolerance = 1
		got := sceneryGreen(crowdRedraw(g))
		camera.Tolerance = 0
		if want := sceneryGreen(crowdRedraw(g)); want == 0 || vmath.Abs(got/want-1) > 0.2 {
			t.Errorf("from %.0f m, %v pixels are green, and %v at full detail", distance, got, want)
		}
	}
}

func TestTilesLeaveNoCracks(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	material := newUnlit(s, madang.Opaque, pureGreen)
	for i := range 25 {
		tile, x, z := gfx.PlaneGeometry[madang.Vertex](16, 16, 16, 16), float32(i%5-2)*16, float32(i/5-2)*16
		for k := range tile.Vertices {
			p := &tile.Vertices[k].Position
			p.Y = 2 * vmath.Sin(0.2*(x+p.X)) * vmath.Cos(0.3*(z+p.Z))
		}
		placeMesh(s, must(s.NewMesh(string(rune('a'+i)), tile)), material, x, 0, z)
	}
	for _, height := range []float32{15, 22, 30} {
		s.Camera().LookAt(vmath.V3(0.3, height, -2), vmath.Vec3{})
		expectEqual(t, "the pixels that miss the ground", 160*96-sceneryGreen(crowdRedraw(g)), 0)
	}
}

func TestWallsKeepTheirWindows(t *testing.T) {
	g, s := crowdStart(t, 160, 128)
	sceneryHouse(s)
	sceneryExpectGreen(t, g, 20, 80)
}

func TestDepthIsAsFineFarFromTheOrigin(t *testing.T) {
	g, s := crowdStart(t, 160, 128)
	house, camera := sceneryHouse(s), s.Camera()
	house.Rotate(vmath.Up, 0.37)
	camera.Tolerance, camera.Near, camera.FieldOfView = 0, 0.1, 0.4
	for step := range 8 {
		var green [2]float32
		for i, at := range []vmath.Vec3{{}, {X: 7013.3, Y: 100, Z: -7122.7}} {
			house.SetPosition(at)
			camera.LookAt(at.Add(vmath.V3(7.3*float32(step-6), 11.1, -50)), at)
			green[i] = sceneryGreen(crowdRedraw(g))
		}
		if vmath.Abs(green[1]/green[0]-1) > 0.01 {
			t.Errorf("at step %d the windows have %v pixels, and %v at the origin", step, green[1], green[0])
		}
	}
}

// Each model is a red ball, and a green one that has no size until something unfolds it.
func TestFoldedPartsSurvive(t *testing.T) {
	balls := func() *model.Model {
		m := &model.Model{}
		for i, color := range []vmath.Color{pureRed, pureGreen} {
			ball := gfx.SphereGeometry[madang.Vertex](1, 32)
			p := model.Primitive{Material: model.None, Indices: ball.Indices}
			for _, v := range ball.Vertices {
				p.Positions, p.Normals, p.Colors = append(p.Positions, v.Position), append(p.Normals, v.Normal), append(p.Colors, color)
			}
			local := vmath.NoTransform
			local.Position.X = float32(3*i) - 1.5
			m.Nodes = append(m.Nodes, model.Node{Parent: model.None, Skin: model.None, Mesh: i, Local: local})
			m.Meshes = append(m.Meshes, model.Mesh{Primitives: []model.Primitive{p}})
		}
		return m
	}
	t.Run("for a moment of a clip", func(t *testing.T) {
		g, s := crowdStart(t, 160, 96)
		m := balls()
		m.Nodes[1].Local.Scale = vmath.Vec3{}
		m.Clips = []model.Clip{{Name: "Flash", Duration: 1, Channels: []model.Channel{{
			Node: 1, Property: model.Scale, Times: []float32{0.15, 0.18, 0.21}, Values: []float32{0, 0, 0, 1, 1, 1, 0, 0, 0},
		}}}}
		a := s.New("gun").Animate(must(s.NewModel(m)))
		a.SetMaterial(0, newUnlit(s, madang.Opaque, vmath.White))
		a.Play("Flash")
		a.Seek(0.18)
		sceneryExpectGreen(t, g, 5, 16)
	})
	t.Run("by a morph target", func(t *testing.T) {
		g, s := crowdStart(t, 160, 96)
		m := balls()
		p := &m.Meshes[1].Primitives[0]
		p.Targets, p.Positions = []model.Target{{Positions: p.Positions}}, nil
		for _, change := range p.Targets[0].Positions {
			p.Positions = append(p.Positions, change.Scale(0.001))
		}
		m.Meshes[1].TargetNames, m.Nodes[1].Weights = []string{"Bloom"}, []float32{0}
		r := s.New("flower").Render(must(s.NewModel(m)))
		r.SetMaterial(0, newUnlit(s, madang.Opaque, vmath.White))
		r.SetMorph("Bloom", 1)
		sceneryExpectGreen(t, g, 5, 16)
	})
}

func TestObjectsOfNoSizeLeaveOthersAlone(t *testing.T) {
	g, s := startGame(t)
	red, green := newUnlit(s, madang.Opaque, pureRed), newUnlit(s, madang.Opaque, pureGreen)
	const pixelCentre = 4.0 / gameSide
	for range 40 {
		placeMesh(s, s.Cube(), red, pixelCentre, pixelCentre, 0).Object().SetScale(vmath.Vec3{})
	}
	for i := range 16 {
		placeMesh(s, s.Rectangle(), green.Clone("a batch of its own"), float32(i%4*2-3), float32(i/4*2-3), 0)
	}
	g.Frames(1)
	expectEqual(t, "the green pixels", sceneryGreen(g.Picture()), 16*8*8)
}

// Upright poles stand at many places between the columns of pixels, where a thin one misses every centre.
func TestPolesThinEvenly(t *testing.T) {
	const width, height, poles, apart, pixel = 320, 200, 24, 12, 8. / 200
	g := madangtest.Start(t, madang.Config{Width: width, Height: height, RawColor: true}, plainSetup)
	var lamp sceneryGeometry
	sceneryAdd(&lamp, gfx.CapsuleGeometry[madang.Vertex](0.5, 60, 16), vmath.Vec3{}, vmath.One, pureGreen)
	sceneryAdd(&lamp, gfx.SphereGeometry[madang.Vertex](3, 24), vmath.V3(0, 33, 0), vmath.One, pureRed)
	for name, c := range map[string]struct {
		geometry sceneryGeometry // 1 m thick
		stretch  float32
	}{
		"six sides":        {gfx.CapsuleGeometry[madang.Vertex](0.5, 150, 6), 1},
		"under a lamp":     {lamp, 1},
		"a stretched cube": {gfx.CubeGeometry[madang.Vertex](1), 80},
	} {
		inNewScene(t, g, name, func(t *testing.T, s *madang.Scene) {
			mesh, material := must(s.NewMesh(name, c.geometry)), newUnlit(s, madang.Opaque, pureGreen)
			var all []madang.GameObject
			for i := range poles {
				all = append(all, placeMesh(s, mesh, material, float32(i-poles/2)*(apart+1./poles)*pixel, 0, 0).Object())
				all[i].SetEuler(vmath.V3(0, float32(i), 0))
			}
			for _, wide := range []float32{1.4, 1, 0.8, 0.5, 0.25} {
				for _, o := range all {
					o.SetScale(vmath.V3(1, c.stretch, 1).Scale(wide * pixel))
				}
				picture, rows, faintest, sum := crowdRedraw(g), int(50*wide), float32(1), float32(0)
				for i := range poles * rows {
					var ink float32
					for x := range apart {
						ink += float32(picture.NRGBAAt(width/2+(i%poles-poles/2)*apart+x-apart/2, height/2-rows/2+i/poles).G) / 255
					}
					faintest, sum = min(faintest, ink), sum+ink
				}
				if mean := sum / float32(poles*rows); faintest < 0.7*min(wide, 1) || mean > 2.2*wide || mean > wide+0.5 {
					t.Errorf("%v pixels wide, its faintest row has %.2f of a pixel, and the mean one %.2f", wide, faintest, mean)
				}
			}
		})
	}
}
