package model_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

var (
	nan      = float32(math.NaN())
	halfRoot = float32(math.Sqrt(0.5))
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-6, 1e-4), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func points(numbers ...float32) (vectors []vmath.Vec3) {
	for ; len(numbers) > 0; numbers = numbers[3:] {
		vectors = append(vectors, vmath.V3(numbers[0], numbers[1], numbers[2]))
	}
	return vectors
}

// withNormals stops the loader from making flat normals, which reorders the vertices.
func (f *file) withNormals() *file {
	return f.attribute("NORMAL", f.floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1))
}

func TestNodeBetweenJointsCounts(t *testing.T) {
	f := skinned().withNormals().set("nodes/1/children", "[3]").set("nodes/3", `{"translation":[0,0,5],"children":[2]}`)
	same(t, "vertices", posed(f.load(t), "body", model.None, 0), points(0, 0, 0, -1, 0, 5, 0, 1, 5))
}

func TestSkinnedNodeIgnoresItsOwnTransform(t *testing.T) {
	f := skinned().withNormals().set("nodes/0/translation", "[9,9,9]")
	same(t, "vertices", posed(f.load(t), "body", model.None, 0), points(0, 0, 0, -1, 0, 0, 0, 1, 0))
}

func TestChildrenBeforeParentsAndLateFirstKey(t *testing.T) {
	f := skinned().withNormals().set("nodes/1", `{"name":"hip"}`).set("nodes/2/children", "[1]").set("scenes/0/nodes", "[0,2]")
	m := f.channel(2, "translation", "LINEAR", f.floats("SCALAR", 1, 2), f.floats("VEC3", 0, 0, 2, 0, 0, 4)).load(t)
	same(t, "the hip's parent", m.Nodes[m.Node("hip")].Parent, m.Node("knee"))
	for time, z := range map[float32]float32{-1: 2, 0: 2, 1: 2, 1.5: 3, 2: 4, 9: 4, nan: 2} {
		same(t, "vertices", posed(m, "body", 0, time), points(0, 0, z, -1, 0, z, 0, 1, z))
	}
}

func TestJointsOutsideTheSceneWork(t *testing.T) {
	f := skinned().withNormals().set("scenes/0/nodes", "[0]").set("nodes/3", `{"translation":[0,7,0],"mesh":0,"children":[1]}`)
	pose := f.load(t).NewPose()
	same(t, "bounds", pose.Bounds(), vmath.Box{Min: vmath.V3(-1, 7, 0), Max: vmath.V3(0, 8, 0)})
}

func TestBadWeightsPullNoVertexToTheOrigin(t *testing.T) {
	for name, weights := range map[string][]float32{
		"all zero":     make([]float32, 12),
		"one zero":     {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},
		"NaN":          {nan, nan, nan, nan, 1, nan, 0, 0, float32(math.Inf(1)), 0, 0, 0},
		"not 1 in sum": {0.1, 0.2, 0, 0, 1, 0.76, 0, 0, -1, 0.5, 0, 0},
	} {
		f := skinned().withNormals().set("nodes/1/translation", "[0,0,1000]")
		f.attribute("JOINTS_0", accessor[uint8](f, "VEC4", 0, 1, 255, 255, 1, 0, 255, 255, 255, 1, 255, 255))
		m := f.attribute("WEIGHTS_0", f.floats("VEC4", weights...)).load(t)
		same(t, name, posed(m, "body", model.None, 0), points(0, 0, 1000, -1, 0, 1000, 0, 1, 1000))
	}
}

func TestWeightlessVertexFollowsItsNeighbor(t *testing.T) {
	f := skinned().withNormals().set("nodes/2/translation", "[0,0,3]")
	f.attribute("WEIGHTS_0", f.floats("VEC4", nan, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0))
	same(t, "vertex", posed(f.load(t), "body", model.None, 0)[0], vmath.V3(0, 0, 3))
}

