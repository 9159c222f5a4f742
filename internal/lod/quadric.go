package lod

import "github.com/madang-engine/madang/vmath"

// A quadric is a weighted sum of squared distances, as a function of position: p·Ap + 2b·p + c.
type quadric struct {
	xx, xy, xz, yy, yz, zz float64
	x, y, z                float64
	c                      float64
}

// addPlane adds weight × (normal·(p - through) - offset)².
func (q *quadric) addPlane(normal, through vmath.Vec3, offset, weight float32) {
	x, y, z, w := float64(normal.X), float64(normal.Y), float64(normal.Z), float64(weight)
	d := -(x*float64(through.X) + y*float64(through.Y) + z*float64(through.Z) + float64(offset))
	wx, wy, wz := w*x, w*y, w*z
	q.add(&quadric{wx * x, wx * y, wx * z, wy * y, wy * z, wz * z, wx * d, wy * d, wz * d, w * d * d})
}

// addPoint adds weight × |p - point|².
func (q *quadric) addPoint(point vmath.Vec3, weight float32) {
	x, y, z, w := float64(point.X), float64(point.Y), float64(point.Z), float64(weight)
	q.add(&quadric{xx: w, yy: w, zz: w, x: -w * x, y: -w * y, z: -w * z, c: w * (x*x + y*y + z*z)})
}

func (q *quadric) add(r *quadric) {
	q.xx += r.xx
	q.xy += r.xy
	q.xz += r.xz
	q.yy += r.yy
	q.yz += r.yz
	q.zz += r.zz
	q.x += r.x
	q.y += r.y
	q.z += r.z
	q.c += r.c
}

func (q *quadric) scale(s float64) {
	*q = quadric{q.xx * s, q.xy * s, q.xz * s, q.yy * s, q.yz * s, q.zz * s, q.x * s, q.y * s, q.z * s, q.c * s}
}

// trace is the total weight of the planes.
func (q *quadric) trace() float32 { return float32(q.xx + q.yy + q.zz) }

func (q *quadric) at(p vmath.Vec3) float32 {
	x, y, z := float64(p.X), float64(p.Y), float64(p.Z)
	return max(float32(x*(q.xx*x+2*(q.xy*y+q.xz*z+q.x))+y*(q.yy*y+2*(q.yz*z+q.y))+z*(q.zz*z+2*q.z)+q.c), 0)
}

// minimum returns where q is least and its value there; or fallback and 0, if there is no one such place.
func (q *quadric) minimum(fallback vmath.Vec3) (vmath.Vec3, float32) {
	xx, xy, xz := q.yy*q.zz-q.yz*q.yz, q.xz*q.yz-q.xy*q.zz, q.xy*q.yz-q.xz*q.yy
	yy, yz, zz := q.xx*q.zz-q.xz*q.xz, q.xy*q.xz-q.xx*q.yz, q.xx*q.yy-q.xy*q.xy
	determinant := q.xx*xx + q.xy*xy + q.xz*xz
	if !(determinant > 0) {
		return fallback, 0
	}
	s := -1 / determinant
	x, y, z := s*(xx*q.x+xy*q.y+xz*q.z), s*(xy*q.x+yy*q.y+yz*q.z), s*(xz*q.x+yz*q.y+zz*q.z)
	return vmath.V3(float32(x), float32(y), float32(z)), max(float32(q.c+x*q.x+y*q.y+z*q.z), 0)
}
