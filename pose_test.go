package madang_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// poseSide is the pixels across each of a poseProbe's two views.
const poseSide = 320

func poseStart(t *testing.T) *madangtest.Game {
	return madangtest.Start(t, madang.Config{Width: 2 * poseSide, Height: poseSide, RawColor: true}, plainSetup)
}

// poseProbe reads back where the GPU puts a model's vertices. It draws each as a point whose colour
// is its number, from the front in full and from the side with the default tolerance.
type poseProbe struct {
	madang.ModelAnimator
	t       *testing.T
	game    *madangtest.Game
	data    *model.Model
	cameras [2]*madang.Camera
	slack   float32 // in pixels
}

func newPoseProbe(t *testing.T, g *madangtest.Game, source *model.Model) *poseProbe {
	s := g.Scene()
	p := &poseProbe{t: t, game: g, data: poseAsPoints(source)}
	p.ModelAnimator = s.New("probe").Animate(must(s.NewModel(p.data)))
	p.cameras = [2]*madang.Camera{s.Camera(), frontCamera(s.New("side").AddCamera())}
	p.cameras[0].Viewport, p.cameras[1].Viewport = madang.Rect{Width: 0.5, Height: 1}, madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	p.cameras[0].Tolerance = 0
	return p
}

func poseAsPoints(source *model.Model) *model.Model {
	const side = 256
	numbers, count := image.NewNRGBA(image.Rect(0, 0, side, side)), 0
	material := model.DefaultMaterial
	material.Unlit = true
	material.BaseColorMap.Image, material.BaseColorMap.Nearest, material.BaseColorMap.NoMips = &model.Image{Pixels: numbers}, true, true
	m := *source
	m.Nodes, m.Meshes, m.Materials = slices.Clone(m.Nodes), nil, []model.Material{material}
	for n, node := range m.Nodes {
		if node.Mesh == model.None {
			continue
		}
		mesh := model.Mesh{TargetNames: source.Meshes[node.Mesh].TargetNames}
		for _, p := range source.Meshes[node.Mesh].Primitives {
			points := model.Primitive{Mode: model.Points, Positions: p.Positions, Normals: p.Normals, Influences: p.Influences, Targets: p.Targets}
			for v := range p.Positions {
				x, y := count%side, count/side
				numbers.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(y), 255, 255})
				points.UVs[0] = append(points.UVs[0], vmath.V2(float32(x)+0.5, float32(y)+0.5).Scale(1.0/side))
				points.Indices = append(points.Indices, uint32(v))
				count++
			}
			mesh.Primitives = append(mesh.Primitives, points)
		}
		m.Nodes[n].Mesh, m.Meshes = len(m.Meshes), append(m.Meshes, mesh)
	}
	return &m
}

// at returns the CPU's pose.
func (p *poseProbe) at(clip int, seconds float32) *model.Pose {
	pose := p.data.NewPose()
	pose.Sample(clip, seconds)
	return pose
}

// expect draws a frame in which no time passes, and checks every vertex, and Bone for a few nodes,
// to be within 0.5% of the model's size of a pose.
func (p *poseProbe) expect(what string, pose *model.Pose) {
	p.t.Helper()
	pose.Update()
	box := pose.Bounds()
	size := box.Size().Len()
	for i, direction := range []vmath.Vec3{vmath.Forward, vmath.Right} {
		c := p.cameras[i]
		c.Height, c.Near, c.Far = 1.05*box.Size().Largest(), size, 3*size
		c.LookAt(box.Center().Sub(direction.Scale(2*size)), box.Center())
	}
	check(p.game.Step(0))

	var vertices []vmath.Vec3
	for n, node := range p.data.Nodes {
		for i := 0; node.Mesh != model.None && i < len(p.data.Meshes[node.Mesh].Primitives); i++ {
			vertices = pose.Vertices(vertices, n, i)
		}
		if n%(1+len(p.data.Nodes)/20) == 0 && p.data.Node(node.Name) == n {
			if apart := p.Bone(node.Name).Origin.Distance(pose.World[n].Origin); !(apart <= 0.005*size) {
				p.t.Errorf("%s: Bone(%q) is %.2f%% of the size away", what, node.Name, 100*apart/size)
			}
		}
	}
	picture, pixelSize := p.game.Picture(), p.cameras[0].Height/poseSide
	for view, c := range p.cameras {
		toClip := c.View().Mul(c.Projection())
		var worst float32
		places, lit := map[image.Point]bool{}, 0
		onScreen := make([]vmath.Vec2, len(vertices))
		for i, vertex := range vertices {
			clip := toClip.Project(vertex)
			onScreen[i] = vmath.V2(1+clip.X, 1-clip.Y).Scale(poseSide / 2)
			places[image.Pt(int(onScreen[i].X), int(onScreen[i].Y))] = true
		}
		for i := range poseSide * poseSide {
			x, y := i%poseSide, i/poseSide
			if pixel := picture.NRGBAAt(view*poseSide+x, y); pixel.B == 255 {
				worst = max(worst, onScreen[int(pixel.G)<<8|int(pixel.R)].Sub(vmath.V2(float32(x)+0.5, float32(y)+0.5)).Len()*pixelSize)
				lit++
			}
		}
		// Points that fall on the edge between two pixels may share one here and not there.
		if worst > 0.005*size+p.slack*pixelSize || lit < len(places)*2/3 || lit == 0 {
			p.t.Errorf("%s, view %d: %d of %d points show, as far as %.2f%% of the size away", what, view, lit, len(places), 100*worst/size)
		}
	}
}

