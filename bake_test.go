package madang_test

import (
	"fmt"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// bulkyRope returns a rope with clips of a second that each bend it another way, and each bake to 6 MB.
func bulkyRope(clips int) *model.Model {
	m := poseChain(1000, 4, vmath.Vec3{})
	m.Clips = nil
	for i := range clips {
		bend := poseTurn(300+5*i, 1, vmath.AxisAngle(vmath.V3(vmath.Sin(float32(i)), 0, vmath.Cos(float32(i))), 1))
		m.Clips = append(m.Clips, model.Clip{Duration: 1, Channels: []model.Channel{bend}})
	}
	return m
}

func TestManyClipsTakeBoundedMemory(t *testing.T) {
	const clips, most = 72, 260 << 20
	g := poseStart(t)
	s := g.Scene()
	p := newPoseProbe(t, g, bulkyRope(clips))
	expect := func(when string, clip int) {
		t.Helper()
		p.Start(clip, madang.Playback{})
		p.wait(0.613)
		p.expect(fmt.Sprint("clip ", clip, when), p.at(clip, 0.613))
	}
	expect(" at first", 0)
	before := s.Stats().GPUMemory
	for clip := range clips {
		p.Start(clip, madang.Playback{})
		g.Frames(1)
	}
	expect(" after all have played in turn", 0)

	for clip := range clips {
		unseen := s.New("rope").Animate(p.Model())
		unseen.SetEnabled(false)
		unseen.Start(clip, madang.Playback{})
	}
	expect(" while all play", 1)
	expect(" while all play", clips-1)
	g.Frames(4)
	if grown := s.Stats().GPUMemory - before; grown > most {
		t.Errorf("the clips take %d MiB", grown>>20)
	}
}

func TestALongClipIsBakedWhereItPlays(t *testing.T) {
	g := poseStart(t)
	rope := poseChain(24, 4, vmath.Vec3{})
	sway := model.Channel{Node: 8, Property: model.Rotation}
	for key := range 600*30 + 1 {
		q := vmath.AxisAngle(vmath.V3(1, 0, 1).Normalize(), vmath.Sin(0.37*float32(key)))
		sway.Times, sway.Values = append(sway.Times, float32(key)/30), append(sway.Values, q.X, q.Y, q.Z, q.W)
	}
	rope.Clips = []model.Clip{{Duration: 600, Channels: []model.Channel{sway}}}
	p := newPoseProbe(t, g, rope)
	p.expect("the default pose", p.at(model.None, 0))
	before := g.Scene().Stats().GPUMemory
	p.Start(0, madang.Playback{})
	p.expect("the start", p.at(0, 0))
	if grown := g.Scene().Stats().GPUMemory - before; grown > 4<<20 {
		t.Errorf("the first play took %d MiB", grown>>20)
	}
	for _, c := range []struct{ from, speed float32 }{{311.3, 1}, {598, 1}, {2, -1}, {100, 40}} {
		p.Seek(c.from)
		p.SetSpeed(c.speed)
		for range 5 {
			p.expect(fmt.Sprintf("%v s, at speed %v", p.Time(), c.speed), p.at(0, p.Time()))
			p.wait(0.91)
		}
	}
}
