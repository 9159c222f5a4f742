package model_test

import (
	"bytes"
	"image"
	"io"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// roundTrip demands every bit back, but for map transforms, which glTF stores as an angle.
func roundTrip(t *testing.T, m *model.Model) {
	t.Helper()
	var saved bytes.Buffer
	if err := m.WriteGLB(&saved); err != nil {
		t.Fatal(err)
	}
	got := must(model.Decode(saved.Bytes()))
	got.Files, got.FileUnit = m.Files, m.FileUnit
	for i := range min(len(got.Materials), len(m.Materials)) {
		for k, use := range got.Materials[i].Maps() {
			same(t, "map transform", use.Transform, m.Materials[i].Maps()[k].Transform)
			use.Transform = m.Materials[i].Maps()[k].Transform
		}
	}
	if !reflect.DeepEqual(got, m) {
		same(t, m.Name, got, m)
		t.Fatalf("%s changed when saved", m.Name)
	}
}

func TestFilesSurviveSaving(t *testing.T) {
	roundTrip(t, everything().load(t))
	roundTrip(t, &model.Model{})
	folder := corpus.Path(t, "models")
	names := []string{
		"Knight.glb", "RobotExpressive.glb", "Wasp.glb", "InterpolationTest.glb", "MorphStressTest.glb",
		"RecursiveSkeletons.glb", "MeshPrimitiveModes.gltf", "TextureTransformTest/TextureTransformTest.gltf",
	}
	for _, name := range names {
		roundTrip(t, must(model.Load(filepath.Join(folder, name))))
	}
}

func TestRandomModelsSurviveSaving(t *testing.T) {
	for seed := range uint64(200) {
		roundTrip(t, maker{rand.New(rand.NewPCG(seed, 0))}.model())
	}
}

func TestWriteRefusesWhatItCannotStore(t *testing.T) {
	m := everything().load(t)
	m.Materials[0].NormalMap.Transform[0].Y++
	wantError(t, m.WriteGLB(io.Discard), "sheared")
	m.Nodes[0].Mesh = 7
	wantError(t, m.WriteGLB(io.Discard), "out of range")
}

// maker makes random valid models in which everything is used.
type maker struct{ *rand.Rand }

func several[T any](count int, item func() T) (items []T) {
	for range count {
		items = append(items, item())
	}
	return items
}

func (r maker) number() float32       { return float32(r.NormFloat64()) }
func (r maker) coin() bool            { return r.IntN(2) == 0 }
func (r maker) name() string          { return []string{"", "a", `"}\`, "마당", "<\n>"}[r.IntN(5)] }
func (r maker) vec2() vmath.Vec2      { return vmath.V2(r.number(), r.number()) }
func (r maker) vec3() vmath.Vec3      { return vmath.V3(r.number(), r.number(), r.number()) }
func (r maker) direction() vmath.Vec3 { return r.vec3().Normalize() }
func (r maker) color() vmath.Color    { return vmath.RGB(r.Float32(), r.Float32(), r.Float32()) }

func (r maker) transform() vmath.Transform {
	return vmath.Transform{Position: r.vec3(), Rotation: vmath.Euler(r.vec3()), Scale: r.vec3()}
}

func (r maker) model() *model.Model {
	m, count := &model.Model{Name: r.name()}, 1+r.IntN(5)
	for i := range count {
		node := model.Node{Name: r.name(), Parent: r.IntN(i+1) - 1, Local: r.transform(), Mesh: model.None, Skin: model.None}
		if r.coin() {
			node.Mesh, node.Weights = len(m.Meshes), several(r.IntN(3), r.number)
			sets := r.IntN(3)
			m.Meshes = append(m.Meshes, model.Mesh{
				Name: r.name(), TargetNames: several(len(node.Weights), r.name),
				Primitives: several(1+r.IntN(2), func() model.Primitive { return r.primitive(m, len(node.Weights), sets) }),
			})
			if sets > 0 {
				node.Skin, m.Skins = len(m.Skins), append(m.Skins, model.Skin{
					Joints:      several(3, func() int { return r.IntN(count) }),
					InverseBind: several(3, func() vmath.Affine { return r.transform().Affine() }),
				})
			}
		}
		if r.coin() {
			node.Light = &model.Light{Kind: model.LightKind(r.IntN(3)), Color: r.color(), Intensity: r.Float32(), Range: float32(r.IntN(3))}
			if node.Light.Kind == model.SpotLight {
				node.Light.InnerAngle, node.Light.OuterAngle = r.Float32(), 1+r.Float32()
			}
		}
		node.Camera = []*model.Camera{nil, {FieldOfView: 1, Near: 0.1}, {Orthographic: true, Height: 3, Far: 9}}[r.IntN(3)]
		m.Nodes = append(m.Nodes, node)
	}
	m.Clips = several(r.IntN(3), func() model.Clip {
		return model.Clip{Name: r.name(), Duration: 1 + r.Float32(), Channels: several(r.IntN(4), func() model.Channel { return r.channel(m) })}
	})
	return m
}

func (r maker) primitive(m *model.Model, targets, sets int) model.Primitive {
	count := 1 + r.IntN(6)
	maybe := func() int { return count * r.IntN(2) }
	p := model.Primitive{
		Mode: model.Mode(r.IntN(3)), Material: model.None,
		Indices:   several(6, func() uint32 { return uint32(r.IntN(count)) }),
		Positions: several(count, r.vec3), Normals: several(count, r.direction), Colors: several(maybe(), r.color),
		UVs: [2][]vmath.Vec2{several(maybe(), r.vec2), several(maybe(), r.vec2)},
		Targets: several(targets, func() model.Target {
			return model.Target{Positions: several(maybe(), r.vec3), Normals: several(maybe(), r.vec3)}
		}),
		Influences: several(sets, func() []model.Influences {
			return several(count, func() model.Influences {
				joints := several(4, func() uint16 { return uint16(r.IntN(3)) })
				return model.Influences{Joints: [4]uint16(joints), Weights: [4]float32(slices.Repeat([]float32{0.25 / float32(sets)}, 4))}
			})
		}),
	}
	if r.coin() {
		p.Tangents = several(count, func() vmath.Vec4 { return r.direction().Vec4(float32(2*r.IntN(2) - 1)) })
		p.Material, m.Materials = len(m.Materials), append(m.Materials, r.material())
	}
	return p
}

func (r maker) material() model.Material {
	m := model.DefaultMaterial
	m.Name, m.BaseColor, m.Emissive = r.name(), r.color().WithAlpha(r.Float32()), r.color().Scale(3*r.Float32())
	m.Metallic, m.Roughness, m.AlphaCutoff = r.Float32(), r.Float32(), r.Float32()
	if r.coin() {
		m.Sheen, m.SheenRoughness, m.Transmission = r.color(), r.Float32(), r.Float32()
	}
	m.AlphaMode, m.DoubleSided, m.Unlit = model.AlphaMode(r.IntN(3)), r.coin(), r.coin()
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.Pix = several(8, func() uint8 { return uint8(r.Uint32()) })
	shared := &model.Image{Name: r.name(), Pixels: pixels}
	for _, use := range m.Maps() {
		if angle, scale := 3*r.number(), r.vec2(); r.coin() {
			sin, cos := vmath.Sin(angle), vmath.Cos(angle)
			*use = model.Map{
				Image: shared, UVSet: r.IntN(2), WrapU: model.Wrap(r.IntN(3)), WrapV: model.Wrap(r.IntN(3)), Nearest: r.coin(), NoMips: r.coin(),
				Transform: [2]vmath.Vec3(points(cos*scale.X, sin*scale.Y, r.number(), -sin*scale.X, cos*scale.Y, r.number())),
			}
		}
	}
	return m
}

func (r maker) channel(m *model.Model) model.Channel {
	c := model.Channel{Node: r.IntN(len(m.Nodes)), Interpolation: model.Interpolation(r.IntN(3)), Times: several(1+r.IntN(3), r.Float32)}
	slices.Sort(c.Times)
	weights := len(m.Nodes[c.Node].Weights)
	c.Property = model.Property(r.IntN(3 + min(weights, 1)))
	for range len(c.Times) * []int{model.Linear: 1, model.Step: 1, model.CubicSpline: 3}[c.Interpolation] {
		q := vmath.Euler(r.vec3())
		width := []int{model.Position: 3, model.Rotation: 4, model.Scale: 3, model.Weights: weights}[c.Property]
		c.Values = append(c.Values, []float32{q.X, q.Y, q.Z, q.W}[:width]...)
	}
	return c
}
