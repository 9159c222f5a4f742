package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// The grid of clusters; clusters.hlsli has the same.
const (
	clustersX, clustersY, clustersZ = 32, 18, 16
	clusterCount                    = clustersX * clustersY * clustersZ
	// meanListed is the room in the lists, for each cluster. One that finds none left tries every light.
	meanListed = 128
)

// Light is a light other than the sun, in the world.
type Light struct {
	Position, Direction    vmath.Vec3
	Color                  vmath.Vec3 // at a metre
	Range                  float32    // 0 for a directional light
	InnerAngle, OuterAngle float32    // from the axis; an OuterAngle of 0 for no cone
}

// lightRecord is a light as clusters.hlsli describes it.
type lightRecord struct{ place, color, cone, sphere vmath.Vec4 }

// clusters holds what lights.hlsl works in.
type clusters struct {
	lightGrid                               *gfx.Constants[gridConstants]
	lightRecords                            []lightRecord
	lightTable                              buffer
	lightClusters, lightLists, lightsListed buffer
}

type gridConstants struct {
	SceneLightCount                   uint32
	SliceStart, SliceUnit, SliceScale float32
	LightListRoom                     uint32
}

func (r *Renderer) startClusters() {
	r.lightGrid = newConstants[gridConstants](r)
	for _, b := range []*buffer{&r.lightTable, &r.lightClusters, &r.lightLists, &r.lightsListed} {
		b.usage = gfx.UseStorage
		b.fit(r, texelSize)
	}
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

// gatherLights records the lights that reach the view, and returns the depths between which those with a range do.
func (r *Renderer) gatherLights() (near, far float32) {
	v := &r.view
	near, far, r.lightRecords = v.Far, v.Near, r.lightRecords[:0]
	for i := range r.lighting.Lights {
		record := r.lighting.Lights[i].record()
		center, radius := record.sphere.XYZ(), record.sphere.W
		record.sphere = v.View.Project(center).Vec4(radius)
		if record.place.W != 0 {
			if r.frustum.Excludes(vmath.BoxAround(center, vmath.One.Scale(radius))) {
				continue
			}
			near, far = min(near, record.sphere.Z-radius), max(far, record.sphere.Z+radius)
		}
		r.lightRecords = append(r.lightRecords, record)
	}
	if near, far = max(near, v.Near), min(far, v.Far); near >= far {
		return v.Near, v.Far
	}
	return near, far
}

// listLights finds the lights of each cluster. The slices thicken with depth and span only the
// lights, and the last lies beyond them all.
func (r *Renderer) listLights() {
	near, far := r.gatherLights()
	count, unit := len(r.lightRecords), max(near, (far-near)/32)
	room := clusterCount * min(count, meanListed)
	r.lightGrid.Set(&gridConstants{
		SceneLightCount: uint32(count), LightListRoom: uint32(room),
		SliceStart: near, SliceUnit: unit, SliceScale: (clustersZ - 1) / float32(math.Log2(1+float64((far-near)/unit))),
	})
	if count == 0 {
		return
	}
	r.begun(PassLights)
	r.lightTable.set(r, gfx.Bytes(r.lightRecords))
	r.lightClusters.fit(r, 8*clusterCount)
	r.lightLists.fit(r, 4*room)
	kernel := r.pipeline(gfx.PipelineDesc{Compute: entry("lights", "CSListLights")})
	if r.err != nil {
		return
	}
	d := r.device
	r.lightsListed.Fill(0)
	r.bindScene()
	d.Bind("LightClustersOut", r.lightClusters.Buffer)
	d.Bind("LightListsOut", r.lightLists.Buffer)
	d.Bind("LightsListedOut", r.lightsListed.Buffer)
	d.SetPipeline(kernel)
	d.Dispatch(clustersX/32, clustersY/2, clustersZ)
}
