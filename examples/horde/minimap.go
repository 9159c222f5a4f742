package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

const minimapSize = 190

// minimap is a second camera above the hero. It sees a plan of the yard, and a dot for each thing in it.
type minimap struct{ camera *madang.Camera }

func newMinimap(w *world) (*minimap, error) {
	picture, err := w.scene.NewRenderTexture(minimapSize, minimapSize)
	if err != nil {
		return nil, err
	}
	c := w.scene.New("Minimap").AddCamera()
	c.Target, c.Layers, c.Orthographic, c.Height, c.Far = picture, mapLayer.Mask(), true, 2*yardEdge, 30
	c.Clear, c.Background = madang.ClearToColor, ink

	plan := w.scene.New("Plan")
	plan.SetLayer(mapLayer)
	w.yard.litBlock.put(plan, 0xb89a62, v3(0, -4, 0), v3(2*yardEdge+2, 1, 2*yardEdge+2)).SetCastsShadow(false)
	w.yard.litBlock.put(plan, 0x332d4d, v3(0, -3, 0), v3(2*yardEdge, 1, 2*yardEdge)).SetCastsShadow(false)
	for _, o := range w.yard.obstacles {
		w.yard.litBall.put(plan, 0x8a84a0, o.at.Sub(v3(0, 2, 0)), v3(2*o.radius, 1, 2*o.radius)).SetCastsShadow(false)
	}
	return &minimap{c}, nil
}

// update turns the map so that up is where the player looks.
func (m *minimap) update(b *battle) {
	o := m.camera.Object()
	o.SetPosition(level(b.hero.position()).Add(v3(0, 20, 0)))
	o.SetEuler(v3(turn/4, b.Camera.Yaw, 0))

	dot := func(o madang.GameObject, color vmath.Color, size float32) {
		if o.ActiveSelf() {
			// Larger dots lie higher, and so on top.
			at := level(o.Position()).Add(v3(0, size, 0))
			b.scene.DrawBillboard(madang.Billboard{Sprite: ui.Sprite{Color: color}, Position: at, Size: vmath.V2(size, size), Layer: mapLayer, NoFog: true})
		}
	}
	for _, f := range b.foes {
		switch {
		case f.State == dying:
		case f.Brute:
			dot(f.body.Object(), goblinFire, 3.5)
		default:
			dot(f.body.Object(), blood, 2)
		}
	}
	for _, p := range b.persimmons {
		dot(p.object, jade, 6)
	}
}

func (m *minimap) draw(c *ui.Canvas, r ui.Rect) {
	c.Sprite(r, ui.Sprite{Texture: m.camera.Target, Radius: minimapSize})
	c.Panel(r.Inset(-2), ui.Style{Radius: minimapSize, Border: 3, BorderColor: c.Theme.Panel.BorderColor})
	c.Panel(ui.Around(r.Center(), 11, 11), ui.Style{Color: paper, Radius: 11, Border: 2, BorderColor: ink})
}
