package sketch

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// LineEnd is one end of a line.
type LineEnd struct {
	Position vmath.Vec3
	Color    vmath.Color
	Layers   uint32
	OnTop    float32 // 1 to show through everything
}

// Lines is the lines of one frame.
type Lines struct {
	stream[LineEnd]
	layers uint32
}

// Reset empties l.
func (l *Lines) Reset() { l.items, l.layers = l.items[:0], 0 }

// Empty reports whether there is nothing to draw.
func (l *Lines) Empty() bool { return len(l.items) == 0 }

// Add appends a line.
func (l *Lines) Add(from LineEnd, to vmath.Vec3) {
	l.items, l.layers = append(l.items, from, from), l.layers|from.Layers
	l.items[len(l.items)-1].Position = to
}

// Draw draws the lines that a view sees, in one call, on the target that is set.
func (l *Lines) Draw(d *gfx.Device, target *gfx.Texture, view View) error {
	if l.layers&view.Layers == 0 {
		return nil
	}
	if err := l.begin(d, "Line", gfx.Lines, target, view); err != nil {
		return err
	}
	d.Draw(len(l.items), 0)
	return nil
}

// Sprite is a rectangle that faces the camera. Without a picture it is a round glow.
type Sprite struct {
	Position  vmath.Vec3
	Angle     float32
	Size      vmath.Vec2
	HalfTexel vmath.Vec2
	Region    vmath.Vec4
	Color     vmath.Color
	Opacity   float32 // 0 to add light, 1 to cover
	OnTop     float32 // 1 to show through everything
	Foggy     float32 // 1 to fade in fog
}

// Sprites is the sprites of one frame.
type Sprites struct {
	stream[Sprite] // those of one view, in order
	all            []placed
	pictures       map[Picture]uint32 // numbered as they first came
	order          []uint64           // a rank, then an index into all
	runs           []run
}

type placed struct {
	Sprite
	picture Picture
	layers  uint32
	group   uint32
}

// Reset empties s.
func (s *Sprites) Reset() {
	s.all = s.all[:0]
	clear(s.pictures)
}

// Empty reports whether there is nothing to draw.
func (s *Sprites) Empty() bool { return len(s.all) == 0 }

// Add appends a sprite.
func (s *Sprites) Add(sprite *Sprite, picture Picture, layers uint32) {
	if s.pictures == nil {
		s.pictures = map[Picture]uint32{}
	}
	group, known := s.pictures[picture]
	if !known {
		group = uint32(len(s.pictures))
		s.pictures[picture] = group
	}
	s.all = append(s.all, placed{*sprite, picture, layers, group})
}

// rank orders sprites: those that cover from back to front, then those that add light, whose order
// makes no difference, by picture; then the same again for those on top.
func (p *placed) rank(forward vmath.Vec3) uint32 {
	top := uint32(p.OnTop) << 31
	if p.Opacity == 0 {
		return top | 1<<30 | p.group
	}
	bits := math.Float32bits(p.Position.Dot(forward))
	if bits>>31 == 0 {
		bits ^= math.MaxInt32
	}
	return top | bits>>2
}

// Draw draws the sprites that a view sees on the target that is set, except any that show that target.
// The cbuffers of environment.hlsli must be bound.
func (s *Sprites) Draw(d *gfx.Device, target *gfx.Texture, view View) error {
	s.order, s.items, s.runs = s.order[:0], s.items[:0], s.runs[:0]
	forward := view.Right.Cross(view.Up)
	for i := range s.all {
		if p := &s.all[i]; p.layers&view.Layers != 0 && p.picture.Texture != target {
			s.order = append(s.order, uint64(p.rank(forward))<<32|uint64(i))
		}
	}
	if len(s.order) == 0 {
		return nil
	}
	slices.Sort(s.order)
	for i, key := range s.order {
		p := &s.all[uint32(key)]
		s.items, s.runs = append(s.items, p.Sprite), extend(s.runs, p.picture, i)
	}
	if err := s.begin(d, "Sprite", gfx.TriangleStrip, target, view); err != nil {
		return err
	}
	s.drawRuns(d, s.runs)
	return nil
}
