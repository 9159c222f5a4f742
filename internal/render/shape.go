package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// maxLevels is the most levels of detail, the full one included.
const maxLevels = 12

// Texels of a shape's record; tables.hlsli has the same.
const (
	shapeErrors = 1
	shapeLevels = 4
	shapeTexels = 16
)

// Shape is a model made ready to draw: its geometry at every level of detail, and its rig.
type Shape struct {
	Model *model.Model
	Rig   *anim.Rig
	// Bounds holds the default pose.
	Bounds vmath.Box
	// Snug is the smallest box that does, with no room for morph targets to move.
	Snug vmath.Box
	// Postponed is its owner's mark on a shape that stands in, with no geometry, for one yet to be made.
	Postponed bool

	parts    []part
	sections []section
	levels   []level
	rich     bool // needs the rich shaders of place.hlsli
	thin     bool // has lines or points, which show without covering a pixel's centre
	wired    bool // has slender pieces, however it is scaled

	record, skeleton flat.Span // in the tables
	firstBatch       uint32

	packed                      *geometry // until it is uploaded
	vertices, indices, clusters *gfx.Buffer
}

// section is the parts that one draw can cover: those of one material and mode.
type section struct {
	material int // an index of the model's materials, or their number for the default
	mode     model.Mode
	parts    []int
	indices  [maxLevels]indexRange
	clusters [maxLevels]indexRange
	wires    indexRange
}

type level struct {
	error     float32 // how far it strays from the full model
	triangles int
	area      float32 // of its mean triangle
}

// NewShape prepares a valid model, which must not change afterwards. It is the slow part of loading,
// and needs no renderer, so any goroutine can do it. The cache may be nil.
func NewShape(m *model.Model, cache *lod.Cache) (*Shape, error) {
	pose := m.NewPose()
	pose.Sample(model.None, 0)
	pose.Update()
	s := &Shape{Model: m, Rig: anim.NewRig(m)}
	s.Snug = pose.Bounds()
	var full []model.Primitive
	var err error
	if s.parts, full, err = newParts(m, s.Rig, pose); err != nil {
		return nil, err
	}
	s.divide(full)
	palettes := s.samplePalettes(pose)
	levels := append([]lod.Level{{Parts: full}}, cache.Build(full, palettes)...)
	s.packed = s.pack(levels[:min(len(levels), maxLevels)], palettes[0])
	s.Bounds = s.Rig.Bounds(palettes[0])
	return s, nil
}

// AddShape puts a new shape on the GPU, and its rig in the scene's animation.
func (r *Renderer) AddShape(s *Shape) error {
	if err := s.upload(r, s.packed); err != nil {
		return err
	}
	s.packed = nil
	r.anim.AddRig(s.Rig)
	r.describe(s)
	return nil
}

// divide sorts the parts into sections. Triangles come first, so that their indices are aligned by three.
func (s *Shape) divide(geometry []model.Primitive) {
	type kind struct {
		material int
		mode     model.Mode
	}
	known := map[kind]int{}
	for i, p := range geometry {
		k := kind{p.Material, p.Mode}
		if k.material == model.None {
			k.material = len(s.Model.Materials)
		}
		index, found := known[k]
		if !found {
			index = len(s.sections)
			s.sections, known[k] = append(s.sections, section{material: k.material, mode: k.mode}), index
		}
		s.sections[index].parts = append(s.sections[index].parts, i)
		s.thin = s.thin || p.Mode != model.Triangles
	}
	slices.SortStableFunc(s.sections, func(a, b section) int { return cmp.Compare(a.mode, b.mode) })
}

// samplePalettes returns poses from across the clips, for the simplifier to keep faithful.
func (s *Shape) samplePalettes(pose *model.Pose) [][]vmath.Affine {
	const samples = 8
	clips := s.Model.Clips
	palettes := [][]vmath.Affine{s.Rig.Palette(nil, pose)}
	seen := make([]vmath.Vec3, len(pose.Local)) // each node's largest scale
	for i := 0; i < samples && len(clips) > 0; i++ {
		clip := i * len(clips) / samples
		_, phase := math.Modf(float64(i) * math.Phi)
		pose.Sample(clip, float32(phase)*clips[clip].Duration)
		pose.Update()
		palettes = append(palettes, s.Rig.Palette(nil, pose))
		for n, local := range pose.Local {
			seen[n] = seen[n].Max(local.Scale.Abs())
		}
	}

	// A part that shows only for a moment, such as a muzzle flash, would seem to be worth no triangles.
	pose.Sample(model.None, 0)
	swell(pose, clips)
	for n, local := range pose.Local {
		if len(clips) > 0 && local.Scale.Abs().Sub(seen[n].Scale(1.5)).Largest() > 0 {
			pose.Update()
			return append(palettes, s.Rig.Palette(nil, pose))
		}
	}
	return palettes
}

