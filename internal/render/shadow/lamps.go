package shadow

import (
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/light"
	"github.com/madang-engine/madang/vmath"
)

const (
	// workPerLamp is what each lamp in the budget adds to the work of a frame, in the units of ShadowCost.
	workPerLamp = 500_000
	// fadeStep is how much of a shadow comes or goes in a frame. It follows no clock, as a game may be paused.
	fadeStep = 1.0 / 16
	// loyalty is how much more another light must matter to take a lamp's place.
	loyalty = 1.5
	// leastShown is the share of half a view's height that a light's range must span for it to get a shadow.
	leastShown = 0.03
)

// Viewer is a camera, as far as it decides which lights matter.
type Viewer struct {
	View, Projection vmath.Mat4
	Frustum          vmath.Frustum
	Layers           uint32
	Rows             int // of pixels
}

// Lamps draws the shadows of the point and spot lights that matter most, once a frame for all cameras.
//
// Each map costs a cull of the whole scene. So a frame draws only maps that show and in which something
// may have changed, and no more of those than the budget pays for; the rest wait their turn.
type Lamps struct {
	Budget  int // the most lights that have shadows
	Size    int // texels along a map
	Viewers []Viewer

	renderer     *render.Renderer
	view         *render.View
	maps, noMaps *gfx.Texture
	lamps        []lamp // each has light.Faces layers of the maps
	frame        uint64
	chosen       []choice
	survey       render.Survey
	due          []dueFace
}

// choice is a light that is in sight.
type choice struct {
	light  *light.Light
	weight float32 // how much it matters
	detail float32 // the most pixels that a metre spans, within half its range
	layers uint32  // of the camera to which it matters most
	sudden bool    // it was out of sight in the last frame, so nobody has seen it without a shadow
}

// lamp is a place for one light's shadow.
type lamp struct {
	choice
	holder *light.Casting // nil if it is free
	wanted bool
	size   int // texels along the part of each map that it uses
	shadow light.Shadow
	faces  [light.Faces]face
}

// NewLamps returns the pass.
func NewLamps(r *render.Renderer) *Lamps {
	// Frames count from high up, so that a face which has never been drawn is by far the oldest.
	l := &Lamps{renderer: r, view: r.NewView(), frame: 1 << 32}
	l.noMaps = l.newMaps(1, 1)
	r.GPU.Own(l)
	return l
}

// Release frees the maps.
func (l *Lamps) Release() {
	l.maps.Release()
	l.noMaps.Release()
}

// Bind binds what lighting.hlsli reads. The sampler is the sun's.
func (l *Lamps) Bind(v *render.View) {
	maps := l.maps
	if maps == nil || v.Shadow {
		maps = l.noMaps
	}
	l.renderer.GPU.Device.Bind("SceneLightShadowMap", maps)
}

func (l *Lamps) newMaps(size, layers int) *gfx.Texture {
	t, err := l.renderer.GPU.Device.NewTexture(gfx.TextureDesc{
		Width: size, Height: size, Layers: layers, Shape: gfx.Array, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead,
	})
	l.renderer.GPU.Fail(err)
	return t
}

// Prepare frees the maps if the settings have changed.
func (l *Lamps) Prepare() {
	if l.maps != nil && (len(l.lamps) != l.Budget || l.maps.Desc().Width != l.Size) {
		l.maps.Release()
		l.maps, l.lamps = nil, nil
	}
}

