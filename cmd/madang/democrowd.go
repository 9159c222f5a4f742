package main

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/vmath"
)

const (
	// The crowd stands in a fan that opens from the origin along +Z, so nearly all of it is in the first view.
	fanAngle  = 1.3 // radians
	frontRow  = 5.2 // metres
	floorEach = 3.6 // square metres

	frontCrowd      = 5000
	meanClipSeconds = 6
	clipFadeSeconds = 0.35
)

var (
	costumes = [...]figure.Style{
		{Look: figure.Dancer},
		{Look: figure.Dokkaebi},
		{Look: figure.Dancer, Coat: vmath.Hex(0xc8322f), Sash: vmath.Hex(0xf2c230)},
		{Look: figure.Dancer, Coat: vmath.Hex(0xf3eee0), Sash: vmath.Hex(0x1f8a70), Trousers: vmath.Hex(0x394a66)},
	}
	tints = [...]vmath.Color{
		vmath.White, vmath.Hex(0xffeedd), vmath.Hex(0xe4ecff), vmath.Hex(0xe6f7e2), vmath.Hex(0xffe4ea), vmath.Hex(0xe2e0dc),
	}
	// repertoire lists a clip the more often, the likelier it is.
	repertoire = [...]string{
		"Dance", "Dance", "Dance", "Dance", "Dance", "Dance", "Dance", "Dance", "Idle", "Idle", "Idle", "Idle",
		"Walk", "Walk", "Walk", "Walk", "Run", "Run", "Run", "Attack", "Attack", "Attack", "Attack", "Hit", "Die",
	}
)

// troupe is the demo's crowd. One component directs all of it, so a frame pays only for the characters that change clips.
type troupe struct {
	scene   *madang.Scene
	models  [len(costumes)]*madang.Model
	members []madang.ModelAnimator
	random  *rand.Rand
	turn    int // of the last to change clips, behind the front rows
}

func newTroupe(s *madang.Scene) (t *troupe, err error) {
	t = &troupe{scene: s, random: rand.New(rand.NewPCG(1, 2))}
	for i, costume := range costumes {
		if t.models[i], err = s.NewModel(figure.New(costume)); err != nil {
			return nil, err
		}
	}
	s.New("troupe").Add(t)
	return t, nil
}

// resize adds characters at the back, or takes them from there.
func (t *troupe) resize(count int) {
	for len(t.members) > count {
		last := len(t.members) - 1
		t.members[last].Object().Destroy()
		t.members = t.members[:last]
	}
	t.scene.Reserve(count - len(t.members))
	for i := len(t.members); i < count; i++ {
		o := t.scene.New("character")
		o.SetTransform(t.place(i))
		member := o.Animate(t.models[t.random.IntN(len(t.models))])
		member.SetColor(tints[t.random.IntN(len(tints))])
		member.SetSpeed(t.between(0.85, 1.1))
		t.changeClip(member, 0)
		member.Seek(t.between(0, member.Duration()))
		t.members = append(t.members, member)
	}
}

// bearingOf spreads things over the fan as a sunflower does its seeds: evenly at any count, and in no rows.
func bearingOf(i int) float32 {
	_, turn := math.Modf(0.5 + float64(i)*math.Phi)
	return float32(turn-0.5) * fanAngle
}

func (t *troupe) place(i int) vmath.Transform {
	bearing, distance := bearingOf(i), vmath.Sqrt(frontRow*frontRow+float32(i)*floorEach*2/fanAngle)
	return vmath.Transform{
		Position: around(bearing, distance).Add(vmath.V3(t.between(-0.25, 0.25), 0, t.between(-0.25, 0.25))),
		Rotation: vmath.AxisAngle(vmath.Up, bearing+math.Pi+t.between(-0.6, 0.6)),
		Scale:    vmath.One.Scale(t.between(0.94, 1.06)),
	}
}

// Tick picks at random in the front rows. Behind them it goes in order, which spares it most cache misses.
func (t *troupe) Tick(madang.GameObject) {
	split := min(len(t.members), frontCrowd)
	front, back := t.members[:split], t.members[split:]
	for range t.changesAmong(len(front)) {
		t.changeClip(front[t.random.IntN(len(front))], clipFadeSeconds)
	}
	for range t.changesAmong(len(back)) {
		t.turn = (t.turn + 1) % len(back)
		t.changeClip(back[t.turn], clipFadeSeconds)
	}
}

// changesAmong returns how many of some characters change clips in this frame, rounded at random.
func (t *troupe) changesAmong(count int) int {
	return int(float64(count)*float64(t.scene.Time().Delta)/meanClipSeconds + t.random.Float64())
}

// changeClip loops Attack and Hit too, since they end as they begin. So nobody has to watch for a clip's end.
func (t *troupe) changeClip(member madang.ModelAnimator, fade float32) {
	if clip := repertoire[t.random.IntN(len(repertoire))]; clip == "Die" {
		member.CrossFadeOnce(clip, fade)
	} else {
		member.CrossFade(clip, fade)
	}
}

func (t *troupe) between(low, high float32) float32 { return vmath.Lerp(low, high, t.random.Float32()) }
