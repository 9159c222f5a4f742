package madang_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func TestAnimator(t *testing.T) {
	g := poseStart(t)
	run := func(name string, test func(t *testing.T, p *poseProbe)) {
		inNewScene(t, g, name, func(t *testing.T, _ *madang.Scene) {
			p := newPoseProbe(t, g, poseArm())
			p.wait(0.37) // clips seldom start on a whole second
			test(t, p)
		})
	}
	expectTime := func(t *testing.T, p *poseProbe, clip int, seconds float32) {
		t.Helper()
		if p.Clip() != clip || vmath.Abs(p.Time()-seconds) > 1e-4 {
			t.Errorf("it is %g s into clip %d, want %g s into %d", p.Time(), p.Clip(), seconds, clip)
		}
		p.expect(fmt.Sprintf("clip %d at %g s", clip, seconds), p.at(clip, seconds))
	}
	run("loop and once", func(t *testing.T, p *poseProbe) {
		p.Play("Slide")
		p.wait(2.25)
		expectTime(t, p, poseSlide, 0.25)
		expectEqual(t, "looping", p.Loops() && p.Playing("Slide") && !p.Playing("Twist") && !p.Finished(), true)
		p.PlayOnce("Slide")
		g.Frames(59)
		expectEqual(t, "Finished a frame early", p.Finished(), false)
		g.Frames(1)
		expectEqual(t, "Finished", p.Finished() && !p.Playing("Slide"), true)
		p.wait(5)
		expectTime(t, p, poseSlide, 1)
		p.Start(model.None, madang.Playback{})
		expectTime(t, p, model.None, 0)
	})
	run("a loop begins on its first key, whenever it begins", func(t *testing.T, p *poseProbe) {
		for range 12 {
			p.wait(0.173)
			p.Play("Slide")
			expectTime(t, p, poseSlide, 0)
		}
	})
	run("speed, pause and seek", func(t *testing.T, p *poseProbe) {
		p.SetSpeed(0.1)
		expectEqual(t, "Speed", p.Speed(), 0.1)
		p.Play("Twist")
		p.wait(5)
		expectTime(t, p, poseTwist, 0.5)
		p.SetSpeed(-2)
		p.wait(0.5)
		expectTime(t, p, poseTwist, 1.5)
		p.SetPaused(true)
		p.wait(3.3)
		expectTime(t, p, poseTwist, 1.5)
		p.Seek(-1.25)
		expectTime(t, p, poseTwist, 0.75)
		p.SetPaused(false)
		p.wait(0.25)
		expectTime(t, p, poseTwist, 0.25)
		p.SetPaused(true)
		p.PlayOnce("Slide")
		expectTime(t, p, poseSlide, 1)
		expectEqual(t, "paused or finished at the start", p.Paused() || p.Finished(), false)
		p.wait(0.6)
		expectTime(t, p, poseSlide, 0)
		expectEqual(t, "Finished backwards", p.Finished(), true)
	})
	run("a fast clip ends on its last key and stays finished", func(t *testing.T, p *poseProbe) {
		p.PlayOnce("Snap")
		for range 20 {
			g.Frames(1)
			p.SetSpeed(1)
			expectEqual(t, "Finished", p.Finished(), true)
		}
		expectEqual(t, "the hand", p.Bone("Hand").Origin, vmath.V3(2, 1, 0))
		expectTime(t, p, poseSnap, 0.01)
	})
	run("a clip of no length", func(t *testing.T, p *poseProbe) {
		p.Play("Still")
		p.Seek(1)
		p.wait(1)
		expectTime(t, p, poseStill, 0)
		p.PlayOnce("Still")
		expectEqual(t, "Finished", p.Finished(), true)
	})
	run("a clip that leaves the default bounds", func(t *testing.T, p *poseProbe) {
		p.PlayOnce("Leave")
		p.wait(0.705)
		expectTime(t, p, poseLeave, 0.705)
		p.CrossFade("Still", 1)
		p.wait(0.5)
		pose := p.at(poseLeave, 1)
		pose.Blend(p.at(poseStill, 0), 0.5)
		p.expect("fading back", pose)
	})
	run("a cross-fade pauses, and ends on time", func(t *testing.T, p *poseProbe) {
		p.Play("Slide")
		p.CrossFade("Twist", 0.5)
		g.Frames(15)
		p.SetPaused(true)
		p.wait(9)
		pose := p.at(poseSlide, 0.25)
		pose.Blend(p.at(poseTwist, 0.25), 0.5)
		p.expect("paused half way", pose)
		p.SetPaused(false)
		g.Frames(14)
		expectEqual(t, "Fading a frame before the end", p.Fading(), true)
		g.Frames(1)
		expectEqual(t, "Fading at the end", p.Fading(), false)
	})
	run("cross-fades begun during others make no jump", func(t *testing.T, p *poseProbe) {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range 60 {
			pose := p.at(model.None, 0)
			shoulder := p.Bone("Shoulder")
			pose.Local[0], pose.Local[1] = shoulder.Decompose(), p.Bone("Hand").Mul(shoulder.Inverse()).Decompose()
			hand := p.Bone("Hand")
			for range 1 + 40*(i%10/9) { // now and then, dozens in one frame
				p.Start(random.IntN(poseLeave), madang.Playback{Once: true, Fade: 0.1 + random.Float32()/2})
			}
			if expectNearMatrix(t, "the hand", p.Bone("Hand"), hand); i%10 == 9 {
				p.expect("just after a cross-fade began", pose)
			}
			p.wait(0.02 + random.Float32()/10)
		}
	})
	run("a day of running", func(t *testing.T, p *poseProbe) {
		p.SetSpeed(1.3)
		p.Play("Slide")
		clock := p.Object().Scene().Time()
		start := clock.Total
		p.wait(86400)
		for range 4 {
			g.Frames(1)
			expectTime(t, p, poseSlide, float32(math.Mod((clock.Total-start)*float64(float32(1.3)), 1)))
		}
		p.SetSpeed(1)
		p.Seek(0.2)
		p.CrossFade("Twist", 0.1)
		g.Frames(3)
		pose := p.at(poseSlide, 0.25)
		pose.Blend(p.at(poseTwist, 0.05), 0.5)
		p.expect("a cross-fade", pose)
	})
	run("morph targets", func(t *testing.T, p *poseProbe) {
		p.Play("Blink")
		p.wait(0.495)
		expectTime(t, p, poseBlink, 0.495)
		p.wait(0.005)
		expectTime(t, p, poseBlink, 0.5)
		p.SetMorph("Grow", 0.25)
		pose := p.at(model.None, 0)
		pose.Weights[0][0], pose.Weights[1][0] = 0.25, 0.25
		p.expect("SetMorph", pose)
		weight, set := p.Morph("Grow")
		expectEqual(t, "Morph", weight == 0.25 && set, true)
		p.ClearMorph("Grow")
		expectTime(t, p, poseBlink, 0.5)
		weight, set = p.Morph("Grow")
		expectEqual(t, "Morph after ClearMorph", weight == 0 && !set, true)
	})
}