// wait lets time pass in one frame.
func (p *poseProbe) wait(seconds float32) {
	clock := p.Object().Scene().Time()
	clock.Scale = seconds / madang.MaxDelta
	check(p.game.Step(madang.MaxDelta))
	clock.Scale = 1
}

// expectClips checks clips from across the model, at a time between baked frames, and a cross-fade.
func (p *poseProbe) expectClips(most int) {
	p.t.Helper()
	p.expect("the default pose", p.at(model.None, 0))
	clips := p.data.Clips
	for i := range min(len(clips), most) {
		clip := i * len(clips) / min(len(clips), most)
		seconds := 0.613 * clips[clip].Duration
		p.Start(clip, madang.Playback{})
		p.wait(seconds)
		p.expect(fmt.Sprint("clip ", clip), p.at(clip, seconds))
	}
	from, to := 0, len(clips)-1
	start, seconds := 0.21*clips[from].Duration, 0.37*max(min(clips[from].Duration, clips[to].Duration), 0.1)
	p.Start(from, madang.Playback{Once: true})
	p.Seek(start)
	p.Start(to, madang.Playback{Once: true, Fade: seconds / 0.4})
	p.wait(seconds)
	pose := p.at(from, start+seconds)
	pose.Blend(p.at(to, seconds), 0.4)
	p.expect("a cross-fade", pose)
}

func TestGPUPosesMatchTheCPUsOnTheCorpus(t *testing.T) {
	g := poseStart(t)
	for _, file := range []string{
		"Fox.glb", "CesiumMan.glb", "Knight.glb", "RobotExpressive.glb", "Wolf.glb", "Velociraptor.glb", "Wasp.glb",
		"Soldier/character-soldier.glb", "RiggedFigure.glb", "RiggedSimple.glb", "RecursiveSkeletons.glb",
		"InterpolationTest.glb", "BoxAnimated.glb", "AnimatedMorphCube.glb", "MorphStressTest.glb", "SimpleSkin.gltf",
		"AssetGenerator/Animation_NodeMisc_02.gltf", "AssetGenerator/Animation_Node_05.gltf",
		"AssetGenerator/Animation_SamplerType_02.gltf", "AssetGenerator/Animation_SkinType_01.gltf",
		"AssetGenerator/Animation_Skin_02.gltf", "AssetGenerator/Animation_Skin_03.gltf", "AssetGenerator/Animation_Skin_06.gltf",
		"AssetGenerator/Animation_Skin_09.gltf", "AssetGenerator/Animation_Skin_11.gltf",
	} {
		inNewScene(t, g, file, func(t *testing.T, _ *madang.Scene) {
			data := must(model.Load(corpus.Path(t, "models/"+file)))
			if len(data.Clips) == 0 {
				data.Clips = []model.Clip{{}}
			}
			most := 3
			if file == "InterpolationTest.glb" { // a clip for each interpolation of each property
				most = len(data.Clips)
			}
			newPoseProbe(t, g, data).expectClips(most)
		})
	}
}

