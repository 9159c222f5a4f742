package figure

import (
	"math"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// ring is a cross-section of a part: its height, its radii along X and Z, and its centre's X and Z.
type ring [5]float32

// part is a closed surface stretched over rings. In its own space it stands along Y, facing +Z.
type part struct {
	outline []vmath.Vec2                  // the shape of a ring of radius 1, from the back round to the back
	rings   []ring                        // from bottom to top; the first and last have no radius
	sculpt  func(p vmath.Vec3) vmath.Vec3 // optional
	places  []vmath.Affine                // one for each copy; nil leaves one copy where it is
	paired  bool                          // each copy has a mirror image on the left
	skin    func(p vmath.Vec3) weights    // nil for a weapon
	tile    [2]int                        // width and height in the atlas, in cells
	paint   func(b *brush)
}

// circle is an outline with so many sides.
func circle(sides int) []vmath.Vec2 {
	outline := make([]vmath.Vec2, sides+1)
	for i := range outline {
		angle := 2 * math.Pi * float32(i%sides) / float32(sides)
		outline[i] = vmath.V2(-vmath.Sin(angle), -vmath.Cos(angle))
	}
	return outline
}

// ball is the rings of an ellipsoid about the origin.
func ball(bands int, radii xyz) []ring {
	rings := make([]ring, bands+1)
	for i := range rings {
		y := -vmath.Cos(math.Pi * float32(i) / float32(bands))
		r := vmath.Sqrt(1 - y*y)
		rings[i] = ring{y * radii[1], r * radii[0], r * radii[2]}
	}
	return rings
}

// at places one copy of a part in a joint's space, with angles as for turn.
func at(j joint, position, degrees xyz) []vmath.Affine {
	local := vmath.Transform{Position: position.vec(), Rotation: turn(degrees), Scale: vmath.One}
	return []vmath.Affine{local.Affine().Mul(bindRig().world(j).Affine())}
}

// rigid is the skin of a part that does not bend.
func rigid(j joint) func(vmath.Vec3) weights {
	return func(vmath.Vec3) weights { return on(j) }
}

// surface is a part's vertices in its own space, by ring and then by point of the outline.
type surface struct {
	points, normals [][]vmath.Vec3
	along           []float32 // each ring's share of the way up the tile
}

func (p *part) surface() surface {
	s := surface{along: make([]float32, len(p.rings))}
	for i, r := range p.rings {
		row := make([]vmath.Vec3, len(p.outline))
		for k, o := range p.outline {
			row[k] = vmath.V3(r[3]+o.X*r[1], r[0], r[4]+o.Y*r[2])
			if p.sculpt != nil {
				row[k] = p.sculpt(row[k])
			}
		}
		if i > 0 {
			front, flank := len(row)/2, len(row)/4
			step := max(row[front].Distance(s.points[i-1][front]), row[flank].Distance(s.points[i-1][flank]))
			if i == 1 || i == len(p.rings)-1 {
				step = min(step, 0.03) // wide ends are hidden, and need few texels
			}
			s.along[i] = s.along[i-1] + step
		}
		s.points = append(s.points, row)
	}
	for i := range s.along {
		s.along[i] /= s.along[len(s.along)-1]
		normals := make([]vmath.Vec3, len(p.outline))
		for k := range normals {
			normals[k] = s.normal(i, k)
		}
		s.normals = append(s.normals, normals)
	}
	return s
}

// normal is the same on both sides of the seam, and all round a pole.
func (s *surface) normal(i, k int) vmath.Vec3 {
	last, sides := len(s.points)-1, len(s.points[0])-1
	p := s.points[i][k]
	toward := func(i, k int) vmath.Vec3 { return s.points[i][(k+sides)%sides].Sub(p).Normalize() }
	if i > 0 && i < last {
		return toward(i, k+1).Sub(toward(i, k-1)).Cross(toward(i+1, k).Sub(toward(i-1, k))).Normalize()
	}
	var sum vmath.Vec3
	for k := range sides {
		if i == 0 {
			sum = sum.Add(toward(1, k+1).Cross(toward(1, k)))
		} else {
			sum = sum.Add(toward(last-1, k).Cross(toward(last-1, k+1)))
		}
	}
	return sum.Normalize()
}

// buildMesh paints each part into the atlas and joins all their copies into one primitive.
func buildMesh(name string, parts []part, sheet *atlas) model.Mesh {
	var out model.Primitive
	if parts[0].skin != nil {
		out.Influences = make([][]model.Influences, 1)
	}
	for _, p := range parts {
		s := p.surface()
		area := sheet.paint(&p, &s)
		if p.places == nil {
			p.places = []vmath.Affine{vmath.Identity}
		}
		for _, place := range p.places {
			p.appendCopy(&out, &s, area, place, right)
			if p.paired {
				p.appendCopy(&out, &s, area, place, left)
			}
		}
	}
	return model.Mesh{Name: name, Primitives: []model.Primitive{out}}
}

func (p *part) appendCopy(out *model.Primitive, s *surface, area tile, place vmath.Affine, to side) {
	width := len(p.outline)
	triangle := func(a, b, c int) {
		if to == left {
			b, c = c, b
		}
		out.Indices = append(out.Indices, uint32(a), uint32(b), uint32(c))
	}
	for i, row := range s.points {
		for k, point := range row {
			v := len(out.Positions)
			out.Positions = append(out.Positions, to.vec(place.Point(point)))
			out.Normals = append(out.Normals, to.vec(place.Normal(s.normals[i][k])))
			out.UVs[0] = append(out.UVs[0], area.uv(float32(k)/float32(width-1), s.along[i]))
			if p.skin != nil {
				out.Influences[0] = append(out.Influences[0], p.skin(point).influences(to))
			}
			// Each vertex closes the quad below and before it, of which a pole leaves only half.
			if k > 0 && i > 1 {
				triangle(v-width-1, v-width, v)
			}
			if k > 0 && i > 0 && i < len(s.points)-1 {
				triangle(v-width-1, v, v-1)
			}
		}
	}
}
