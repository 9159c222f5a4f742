package lod_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A subject is a model as the renderer hands it over, 1.8 m in size.
type subject struct {
	parts   []model.Primitive
	paints  []paint // by material, plus 1
	palette func(character int) []vmath.Affine
}

// load takes a model's skinned meshes, as the crowd benchmark does; or all its meshes.
func load(t testing.TB, name string, skinnedOnly bool) *subject {
	m, err := model.Load(corpus.Path(t, "models/"+name))
	if err != nil {
		t.Fatal(err)
	}
	s := &subject{paints: []paint{{color: vmath.One}}}
	for _, material := range m.Materials {
		s.paints = append(s.paints, newPaint(material))
	}
	var nodes []int
	var offsets []vmath.Affine
	firstJoints := map[int]uint16{}
	for i, node := range m.Nodes {
		if node.Mesh == model.None || node.Skin == model.None && skinnedOnly {
			continue
		}
		if _, known := firstJoints[node.Skin]; node.Skin == model.None {
			nodes, offsets = append(nodes, i), append(offsets, vmath.Identity)
		} else if !known {
			firstJoints[node.Skin] = uint16(len(nodes))
			nodes, offsets = append(nodes, m.Skins[node.Skin].Joints...), append(offsets, m.Skins[node.Skin].InverseBind...)
		}
		for _, p := range m.Meshes[node.Mesh].Primitives {
			if p = lod.Optimize(p); node.Skin == model.None {
				p = rigid(p, uint16(len(nodes)-1))
			} else {
				for v := range p.Positions {
					for j := range 4 {
						p.Influences[0][v].Joints[j] += firstJoints[node.Skin]
					}
				}
			}
			s.parts = append(s.parts, p)
		}
	}
	fit, pose := vmath.Identity, m.NewPose()
	s.palette = func(character int) (palette []vmath.Affine) {
		if len(m.Clips) > 0 {
			clip := character % len(m.Clips)
			pose.Sample(clip, m.Clips[clip].Duration*float32(math.Mod(float64(character)*0.618034, 1)))
			pose.Update()
		}
		for j, node := range nodes {
			palette = append(palette, offsets[j].Mul(pose.World[node]).Mul(fit))
		}
		return palette
	}
	box := vmath.EmptyBox
	for _, part := range s.pose(s.parts, s.palette(0)) {
		for _, p := range part.positions {
			box = box.Include(p)
		}
	}
	scale := 1.8 / box.Size().Largest()
	base := vmath.V3(box.Center().X, box.Min.Y, box.Center().Z)
	fit = vmath.Transform{Position: base.Scale(-scale), Rotation: vmath.NoRotation, Scale: vmath.One.Scale(scale)}.Affine()
	return s
}

func (s *subject) poses() (poses [][]vmath.Affine) {
	for k := range 9 {
		poses = append(poses, s.palette(k*103))
	}
	return poses
}

// crowd draws the benchmark's view of all of count characters, which share a few poses.
func (s *subject) crowd(parts []model.Primitive, count int) *frame {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	reach := float32(2*side + 4)
	eye := vmath.V3(0, 0.6*reach, 0.8*reach)
	toView := vmath.Transform{Position: eye, Rotation: vmath.LookRotation(eye.Neg(), vmath.Up), Scale: vmath.One}.Affine().Inverse()
	f := newFrame(1280, 720)
	const poses = 77
	for k := range poses {
		posed := s.pose(parts, s.palette(k))
		for i := k; i < count; i += poses {
			place := vmath.Identity
			place.Origin = vmath.V3(float32(side-1-2*(i%side)), 0, float32(side-1-2*(i/side)))
			f.draw(posed, place.Mul(toView))
		}
	}
	return f
}

func TestLastLevelKeepsTheCrowd(t *testing.T) {
	for name, mostTriangles := range map[string]int{
		"CesiumMan.glb": 110, "Knight.glb": 100, "Wolf.glb": 250, "Soldier/character-soldier.glb": 130,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := load(t, name, true)
			levels := lod.Build(s.parts, s.poses())
			checkCrowd(t, s, levels[len(levels)-1], mostTriangles)
		})
	}
}

func TestLastLevelKeepsProps(t *testing.T) {
	for mostTriangles, p := range map[int]model.Primitive{24: rock(20), 450: bush(200)} {
		p.Material = model.None
		s := &subject{parts: []model.Primitive{p}, paints: []paint{{color: vmath.One}}}
		s.palette = func(i int) []vmath.Affine {
			turn := vmath.AxisAngle(vmath.Up, float32(i))
			return []vmath.Affine{vmath.Transform{Rotation: turn, Scale: vmath.One.Scale(0.8)}.Affine()}
		}
		levels := lod.Build(s.parts, still)
		checkCrowd(t, s, levels[len(levels)-1], mostTriangles)
	}
}

func checkCrowd(t *testing.T, s *subject, level lod.Level, mostTriangles int) {
	t.Helper()
	if count := triangles(level.Parts...); count > mostTriangles {
		t.Errorf("%d triangles, want at most %d", count, mostTriangles)
	}
	got, want := s.crowd(level.Parts, 1000), s.crowd(s.parts, 1000)
	for _, shrink := range []float32{3, 30} { // as 10,000 and as a million
		if blockError, coverage := difference(got, want, shrink); !(blockError <= 0.08 && vmath.Abs(coverage-1) <= 0.03) {
			t.Errorf("%g times smaller: block error %.3f, coverage %.3f", shrink, blockError, coverage)
		}
	}
}

func BenchmarkPrepareCharacter(b *testing.B) {
	for _, name := range []string{"CesiumMan", "Knight", "Wolf", "Fox"} {
		b.Run(name, func(b *testing.B) {
			s := load(b, name+".glb", true)
			benchmarkPrepare(b, s.parts, s.poses())
		})
	}
}
