package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

// field is the scenery of a plan. It lasts through new battles and loads, as long as their size is the same.
type field struct {
	plan
	root    madang.GameObject
	land    *terrain.Terrain
	walls   []section
	engines []catapult
	torches []madang.GameObject
}

// layField builds the scenery for a battle of a size, and finds the ground in it.
func (g *game) layField(size int) error {
	if g.field != nil && g.field.soldiers == size {
		return nil
	} else if g.field != nil {
		g.field.root.Destroy()
	}
	f := &field{plan: newPlan(size), root: lasting(g.scene, "Field")}
	g.field = f
	if err := f.addLand(g.scene.Quality() == madang.LowQuality); err != nil {
		return err
	}
	f.addFortress(&g.art)
	f.addCatapults(&g.art)
	return g.crowd.Bake(nav.Settings{Radius: 0.5, Height: 2, Step: 0.6, Ignore: debrisLayer.Mask(), Bounds: f.bounds})
}

// addLand makes a rolling valley that rises to the fortress, among wooded hills.
func (f *field) addLand(sparse bool) (err error) {
	length := f.bounds.Size().Largest()
	width, samples := 2*length+700, min(int(length/160+1)*128+1, 1025)
	rolls, hills := terrain.Hills(3, 6+length/70, 110+length/8), terrain.Hills(11, 110+length/8, 330+length/4)
	rise := f.fortress.Min.Y
	f.land, err = terrain.New(f.root.NewChild("Land"), terrain.Desc{
		Columns: samples, Cell: width / float32(samples-1),
		Height: func(x, z float32) float32 {
			at := v3(x, 0, z)
			valley := vmath.Lerp(rise, rolls(x, z), vmath.Smoothstep(10, 20+7*rise, outside(f.fortress, at)))
			shelter := 0.3 + 0.7*vmath.Smoothstep(-length/2, length/2, z+x/2) // the hills are low where the sun sets
			return valley + (hills(x, z)+50+length/16)*vmath.Smoothstep(0, 260+length/4, outside(f.bounds, at))*shelter
		},
		Layers: append(terrain.DefaultLayers(),
			terrain.Layer{Name: "trodden", Color: vmath.Hex(0x8a7a5c), Mottle: 0.7, Crags: 0.1}),
	})
	if err != nil {
		return err
	}
	// A road runs up the valley to the gate, and the yard is bare.
	for z := f.bounds.Min.Z; z < f.fortress.Max.Z && err == nil; z += 3 {
		road := terrain.Brush{Center: v3(0.08*min(f.fortress.Min.Z-z, 150)*vmath.Sin(z/40), 0, z), Radius: 5 + length/400, Hardness: 0.3}
		if half := f.fortress.Size().X / 2; z > f.fortress.Min.Z {
			road.Center.X, road.Radius = 0, min(half, z-f.fortress.Min.Z+12, f.fortress.Max.Z-z+12)
		}
		err = f.land.Paint(road, "trodden", 0.6)
	}
	if err != nil {
		return err
	}
	woods := terrain.Pines()
	woods.Collider, woods.Height, woods.Density = madang.Collider{}, terrain.Above(rise+8), min(0.012, 90_000/(width*width))
	woods.Scale = terrain.Span{From: 0.9, To: 1.7 + length/2000}
	if sparse {
		woods.Density /= 8
	}
	return f.land.Scatter(woods)
}

// onGround returns the point of the land, within the bounds, that is under or over another.
func (f *field) onGround(point vmath.Vec3) vmath.Vec3 {
	point = within(f.bounds, point)
	point.Y = f.land.Height(point.X, point.Z)
	return point
}
