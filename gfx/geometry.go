package gfx

import (
	"math"
	"reflect"

	"github.com/madang-engine/madang/vmath"
)

// Geometry is a list of triangles in memory, clockwise when seen from the front.
//
// The functions that make shapes centre them on the origin. They fill in whichever of POSITION,
// NORMAL, TANGENT, TEXCOORD and COLOR (white) V has as floats, by the rules of [LayoutOf].
// They panic if V has no such POSITION. A tangent follows U, and its W of -1 makes the bitangent,
// W × normal.Cross(tangent), point up the texture, as the green of a glTF normal map does.
type Geometry[V any] struct {
	Vertices []V
	Indices  []uint32
}

// Upload makes the geometry's vertex and index buffers.
func (g Geometry[V]) Upload(d *Device) (vertices, indices *Buffer, err error) {
	if vertices, err = NewVertexBuffer(d, g.Vertices); err != nil {
		return nil, nil, err
	}
	if indices, err = NewIndexBuffer(d, g.Indices); err != nil {
		vertices.Release()
		return nil, nil, err
	}
	return vertices, indices, nil
}

// RectangleGeometry returns an upright rectangle that faces -Z, with UV (0, 0) at its top left.
func RectangleGeometry[V any](width, height float32) Geometry[V] {
	s := newShaper[V]()
	s.face(vmath.Vec3{}, vmath.V3(0, 0, -1), vmath.V3(1, 0, 0), width, height, 1, 1)
	return s.Geometry
}

// PlaneGeometry returns a floor that faces +Y, cut into at least one column along X and row along Z.
func PlaneGeometry[V any](width, depth float32, columns, rows int) Geometry[V] {
	s := newShaper[V]()
	s.face(vmath.Vec3{}, vmath.V3(0, 1, 0), vmath.V3(1, 0, 0), width, depth, max(columns, 1), max(rows, 1))
	return s.Geometry
}

// CubeGeometry returns a cube with the whole of a texture on each face.
func CubeGeometry[V any](size float32) Geometry[V] {
	s := newShaper[V]()
	for _, f := range [][2]vmath.Vec3{ // the normal, and the right of someone who faces it
		{{Z: -1}, {X: 1}}, {{X: 1}, {Z: 1}}, {{Z: 1}, {X: -1}}, {{X: -1}, {Z: -1}}, {{Y: 1}, {X: 1}}, {{Y: -1}, {X: 1}},
	} {
		s.face(f[0].Scale(size/2), f[0], f[1], size, size, 1, 1)
	}
	return s.Geometry
}

// SphereGeometry returns a sphere of at least four segments around Y, and about half as many from pole to pole.
func SphereGeometry[V any](radius float32, segments int) Geometry[V] {
	return CapsuleGeometry[V](radius, 0, segments)
}

// CapsuleGeometry returns a sphere drawn out along Y to a height that includes its caps.
func CapsuleGeometry[V any](radius, height float32, segments int) Geometry[V] {
	segments = max(segments, 4)
	capRows, waist := (segments+3)/4, max(height-2*radius, 0)
	rows := 2 * capRows
	if waist > 0 {
		rows++
	}
	s := newShaper[V]()
	s.grid(segments, rows, true, func(column, row int) point {
		step, y, below := row, waist/2, float32(0)
		if row > capRows {
			step, y, below = row-rows+2*capRows, -y, waist
		}
		u, down := float32(column)/float32(segments), float32(step)/float32(2*capRows)*math.Pi
		around := float32(column%segments) / float32(segments) * 2 * math.Pi // the seam closes exactly
		ring := max(vmath.Sin(down), 0)
		normal := vmath.V3(-vmath.Sin(around)*ring, vmath.Cos(down), vmath.Cos(around)*ring)
		return point{
			position: normal.Scale(radius).Add(vmath.Vec3{Y: y}),
			normal:   normal,
			tangent:  vmath.V3(-vmath.Cos(around), 0, -vmath.Sin(around)),
			uv:       vmath.V2(u, (down*radius+below)/max(math.Pi*radius+waist, math.SmallestNonzeroFloat32)),
		}
	})
	return s.Geometry
}

type point struct {
	position, normal, tangent vmath.Vec3
	uv                        vmath.Vec2
}

// shaper builds geometry of any vertex type.
type shaper[V any] struct {
	Geometry[V]
	fields []vertexField // those of floats
}

func newShaper[V any]() *shaper[V] {
	fields, err := vertexFields(reflect.TypeFor[V]())
	if err != nil {
		misuse("%v", err)
	}
	s := &shaper[V]{}
	positioned := false
	for _, f := range fields {
		if f.semantic = canonical(f.semantic); f.format <= Float4 && f.index == 0 {
			s.fields = append(s.fields, f)
			positioned = positioned || f.semantic == "POSITION"
		}
	}
	if !positioned {
		misuse("a shape needs a POSITION of floats, and %v has only %s", reflect.TypeFor[V](), listFields(fields))
	}
	return s
}

func (s *shaper[V]) add(p point) {
	var zero V
	s.Vertices = append(s.Vertices, zero)
	vertex := Bytes(s.Vertices[len(s.Vertices)-1:])
	for _, f := range s.fields {
		var value [1]vmath.Vec4
		switch f.semantic {
		case "POSITION":
			value[0] = p.position.Vec4(1)
		case "NORMAL":
			value[0] = p.normal.Vec4(0)
		case "TANGENT":
			value[0] = p.tangent.Vec4(-1)
		case "TEXCOORD":
			value[0] = vmath.Vec4{X: p.uv.X, Y: p.uv.Y}
		case "COLOR":
			value[0] = vmath.V4(1, 1, 1, 1)
		}
		copy(vertex[f.offset:][:f.format.Size()], Bytes(value[:]))
	}
}

func (s *shaper[V]) face(center, normal, right vmath.Vec3, width, height float32, columns, rows int) {
	down := normal.Cross(right)
	s.grid(columns, rows, false, func(column, row int) point {
		uv := vmath.V2(float32(column)/float32(columns), float32(row)/float32(rows))
		return point{center.Add(right.Scale((uv.X - 0.5) * width)).Add(down.Scale((uv.Y - 0.5) * height)), normal, right, uv}
	})
}

// grid adds a surface whose columns run to the right and rows downwards, seen from its front.
// With poles, its top and bottom edges are points, and the triangles of no area are left out.
func (s *shaper[V]) grid(columns, rows int, poles bool, at func(column, row int) point) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			s.add(at(column, row))
			if row == 0 || column == 0 {
				continue
			}
			bottomRight := uint32(len(s.Vertices) - 1)
			topRight := bottomRight - uint32(columns+1)
			if !poles || row > 1 {
				s.Indices = append(s.Indices, topRight-1, topRight, bottomRight)
			}
			if !poles || row < rows {
				s.Indices = append(s.Indices, topRight-1, bottomRight, bottomRight-1)
			}
		}
	}
}
