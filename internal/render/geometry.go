package render

import (
	"math"
	"unsafe"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// vertexRecord is one vertex of a shape.
//
//hlsl:record include/madang/records/shape.hlsli
type vertexRecord struct {
	position   vmath.Vec3
	part       uint32
	influences gpu.Texel // each word is a bone above a 16-bit weight, and the weights fall
	normal     uint32
	tangent    uint32
	uv, uv2    vmath.Vec2
	color      uint32
	extras     uint32 // texel at which its further influences and morph changes begin; 0 without
}

const vertexSize = int(unsafe.Sizeof(vertexRecord{}))

// The flags above a vertex's tangent.
//
//hlsl:const include/madang/records/shape.hlsli
const (
	noTangent      = 1 << 30 // the mesh has none
	flippedTangent = 1 << 31 // the sign of its w
)

// The packing of a cluster's triangle: its first corner lies above its number.
//
//hlsl:const include/madang/records/shape.hlsli
const clusterCornerShift = 26

// geometry collects every level of every part of a shape in the form that the GPU reads.
type geometry struct {
	vertices []vertexRecord
	extras   []gpu.Texel // they follow the vertices in one buffer
	indices  []uint32
	clusters []gpu.Texel
	same     []uint32 // by vertex: the first that is always at the same place

	extrasStart uint32
	rich        bool
}

// add appends a primitive. Its morph weights begin at float number firstWeight of a palette.
func (g *geometry) add(p *model.Primitive, partIndex, firstWeight int) Range {
	base, added := uint32(len(g.vertices)), Range{uint32(len(g.indices)), uint32(len(p.Indices))}
	for _, index := range p.Indices {
		g.indices = append(g.indices, base+index)
	}
	for _, first := range lod.SamePosition(*p) {
		g.same = append(g.same, base+first)
	}
	for v := range p.Positions {
		packed := packVertex(p, v)
		packed.part, packed.influences, packed.extras = uint32(partIndex), packInfluences(p, v, 0), g.addExtras(p, v, firstWeight)
		g.rich = g.rich || packed.extras != 0 || packed.color != math.MaxUint32 || p.UVs[1] != nil
		g.vertices = append(g.vertices, packed)
	}
	return added
}

// packVertex packs all of a vertex that does not depend on the rig.
func packVertex(p *model.Primitive, v int) vertexRecord {
	packed := vertexRecord{position: p.Positions[v], normal: packedUp, tangent: packedRight | noTangent, color: math.MaxUint32}
	if p.Normals != nil {
		packed.normal = packDirection(p.Normals[v])
	}
	if len(p.Tangents) > 0 {
		packed.tangent = packDirection(p.Tangents[v].XYZ()) | math.Float32bits(p.Tangents[v].W)&flippedTangent
	}
	for set, uv := range [...]*vmath.Vec2{&packed.uv, &packed.uv2} {
		if uvs := p.UVs[set]; uvs != nil {
			*uv = uvs[v]
		}
	}
	if len(p.Colors) > 0 {
		packed.color = packColor(p.Colors[v])
	}
	return packed
}

var packedUp, packedRight = packDirection(vmath.Up), packDirection(vmath.Right)

func (g *geometry) addExtras(p *model.Primitive, v, firstWeight int) uint32 {
	header := len(g.extras)
	g.extras = append(g.extras, gpu.Texel{})
	for set := 1; set < len(p.Influences) && p.Influences[set][v].Weights[0] > 0; set++ {
		g.extras = append(g.extras, packInfluences(p, v, set))
	}
	influencesEnd := len(g.extras)
	for t, target := range p.Targets {
		var position, normal vmath.Vec3
		if target.Positions != nil {
			position = target.Positions[v]
		}
		if target.Normals != nil {
			normal = target.Normals[v]
		}
		if position != (vmath.Vec3{}) || normal != (vmath.Vec3{}) {
			g.extras = append(g.extras, vectorTexel(position, uint32(firstWeight+t)), vectorTexel(normal, 0))
		}
	}
	if len(g.extras) == header+1 {
		g.extras = g.extras[:header]
		return 0
	}
	g.extras[header] = gpu.Texel{g.extrasStart + uint32(influencesEnd), g.extrasStart + uint32(len(g.extras))}
	return g.extrasStart + uint32(header)
}

// packInfluences gives the first weight what rounding takes from the others, so that they sum to
// exactly 1 and a model far from its origin stays in one piece.
func packInfluences(p *model.Primitive, v, set int) (packed gpu.Texel) {
	quantize := func(weight float32) uint32 { return uint32(weight*math.MaxUint16 + 0.5) }
	influences := &p.Influences[set][v]
	for k, joint := range influences.Joints {
		packed[k] = uint32(joint)<<16 | quantize(influences.Weights[k])
	}
	if set == 0 {
		packed[0] += math.MaxUint16
		for _, all := range p.Influences {
			for _, weight := range all[v].Weights {
				packed[0] -= quantize(weight)
			}
		}
	}
	return packed
}

// vectorTexel holds a vector and a whole number.
func vectorTexel(v vmath.Vec3, w uint32) gpu.Texel {
	return gpu.Texel{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z), w}
}

