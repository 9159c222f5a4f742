package madang

import (
	"cmp"
	"image"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/blend"
	"github.com/madang-engine/madang/internal/render/crowd"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/render/light"
	"github.com/madang-engine/madang/internal/render/post"
	"github.com/madang-engine/madang/internal/render/shadow"
	"github.com/madang-engine/madang/vmath"
)

// stage is what a scene is seen with and lit by.
type stage struct {
	queue     []*Camera
	camera    *Camera                       // that is drawing
	view      *render.View                  // of that camera
	first     *Camera                       // to draw in this frame
	transform *gfx.Constants[gfx.Transform] // for components and passes that draw
	magnifier magnifier

	environment Environment
	shadows     *shadow.Cascades
	lamps       *shadow.Lamps
	lampsDue    bool // their shadows have yet to be drawn in this frame
	lights      *light.Clusters
	sky         *light.Sky
	effects     effectPasses
	reader      *post.Reader

	times, reported []PassTime // see passTimes
}

func (s *Scene) startStage() {
	s.startPasses()
	s.New("Camera").AddCamera().LookAt(vmath.V3(0, 1, -10), vmath.V3(0, 1, 0))
	sun := s.New("Sun").AddLight(DirectionalLight)
	sun.Color = vmath.RGB(1, 0.95, 0.86)
	sun.Shine(vmath.V3(0.5, -0.72, 0.48))
	s.stage.environment = defaultEnvironment(s.game.quality)
}

// The passes of the engine's that places are found by.
const (
	billboardsPass = "billboards"
	temporalPass   = "temporal"
	toneMapPass    = "tonemap"
)

// startPasses lists the engine's own passes.
func (s *Scene) startPasses() {
	r, st := s.renderer, &s.stage
	st.view, st.shadows, st.lights, st.sky = r.NewView(), shadow.New(r), light.NewClusters(r.GPU), light.NewSky(r.GPU)
	st.effects, st.reader, st.transform = newEffectPasses(r.GPU), post.NewReader(r.GPU), gpu.NewConstants[gfx.Transform](r.GPU)
	st.lamps = shadow.NewLamps(r)
	solid, deferred := crowd.New(r), light.NewDeferred(r.GPU)
	r.Insert(0, []*render.Entry{
		{Place: render.AtLighting, Name: shadow.PassName, Pass: st.shadows},
		{Place: render.AtLighting, Name: shadow.PassName, Pass: lampPass{st.lamps, s}},
		{Place: render.AtLighting, Name: "lights", Pass: st.lights},
		{Place: render.AtShadow, Name: shadow.PassName, Pass: render.PassFunc(solid.Draw)},
		{Place: render.AtShadow, Name: shadow.PassName, Pass: render.PassFunc((*render.View).DrawWholeQueue)},
		{Place: render.AtOpaque, Name: "clear", Pass: render.PassFunc((*render.View).Clear)},
		{Place: render.AtOpaque, Name: "opaque", Pass: render.PassFunc(deferred.Begin)},
		{Place: render.AtOpaque, Name: "opaque", Pass: solid, Parts: crowd.Parts()},
		{Place: render.AtOpaque, Name: "lighting", Pass: deferred},
		{Place: render.AtOpaque, Name: "opaque", Pass: render.PassFunc((*render.View).DrawWholeQueue)},
		{Place: render.AtOpaque, Name: "sky", Pass: st.sky},
		{Place: render.AtTransparent, Name: "ambient", Pass: st.effects.occlusion},
		{Place: render.AtTransparent, Name: "wires", Pass: blend.NewWires(r)},
		{Place: render.AtTransparent, Name: "components", Pass: render.PassFunc(s.runDrawers)},
		{Place: render.AtTransparent, Name: "transparent", Pass: blend.NewQueue(r)},
		{Place: render.AtTransparent, Name: billboardsPass, Pass: render.PassFunc(s.drawGizmos)},
		{Place: render.AtPost, Name: temporalPass, Pass: st.effects.temporal},
		{Place: render.AtPost, Name: temporalPass, Pass: render.PassFunc(st.effects.reclaimPicture)},
		{Place: render.AtPost, Name: "bloom", Pass: st.effects.bloom},
		{Place: render.AtPost, Name: toneMapPass, Pass: st.effects.toneMap},
		{Place: render.AtPost, Name: "antialias", Pass: post.NewAntiAlias(r.GPU)},
	}...)
}