func TestGPUPosesMatchTheCPUs(t *testing.T) {
	g := poseStart(t)
	inNewScene(t, g, "a character", func(t *testing.T, _ *madang.Scene) {
		newPoseProbe(t, g, figure.New(figure.Style{})).expectClips(3)
	})
	for seed := range uint64(8) {
		inNewScene(t, g, fmt.Sprint("random tree ", seed), func(t *testing.T, _ *madang.Scene) {
			newPoseProbe(t, g, poseTree(rand.New(rand.NewPCG(seed, 0)))).expectClips(4)
		})
	}
	inNewScene(t, g, "a chain of 1,000 joints", func(t *testing.T, _ *madang.Scene) {
		newPoseProbe(t, g, poseChain(1000, 4, vmath.Vec3{})).expectClips(2)
	})
	inNewScene(t, g, "twelve influences, far from the origin", func(t *testing.T, _ *madang.Scene) {
		newPoseProbe(t, g, poseChain(24, 12, vmath.V3(500, -300, 200))).expectClips(2)
	})
}

// poseTree returns unevenly scaled nodes, of which some are joints of one of two skins and some carry
// a mesh, rigid or skinned, with 14 morph targets. It has a clip for each interpolation and one that
// mixes them, with keys on no grid, which leave some properties alone.
func poseTree(random *rand.Rand) *model.Model {
	const nodes, joints, targets, vertices = 16, 5, 14, 40
	vector := func(size float32) vmath.Vec3 {
		return vmath.V3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(size)
	}
	transform := func() vmath.Transform {
		turn := vmath.AxisAngle(vector(1).Normalize(), random.Float32())
		return vmath.Transform{Position: vector(1), Rotation: turn, Scale: vmath.One.Add(vector(0.4))}
	}
	p := model.Primitive{Material: model.None, Influences: make([][]model.Influences, 1), Targets: make([]model.Target, targets)}
	for range vertices {
		j := uint16(random.IntN(joints))
		p.Positions = append(p.Positions, vector(1))
		p.Influences[0] = append(p.Influences[0], model.Influences{Joints: [4]uint16{j, (j + 1) % joints}, Weights: [4]float32{0.7, 0.3}})
		for i := range p.Targets {
			p.Targets[i].Positions = append(p.Targets[i].Positions, vector(0.2))
		}
	}
	m := &model.Model{Meshes: []model.Mesh{{Primitives: []model.Primitive{p}, TargetNames: make([]string, targets)}}, Skins: make([]model.Skin, 2)}
	for i := range m.Skins {
		m.Skins[i].Joints = random.Perm(nodes)[:joints]
		for range joints {
			m.Skins[i].InverseBind = append(m.Skins[i].InverseBind, transform().Affine())
		}
	}
	for n := range nodes {
		node := model.Node{Name: fmt.Sprint(n), Parent: random.IntN(n+1) - 1, Local: transform(), Mesh: model.None, Skin: model.None}
		if n%5 == 4 {
			node.Mesh, node.Skin, node.Weights = 0, n/5-1, make([]float32, targets)
		}
		m.Nodes = append(m.Nodes, node)
	}
	interpolations := []model.Interpolation{model.Linear, model.Step, model.CubicSpline}
	for c := range 4 {
		clip := model.Clip{Duration: 2 + random.Float32()}
		for i := range 4 * nodes {
			channel := model.Channel{Node: i / 4, Property: []model.Property{model.Position, model.Rotation, model.Scale, model.Weights}[i%4]}
			if random.IntN(4) == 0 || channel.Property == model.Weights && m.Nodes[i/4].Mesh == model.None {
				continue
			}
			if channel.Interpolation = interpolations[c%3]; c == 3 {
				channel.Interpolation = interpolations[random.IntN(3)]
			}
			for _, share := range []float32{0.07, 0.31, 0.83, 1} {
				key := transform()
				v, q, s := key.Position, key.Rotation, key.Scale
				value := [][]float32{{v.X, v.Y, v.Z}, {q.X, q.Y, q.Z, q.W}, {s.X, s.Y, s.Z}, make([]float32, targets)}[i%4]
				for k := 0; channel.Property == model.Weights && k < targets; k++ {
					value[k] = random.Float32()
				}
				if channel.Interpolation == model.CubicSpline {
					tangent := slices.Repeat([]float32{0.1}, len(value))
					value = slices.Concat(tangent, value, tangent)
				}
				channel.Times, channel.Values = append(channel.Times, share*clip.Duration), append(channel.Values, value...)
			}
			clip.Channels = append(clip.Channels, channel)
		}
		m.Clips = append(m.Clips, clip)
	}
	return m
}