// Cast gives some lights their Shadow for this frame. v is the frame's first view that is lit.
func (l *Lamps) Cast(v *render.View, lights []light.Light) {
	l.frame++
	l.Prepare()
	// There are only so many lamps that each of their faces is drawn in every third frame.
	views := max(l.Budget*workPerLamp/l.renderer.ShadowCost(), 2)
	room := min(l.Budget, views*3/light.Faces)
	if l.choose(lights, room); l.maps == nil {
		if len(l.chosen) == 0 {
			return
		}
		l.maps, l.lamps = l.newMaps(l.Size, l.Budget*light.Faces), make([]lamp, l.Budget)
	}
	if l.renderer.GPU.Err != nil {
		return
	}
	l.seat(room)
	l.drawFaces(v, views)
	for i := range l.lamps {
		p := &l.lamps[i]
		if p.holder == nil {
			continue
		}
		switch {
		case !p.wanted || p.shadow.Strength == 0 && !p.ready():
		case p.sudden:
			p.shadow.Strength = 1
		default:
			p.shadow.Strength = min(p.shadow.Strength+fadeStep, 1)
		}
		if p.shadow.Strength > 0 {
			p.light.Shadow, p.shadow.Texel = &p.shadow, p.coarsest()
		}
	}
}

// choose lists the lights that matter most, in order, and tells the lamps of their own.
func (l *Lamps) choose(lights []light.Light, room int) {
	l.chosen = l.chosen[:0]
	for i := range l.lamps {
		l.lamps[i].light, l.lamps[i].wanted = nil, false
	}
	for i := range lights {
		casting := lights[i].Casting
		if casting == nil {
			continue
		}
		c, large := l.weigh(&lights[i])
		if c.weight == 0 {
			continue
		}
		c.sudden, casting.Seen = casting.Seen != l.frame-1, l.frame
		if p := l.lampOf(casting); p != nil {
			c.weight *= loyalty
			p.choice = c
		}
		at := len(l.chosen)
		for at > 0 && l.chosen[at-1].weight < c.weight {
			at--
		}
		if large && at < room {
			l.chosen = slices.Insert(l.chosen[:min(len(l.chosen), room-1)], at, c)
		}
	}
}

func (l *Lamps) lampOf(c *light.Casting) *lamp {
	if c.Lamp < len(l.lamps) && l.lamps[c.Lamp].holder == c {
		return &l.lamps[c.Lamp]
	}
	return nil
}

// weigh estimates how much light a lamp puts on the screen, and whether it is large enough there to show a shadow.
func (l *Lamps) weigh(shining *light.Light) (c choice, large bool) {
	c.light = shining
	box, reach := shining.Bounds(), min(shining.Range, farthestLamp)
	for i := range l.Viewers {
		viewer := &l.Viewers[i]
		if viewer.Frustum.Excludes(box) {
			continue
		}
		at, zoom := viewer.View.Project(shining.Position), vmath.Abs(viewer.Projection[1].Y)
		away := at.Len()
		nearest := max(away-reach/2, reach/1000)
		if viewer.Projection[3].W != 0 {
			away, nearest = 1+zoom*vmath.V2(at.X, at.Y).Len(), 1
		}
		c.detail = max(c.detail, zoom*float32(viewer.Rows)/2/nearest)
		size := zoom / max(away, reach/100)
		if weight := min(shining.Color.Largest(), reach*reach) * size * size; weight > c.weight {
			c.weight, c.layers = weight, viewer.Layers
		}
		large = large || reach*size > leastShown
	}
	return c, large
}

// seat fades out the shadows that are no longer wanted, and gives the lamps that fall free to the lights that are.
func (l *Lamps) seat(room int) {
	for _, c := range l.chosen {
		if p := l.lampOf(c.light.Casting); p != nil {
			p.wanted = true
		}
	}
	for i := range l.lamps {
		p := &l.lamps[i]
		if !p.wanted {
			p.shadow.Strength -= fadeStep
		}
		if p.light == nil || !p.wanted && p.shadow.Strength <= 0 {
			*p = lamp{}
		} else {
			room--
		}
	}
	for _, c := range l.chosen {
		if casting := c.light.Casting; room > 0 && l.lampOf(casting) == nil {
			casting.Lamp = slices.IndexFunc(l.lamps, func(p lamp) bool { return p.holder == nil })
			l.lamps[casting.Lamp] = lamp{choice: c, holder: casting, wanted: true}
			room--
		}
	}
}
