package terrain

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// plotSide is the spots along a side of a plot.
const plotSide = 16

// crop is the objects of one Scatter. Each square of a lattice has one spot where something may stand.
type crop struct {
	Scatter
	terrain *Terrain
	look    look
	layer   int             // that it keeps to, or -1
	spacing float32         // of the lattice, in cells
	spots   image.Rectangle // that are on the ground

	plots   []*plot
	plotAt  map[image.Point]*plot
	spare   []*plot
	felled  map[image.Point]bool // the spots whose objects the game has destroyed
	cameras []vmath.Vec3         // in the terrain's own space
}

// plot is a square of spots, which come and go together.
type plot struct {
	at      image.Point
	objects [plotSide * plotSide]madang.GameObject
}

func (p *plot) spot(i int) image.Point {
	return p.at.Mul(plotSide).Add(image.Pt(i%plotSide, i/plotSide))
}

func newCrop(t *Terrain, s Scatter, felled []image.Point) (c *crop, err error) {
	g := t.Ground
	c = &crop{
		Scatter: s, terrain: t, look: look{s.Mesh, s.Material}, spacing: 1 / (g.cell * vmath.Sqrt(s.Density)),
		plotAt: map[image.Point]*plot{}, felled: map[image.Point]bool{},
	}
	c.spots.Max = image.Pt(int(float32(g.size.X-1)/c.spacing)+1, int(float32(g.size.Y-1)/c.spacing)+1)
	for _, spot := range felled {
		c.felled[spot] = true
	}
	if s.Plant != "" {
		c.look, err = t.system.lookOf(s.Plant)
	}
	return c, err
}

// sow makes the first objects, or brings all up to date.
func (c *crop) sow() {
	if c.layer = -1; c.Layer != "" {
		c.layer = layerNamed(c.terrain.layers, c.Layer)
	}
	for _, p := range c.plots {
		c.grow(p, c.spots)
	}
	if c.Range > 0 {
		c.follow()
		return
	}
	all := plotsOver(c.spots)
	for z := range all.Max.Y {
		for x := range all.Max.X {
			c.open(image.Pt(x, z))
		}
	}
}

// spotsOver returns the spots that may lie in a box of the height field's space.
func (c *crop) spotsOver(box vmath.Box) image.Rectangle {
	spot := func(x float32, spots int) int {
		return int(math.Floor(float64(vmath.Clamp(x/c.spacing, -1, float32(spots)))))
	}
	size := c.spots.Max
	return image.Rect(spot(box.Min.X, size.X), spot(box.Min.Z, size.Y), spot(box.Max.X, size.X)+1, spot(box.Max.Z, size.Y)+1).Intersect(c.spots)
}

func plotsOver(spots image.Rectangle) image.Rectangle {
	return image.Rectangle{spots.Min.Div(plotSide), spots.Max.Add(image.Pt(plotSide-1, plotSide-1)).Div(plotSide)}
}

// regrow follows a change to an area of samples.
func (c *crop) regrow(samples image.Rectangle) {
	samples = samples.Inset(-2) // slopes are measured across two cells
	spots := c.spotsOver(vmath.Box{
		Min: vmath.V3(float32(samples.Min.X), 0, float32(samples.Min.Y)), Max: vmath.V3(float32(samples.Max.X), 0, float32(samples.Max.Y)),
	})
	area := plotsOver(spots)
	if area.Dx()*area.Dy() > len(c.plots) {
		for _, p := range c.plots {
			c.grow(p, spots)
		}
		return
	}
	for z := area.Min.Y; z < area.Max.Y; z++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p := c.plotAt[image.Pt(x, z)]; p != nil {
				c.grow(p, spots)
			}
		}
	}
}

// follow opens the plots that have come within Range of a camera, and closes those that are well out of it.
func (c *crop) follow() {
	if c.Range == 0 {
		return
	}
	g, toLocal := c.terrain.Ground, c.terrain.object.World().Inverse()
	c.cameras = c.cameras[:0]
	for _, e := range c.terrain.eyes {
		if at := toLocal.Point(e.position); vmath.Finite(at.Len()) {
			c.cameras = append(c.cameras, at)
		}
	}
	c.plots = slices.DeleteFunc(c.plots, func(p *plot) bool {
		if c.reaches(p.at, 1.1*c.Range) {
			return false
		}
		c.close(p)
		return true
	})
	for _, camera := range c.cameras {
		area := plotsOver(c.spotsOver(vmath.BoxAround(camera, vmath.One.Scale(c.Range)).Transform(g.space().Inverse())))
		for z := area.Min.Y; z < area.Max.Y; z++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if at := image.Pt(x, z); c.reaches(at, c.Range) {
					c.open(at)
				}
			}
		}
	}
}

// reaches reports whether a camera is within a distance of a plot, whose ground is taken to be no steeper than 45°.
func (c *crop) reaches(at image.Point, distance float32) bool {
	g, half := c.terrain.Ground, plotSide/2*c.spacing
	x, z := float32(2*at.X+1)*half, float32(2*at.Y+1)*half
	middle := g.space().Point(vmath.V3(x, g.height(int(x), int(z)), z))
	for _, camera := range c.cameras {
		if camera.Sub(middle).Abs().Sub(vmath.One.Scale(half*g.cell)).Max(vmath.Vec3{}).Len() < distance {
			return true
		}
	}
	return false
}

func (c *crop) open(at image.Point) {
	if c.plotAt[at] != nil {
		return
	}
	if len(c.spare) == 0 {
		c.spare = append(c.spare, new(plot))
	}
	p := c.spare[len(c.spare)-1]
	p.at, c.spare, c.plots, c.plotAt[at] = at, c.spare[:len(c.spare)-1], append(c.plots, p), p
	c.grow(p, c.spots)
}

// close leaves it to the caller to take p out of plots.
func (c *crop) close(p *plot) {
	c.noteFelled(p)
	for _, o := range p.objects {
		o.Destroy()
	}
	clear(p.objects[:])
	delete(c.plotAt, p.at)
	c.spare = append(c.spare, p)
}

func (c *crop) noteFelled(p *plot) {
	for i, o := range p.objects {
		if o != (madang.GameObject{}) && !o.Alive() {
			c.felled[p.spot(i)], p.objects[i] = true, madang.GameObject{}
		}
	}
}

// grow makes, moves or removes the object on each of a plot's spots that is in an area.
func (c *crop) grow(p *plot, area image.Rectangle) {
	c.noteFelled(p)
	for i := range p.objects {
		o, spot := &p.objects[i], p.spot(i)
		if !spot.In(area) || c.felled[spot] {
			continue
		}
		stand, grows := c.standAt(spot)
		if !grows {
			o.Destroy()
			*o = madang.GameObject{}
			continue
		}
		if !o.Alive() {
			*o = c.plant(stand)
		}
		o.SetTransform(stand.transform)
	}
}

func (c *crop) plant(stand stand) madang.GameObject {
	o := c.terrain.parts.NewChild(cmp.Or(string(c.Plant), "scattered"))
	var r madang.Renderer
	if c.Model != nil {
		r = o.Render(c.Model).Renderer
	} else {
		r = o.RenderMesh(c.look.mesh, c.look.material).Renderer
	}
	r.SetColor(cmp.Or(c.Color, vmath.White))
	if r.SetData(stand.data); c.NoShadow {
		r.SetCastsShadow(false)
	}
	if c.Collider != (madang.Collider{}) {
		o.SetCollider(c.Collider)
	}
	return o
}
