package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// yardEdge is the distance from the middle of the courtyard to each wall.
const yardEdge = 32

// The colours of the buildings.
const (
	granite  = 0xb5ada2
	plaster  = 0xe6d5b8
	oxblood  = 0x9c2f24
	verdant  = 0x2f8f7c
	slate    = 0x69738a
	timber   = 0x54382a
	lamplit  = 0xffc878
	silkRed  = 0xff5a3c
	silkBlue = 0x58a6ff
)

// obstacle is something round that stands in the yard.
type obstacle struct {
	at     vmath.Vec3
	radius float32
}

// yard is the walled courtyard, and the component that makes its flames glow.
type yard struct {
	kit
	root      madang.GameObject
	obstacles []obstacle
	glows     []madang.Billboard
	lights    []*madang.Light
}

func newYard(s *madang.Scene, shapes kit) *yard {
	y := &yard{kit: shapes, root: s.New("Yard")}
	y.root.Add(y)
	y.root.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: v3(3*yardEdge, 2, 3*yardEdge), Center: v3(0, -1, 0)})
	y.paving.put(y.root, 0x8a8f9a, v3(0, 0, 0), v3(2.4*yardEdge, 1, 2.4*yardEdge)).SetCastsShadow(false)

	for side := range 4 {
		wall := y.site("Wall", heading(float32(side)*turn/4).Scale(yardEdge))
		wall.SetEuler(v3(0, float32(side)*turn/4, 0))
		wall.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: v3(3*yardEdge, 20, 4), Center: v3(0, 0, 2)})
		if side == 0 {
			y.wall(wall, 14)
			y.hall(wall)
		} else {
			y.wall(wall, 5)
			y.gate(wall)
		}
	}
	for _, x := range []float32{-1, 1} {
		for _, z := range []float32{-20, -7, 7, 20} {
			y.stoneLantern(y.obstacle("Lantern", v3(6.5*x, 0, z), 0.7, 2.6))
		}
		y.pagoda(y.obstacle("Pagoda", v3(17*x, 0, 14), 2.4, 7))
		y.jars(y.obstacle("Jars", v3(18*x, 0, -13), 2.1, 1.4))
		y.stoneLantern(y.obstacle("Lantern", v3(22*x, 0, 1), 0.7, 2.6))
		for _, z := range []float32{-26, 25} {
			y.pine(y.obstacle("Pine", v3(26*x, 0, z), 0.6, 5), z*x)
		}
	}
	y.landscape()
	return y
}

func (y *yard) site(name string, at vmath.Vec3) madang.GameObject {
	o := y.root.NewChild(name)
	o.SetPosition(at)
	return o
}

// obstacle returns a site that stops the hero and the horde.
func (y *yard) obstacle(name string, at vmath.Vec3, radius, height float32) madang.GameObject {
	o := y.site(name, at)
	if height < 3 {
		o.SetLayer(propLayer)
	}
	// The capsule's lower end is under the ground, so its sides are upright.
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: radius, Height: 2 * max(height, radius+1)})
	y.obstacles = append(y.obstacles, obstacle{at, radius})
	return o
}

// inside returns the nearest place to p at which something of a radius is clear of walls and obstacles.
func (y *yard) inside(p vmath.Vec3, radius float32) vmath.Vec3 {
	for _, o := range y.obstacles {
		if away, room := level(p.Sub(o.at)), o.radius+radius; away.Dot(away) < room*room {
			p = p.Add(away.Normalize().Scale(room - away.Len()))
		}
	}
	edge := yardEdge - radius
	return v3(vmath.Clamp(p.X, -edge, edge), vmath.Clamp(p.Y, 0, 10), vmath.Clamp(p.Z, -edge, edge))
}

// glow puts a halo at a place on a site.
func (y *yard) glow(site madang.GameObject, at vmath.Vec3, rgb uint32, size float32) {
	halo := madang.Billboard{Position: site.World().Point(at), Size: vmath.V2(size, size), Additive: true, NoFog: true}
	halo.Sprite.Color = vmath.Hex(rgb).WithAlpha(0.45)
	y.glows = append(y.glows, halo)
}

// flame lights what is around a place on a site.
func (y *yard) flame(site madang.GameObject, at vmath.Vec3, reach float32) {
	o := site.NewChild("Flame")
	o.SetPosition(at)
	light := o.AddLight(madang.PointLight)
	light.Color, light.Range = vmath.Hex(0xffb060), reach
	y.lights = append(y.lights, light)
}

// Tick draws the haloes and makes the flames flicker.
func (y *yard) Tick(o madang.GameObject) {
	s := o.Scene()
	for _, halo := range y.glows {
		s.DrawBillboard(halo)
	}
	for i, light := range y.lights {
		t := float32(s.Time().Total) + float32(i)
		light.Intensity = light.Range * (1 + 0.06*vmath.Sin(11*t) + 0.05*vmath.Sin(17*t))
	}
}

// dusk sets the sky and the sun.
func dusk(s *madang.Scene) {
	sun := s.Sun()
	sun.Color, sun.Intensity = vmath.Hex(0xffb484), 0.85
	sun.Shine(v3(0.9, -0.22, 0.15))
	air := s.Environment()
	air.Zenith, air.Horizon, air.Ground = vmath.Hex(0x24408a), vmath.Hex(0xa88a9c), vmath.Hex(0x3c4058)
	air.Ambient, air.Fog, air.FogColor = 1.9, 0.006, vmath.Hex(0x434a7c).WithAlpha(0.8)
	air.ShadowDistance = 60
}
