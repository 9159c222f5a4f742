package madang

import (
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/light"
	"github.com/madang-engine/madang/internal/render/shadow"
	"github.com/madang-engine/madang/vmath"
)

// LightKind is the way in which a light spreads.
type LightKind uint8

// The kinds of light.
const (
	DirectionalLight LightKind = iota // from far away, along its object's +Z axis
	PointLight                        // from its object, all round
	SpotLight                         // from its object, in a cone about the +Z axis
)

// Light is a component that lights the scene. Its fields may be changed at any time, and its
// object's scale plays no part.
type Light struct {
	Kind  LightKind
	Color vmath.Color
	// Intensity is how bright a white, matt surface that faces the light shows: at any distance from a
	// directional light, and at a metre from the others, which fall with the square of the distance.
	Intensity float32
	// Range is the distance at which a point or spot light has faded to nothing. It costs only within it.
	Range float32
	// InnerAngle and OuterAngle are the angles from its axis between which a spot light fades.
	InnerAngle, OuterAngle float32
	// Shadows lets a point or spot light cast shadows while it is among those that matter most in the
	// view; see [Effects]. Of the directional lights the sun alone casts them, whatever this says.
	Shadows bool `json:",omitzero"`

	object  GameObject    `json:"-"`
	casting light.Casting `json:"-"`
}

// AddLight adds a white light. A directional one has an Intensity of 1, and the others an Intensity
// of 5, a Range of 10 and Shadows. It panics for a kind that does not exist.
func (o GameObject) AddLight(kind LightKind) *Light {
	if kind > SpotLight {
		panic(fmt.Sprintf("madang: there is no kind of light %d", kind))
	}
	l := newLight(kind)
	l.Shadows = kind != DirectionalLight
	o.Add(l)
	return l
}

func newLight(kind LightKind) *Light {
	l := &Light{Kind: kind, Color: vmath.White, Intensity: 5, Range: 10, InnerAngle: math.Pi / 8, OuterAngle: math.Pi / 6}
	if kind == DirectionalLight {
		l.Intensity = 1
	}
	return l
}

// Sun returns the oldest directional light, or nil if all have been destroyed. It casts the shadows
// and the sky follows it; while it is switched off, the next oldest takes its place.
func (s *Scene) Sun() *Light {
	for _, l := range Listed[Light](s) {
		if l.Kind == DirectionalLight {
			return l
		}
	}
	return nil
}

func lightKind() ComponentKind[Light] {
	return ComponentKind[Light]{
		Name: "Light", Listed: true,
		Default: func() Light { return *newLight(DirectionalLight) },
		Attach: func(l *Light, o GameObject) {
			if l.object != (GameObject{}) {
				panic("madang: a Light can be on only one object")
			}
			l.object = o
		},
		Detach: func(l *Light, _ GameObject) { l.object = GameObject{} },
		Clone:  func(l *Light) { l.object, l.casting = GameObject{}, light.Casting{} },
	}
}

// Object returns the object that l is on, or the zero GameObject.
func (l *Light) Object() GameObject { return given(l, "light").object }

// Shine turns the light's object so that it shines along a direction in the world.
func (l *Light) Shine(direction vmath.Vec3) {
	owner(l.Object(), "light").SetWorldRotation(vmath.LookRotation(direction, vmath.Up))
}

// inWorld returns l as the renderer takes it, and whether it gives any light.
func (l *Light) inWorld() (_ light.Light, shines bool) {
	world := l.Object().World()
	shown := light.Light{Position: world.Origin, Direction: world.Z.Normalize(), Color: rgb(l.Color).Scale(l.Intensity)}
	shines = l.Intensity > 0
	if l.Kind != DirectionalLight {
		shown.Range, shines = l.Range, shines && l.Range > 0
		if l.Shadows {
			shown.Casting = &l.casting
		}
	}
	if l.Kind == SpotLight {
		shown.InnerAngle, shown.OuterAngle, shines = l.InnerAngle, min(l.OuterAngle, math.Pi), shines && l.OuterAngle > 0
	}
	return shown, shines
}

func rgb(c vmath.Color) vmath.Vec3 { return vmath.V3(c.R, c.G, c.B) }

// sendLighting tells the renderer of this frame's lights and environment.
func (s *Scene) sendLighting() {
	var sun light.Light
	others := s.stage.lights.Lights[:0]
	for o, l := range Listed[Light](s) {
		if !o.Running(l) {
			continue
		}
		switch shown, shines := l.inWorld(); {
		case l.Kind == DirectionalLight && sun.Direction == vmath.Vec3{}:
			sun = shown
		case shines:
			others = append(others, shown)
		}
	}
	e, shadows := &s.stage.environment, s.stage.shadows
	s.stage.lights.Lights = others
	picture := e.skyPicture(s)
	s.stage.sky.Adapts = e.DarkAdaptation && e.AntiAliasing && !s.game.config.RawColor
	s.stage.sky.Set(e.under(sun), picture)
	shadows.ToSun, shadows.Size, shadows.Distance = sun.Direction.Neg(), e.shadowSize(sun), e.ShadowDistance
	shadows.Far = e.FarShadows

	lamps := s.stage.lamps
	lamps.Budget, lamps.Size = e.lampShadows()
	s.stage.lights.ShadowSize = lamps.Size
	s.stage.lampsDue = lamps.Budget > 0 && slices.ContainsFunc(others, func(l light.Light) bool { return l.Casting != nil })
	s.renderer.FullLighting = s.stage.lampsDue || picture.Texture != nil
}

// lampPass draws the shadows of point and spot lights.
type lampPass struct {
	*shadow.Lamps
	scene *Scene
}

// Draw does so once a frame, for all the cameras.
func (p lampPass) Draw(v *render.View) {
	s, st := p.scene, &p.scene.stage
	if !st.lampsDue || !v.Reads("SceneLights") {
		return
	}
	st.lampsDue, st.lamps.Viewers = false, st.lamps.Viewers[:0]
	for _, c := range st.queue {
		if c == st.camera || s.renderer.AnyLit(uint32(c.Layers)) {
			view, projection := c.View(), c.Projection()
			st.lamps.Viewers = append(st.lamps.Viewers, shadow.Viewer{
				View: view, Projection: projection, Frustum: vmath.FrustumOf(view.Mul(projection)), Layers: uint32(c.Layers),
				Rows: c.viewport.Height,
			})
		}
	}
	st.lamps.Cast(v, st.lights.Lights)
}