func TestIntegerWeightsPoseAsFloatsDo(t *testing.T) {
	for name, weights := range map[string]func(*file) string{
		"float": func(f *file) string { return f.floats("VEC4", 0.2, 0.8, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0) },
		"8-bit": func(f *file) string {
			return accessor[uint8](f, "VEC4 normalized", 51, 204, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0)
		},
		"16-bit": func(f *file) string {
			return accessor[uint16](f, "VEC4 normalized", 13107, 52428, 0, 0, 65535, 0, 0, 0, 0, 65535, 0, 0)
		},
	} {
		f := skinned().withNormals().set("nodes/2/translation", "[0,0,10]")
		f.attribute("JOINTS_0", accessor[uint16](f, "VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0)).attribute("WEIGHTS_0", weights(f))
		same(t, name, posed(f.load(t), "body", model.None, 0), points(0, 0, 8, -1, 0, 0, 0, 1, 10))
	}
}

func TestEightInfluencesAreSortedAcrossSets(t *testing.T) {
	f := skinned().withNormals().set("nodes/2/translation", "[0,0,10]")
	f.attribute("WEIGHTS_0", f.floats("VEC4", 0.1, 0.1, 0.1, 0.1, 1, 0, 0, 0, 1, 0, 0, 0))
	f.attribute("JOINTS_1", accessor[uint8](f, "VEC4", 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
	m := f.attribute("WEIGHTS_1", f.floats("VEC4", 0, 0.6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)).load(t)
	sets := m.Meshes[0].Primitives[0].Influences
	same(t, "first set", sets[0][0], model.Influences{Joints: [4]uint16{1}, Weights: [4]float32{0.6, 0.1, 0.1, 0.1}})
	same(t, "second set", sets[1][0], model.Influences{Weights: [4]float32{0.1}})
	same(t, "vertex", posed(m, "body", model.None, 0)[0], vmath.V3(0, 0, 6))
}

func TestKeysThatFlipSignTakeTheShortWay(t *testing.T) {
	f := triangle().withNormals()
	f.channel(0, "rotation", "LINEAR", f.floats("SCALAR", 0, 1), f.floats("VEC4", 0, 0, 0, 2, 0, 0, -3, -3))
	same(t, "vertex", posed(f.load(t), "body", 0, 0.5)[1], vmath.V3(-halfRoot, halfRoot, 0))
}

func TestClipOfZeroLengthLeavesOtherJointsAlone(t *testing.T) {
	for _, times := range [][]float32{{0}, {0, 0}} {
		f := skinned().withNormals().set("nodes/1/translation", "[0,5,0]")
		values := f.floats("VEC3", []float32{0, 0, 1, 0, 0, 1}[:3*len(times)]...)
		m := f.channel(2, "translation", "LINEAR", f.floats("SCALAR", times...), values).load(t)
		same(t, "duration", m.Clips[0].Duration, 0)
		same(t, "vertices", posed(m, "body", 0, 0), points(0, 5, 0, -1, 5, 1, 0, 6, 1))
	}
}

func TestSampleEndsExactlyOnTheLastKeyAndResets(t *testing.T) {
	m := everything().load(t)
	pose, knee := m.NewPose(), m.Node("knee")
	pose.Sample(0, m.Clips[0].Duration)
	if got := pose.Local[knee].Position; got != vmath.V3(-1, 2, 3) || pose.Weights[0][0] != 1 {
		t.Errorf("at the end, the knee is at %v and the weight is %v", got, pose.Weights[0])
	}
	pose.Sample(model.None, 0)
	same(t, "transforms", pose.Local, m.NewPose().Local)
	same(t, "weights", pose.Weights[0], []float32{0.5})
}

func TestChannelSample(t *testing.T) {
	for interpolation, c := range map[model.Interpolation]struct{ values, want []float32 }{
		model.Step:        {[]float32{1, 10, 3, 30}, []float32{1, 10}},
		model.Linear:      {[]float32{1, 10, 3, 30}, []float32{1.5, 15}},
		model.CubicSpline: {[]float32{9, 9, 0, 1, 0, 1, 12, 1, 8, 3, 9, 9}, []float32{0.125, 1.5}}, // t³ and t + 1
	} {
		channel := model.Channel{Property: model.Weights, Interpolation: interpolation, Times: []float32{0, 2}, Values: c.values}
		out := make([]float32, 3)
		channel.Sample(0.5, out)
		same(t, "value", out, append(c.want, 0))
	}
}

func TestPosingDoesNotAllocate(t *testing.T) {
	m := everything().load(t)
	pose, other, vertices := m.NewPose(), m.NewPose(), make([]vmath.Vec3, 0, 16)
	same(t, "allocations", testing.AllocsPerRun(10, func() {
		other.Sample(0, 0.7)
		pose.Blend(other, 0.5)
		pose.Update()
		vertices = pose.Vertices(vertices[:0], 0, 0)
		pose.Bounds()
	}), 0)
}

func TestMisusePanicsWithTheRule(t *testing.T) {
	m := everything().load(t)
	for rule, misuse := range map[string]func(){
		"clip 1 is out of range": func() { m.NewPose().Sample(1, 0) },
		"of the same model":      func() { m.NewPose().Blend(triangle().load(t).NewPose(), 1) },
		"a node with a mesh":     func() { m.NewPose().Vertices(nil, m.Node("hip"), 0) },
		"needs room":             func() { m.Clips[0].Channels[0].Sample(0, make([]float32, 3)) },
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, rule) {
					t.Errorf("got the panic %q, want %q", message, rule)
				}
			}()
			misuse()
		}()
	}
}

func TestWaspWithNaNWeightsKeepsItsShape(t *testing.T) {
	m := must(model.Load(corpus.Path(t, "models/Wasp.glb")))
	pose := m.NewPose()
	rest := pose.Bounds().Size().Len()
	for clip := range m.Clips {
		pose.Sample(clip, 0.3)
		pose.Update()
		if ratio := pose.Bounds().Size().Len() / rest; math.IsNaN(float64(ratio)) || vmath.Abs(ratio-1) > 0.5 {
			t.Errorf("clip %d is %g times the size of the default pose", clip, ratio)
		}
	}
}