// swell gives each node the largest scale that any key does.
func swell(pose *model.Pose, clips []model.Clip) {
	var key [3]float32
	for _, clip := range clips {
		for _, channel := range clip.Channels {
			if channel.Property != model.Scale {
				continue
			}
			scale := &pose.Local[channel.Node].Scale
			for _, time := range channel.Times {
				channel.Sample(time, key[:])
				if v := vmath.V3(key[0], key[1], key[2]); v.Dot(v) > scale.Dot(*scale) {
					*scale = v
				}
			}
		}
	}
}

func (s *Shape) pack(levels []lod.Level, rest []vmath.Affine) *geometry {
	vertices := 0
	s.levels = make([]level, len(levels))
	for l, lv := range levels {
		for i := range lv.Parts {
			p := &lv.Parts[i]
			vertices += len(p.Positions)
			s.Rig.Enclose(s.parts[i].node, p)
			s.levels[l].triangles += len(p.Indices) / 3
			s.levels[l].area += surfaceArea(p, rest)
		}
		s.levels[l].area /= float32(max(s.levels[l].triangles, 1))
		s.levels[l].error = max(lv.Error, s.levels[max(l-1, 0)].error)
	}
	g := &geometry{vertices: make([]vertex, 0, vertices), extrasStart: uint32(vertices * 4)}
	for i := range s.sections {
		section := &s.sections[i]
		for l, lv := range levels {
			first := uint32(len(g.indices))
			for _, p := range section.parts {
				s.parts[p].indices[l] = g.add(&lv.Parts[p], p, len(s.Rig.Bones)*12+s.Rig.FirstMorph[s.parts[p].node])
			}
			section.indices[l] = indexRange{first, uint32(len(g.indices)) - first}
			if section.mode == model.Triangles {
				section.clusters[l] = g.addClusters(section.indices[l])
			}
		}
	}
	s.packWires(g, levels[0].Parts, rest)
	s.rich = g.rich
	return g
}

func (s *Shape) upload(r *Renderer, g *geometry) error {
	var failures []error
	store := func(usage gfx.Usage, pieces ...[]byte) *gfx.Buffer {
		size := 0
		for _, piece := range pieces {
			size += len(piece)
		}
		b, err := r.device.NewBuffer(gfx.BufferDesc{Size: max(size, texelSize), Usage: usage | gfx.UseRead})
		if err != nil {
			failures = append(failures, err)
			return nil
		}
		offset := 0
		for _, piece := range pieces {
			if len(piece) > 0 {
				b.Write(offset, piece)
			}
			offset += len(piece)
		}
		return b
	}
	s.vertices = store(0, gfx.Bytes(g.vertices), gfx.Bytes(g.extras))
	s.indices = store(gfx.UseIndex, gfx.Bytes(g.indices))
	s.clusters = store(0, gfx.Bytes(g.clusters))
	r.shapes[s] = true
	if len(failures) > 0 {
		r.ReleaseShape(s)
		return fmt.Errorf("storing its geometry: %w", errors.Join(failures...))
	}
	return nil
}

// describe writes what shaders know of a shape, apart from its clips.
func (r *Renderer) describe(s *Shape) {
	s.skeleton, s.record = r.tables.Take(4*len(s.Rig.Bones)), r.tables.Take(shapeTexels)
	skeleton := r.tables.EditSpan(s.skeleton)
	for i := range s.Rig.Bones {
		skeleton[i*4] = texel{uint32(s.Rig.Bones[i].Node)}
		copy(gfx.Bytes(skeleton[i*4+1:]), gfx.Bytes([]vmath.Affine{s.Rig.Bones[i].InverseBind}))
	}
	record := r.tables.EditSpan(s.record)
	record[0] = texel{uint32(len(s.Rig.Bones)), uint32(s.Rig.Entries()), s.skeleton.Start, s.Rig.Record()}
	for l := 1; l <= maxLevels; l++ {
		strays := float32(math.MaxFloat32)
		if l < len(s.levels) {
			strays = s.levels[l].error
		}
		record[shapeErrors+(l-1)/4][(l-1)%4] = math.Float32bits(strays)
	}
	for l, lv := range s.levels {
		record[shapeLevels+l][0] = math.Float32bits(lv.area)
	}
}

// levelFor returns the level that cull.hlsl picks where a unit of the model spans so many pixels.
func (s *Shape) levelFor(pixels, tolerance float32) int {
	l := 0
	for l+1 < len(s.levels) && s.levels[l+1].error*pixels < tolerance {
		l++
	}
	return l
}

// fitsRasteriser reports whether raster.hlsl can take the shape: a dispatch is only so many clusters wide.
func (s *Shape) fitsRasteriser() bool {
	return !s.thin && s.clusters.Size()/(groupSize*texelSize) <= gfx.MaxGroups
}

// ReleaseShape frees a shape that no object shows any more.
func (r *Renderer) ReleaseShape(s *Shape) {
	if !r.shapes[s] {
		return
	}
	delete(r.shapes, s)
	for _, b := range []*gfx.Buffer{s.vertices, s.indices, s.clusters} {
		if b != nil {
			b.Release()
		}
	}
	r.tables.Give(s.record)
	r.tables.Give(s.skeleton)
	r.anim.RemoveRig(s.Rig)
}