func TestModelParts(t *testing.T) {
	g, _ := startGame(t)
	inNewScene(t, g, "hidden parts and morphs belong to one object", func(t *testing.T, s *madang.Scene) {
		arm := must(s.NewModel(poseArm()))
		var arms [3]madang.ModelRenderer
		for i := range arms {
			arms[i] = s.New("arm").Render(arm)
			arms[i].Object().SetPosition(vmath.V3(0, 2.5*float32(i-1), 0))
		}
		arms[0].SetHidden("Hand", true)
		arms[1].SetMorph("Grow", 1)
		arms[2].SetMaterial(0, newUnlit(s, madang.Transparent, pureRed))
		arms[2].SetHidden("Shoulder", true)
		g.Frames(1)
		expectEqual(t, "Hidden", arms[0].Hidden("Hand") && !arms[0].Hidden("Shoulder") && !arms[1].Hidden("Hand"), true)
		expectColorAt(t, g, 0, -2.5, 0xffffff)
		expectColorAt(t, g, 2, -2.5, 0)
		expectColorAt(t, g, -0.8, -2.5, 0)
		expectColorAt(t, g, 2.8, 0, 0xffffff)
		expectColorAt(t, g, 0, 2.5, 0)
		expectColorAt(t, g, 2, 2.5, 0xff0000)

		arms[0].SetHidden("Hand", false)
		arms[1].Object().Destroy()
		s.New("in the same slot").Render(arm)
		g.Frames(1)
		expectColorAt(t, g, 2, -2.5, 0xffffff)
		expectColorAt(t, g, 2, 0, 0xffffff)
		expectColorAt(t, g, 2.8, 0, 0)
	})
	inNewScene(t, g, "an attached object follows its bone", func(t *testing.T, s *madang.Scene) {
		arm := s.New("arm").Animate(must(s.NewModel(poseArm())))
		arm.Object().SetPosition(vmath.V3(-1, 0, 0))
		sword := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), 1, 0, 0).Object()
		tip := sword.NewChild("tip")
		check(arm.Attach(sword, "Hand"))
		bone, _ := sword.AttachedTo()
		expectEqual(t, "AttachedTo", bone, "Hand")
		expectNear(t, "at rest", tip.WorldPosition(), vmath.V3(2, 0, 0))
		arm.PlayOnce("Twist")
		arm.Seek(1)
		expectNear(t, "at once after Seek", tip.WorldPosition(), vmath.V3(3/math.Sqrt2-1, 3/math.Sqrt2, 0))
		g.Frames(60)
		expectNear(t, "a second later", tip.WorldPosition(), vmath.V3(-1, 3, 0))
		expectColorAt(t, g, -1, 2, 0xffffff)
		expectColorAt(t, g, -1, 3, 0xff0000)
		arm.Remove()
		_, attached := sword.AttachedTo()
		expectEqual(t, "attached after Remove", attached, false)
		expectNear(t, "after Remove", tip.WorldPosition(), vmath.Vec3{})
	})
	inNewScene(t, g, "each of a crowd has its own clip, in one batch", func(t *testing.T, s *madang.Scene) {
		arm := must(s.NewModel(poseArm()))
		for i := range 40 { // enough that the GPU alone culls them
			a := s.New("arm").Animate(arm)
			a.Object().SetPosition(vmath.V3(-100, 0, 0))
			if a.PlayOnce("Slide"); i == 20 {
				a.PlayOnce("Leave")
				a.Seek(1)
			}
		}
		g.Frames(1)
		expectColorAt(t, g, 2, 0, 0xffffff)
		expectEqual(t, "the batches", s.Stats().Batches, 1)
	})
}
