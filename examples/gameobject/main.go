// Gameobject shows objects, a component and the hierarchy: textured and vertex-coloured quads, each
// with its own position, rotation and scale.
package main

import (
	"image"
	"image/color"
	"log"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

func main() {
	if err := madang.Run(madang.Config{Title: "GameObjects"}, setup); err != nil {
		log.Fatal(err)
	}
}

// Spinner is a component: a plain type with a Tick.
type Spinner struct{ Speed float32 } // radians a second

// Tick turns the object in place. Its children go round with it.
func (sp *Spinner) Tick(o madang.GameObject) {
	o.Rotate(vmath.Forward, sp.Speed*o.Scene().Time().Delta)
}

func setup(s *madang.Scene) error {
	camera := s.Camera()
	camera.Orthographic, camera.Height = true, 9
	camera.Clear, camera.Background = madang.ClearToColor, vmath.Hex(0x171a26)
	camera.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})

	cloth, err := s.NewTexture(patchwork(), madang.TextureOptions{})
	if err != nil {
		return err
	}
	textured := s.NewMaterial("textured", s.Unlit(madang.Opaque))
	textured.SetTexture("BaseColorMap", cloth)

	corners := gfx.RectangleGeometry[madang.Vertex](1, 1)
	for i, rgb := range []uint32{0xff3050, 0xffc020, 0x10c090, 0x2060ff} {
		corners.Vertices[i].Color = vmath.Hex(rgb)
	}
	colored, err := s.NewMesh("colored", corners)
	if err != nil {
		return err
	}
	plain := s.NewMaterial("plain", s.Unlit(madang.Opaque))

	left := s.New("textured")
	left.RenderMesh(s.Rectangle(), textured)
	left.SetPosition(vmath.V3(-3.8, 0, 0))
	left.SetScale(vmath.V3(3, 3, 1))
	left.Add(&Spinner{Speed: 0.3})
	surround(left, colored, plain)

	right := s.New("colored")
	right.RenderMesh(colored, plain)
	right.SetPosition(vmath.V3(4, 0, 0))
	right.SetEuler(vmath.V3(0, 0, vmath.Radians(45)))
	right.SetScale(vmath.V3(2.6, 2.6, 1))
	right.Add(&Spinner{Speed: -0.3})
	surround(right, s.Rectangle(), textured)
	return nil
}

// surround gives an object a ring of children, whose positions and scales are relative to it.
func surround(parent madang.GameObject, mesh *madang.Mesh, material *madang.Material) {
	for i := range 8 {
		angle, size := float32(i)*math.Pi/4, 0.2+0.025*float32(i)
		child := parent.NewChild("satellite")
		child.RenderMesh(mesh, material)
		child.SetPosition(vmath.V3(vmath.Cos(angle), vmath.Sin(angle), 0).Scale(1.05))
		child.SetScale(vmath.V3(size, size, 1))
		child.Add(&Spinner{Speed: 0.4 * float32(i)})
	}
}

// patchwork paints a wrapping cloth: squares cut into four triangles each.
func patchwork() image.Image {
	dyes := []color.NRGBA{{214, 47, 53, 255}, {241, 235, 220, 255}, {31, 95, 174, 255}, {240, 168, 48, 255}, {47, 143, 116, 255}}
	const side, patch = 192, 64
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			dye := x/patch + 3*(y/patch)
			if x%patch > y%patch {
				dye++
			}
			if x%patch+y%patch >= patch {
				dye += 2
			}
			picture.SetNRGBA(x, y, dyes[dye%len(dyes)])
		}
	}
	return picture
}
