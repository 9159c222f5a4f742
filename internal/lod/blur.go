package lod

import "github.com/madang-engine/madang/vmath"

// blur says how far up its mipmaps a triangle reads when the model is a pixel or so in size: from 0,
// where its UVs are constant, towards 1. That decides its colour as much as where it reads.
func (s *source) blur(m *mesh, t uint32, u, v, w vmath.Vec2) float32 {
	a, b, c := m.triangle(t)
	ab, ac, uv, uw := b.Sub(a), c.Sub(a), v.Sub(u), w.Sub(u)
	change := uv.Dot(uv)*ac.Dot(ac) - 2*uv.Dot(uw)*ab.Dot(ac) + uw.Dot(uw)*ab.Dot(ab)
	run := ab.Cross(ac).Len() * s.scale(&m.skins[m.corners[3*t]])
	span := vmath.Sqrt(max(change, 0) * s.area) // over run, the UVs that the whole model would cross
	if !(span > 0) {
		return 0
	}
	return span / (span + 1.5*run)
}

func (s *source) ownBlur(t uint32) float32 {
	uvs, v := s.part(t).UVs[0], s.vertices[3*t:]
	if len(uvs) == 0 {
		return 0
	}
	return s.blur(&s.mesh, t, uvs[v[0]], uvs[v[1]], uvs[v[2]])
}

// matchBlur scales a triangle's UVs about their middle if its blur is far from what it stands for.
func (d *dresser) matchBlur(t uint32, corners *[3]wedge) {
	u, v, w := corners[0].uvs[0], corners[1].uvs[0], corners[2].uvs[0]
	got, want := d.source.blur(d.mesh, t, u, v, w), d.blurs[t]
	if want < 0 || vmath.Abs(got-want) < 0.1 || got == 0 {
		return
	}
	scale := min(want*(1-got)/max(got*(1-want), 1e-6), 4)
	middle := u.Add(v).Add(w).Scale(1. / 3)
	for i := range corners {
		c := &corners[i]
		c.uvs[0] = d.source.charts[d.source.chartOf[c.at.triangle]].clamp(middle.Lerp(c.uvs[0], scale), 0)
	}
}
