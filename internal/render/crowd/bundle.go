package crowd

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

var bundleProgram = gpu.Embedded(bundles, "shadebundle.shader")

var bundleMapNames = [...]string{"BundleMap1", "BundleMap2", "BundleMap3", "BundleMap4", "BundleMap5", "BundleMap6", "BundleMap7", "BundleMap8"}

// paintRecord is the material of a group in a bundle.
//
//hlsl:record records.hlsli
type paintRecord struct {
	baseColor, mapU, mapV vmath.Vec4
	emissive              vmath.Vec3
	metallic, roughness   float32
	mapNumber             uint32 // among those of its bundle, from 1; 0 for a draw that is in none
	_, _                  uint32
}

// bundle is groups of a slice whose fragments one dispatch shades. Dispatches that write the same textures
// wait for each other, so one for each of hundreds of materials would leave most of a GPU idle.
type bundle struct {
	first, end int // draws
	maps       [len(bundleMapNames)]*gfx.Texture
	sampling   *render.Material // whose sampler they all share
	sampler    *gfx.Sampler     // nil until one has a map
}

// admit returns the number that a map has in b, or 0 if it cannot join.
func (b *bundle) admit(m *render.Material, t render.Texture) uint32 {
	i := slices.IndexFunc(b.maps[:], func(held *gfx.Texture) bool { return held == t.Texture || held == nil })
	if i < 0 || t.Sampler != nil && b.sampler != nil && t.Sampler != b.sampler {
		return 0
	}
	if b.maps[i] = t.Texture; b.sampler == nil {
		b.sampling, b.sampler = m, t.Sampler
	}
	return uint32(i + 1)
}

// bundle finds the bundles of each slice whose draws are so many that they are gathered.
func (p *Pass) bundle() {
	f, groups := &p.shader, p.slicer.groups
	f.bundles, f.paints = f.bundles[:0], append(f.paints[:0], make([]paintRecord, len(groups))...)
	for _, s := range p.slicer.slices {
		var open *bundle
		for i := s.first; i < s.end && s.gathers; i++ {
			if groups[i].faces&faceFinishes == 0 || int(groups[i].leader) != i {
				continue
			}
			m := p.layout.draws[i].Material
			paint, lean := m.Paint()
			if !lean {
				continue
			}
			if open == nil || open.admit(m, paint.Map) == 0 {
				f.bundles = append(f.bundles, bundle{first: i})
				open = &f.bundles[len(f.bundles)-1]
			}
			f.paints[i] = paintRecord{
				baseColor: paint.BaseColor, mapU: paint.MapU, mapV: paint.MapV, emissive: paint.Emissive,
				metallic: paint.Metallic, roughness: paint.Roughness, mapNumber: open.admit(m, paint.Map),
			}
			open.end = i + 1
		}
	}
	for _, b := range f.bundles {
		groups[b.first].faces |= uint32(b.end-b.first) << bundledShift
	}
	if len(f.bundles) > 0 {
		f.paintCopy.Set(gfx.Bytes(f.paints))
	}
}

// bind gives shadebundle.hlsl the bundle's maps, and reports whether it can go ahead.
func (b *bundle) bind(d *gfx.Device, v *render.View) bool {
	for i, name := range bundleMapNames {
		d.Bind(name, cmp.Or(b.maps[i], b.maps[0]))
	}
	return b.sampling.Bind(v)
}
