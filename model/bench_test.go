package model_test

import (
	"bytes"
	"os"
	"path"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{
		"models/RiggedSimple.glb", "models/Fox.glb", "models/Wolf.glb", "models/Knight.glb",
		"models/AlphaBlendModeTest.glb", "fbx/Velociraptor.fbx",
	} {
		b.Run(path.Base(name), func(b *testing.B) {
			file := corpus.Path(b, name)
			b.SetBytes(must(os.Stat(file)).Size())
			b.ReportAllocs()
			for b.Loop() {
				must(model.Load(file))
			}
		})
	}
}

func BenchmarkDecodeMillionVertices(b *testing.B) {
	const side = 1000
	p := model.Primitive{Material: model.None}
	for i := range uint32(side * side) {
		x, z := i%side, i/side
		p.Positions, p.Normals = append(p.Positions, vmath.V3(float32(x), 0, float32(z))), append(p.Normals, vmath.Up)
		p.UVs[0] = append(p.UVs[0], vmath.V2(float32(x), float32(z)))
		if x > 0 && z > 0 {
			p.Indices = append(p.Indices, i, i-side, i-1, i-1, i-side, i-side-1)
		}
	}
	m := model.Model{
		Nodes:  []model.Node{{Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
		Meshes: []model.Mesh{{Primitives: []model.Primitive{p}}},
	}
	var file bytes.Buffer
	if err := m.WriteGLB(&file); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(file.Len()))
	b.ReportAllocs()
	for b.Loop() {
		must(model.Decode(file.Bytes()))
	}
}

func BenchmarkSampleAndUpdate(b *testing.B) {
	m := must(model.Load(corpus.Path(b, "models/Knight.glb")))
	pose, run, frame := m.NewPose(), m.Clip("Running_A"), 0
	b.ReportAllocs()
	for b.Loop() {
		frame++
		pose.Sample(run, m.Clips[run].Duration*float32(frame%97)/97)
		pose.Update()
	}
}
