package model

import "github.com/madang-engine/madang/vmath"

// The functions that mirror turn glTF's axes into the engine's, and back again.

func mirrorVectors(vectors []vmath.Vec3) {
	for i := range vectors {
		vectors[i].X = -vectors[i].X
	}
}

func mirrorRotation(q vmath.Quat) vmath.Quat { return vmath.Quat{X: q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

func mirrorTransform(t vmath.Transform) vmath.Transform {
	t.Position.X, t.Rotation = -t.Position.X, mirrorRotation(t.Rotation)
	return t
}

// mirrorTangents also negates W, because a mirror reverses the cross product that gives the bitangent.
func mirrorTangents(tangents []vmath.Vec4) {
	for i, t := range tangents {
		tangents[i].X, tangents[i].W = -t.X, -t.W
	}
}

func mirrorAffine(a vmath.Affine) vmath.Affine {
	a.X.Y, a.X.Z, a.Y.X, a.Z.X, a.Origin.X = -a.X.Y, -a.X.Z, -a.Y.X, -a.Z.X, -a.Origin.X
	return a
}

func mirrorKeys(property Property, values []float32) {
	switch property {
	case Position:
		mirrorVectors(grouped[vmath.Vec3](values))
	case Rotation:
		rotations := grouped[vmath.Quat](values)
		for i, q := range rotations {
			rotations[i] = mirrorRotation(q)
		}
	}
}

func reverseWinding(triangles []uint32) {
	for i := 0; i+2 < len(triangles); i += 3 {
		triangles[i+1], triangles[i+2] = triangles[i+2], triangles[i+1]
	}
}

// affineOf drops a matrix's last column. glTF's columns are the engine's rows.
func affineOf(m vmath.Mat4) vmath.Affine {
	return vmath.Affine{X: m[0].XYZ(), Y: m[1].XYZ(), Z: m[2].XYZ(), Origin: m[3].XYZ()}
}
