package figure_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const frame = float32(1) / 30

// film returns a node's vertices on every frame of a clip.
func film(t *testing.T, m *model.Model, clipName, nodeName string) (frames [][]vmath.Vec3) {
	t.Helper()
	clip := slices.IndexFunc(m.Clips, func(c model.Clip) bool { return c.Name == clipName })
	pose := m.NewPose()
	for _, time := range m.Clips[clip].Channels[0].Times {
		pose.Sample(clip, time)
		pose.Update()
		frames = append(frames, pose.Vertices(nil, node(t, m, nodeName), 0))
	}
	return frames
}

// gap is the furthest that a vertex moves between two frames.
func gap(a, b []vmath.Vec3) (furthest float32) {
	for i := range a {
		furthest = max(furthest, a[i].Distance(b[i]))
	}
	return furthest
}

// jolt is the greatest change of a vertex's velocity over three frames, in metres a frame.
func jolt(a, b, c []vmath.Vec3) (greatest float32) {
	for i := range a {
		greatest = max(greatest, b[i].Sub(a[i]).Distance(c[i].Sub(b[i])))
	}
	return greatest
}

func TestLoopsAreSeamless(t *testing.T) {
	m := figure.New(figure.Style{})
	for _, clip := range []string{"Idle", "Walk", "Run", "Dance"} {
		f := film(t, m, clip, "Body")
		last := len(f) - 1
		if d := gap(f[0], f[last]); d > 1e-4 {
			t.Errorf("%s ends %v m from its start", clip, d)
		}
		var within float32
		for i := 1; i < last; i++ {
			within = max(within, jolt(f[i-1], f[i], f[i+1]))
		}
		if seam := jolt(f[last-1], f[0], f[1]); seam > 1.2*within {
			t.Errorf("%s jolts by %v at its seam, and by at most %v elsewhere", clip, seam, within)
		}
	}
}

func TestActionsJoinIdle(t *testing.T) {
	m := figure.New(figure.Style{})
	idle := film(t, m, "Idle", "Sword")[0]
	for clip, returns := range map[string]bool{"Attack": true, "Hit": true, "Die": false} {
		f := film(t, m, clip, "Sword")
		if gap(f[0], idle) > 1e-4 || (gap(f[len(f)-1], idle) < 1e-4) != returns {
			t.Errorf("%s starts %v m and ends %v m from Idle", clip, gap(f[0], idle), gap(f[len(f)-1], idle))
		}
	}
}

func TestNothingSinksIntoTheGround(t *testing.T) {
	eachLook(t, func(t *testing.T, m *model.Model, _ string) {
		pose := m.NewPose()
		for i, clip := range m.Clips {
			for time := float32(0); time < clip.Duration; time += frame / 2 {
				pose.Sample(i, time)
				pose.Update()
				// Between keys a bending leg cuts its corner a little. Run flies and Die bounces.
				if y := pose.Bounds().Min.Y; y < -0.012 || y > 0.012 && clip.Name != "Run" && clip.Name != "Die" {
					t.Errorf("%s at %.3f s: the lowest point is at y = %v", clip.Name, time, y)
				}
			}
		}
	})
}

func TestPlantedFeetKeepPaceWithTheGround(t *testing.T) {
	m := figure.New(figure.Style{})
	for clip, speed := range map[string]float32{"Idle": 0, "Walk": figure.WalkSpeed, "Run": figure.RunSpeed, "Attack": 0, "Hit": 0, "Dance": 0} {
		f := film(t, m, clip, "Body")
		planted := 0
		for i := 1; i < len(f); i++ {
			var slide float32
			for v, now := range f[i] {
				if before := f[i-1][v]; max(now.Y, before.Y) < 0.001 {
					planted++
					slide = max(slide, now.Distance(before.Sub(vmath.Forward.Scale(speed*frame))))
				}
			}
			if slide > 0.004 {
				t.Errorf("%s, frame %d: a sole slides %v m", clip, i, slide)
			}
		}
		if planted < len(f) {
			t.Errorf("%s hardly touches the ground", clip)
		}
	}
}

func TestWeaponLandsAheadAtAttackImpact(t *testing.T) {
	eachLook(t, func(t *testing.T, m *model.Model, weapon string) {
		var reach, when float32
		for i, vertices := range film(t, m, "Attack", weapon) {
			for _, v := range vertices {
				if v.Z > reach {
					reach, when = v.Z, float32(i)*frame
				}
			}
		}
		if reach < 1.2 || vmath.Abs(when-figure.AttackImpact) > frame/2 {
			t.Errorf("reaches furthest, %v m, at %v s; want over 1.2 m at %v s", reach, when, figure.AttackImpact)
		}
	})
}