// draw runs every camera in turn.
func (s *Scene) draw(screen *renderTarget) error {
	s.drawing = true
	defer func() { s.drawing = false }()
	queue := s.queueCameras()
	if len(queue) > 0 { // or else the changes wait for a frame that shows them
		s.renderer.KeepPoses = s.stage.effects.temporal.Running()
		s.renderer.Upload()
		s.sendLighting()
	}
	s.planEffects(queue)
	magnified, err := s.stage.magnifier.fit(s.game, queue)
	if err != nil {
		return err
	}
	window := screen
	if magnified > 0 {
		window = &s.stage.magnifier.small
	}
	for i, c := range queue {
		switch {
		case c.Target != nil:
			c.aimAt(c.Target.asTarget(s))
		case i < magnified:
			c.aimAt(window)
		default:
			c.aimAt(screen)
		}
		c.startsPicture = c.Clear <= ClearToColor || !slices.ContainsFunc(queue[:i], c.drawsOver)
	}

	// What no camera clears would otherwise show the last frame.
	first := slices.IndexFunc(queue, (*Camera).onWindow)
	if first < 0 || queue[first].Clear > ClearToColor || queue[first].Viewport != (Rect{Width: 1, Height: 1}) {
		window.clear(s.game.device)
	}
	s.stage.first = nil
	for i := 0; i < len(queue) && err == nil && s.renderer.GPU.Err == nil; i++ {
		if c := queue[i]; !c.area.Empty() {
			s.drawCamera(c, s.stage.environment.AntiAliasing && !c.handOn(queue[i+1:]))
		}
		if i+1 == magnified {
			err = s.stage.magnifier.stretch(s.game.device, screen)
		}
	}
	return cmp.Or(err, s.renderer.GPU.Err)
}

// queueCameras returns the cameras that have something to draw, in order.
func (s *Scene) queueCameras() []*Camera {
	queue := s.stage.queue[:0]
	for o, c := range Listed[Camera](s) {
		if !o.Running(c) {
			continue
		}
		if v := c.pixels(); v.Width > 0 && v.Height > 0 {
			queue = append(queue, c)
		} else if c.Viewport != (Rect{}) {
			c.mustMakeSense()
		}
	}
	slices.SortStableFunc(queue, func(a, b *Camera) int { return cmp.Compare(a.Priority, b.Priority) })
	s.stage.queue = queue
	return queue
}

func (c *Camera) aimAt(surface *renderTarget) {
	v := c.pixelsOf(surface.color.Size())
	c.surface, c.viewport, c.area = surface, v, areaOf(v)
}

// drawsOver reports whether an earlier camera's picture lies under some of c's, even if that has been magnified.
func (c *Camera) drawsOver(earlier *Camera) bool {
	return c.Target == earlier.Target && areaOf(c.pixels()).Overlaps(areaOf(earlier.pixels()))
}

func areaOf(v gfx.Viewport) image.Rectangle { return image.Rect(v.X, v.Y, v.X+v.Width, v.Y+v.Height) }

// handOn leaves c's area to be smoothed by the next camera that draws there, if that one keeps what
// c drew, and reports whether it does. So a stack of cameras is smoothed once.
func (c *Camera) handOn(later []*Camera) bool {
	i := slices.IndexFunc(later, func(next *Camera) bool { return next.surface == c.surface && next.area.Overlaps(c.area) })
	if i < 0 || later[i].Clear <= ClearToColor {
		return false
	}
	later[i].area = later[i].area.Union(c.area)
	return true
}

func (s *Scene) drawCamera(c *Camera, smooth bool) {
	desc := render.ViewDesc{
		View: c.View(), Projection: c.Projection(), Position: c.Object().WorldPosition(),
		Layers: uint32(c.Layers), Tolerance: c.Tolerance, Viewport: c.viewport,
		Near: c.Near, Far: min(c.Far, farthest), Sky: c.Clear == ClearToSky,
		Target: gfx.Target{
			Color: c.surface.color, Depth: c.surface.depth,
			ClearColor: c.Clear <= ClearToColor, ClearDepth: c.Clear <= ClearDepth, ClearTo: c.Background,
		},
	}
	desc.KeepsLight, desc.Lit = s.askedOfView(c)
	if smoothed := s.beginEffects(c, &desc); s.renderer.GPU.Err != nil {
		return
	} else if smooth && !smoothed {
		desc.Smooth = c.area
	}
	st := &s.stage
	st.camera, st.first = c, cmp.Or(st.first, c)
	st.view.Aim(&desc)
	st.effects.toneMap.Begin(st.view)
	s.renderer.Draw(st.view)
}

// runDrawers is the pass of the components that have a Draw method.
func (s *Scene) runDrawers(view *render.View) {
	device, c := s.game.device, s.stage.camera
	for i := range s.scripts.layers {
		for _, drawer := range s.scripts.layers[i].draw {
			o := drawer.object
			if !drawer.started || !drawer.live() || !c.Layers.Has(o.Layer()) {
				continue
			}
			view.Use()
			s.bindTransform(o.World().Mat4(), view)
			drawer.target.Draw(o, device, c)
		}
	}
}

func (s *Scene) bindTransform(world vmath.Mat4, view *render.View) {
	s.stage.transform.Set(new(gfx.NewTransform(world, view.View, view.Projection)))
	s.game.device.Bind("Transform", s.stage.transform)
}

func (s *Scene) closeStage() { s.stage.magnifier.release() }
