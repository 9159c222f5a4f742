package anim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// cellTexels is the size of a cell's record: its clips and its blend, then their offsets and its own index.
const cellTexels = 2

// blend is a blend space, cut into cells. A track that plays it holds a cell and the shares of its corners.
type blend struct {
	name   string
	x, y   int // parameters; y is -1 in one dimension
	points []point
	cells  [][3]int // of points; the last two are one in a segment
	record uint32   // of the first cell, in Tables.Clips
}

type point struct {
	clip   *clip
	at     vmath.Vec2
	offset float32
	speed  float32 // how much its duration counts in the blend's
}

func (g *Rig) newBlend(graph *Graph, source *motion.Blend) (b blend, err error) {
	if _, err := g.clipNamed(source.Name); err == nil {
		return b, errors.New("a clip has that name")
	}
	if count := len(source.Points); count == 0 || count > motion.MaxPoints {
		return b, fmt.Errorf("it has %d points, and needs from 1 to %d", count, motion.MaxPoints)
	}
	b = blend{name: source.Name, y: -1}
	if b.x, err = graph.Parameter(source.X); err == nil && source.Y != "" {
		b.y, err = graph.Parameter(source.Y)
	}
	if err != nil {
		return b, fmt.Errorf("the graph %w", err)
	}
	slowest := float32(math.MaxFloat32)
	for _, p := range source.Points {
		clip, err := g.clipNamed(p.Clip)
		switch at := vmath.V2(p.X, p.Y); {
		case err != nil:
			return b, ofModel(err)
		case !(at.Len() < 1e9) || !(0 <= p.Offset && p.Offset <= 1):
			return b, fmt.Errorf("%q needs a place within 1e9 of 0, and an offset from 0 to 1", p.Clip)
		case p.Y != 0 && b.y < 0:
			return b, fmt.Errorf("%q has a Y, and the blend has no parameter for it", p.Clip)
		case slices.ContainsFunc(b.points, func(other point) bool { return other.at.Sub(at).Len() < 1e-6 }):
			return b, fmt.Errorf("%q is at the place of another point", p.Clip)
		default:
			if b.points = append(b.points, point{&g.clips[clip+1], at, p.Offset, at.Len()}); at.Len() > 0 {
				slowest = min(slowest, at.Len())
			}
		}
	}
	slices.SortFunc(b.points, func(p, q point) int { return cmp.Or(cmp.Compare(p.at.X, q.at.X), cmp.Compare(p.at.Y, q.at.Y)) })
	for i := range b.points {
		// Standing covers no ground, and so has a say in the pace only when it is nearly all that shows.
		b.points[i].speed = max(b.points[i].speed, 0.01*min(slowest, 1e9))
	}
	if b.triangulate(); len(b.cells) == 0 {
		for i := range max(len(b.points)-1, 1) {
			next := min(i+1, len(b.points)-1)
			b.cells = append(b.cells, [3]int{i, next, next})
		}
	}
	return b, nil
}

// triangulate finds the Delaunay triangles, which are the lower hull of the points lifted onto a paraboloid.
// Each is lifted a little further than the next, which settles a tie such as the corners of a square.
func (b *blend) triangulate() {
	var size float64
	for _, p := range b.points {
		size = max(size, float64(p.at.Sub(b.points[0].at).Len()))
	}
	var lifted [][3]float64
	for i, p := range b.points {
		x, y := float64(p.at.X-b.points[0].at.X)/size, float64(p.at.Y-b.points[0].at.Y)/size
		lifted = append(lifted, [3]float64{x, y, x*x + y*y + 1e-6/math.Sqrt(float64(i)+math.Pi)})
	}
	from := func(i int, p [3]float64) (x, y, z float64) {
		return p[0] - lifted[i][0], p[1] - lifted[i][1], p[2] - lifted[i][2]
	}
	for i := range lifted {
		for j := range i {
			for k := range j {
				ax, ay, az := from(i, lifted[j])
				bx, by, bz := from(i, lifted[k])
				nx, ny, nz := ay*bz-az*by, az*bx-ax*bz, ax*by-ay*bx
				below := func(p [3]float64) bool {
					x, y, z := from(i, p)
					return (x*nx+y*ny)/nz+z < -1e-11
				}
				if math.Abs(nz) > 1e-6 && !slices.ContainsFunc(lifted, below) {
					b.cells = append(b.cells, [3]int{i, j, k})
				}
			}
		}
	}
}

func (b *blend) writeCells(texels []Texel, index int) {
	for c, cell := range b.cells {
		clips, offsets := Texel{3: uint32(index)}, Texel{3: uint32(c)}
		for i, p := range cell {
			clips[i], offsets[i] = uint32(b.points[p].clip.number), math.Float32bits(b.points[p].offset)
		}
		texels[cellTexels*c], texels[cellTexels*c+1] = clips, offsets
	}
}

