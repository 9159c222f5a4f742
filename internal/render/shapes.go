package render

import (
	"fmt"
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// shapeRecord starts what the tables say of a shape.
//
//hlsl:record include/madang/records/shape.hlsli
type shapeRecord struct {
	bones    uint32
	entries  uint32 // of a palette: the bones, morph weights by the dozen, a box and the sockets
	skeleton uint32 // in Tables
	clips    uint32 // in Clips: a record each
}

// Texels of what follows a shape's record, and of each bone in its skeleton.
//
//hlsl:const include/madang/records/shape.hlsli
const (
	shapeErrors = 1                         // how far each level after the first strays, four to a texel
	shapeLevels = shapeErrors + MaxLevels/4 // the area of each level's mean triangle, one to a texel
	shapeTexels = shapeLevels + MaxLevels
	boneTexels  = 4 // its node, then its inverse bind matrix
)

// Shapes is the shapes that are on the GPU, and the tables that describe them.
type Shapes struct {
	Animation *anim.State

	pages     pages
	held      map[*Shape]bool
	tables    flat.Pool[gpu.Texel]
	tableCopy *gpu.Buffer
	rewritten []vertexRecord // kept for its memory
}

func newShapes(c *gpu.Context, animation *anim.State) *Shapes {
	return &Shapes{
		Animation: animation, pages: pages{device: c.Device, largest: c.MaxBuffer}, held: map[*Shape]bool{},
		tables: flat.NewPool[gpu.Texel](shapeTexels), tableCopy: c.NewBuffer(gfx.UseStorage),
	}
}

func (all *Shapes) upload() { gpu.UploadChanges(all.tableCopy, all.tables.Array) }

// AddShape puts a new shape on the GPU, and its rig in the scene's animation.
func (all *Shapes) AddShape(s *Shape) error {
	if err := all.store(s, s.packed); err != nil {
		return err
	}
	s.packed = nil
	all.Animation.AddRig(s.Rig)
	all.describe(s)
	return nil
}

func (all *Shapes) store(s *Shape, g *geometry) (err error) {
	extras := len(g.vertices) * vertexSize
	indices := wholeUnits(extras + len(g.extras)*gpu.TexelSize)
	clusters := wholeUnits(indices + 4*len(g.indices))
	if s.Page, s.stored, err = all.pages.take(clusters+len(g.clusters)*gpu.TexelSize, s.Rewritable()); err != nil {
		return fmt.Errorf("storing its geometry: %w", err)
	}
	start := s.stored.start
	g.move(s, start, start+indices, start+clusters)
	write := func(offset int, data []byte) {
		if len(data) > 0 {
			s.Page.Write(start+offset, data)
		}
	}
	write(0, gfx.Bytes(g.vertices))
	write(extras, gfx.Bytes(g.extras))
	write(indices, gfx.Bytes(g.indices))
	write(clusters, gfx.Bytes(g.clusters))
	s.firstIndex, all.held[s] = uint32((start+indices)/4), true
	return nil
}

// describe writes what shaders know of a shape, apart from its clips.
func (all *Shapes) describe(s *Shape) {
	s.skeleton, s.Record = all.tables.Take(boneTexels*len(s.Rig.Bones)), all.tables.Take(shapeTexels)
	skeleton := all.tables.EditSpan(s.skeleton)
	for i := range s.Rig.Bones {
		skeleton[i*boneTexels] = gpu.Texel{uint32(s.Rig.Bones[i].Node)}
		copy(gfx.Bytes(skeleton[i*boneTexels+1:]), gfx.Bytes([]vmath.Affine{s.Rig.Bones[i].InverseBind}))
	}
	record := all.tables.EditSpan(s.Record)
	*flat.Record[shapeRecord](record) = shapeRecord{uint32(len(s.Rig.Bones)), uint32(s.Rig.Entries()), s.skeleton.Start, s.Rig.Record()}
	for l := 1; l <= MaxLevels; l++ {
		strays := float32(math.MaxFloat32)
		if l < len(s.Levels) {
			strays = s.Levels[l].error
		}
		record[shapeErrors+(l-1)/4][(l-1)%4] = math.Float32bits(strays)
	}
	for l, lv := range s.Levels {
		record[shapeLevels+l][0] = math.Float32bits(lv.area)
	}
}

// ReleaseShape frees a shape that no object shows any more.
func (all *Shapes) ReleaseShape(s *Shape) {
	if !all.held[s] {
		return
	}
	delete(all.held, s)
	all.pages.give(s.Page, s.stored)
	s.unpacked.Release()
	all.tables.Give(s.Record)
	all.tables.Give(s.skeleton)
	all.tables.Give(s.usual)
	all.Animation.RemoveRig(s.Rig)
}

func (all *Shapes) release() {
	for s := range all.held {
		all.ReleaseShape(s)
	}
}
