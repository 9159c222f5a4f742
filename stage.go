package madang

import (
	"cmp"
	"image"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// stage is what a scene is seen with and lit by.
type stage struct {
	cameras   []*Camera // in the order they were added
	queue     []*Camera
	transform *gfx.Constants[gfx.Transform] // for components that draw

	environment Environment
	lights      []*Light // in the order they were added
	shining     []render.Light
}

func (s *Scene) startStage() {
	s.New("Camera").AddCamera().LookAt(vmath.V3(0, 1, -10), vmath.V3(0, 1, 0))
	sun := s.New("Sun").AddLight(DirectionalLight)
	sun.Color = vmath.RGB(1, 0.95, 0.86)
	sun.Shine(vmath.V3(0.5, -0.72, 0.48))
	s.stage.environment = defaultEnvironment()
}

// draw runs every camera in turn.
func (s *Scene) draw(screen *renderTarget) error {
	s.drawing = true
	defer func() { s.drawing = false }()
	s.renderer.Upload()
	s.sendLighting()

	queue := s.stage.queue[:0]
	for _, c := range s.stage.cameras {
		if v := c.pixels(); c.script.live() && v.Width > 0 && v.Height > 0 {
			c.area = image.Rect(v.X, v.Y, v.X+v.Width, v.Y+v.Height)
			queue = append(queue, c)
		}
	}
	slices.SortStableFunc(queue, func(a, b *Camera) int { return cmp.Compare(a.Priority, b.Priority) })
	s.stage.queue = queue

	// What no camera clears would otherwise show the last frame.
	first := slices.IndexFunc(queue, func(c *Camera) bool { return c.Target == nil })
	if first < 0 || queue[first].Clear > ClearToColor || queue[first].Viewport != (Rect{Width: 1, Height: 1}) {
		s.game.device.SetTarget(gfx.Target{Color: screen.color, Depth: screen.depth, ClearColor: true, ClearDepth: true, ClearTo: vmath.Black})
	}
	for i, c := range queue {
		if s.renderer.Err() != nil {
			break
		}
		target := screen
		if c.Target != nil {
			target = c.Target.asTarget(s)
		}
		if err := s.drawCamera(c, target); err != nil {
			return err
		}
		if s.stage.environment.AntiAliasing && !c.handOn(queue[i+1:]) {
			s.renderer.AntiAlias(target.color, c.area)
		}
	}
	return s.renderer.Err()
}

// handOn leaves c's area to be smoothed by the next camera that draws there, if that one keeps what
// c drew, and reports whether it does. So a stack of cameras is smoothed once.
func (c *Camera) handOn(later []*Camera) bool {
	i := slices.IndexFunc(later, func(next *Camera) bool { return next.Target == c.Target && next.area.Overlaps(c.area) })
	if i < 0 || later[i].Clear <= ClearToColor {
		return false
	}
	later[i].area = later[i].area.Union(c.area)
	return true
}

func (s *Scene) drawCamera(c *Camera, target *renderTarget) error {
	view := render.View{
		View: c.View(), Projection: c.Projection(), Position: c.Object().WorldPosition(),
		Layers: uint32(c.Layers), Tolerance: c.Tolerance, Viewport: c.pixels(),
		Near: c.Near, Far: c.Far, Sky: c.Clear == ClearToSky,
		Target: gfx.Target{
			Color: target.color, Depth: target.depth,
			ClearColor: c.Clear <= ClearToColor, ClearDepth: c.Clear <= ClearDepth, ClearTo: c.Background,
		},
	}
	s.renderer.DrawOpaque(&view)
	if err := s.runDrawers(c, &view); err != nil {
		return err
	}
	s.renderer.DrawTransparent()
	s.drawGizmos(c)
	return nil
}

func (s *Scene) runDrawers(c *Camera, view *render.View) (err error) {
	device := s.game.device
	restore := func() {
		device.SetTarget(gfx.Target{Color: view.Target.Color, Depth: view.Target.Depth})
		device.SetViewport(view.Viewport)
	}
	for i := range s.scripts.layers {
		for _, drawer := range s.scripts.layers[i].draw {
			o := drawer.object
			if !drawer.started || !drawer.live() || !c.Layers.Has(o.Layer()) {
				continue
			}
			if s.stage.transform == nil {
				if s.stage.transform, err = gfx.NewConstants[gfx.Transform](device); err != nil {
					return err
				}
			}
			transform := gfx.NewTransform(o.World().Mat4(), view.View, view.Projection)
			s.stage.transform.Set(&transform)
			device.Bind("Transform", s.stage.transform)
			drawer.target.Draw(o, device, c)
			restore()
		}
	}
	return nil
}

func (s *Scene) closeStage() { s.stage.transform.Release() }
