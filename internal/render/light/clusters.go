package light

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// The grid of clusters.
//
//hlsl:const ../include/madang/records/clusters.hlsli
const clustersX, clustersY, clustersZ = 32, 18, 16

const (
	clusterCount = clustersX * clustersY * clustersZ
	// meanListed is the room in the lists, for each cluster. One that finds none left tries every light.
	meanListed = 128
)

// Light is a light other than the sun, in the world.
type Light struct {
	Position, Direction    vmath.Vec3
	Color                  vmath.Vec3 // at a metre
	Range                  float32    // 0 for a directional light
	InnerAngle, OuterAngle float32    // from the axis; an OuterAngle of 0 for no cone
	Casting                *Casting   // nil if it casts no shadow
	Shadow                 *Shadow    // the one that it has in this frame, or nil
}

// Casting is what package shadow remembers of a light from frame to frame. Its address tells the light from others.
type Casting struct {
	Seen uint64 // the last frame that had it in sight
	Lamp int    // the place that its shadow has, or had
}

// The most maps that a shadow has, and the texels in a Shadow.
//
//hlsl:const ../include/madang/records/clusters.hlsli
const lampFaces, lampShadowTexels = 6, 1 + 4*lampFaces

// Faces is the first of those.
const Faces = lampFaces

// Shadow says where a light's shadow maps are, as lighting.hlsli reads it.
type Shadow struct {
	Strength, FirstLayer, FaceCount float32
	Texel                           float32 // its width at a metre
	ToFace                          [Faces]vmath.Mat4
}

// Bounds holds all that a light with a range reaches.
func (l *Light) Bounds() vmath.Box {
	sphere := l.record().sphere
	return vmath.BoxAround(sphere.XYZ(), vmath.One.Scale(min(sphere.W, 1e18)))
}

// lightRecord is a light as shaders read it.
//
//hlsl:record ../include/madang/records/clusters.hlsli
type lightRecord struct {
	place  vmath.Vec4 // its position, or with w = 0 the way to it
	color  vmath.Vec4 // and 1 / range²
	cone   vmath.Vec4 // a plane that gives the strength along a direction
	sphere vmath.Vec4 // around it all, in the view
}

// gridConstants puts a depth in slice log2(1 + (depth - SliceStart) / SliceUnit) * SliceScale.
//
//hlsl:cbuffer ../include/madang/records/clusters.hlsli SceneLightGrid
type gridConstants struct {
	SceneLightCount                   uint32
	SliceStart, SliceUnit, SliceScale float32
	LightListRoom                     uint32
	SceneShadowCount                  uint32 // the first so many lights have shadows, which follow the last light
	SceneShadowSize                   float32
}

// record returns the light with its sphere in the world.
func (l *Light) record() lightRecord {
	record := lightRecord{place: l.Direction.Neg().Vec4(0), color: l.Color.Vec4(0), cone: vmath.Vec4{W: 1}, sphere: vmath.Vec4{W: 1e18}}
	if l.Range == 0 {
		return record
	}
	record.place, record.color.W, record.sphere = l.Position.Vec4(1), 1/(l.Range*l.Range), l.Position.Vec4(l.Range)
	if l.OuterAngle == 0 {
		return record
	}
	outer := vmath.Cos(l.OuterAngle)
	record.cone = l.Direction.Vec4(outer).Scale(-1 / max(vmath.Cos(l.InnerAngle)-outer, 1e-4))
	if outer > 0.5 {
		radius := l.Range / (2 * outer)
		record.sphere = l.Position.Add(l.Direction.Scale(radius)).Vec4(radius)
	}
	return record
}

// Clusters finds the lights that reach each cell of a view.
type Clusters struct {
	Lights     []Light // other than the sun; they must not change while views are drawn
	ShadowSize int     // texels along their shadow maps

	gpu                  *gpu.Context
	grid                 *gfx.Constants[gridConstants]
	records              []lightRecord
	shadows              []Shadow
	table, lists, listed *gpu.Buffer
}

// NewClusters returns the pass.
func NewClusters(g *gpu.Context) *Clusters {
	storage := func() *gpu.Buffer {
		b := g.NewBuffer(gfx.UseStorage)
		b.Fit(gpu.TexelSize)
		return b
	}
	return &Clusters{gpu: g, grid: gpu.NewConstants[gridConstants](g), table: storage(), lists: storage(), listed: storage()}
}

// Bind binds what lighting.hlsli reads of the lights.
func (c *Clusters) Bind(*render.View) {
	d := c.gpu.Device
	d.Bind("SceneLightGrid", c.grid)
	d.Bind("SceneLights", c.table.Buffer)
	d.Bind("SceneLightLists", c.lists.Buffer)
}

// gather records the lights that reach the view, and returns the depths between which those with a range do.
func (c *Clusters) gather(v *render.View) (near, far float32) {
	near, far, c.records, c.shadows = v.Far, v.Near, c.records[:0], c.shadows[:0]
	for i := range c.Lights {
		record := c.Lights[i].record()
		center, radius := record.sphere.XYZ(), record.sphere.W
		record.sphere = v.View.Project(center).Vec4(radius)
		if record.place.W != 0 {
			if v.Frustum.Excludes(vmath.BoxAround(center, vmath.One.Scale(radius))) {
				continue
			}
			near, far = min(near, record.sphere.Z-radius), max(far, record.sphere.Z+radius)
		}
		c.records = append(c.records, record)
		if shadow := c.Lights[i].Shadow; shadow != nil {
			c.records[len(c.records)-1], c.records[len(c.shadows)] = c.records[len(c.shadows)], record
			c.shadows = append(c.shadows, *shadow)
		}
	}
	if near, far = max(near, v.Near), min(far, v.Far); near >= far {
		return v.Near, v.Far
	}
	return near, far
}

// Draw lists them, if anything in sight is lit. The slices thicken with depth and span only the
// lights, and the last lies beyond them all.
func (c *Clusters) Draw(v *render.View) {
	if !v.Reads("SceneLights") {
		c.grid.Set(&gridConstants{SliceUnit: 1})
		return
	}
	near, far := c.gather(v)
	count, unit := len(c.records), max(near, (far-near)/32)
	room := clusterCount * min(count, meanListed)
	c.grid.Set(&gridConstants{
		SceneLightCount: uint32(count), LightListRoom: uint32(room), SceneShadowCount: uint32(len(c.shadows)), SceneShadowSize: float32(c.ShadowSize),
		SliceStart: near, SliceUnit: unit, SliceScale: (clustersZ - 1) / float32(math.Log2(1+float64((far-near)/unit))),
	})
	if count == 0 {
		return
	}
	records, shadows := gfx.Bytes(c.records), gfx.Bytes(c.shadows)
	c.table.Fit(len(records) + len(c.shadows)*lampShadowTexels*gpu.TexelSize)
	c.lists.Fit(4 * (2*clusterCount + room))
	kernel := c.gpu.Kernel(lightsProgram.Entry("CSListLights"))
	if c.gpu.Err != nil {
		return
	}
	d := c.gpu.Device
	if c.table.Write(0, records); len(shadows) > 0 {
		c.table.Write(len(records), shadows)
	}
	c.listed.Fill(0)
	v.Bind()
	d.Bind("LightListsOut", c.lists.Buffer)
	d.Bind("LightsListedOut", c.listed.Buffer)
	d.SetPipeline(kernel)
	d.Dispatch(clustersX/32, clustersY/2, clustersZ)
}
