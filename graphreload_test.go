package madang_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang/motion"
)

func TestAReloadKeepsTheGraphPlaying(t *testing.T) {
	g, dir := startInFolder(t)
	sign := must(g.Scene().LoadModel("sign.glb"))
	check(sign.SetGraph(motion.Graph{
		Parameters: []string{"speed"},
		Blends:     []motion.Blend{{Name: "Gait", X: "speed", Points: []motion.Point{{Clip: "Slide"}}}},
		States:     []motion.State{{Name: "Move", Clip: "Gait"}},
	}))
	a := g.Scene().New("walker").Animate(sign)
	a.Set("speed", 1)

	next := signModel(0x00ffff)
	slices.Reverse(next.Clips)
	dir.put("sign.glb", encodeGLB(next))
	await(t, g, "the new order of the clips", func() bool { return sign.Clips()[0] == next.Clips[0].Name })
	expectEqual(t, "the parameter", a.Parameter("speed"), 1)

	next.Clips = nil
	dir.put("sign.glb", encodeGLB(next))
	await(t, g, "the warning", func() bool { return hasLogged(g, `no clip "Slide"`) })
	a.Set("speed", 2)
	expectEqual(t, "the state", a.State(), "Move")
}
