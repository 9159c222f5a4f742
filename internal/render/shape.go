package render

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// MaxLevels is the most levels of detail, the full one included.
const MaxLevels = 12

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
	// Revision counts the calls of Rewrite.
	Revision int

	Parts  []Part
	Levels []Level
	Thin   bool      // has lines or points, which show without covering a pixel's centre
	Wired  bool      // has slender pieces, however it is scaled
	Record flat.Span // in the tables

	Page *Page // holds its geometry, and every Range counts from its start

	sections   []Section
	rich       bool      // needs the rich shaders of place.hlsli
	skeleton   flat.Span // in the tables
	usual      flat.Span // there too: the marks on the parts of objects that have none of their own
	firstBatch uint32
	stored     extent      // in its page
	firstIndex uint32      // of those
	room       room        // zero unless it is rewritable
	unpacked   *gfx.Buffer // for whole shaders, once one has drawn it

	packed *geometry // until it is uploaded
}

// Section is the parts that one draw can cover: those of one material and mode.
type Section struct {
	Parts    []int
	Indices  [MaxLevels]Range
	Clusters [MaxLevels]Range // each starts at a texel
	Wires    Range

	material int // an index of the model's materials, or their number for the default
	mode     model.Mode
}

// Level is a level of detail.
type Level struct {
	error     float32 // how far it strays from the full model
	Triangles int
	area      float32 // of its mean triangle
}

// GivenLevel is a level of detail that a game has made: a model with the nodes and parts of the full one.
type GivenLevel struct {
	Model *model.Model
	Error float32
}

// NewShape prepares a valid model, which must not change afterwards. It is the slow part of loading,
// and needs no renderer, so any goroutine can do it. The cache may be nil. Unless it is given levels, it makes them.
func NewShape(m *model.Model, cache *lod.Cache, given ...GivenLevel) (*Shape, error) {
	pose := m.NewPose()
	pose.Sample(model.None, 0)
	pose.Update()
	s := &Shape{Model: m, Rig: anim.NewRig(m)}
	s.Snug = pose.Bounds()
	var full []model.Primitive
	var err error
	if s.Parts, full, err = newParts(m, s.Rig, pose); err != nil {
		return nil, err
	}
	s.divide(full)
	palettes := s.samplePalettes(pose)
	levels := []lod.Level{{Parts: full}}
	if len(given) == 0 {
		levels = append(levels, cache.Build(full, palettes)...)
	}
	for _, level := range given {
		_, parts, err := newParts(level.Model, s.Rig, pose)
		if err != nil {
			return nil, err
		}
		if len(parts) != len(full) {
			return nil, errors.New("each level of detail needs a triangle")
		}
		levels = append(levels, lod.Level{Parts: parts, Error: level.Error})
	}
	s.packed = s.pack(levels[:min(len(levels), MaxLevels)], palettes[0])
	s.Bounds = s.Rig.Bounds(palettes[0])
	return s, nil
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
			s.sections, known[k] = append(s.sections, Section{material: k.material, mode: k.mode}), index
		}
		s.sections[index].Parts = append(s.sections[index].Parts, i)
		s.Thin = s.Thin || p.Mode != model.Triangles
	}
	slices.SortStableFunc(s.sections, func(a, b Section) int { return cmp.Compare(a.mode, b.mode) })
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
	s.Levels = make([]Level, len(levels))
	for l, lv := range levels {
		for i := range lv.Parts {
			p := &lv.Parts[i]
			vertices += len(p.Positions)
			s.Rig.Enclose(s.Parts[i].node, p)
			s.Levels[l].Triangles += len(p.Indices) / 3
			s.Levels[l].area += surfaceArea(p, rest)
		}
		s.Levels[l].area /= float32(max(s.Levels[l].Triangles, 1))
		s.Levels[l].error = max(lv.Error, s.Levels[max(l-1, 0)].error)
	}
	g := &geometry{vertices: make([]vertexRecord, 0, vertices), extrasStart: uint32(vertices * vertexSize / gpu.TexelSize)}
	for i := range s.sections {
		section := &s.sections[i]
		for l, lv := range levels {
			first := uint32(len(g.indices))
			for _, p := range section.Parts {
				if l == 0 {
					s.Parts[p].vertices = Range{uint32(len(g.vertices)), uint32(len(lv.Parts[p].Positions))}
				}
				s.Parts[p].Indices[l] = g.add(&lv.Parts[p], p, len(s.Rig.Bones)*12+s.Rig.FirstMorph[s.Parts[p].node])
			}
			section.Indices[l] = Range{first, uint32(len(g.indices)) - first}
			if section.mode == model.Triangles {
				section.Clusters[l] = g.addClusters(section.Indices[l])
			}
		}
	}
	s.packWires(g, levels[0].Parts, rest)
	s.rich = g.rich
	return g
}

func (s *Shape) bind(d *gfx.Device) {
	d.Bind("Vertices", s.Page.Buffer)
	d.Bind("Indices", s.Page.Buffer)
	d.SetIndexBuffer(s.Page.Buffer)
}

func (s *Shape) firstVertex() uint32 { return uint32(s.stored.start / vertexSize) }

// MostClusters returns at least the number of clusters at any one level.
func (s *Shape) MostClusters() (most int) {
	for i := range s.sections {
		most += int(slices.MaxFunc(s.sections[i].Clusters[:], func(a, b Range) int { return cmp.Compare(a.Count, b.Count) }).Count)
	}
	return most
}

// Mode returns what its indices make.
func (s *Section) Mode() model.Mode { return s.mode }