// poseChain returns a rope 1 m long that curls one way or another, with a vertex at each joint.
func poseChain(joints, influences int, origin vmath.Vec3) *model.Model {
	m := &model.Model{Skins: []model.Skin{{}}, Clips: []model.Clip{{Duration: 0.5}, {Duration: 0.5}}}
	rope := model.Primitive{Material: model.None, Influences: make([][]model.Influences, influences/4)}
	link := vmath.Up.Scale(1 / float32(joints))
	for j := range joints {
		node := model.Node{Name: fmt.Sprint(j), Parent: j - 1, Local: vmath.NoTransform, Mesh: model.None, Skin: model.None}
		if node.Local.Position = link; j == 0 {
			node.Local.Position = origin
		}
		place, unbind := origin.Add(link.Scale(float32(j))), vmath.Identity
		unbind.Origin = place.Neg()
		m.Nodes, rope.Positions = append(m.Nodes, node), append(rope.Positions, place)
		m.Skins[0].Joints, m.Skins[0].InverseBind = append(m.Skins[0].Joints, j), append(m.Skins[0].InverseBind, unbind)
		for set := range rope.Influences {
			var four model.Influences
			for k := range 4 {
				four.Joints[k], four.Weights[k] = uint16((j+4*set+k)%joints), 1/float32(influences)
			}
			rope.Influences[set] = append(rope.Influences[set], four)
		}
		for clip, axis := range []vmath.Vec3{vmath.Right, vmath.Forward} {
			m.Clips[clip].Channels = append(m.Clips[clip].Channels, poseTurn(j, 0.5, vmath.AxisAngle(axis, 4/float32(joints))))
		}
	}
	m.Meshes = []model.Mesh{{Primitives: []model.Primitive{rope}}}
	m.Nodes = append(m.Nodes, model.Node{Name: "rope", Parent: model.None, Local: vmath.NoTransform})
	return m
}

func poseTurn(node int, seconds float32, q vmath.Quat) model.Channel {
	return model.Channel{Node: node, Property: model.Rotation, Times: []float32{0, seconds}, Values: []float32{0, 0, 0, 1, q.X, q.Y, q.Z, q.W}}
}

// The clips of poseArm.
const (
	poseSlide = iota // 1 s: the shoulder goes 2 m along X
	poseTwist        // 2 s: the shoulder turns a quarter about Z, by keys that flip sign
	poseSnap         // 1/100 s: the hand goes 1 m up
	poseStill        // 0 s: the hand is 1 m down
	poseLeave        // 1 s: the shoulder goes 100 m along X
	poseBlink        // 1 s: the morph targets are on from 0.5 s, in one step
)

// poseArm returns two unlit squares of 1 m that face -Z: a shoulder and, 2 m along X, a hand.
// Their morph target "Grow" doubles their size.
func poseArm() *model.Model {
	corners := []vmath.Vec3{{X: -0.5, Y: -0.5}, {X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}, {X: 0.5, Y: -0.5}}
	square := model.Primitive{
		Positions: corners, Normals: slices.Repeat([]vmath.Vec3{{Z: -1}}, 4), Indices: []uint32{0, 1, 2, 0, 2, 3},
		Targets: []model.Target{{Positions: corners}},
	}
	material, hand := model.DefaultMaterial, vmath.NoTransform
	material.Unlit, hand.Position.X = true, 2
	clip := func(name string, channel model.Channel) model.Clip {
		return model.Clip{Name: name, Duration: channel.Times[len(channel.Times)-1], Channels: []model.Channel{channel}}
	}
	return &model.Model{
		Name: "arm",
		Nodes: []model.Node{
			{Name: "Shoulder", Parent: model.None, Local: vmath.NoTransform, Skin: model.None, Weights: []float32{0}},
			{Name: "Hand", Parent: 0, Local: hand, Skin: model.None, Weights: []float32{0}},
		},
		Meshes:    []model.Mesh{{Primitives: []model.Primitive{square}, TargetNames: []string{"Grow"}}},
		Materials: []model.Material{material},
		Clips: []model.Clip{
			clip("Slide", model.Channel{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 2, 0, 0}}),
			clip("Twist", poseTurn(0, 2, vmath.Quat{Z: -math.Sqrt2 / 2, W: -math.Sqrt2 / 2})),
			clip("Snap", model.Channel{Node: 1, Times: []float32{0, 0.01}, Values: []float32{2, 0, 0, 2, 1, 0}}),
			clip("Still", model.Channel{Node: 1, Times: []float32{0}, Values: []float32{2, -1, 0}}),
			clip("Leave", model.Channel{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 100, 0, 0}}),
			clip("Blink", model.Channel{Property: model.Weights, Interpolation: model.Step, Times: []float32{0, 0.5, 1}, Values: []float32{0, 1, 1}}),
		},
	}
}
