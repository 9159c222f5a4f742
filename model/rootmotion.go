package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// rootKeyGap is the most seconds between the keys of extracted motion, which are joined by straight lines.
const rootKeyGap = 1.0 / 29

// Travel is a level move and then a turn about +Y, both relative to where a model stood before them.
type Travel struct {
	Offset vmath.Vec3
	Turn   float32
}

func (t Travel) then(next Travel) Travel {
	return Travel{t.Offset.Add(turned(next.Offset, t.Turn)), t.Turn + next.Turn}
}

// to returns the travel that follows t to make end.
func (t Travel) to(end Travel) Travel {
	return Travel{turned(end.Offset.Sub(t.Offset), -t.Turn), end.Turn - t.Turn}
}

func turned(v vmath.Vec3, turn float32) vmath.Vec3 {
	if turn == 0 {
		return v
	}
	return vmath.AxisAngle(vmath.Up, turn).Rotate(v)
}

// RootPath is how far a clip has taken its model at each of some times.
type RootPath struct {
	Bone    string    // that it was taken from
	Times   []float32 // rising
	Travels []Travel  // one for each time, from the start of the clip
}

func (p *RootPath) at(time float32) Travel {
	at := locate(p.Times, time)
	a, b := p.Travels[at.key], p.Travels[min(at.key+1, len(p.Times)-1)]
	return Travel{a.Offset.Lerp(b.Offset, at.fraction), vmath.Lerp(a.Turn, b.Turn, at.fraction)}
}

// Travel returns the root motion between two phases of the clip, of which 0 is its start and 1 its
// end; beyond them it loops. It is zero unless ExtractRootMotion has been given the clip.
func (c *Clip) Travel(from, to float64) (sum Travel) {
	if c.Root == nil || from == to || math.IsNaN(to-from) || math.IsInf(to-from, 0) {
		return Travel{}
	}
	at := func(phase float64) Travel { return c.Root.at(float32(phase) * c.Duration) }
	firstLap, lastLap := math.Floor(from), math.Floor(to)
	lap := at(1)
	if to < from {
		lap = lap.to(Travel{})
	}
	for laps := uint64(math.Abs(lastLap - firstLap)); laps > 0; laps, lap = laps/2, lap.then(lap) {
		if laps%2 == 1 {
			sum = sum.then(lap)
		}
	}
	return at(from - firstLap).to(sum.then(at(to - lastLap)))
}

// RootMotion says what ExtractRootMotion takes out of which clips.
type RootMotion struct {
	Bone  string   // the one that carries the rest, such as "Hips"
	Clips []string // none means all
	Turn  bool     // take its turn about +Y too
}

// ExtractRootMotion makes clips play on the spot, and keeps the level travel that it takes out of
// them for Clip.Travel. The bone stays above where each clip starts it, and still rises and falls.
// A clip that has been through it before is left as it is. On an error nothing changes.
func (m *Model) ExtractRootMotion(what RootMotion) error {
	if err := m.Validate(); err != nil {
		return err
	}
	bone := m.Node(what.Bone)
	if bone == None {
		return fmt.Errorf("model %q has no bone %q to take root motion from", m.Name, what.Bone)
	}
	for _, name := range what.Clips {
		if m.Clip(name) == None {
			return fmt.Errorf("model %q has no clip %q to take root motion from", m.Name, name)
		}
	}
	for i, clip := range m.Clips {
		if clip.Root == nil && clip.Duration > 0 && (len(what.Clips) == 0 || slices.Contains(what.Clips, clip.Name)) {
			m.extractRootMotion(i, bone, what.Turn)
		}
	}
	return nil
}

func (m *Model) extractRootMotion(index, bone int, turn bool) {
	clip, pose := &m.Clips[index], m.NewPose()
	path := &RootPath{Bone: m.Nodes[bone].Name, Times: m.rootTimes(clip, bone)}
	positions := Channel{Node: bone, Property: Position, Times: path.Times}
	rotations := Channel{Node: bone, Property: Rotation, Times: path.Times}
	var start vmath.Transform
	var travel Travel
	for key, time := range path.Times {
		pose.Sample(index, time)
		pose.Update()
		world, toParent := pose.World[bone], vmath.Identity
		if parent := m.Nodes[bone].Parent; parent != None {
			toParent = pose.World[parent].Inverse()
		}
		now := world.Decompose()
		if key == 0 {
			start = now
		}
		if turn { // the twist about +Y since the start, counted on through whole turns
			since := start.Rotation.Inverse().Mul(now.Rotation)
			travel.Turn += float32(math.Remainder(float64(2*vmath.Atan2(since.Y, since.W)-travel.Turn), 2*math.Pi))
		}
		spot := vmath.V3(start.Position.X, now.Position.Y, start.Position.Z)
		travel.Offset = now.Position.Sub(turned(spot, travel.Turn))
		travel.Offset.Y = 0
		path.Travels = append(path.Travels, travel)

		scale := pose.Local[bone].Scale
		forward, up := turned(world.Z.Scale(scale.Z), -travel.Turn), turned(world.Y.Scale(scale.Y), -travel.Turn)
		position, rotation := toParent.Point(spot), vmath.LookRotation(toParent.Direction(forward), toParent.Direction(up))
		positions.Values = append(positions.Values, numbersOf(&position)...)
		rotations.Values = append(rotations.Values, numbersOf(&rotation)...)
	}
	clip.Root = path
	clip.replace(positions)
	if turn {
		clip.replace(rotations)
	}
}

// replace leaves the old channels as they are, since another model may share them.
func (c *Clip) replace(channel Channel) {
	c.Channels = append(slices.DeleteFunc(slices.Clone(c.Channels), func(old Channel) bool {
		return old.Node == channel.Node && old.Property == channel.Property
	}), channel)
}

// rootTimes returns the times of every key that moves a bone, with more where they are far apart.
func (m *Model) rootTimes(clip *Clip, bone int) []float32 {
	keys := []float32{clip.Duration}
	for node := bone; node != None; node = m.Nodes[node].Parent {
		for _, c := range clip.Channels {
			if c.Node == node {
				keys = append(keys, c.Times...)
			}
		}
	}
	return filledTimes(keys)
}

// filledTimes sorts some times, and returns them from 0, each once, with more where they are far apart.
func filledTimes(keys []float32) []float32 {
	slices.Sort(keys)
	times := []float32{0}
	for _, key := range keys {
		last := times[len(times)-1]
		if key <= last {
			continue
		}
		steps := min(int((key-last)/rootKeyGap)+1, 1024)
		for i := 1; i < steps; i++ {
			times = append(times, vmath.Lerp(last, key, float32(i)/float32(steps)))
		}
		times = append(times, key)
	}
	return slices.Compact(times)
}