func packDirection(v vmath.Vec3) uint32 {
	v = v.Normalize().Add(vmath.One).Scale(511)
	return uint32(v.X+0.5) | uint32(v.Y+0.5)<<10 | uint32(v.Z+0.5)<<20
}

// packColor stores square roots, which spends the bits where the eye sees them.
func packColor(c vmath.Color) uint32 {
	toByte := func(x float32) uint32 { return uint32(min(x, 1)*255 + 0.5) }
	root := func(x float32) uint32 { return toByte(vmath.Sqrt(max(x, 0))) }
	return root(c.R) | root(c.G)<<8 | root(c.B)<<16 | toByte(max(c.A, 0))<<24
}

// addClusters appends the work of raster.hlsl for a range of triangles.
func (g *geometry) addClusters(triangles Range) Range {
	first := uint32(len(g.clusters))
	clusters := lod.Clusters(g.indices[triangles.First:][:triangles.Count], g.same)
	for _, cluster := range clusters {
		var threads [gpu.GroupSize]gpu.Texel
		for i := range threads {
			threads[i][0] = cluster.Vertices[min(i, len(cluster.Vertices)-1)]
		}
		for i, t := range cluster.Triangles {
			thread, second := &threads[i%gpu.GroupSize], i/gpu.GroupSize
			thread[1+second] = uint32(t.Corners[0])<<clusterCornerShift | (triangles.First/3 + t.Index)
			thread[3] |= (uint32(t.Corners[1]) | uint32(t.Corners[2])<<8) << (16 * second)
		}
		g.clusters = append(g.clusters, threads[:]...)
	}
	return Range{first, uint32(len(clusters))}
}

// move renumbers all that g and its shape refer to, for a page in which the vertices, the indices and the clusters start at so many bytes.
func (g *geometry) move(s *Shape, vertices, indices, clusters int) {
	vertex, texel, index := uint32(vertices/vertexSize), uint32(vertices/gpu.TexelSize), uint32(indices/4)
	for i := range g.vertices {
		if v := &g.vertices[i]; v.extras != 0 {
			ends := &g.extras[v.extras-g.extrasStart]
			ends[0], ends[1], v.extras = ends[0]+texel, ends[1]+texel, v.extras+texel
		}
	}
	for i := range g.clusters {
		thread := &g.clusters[i]
		thread[0], thread[1], thread[2] = thread[0]+vertex, thread[1]+index/3, thread[2]+index/3
	}
	shift := func(r *Range, by uint32) {
		for i := range r.Count {
			g.indices[r.First+i] += by
		}
		r.First += index
	}
	for i := range s.sections {
		section := &s.sections[i]
		shift(&section.Wires, 2*texel)
		for l := range MaxLevels {
			shift(&section.Indices[l], vertex)
			section.Clusters[l].First += uint32(clusters / gpu.TexelSize)
			for _, part := range section.Parts {
				s.Parts[part].Indices[l].First += index
			}
		}
	}
}

// surfaceArea returns the area of a primitive's triangles in a pose, roughly: by each one's strongest bone.
func surfaceArea(p *model.Primitive, palette []vmath.Affine) (area float32) {
	for i := 0; p.Mode == model.Triangles && i < len(p.Indices); i += 3 {
		a, b, c := p.Indices[i], p.Indices[i+1], p.Indices[i+2]
		m := &palette[p.Influences[0][a].Joints[0]]
		area += m.Direction(p.Positions[b].Sub(p.Positions[a])).Cross(m.Direction(p.Positions[c].Sub(p.Positions[a]))).Len() / 2
	}
	return area
}