// locate returns the cell that holds a place, or else is nearest, and the shares of its corners there.
func (b *blend) locate(at vmath.Vec2) (cell int, shares [3]float32) {
	cross := func(u, v vmath.Vec2) float32 { return u.X*v.Y - u.Y*v.X }
	edges := 1
	for c := 0; c < len(b.cells) && b.cells[c][1] != b.cells[c][2]; c++ {
		corner := b.points[b.cells[c][0]].at
		u, v, p := b.points[b.cells[c][1]].at.Sub(corner), b.points[b.cells[c][2]].at.Sub(corner), at.Sub(corner)
		second, third := cross(p, v)/cross(u, v), cross(u, p)/cross(u, v)
		if edges = 3; second >= 0 && third >= 0 && second+third <= 1 {
			return c, [3]float32{1 - second - third, second, third}
		}
	}
	nearest := math.Inf(1)
	for c, corners := range b.cells {
		for i := range edges {
			from, to := b.points[corners[i]].at, b.points[corners[(i+1)%3]].at
			x, y, ex, ey := float64(at.X-from.X), float64(at.Y-from.Y), float64(to.X-from.X), float64(to.Y-from.Y)
			along := min(max((x*ex+y*ey)/max(ex*ex+ey*ey, 1e-30), 0), 1)
			if x, y = x-along*ex, y-along*ey; x*x+y*y < nearest {
				nearest, cell, shares = x*x+y*y, c, [3]float32{}
				shares[i], shares[(i+1)%3] = float32(1-along), float32(along)
			}
		}
	}
	return cell, shares
}

// place puts a track in a blend. Its rate is then out of date.
func (b *blend) place(t *Track, at vmath.Vec2) {
	const far = 1e7 // beyond which rounding would make all cells equally near
	cell, shares := b.locate(vmath.V2(vmath.Clamp(at.X, -far, far), vmath.Clamp(at.Y, -far, far)))
	second := uint32(shares[1]*whole + 0.5)
	t.extra = second | min(uint32(shares[2]*whole+0.5), whole-second)<<16
	t.clip = t.clip&^trackClip | trackBlend | (b.record + uint32(cell*cellTexels))
}

// valueFor returns where an object's parameters are in a blend.
func (b *blend) valueFor(a *actor) vmath.Vec2 {
	if b.y < 0 {
		return vmath.V2(a.parameters[b.x], 0)
	}
	return vmath.V2(a.parameters[b.x], a.parameters[b.y])
}

// whole is a weight of 1 in 16 bits.
const whole = 0xffff

// strand is one of the clips that a track mixes.
type strand struct {
	*point
	share float32
}

// blendOf returns the index of the blend that a track plays, or -1.
func (s *State) blendOf(t *Track) int {
	if t.clip&trackBlend == 0 {
		return -1
	}
	return int(s.Clips.Items[t.clip&trackClip][3])
}

// strands returns the clips of a track. Those that it lacks have no share.
func (s *State) strands(g *Rig, t *Track) (strands [3]strand) {
	if t.clip&trackBlend == 0 {
		return [3]strand{{&g.clipOf(t).alone, 1}}
	}
	b, second, third := &g.graph.blends[s.blendOf(t)], t.extra&whole, t.extra>>16
	for i, p := range b.cells[s.Clips.Items[t.clip&trackClip+1][3]] {
		strands[i] = strand{&b.points[p], float32([3]uint32{whole - second - third, second, third}[i]) / whole}
	}
	return strands
}

// lead returns the strand with the largest share.
func (s *State) lead(g *Rig, t *Track) strand {
	strands := s.strands(g, t)
	return slices.MaxFunc(strands[:], func(a, b strand) int { return cmp.Compare(a.share, b.share) })
}

// shift returns how far a strand is ahead of its track.
func (p strand) shift(t *Track) float64 {
	if t.clip&trackLoops == 0 {
		return 0
	}
	return float64(p.offset)
}

// duration returns the seconds that a track takes at speed 1. For a blend that is its mean stride over
// its mean speed, so that the feet keep up with the ground.
func (s *State) duration(g *Rig, t *Track) float32 {
	if t.clip&trackBlend == 0 {
		return g.clipOf(t).duration
	}
	var stride, speed float32
	for _, p := range s.strands(g, t) {
		if p.clip.duration > ShortestClip {
			stride, speed = stride+p.share*p.speed*p.clip.duration, speed+p.share*p.speed
		}
	}
	return stride / max(speed, 1e-30)
}
