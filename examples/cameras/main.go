// Cameras shows a swinging trap through three cameras with different layer masks, and the three
// domains: opaque steel, a cut-out chain and transparent glass.
package main

import (
	"errors"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	ground   madang.Layer = iota // the world camera and the minimap see it
	overhead                     // the world camera alone
	markers                      // the minimap alone
	hud                          // the UI camera alone
)

func main() {
	if err := madang.Run(madang.Config{Title: "Cameras"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	s.Environment().Ground = vmath.Hex(0x6f8fb0)
	world := s.Camera()
	world.Layers, world.Far = ground.Mask().With(overhead), 100
	world.LookAt(vmath.V3(-1.6, 3, -7), vmath.V3(0.9, 2.1, 0))

	minimap := s.New("minimap").AddCamera()
	minimap.Priority, minimap.Layers = 1, ground.Mask().With(markers)
	minimap.Orthographic, minimap.Height, minimap.Far = true, 9, 20
	minimap.Viewport = madang.Rect{X: 0.76, Y: 0.04, Width: 0.22, Height: 0.36}
	minimap.Clear, minimap.Background = madang.ClearToColor, vmath.Hex(0x171a26)
	minimap.Object().SetPosition(vmath.V3(0, 10, 0))
	minimap.Object().SetEuler(vmath.V3(vmath.Radians(90), 0, 0))

	overlay := s.New("UI").AddCamera()
	overlay.Priority, overlay.Layers = 2, hud.Mask()
	overlay.Orthographic, overlay.Clear = true, madang.ClearDepth
	overlay.Object().SetPosition(vmath.V3(0, 0, -10))

	solid := s.NewMaterial("solid", s.Lit(madang.Opaque))
	glass := s.NewMaterial("glass", s.Lit(madang.Transparent))
	plate := s.NewMaterial("plate", s.Unlit(madang.Transparent))
	links, linksErr := stencil(s, s.Lit(madang.Mask), 64, 448, inChain)
	heart, heartErr := stencil(s, s.Unlit(madang.Mask), 128, 128, inHeart)
	steel, steelErr := s.NewMesh("blade", crescent())
	if err := errors.Join(linksErr, heartErr, steelErr); err != nil {
		return err
	}
	shape := func(layer madang.Layer, mesh *madang.Mesh, material *madang.Material, color vmath.Color, position, size vmath.Vec3) madang.GameObject {
		o := s.New(material.Name())
		o.SetLayer(layer)
		o.SetPosition(position)
		o.SetScale(size)
		o.RenderMesh(mesh, material).SetColor(color)
		return o
	}
	v, red, wood := vmath.V3, vmath.Hex(0xe5383b), vmath.Hex(0x8a3b24)

	shape(ground, s.Cube(), solid, vmath.Hex(0xb9a582), v(0, -0.25, 0), v(9, 0.5, 8))
	shape(overhead, s.Cube(), solid, wood, v(0, 5, 0), v(8.4, 0.4, 0.6))
	for _, x := range []float32{-3.6, 3.6} {
		shape(ground, s.Cube(), solid, wood, v(x, 2.4, 0), v(0.45, 4.8, 0.45))
	}
	for i, tint := range []uint32{0x20a0ff, 0xffb020, 0x20e090} {
		shape(ground, s.Cube(), glass, vmath.Hex(tint).WithAlpha(0.5), v(float32(i)*0.7-2.3, 0.8, float32(i)*1.1-1.2), v(1.7, 1.6, 0.3))
	}

	// Only the joint is turned. Each part follows its parent, even the marker, which is on another layer.
	joint := shape(overhead, s.Sphere(), solid, vmath.Hex(0xf0a830), v(0, 4.7, 0), v(0.6, 0.6, 0.6))
	chain := shape(overhead, s.Rectangle(), links, vmath.Hex(0x555a66), v(0, 3.1, 0), v(0.4, 2.8, 1))
	blade := shape(overhead, steel, solid, vmath.White, v(0, 1.7, 0), vmath.One)
	marker := shape(markers, s.Sphere(), plate, red, v(0, 1.2, 0), vmath.One)
	joint.OnTick(func(o madang.GameObject) { o.SetEuler(v(0, 0, 0.55*vmath.Sin(2*float32(s.Time().Total)))) })

	shape(hud, s.Rectangle(), plate, vmath.Black.WithAlpha(0.7), v(0, -4.2, 1), v(3.4, 1.1, 1))
	for i, color := range []vmath.Color{red, red, vmath.Hex(0x777777)} {
		shape(hud, s.Rectangle(), heart, color, v(float32(i-1), -4.2, 0), v(0.85, 0.85, 1))
	}
	return errors.Join(marker.SetParentInPlace(blade), blade.SetParentInPlace(chain), chain.SetParentInPlace(joint))
}
