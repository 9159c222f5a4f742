package main

import (
	"embed"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// A checkScene shows one part of the engine. None has a slanted texture with mipmaps, which each GPU filters in its own way.
type checkScene struct {
	name    string
	quality madang.Quality
	setup   func(*madang.Scene) error
}

var checkScenes = []checkScene{
	{"meshes", madang.LowQuality, showMeshes},
	{"textures", madang.LowQuality, showTextures},
	{"skinning", madang.LowQuality, showSkinning},
	{"shadows", madang.LowQuality, showShadows},
	{"transparency", madang.LowQuality, showTransparency},
	{"particles", madang.LowQuality, showParticles},
	{"text", madang.LowQuality, showText},
	{"effects", madang.HighQuality, showEffects},
	{"crowd", madang.LowQuality, showCrowd},
	{"deferred-crowd", madang.HighQuality, showCrowd},
}

// checkPictures has what each scene should look like. `make pictures` records them.
//
//go:embed doctorpictures
var checkPictures embed.FS

const (
	checkWidth, checkHeight = 160, 96
	checkFrames             = 3 // so that what one frame leaves to the next counts too

	// A picture is judged by its worst tile, so that no small thing can go missing.
	checkTile, checkBlock = 16, 4
	checkTolerance        = 0.08
)

func (c checkScene) picturePath() string { return "doctorpictures/" + c.name + ".png" }

// open starts the scene with no window, and with nothing that the user's files or earlier runs could change.
func (c checkScene) open(config madang.Config) (*madang.Game, error) {
	config.Width, config.Height, config.Quality = checkWidth, checkHeight, c.quality
	config.Headless, config.Cache = true, "off"
	return madang.Open(config, func(s *madang.Scene) error {
		s.Camera().LookAt(vmath.V3(0, 2.5, -4.5), vmath.V3(0, 0.8, 0))
		s.Camera().FieldOfView = 0.7
		s.Sun().Shine(vmath.V3(1, -1, 0.3))
		s.Environment().ShadowSize, s.Environment().ShadowDistance = 256, 12
		return c.setup(s)
	})
}

func drawCheckFrames(game *madang.Game) error {
	for range checkFrames {
		if err := game.Step(madangtest.FrameTime); err != nil {
			return err
		}
	}
	return nil
}

// difference returns how far a picture is from the expected one, in the tile where that is furthest.
func (c checkScene) difference(got image.Image) (worst float64, _ error) {
	file, err := checkPictures.Open(c.picturePath())
	if err != nil {
		return 0, err
	}
	defer file.Close()
	want, err := png.Decode(file)
	if err != nil {
		return 0, err
	}
	for y := 0; y < checkHeight; y += checkTile {
		for x := 0; x < checkWidth; x += checkTile {
			tile := image.Rect(x, y, x+checkTile, y+checkTile)
			worst = max(worst, madangtest.Difference(cropped{got, tile}, cropped{want, tile}, checkBlock))
		}
	}
	return worst, nil
}

type cropped struct {
	image.Image
	area image.Rectangle
}

func (c cropped) Bounds() image.Rectangle { return c.area }

// prop adds an object with a material of its own, which has the object's name.
func prop(s *madang.Scene, name string, mesh *madang.Mesh, shader *madang.Shader, color vmath.Color, at vmath.Vec3, size float32) *madang.Material {
	material := s.NewMaterial(name, shader)
	material.SetColor("BaseColor", color)
	o := s.New(name)
	o.SetPosition(at)
	o.SetScale(vmath.One.Scale(size))
	o.RenderMesh(mesh, material)
	return material
}

func addCheckFloor(s *madang.Scene) {
	prop(s, "floor", s.Plane(), s.Lit(madang.Opaque), vmath.Hex(0xb0a898), vmath.Vec3{}, 14)
}

func newCheckDancer(s *madang.Scene) (*madang.Model, error) {
	dancer := figure.New(figure.Style{Coat: vmath.Hex(0xc8322f)})
	dancer.Materials[0].BaseColorMap.NoMips = true
	return s.NewModel(dancer)
}

func showMeshes(s *madang.Scene) error {
	addCheckFloor(s)
	lit := s.Lit(madang.Opaque)
	prop(s, "cube", s.Cube(), lit, vmath.Hex(0xd04030), vmath.V3(-1.7, 0.6, 0), 1.2)
	prop(s, "capsule", s.Capsule(), lit, vmath.Hex(0x3070d0), vmath.V3(-0.9, 1, 0.6), 1) // partly behind the cube
	ball := prop(s, "ball", s.Sphere(), lit, vmath.Hex(0xf0c060), vmath.V3(0.5, 0.7, 0), 1.4)
	ball.SetFloat("Metallic", 1)
	ball.SetFloat("Roughness", 0.4)
	lamp := s.New("lamp").AddLight(madang.PointLight)
	lamp.Object().SetPosition(vmath.V3(2, 0.7, -0.5))
	lamp.Color, lamp.Intensity = vmath.Hex(0x30ff60), 3
	s.Sun().Intensity /= 2
	s.Environment().Shadows = false
	return nil
}

func showTextures(s *madang.Scene) error {
	s.Camera().LookAt(vmath.V3(0, 0, -4.5), vmath.Vec3{})
	s.Environment().Shadows = false
	for i, c := range []struct {
		name, use string
		shader    *madang.Shader
		repeats   float32
		texels    [4]color.NRGBA // of its quarters
	}{
		{"magnified", "BaseColorMap", s.Unlit(madang.Opaque), 1, [4]color.NRGBA{{230, 40, 40, 255}, {40, 200, 40, 255}, {40, 80, 230, 255}, {128, 128, 128, 255}}},
		{"mipmapped", "BaseColorMap", s.Unlit(madang.Opaque), 86, [4]color.NRGBA{{255, 0, 0, 255}, {0, 255, 255, 255}, {255, 0, 0, 255}, {255, 0, 0, 255}}},
		{"cut out", "BaseColorMap", s.Unlit(madang.Mask), 1, [4]color.NRGBA{{240, 160, 30, 255}, {240, 160, 30, 0}, {240, 160, 30, 0}, {240, 160, 30, 255}}},
		{"bumpy", "NormalMap", s.Lit(madang.Opaque), 1, [4]color.NRGBA{{40, 128, 220, 255}, {215, 128, 220, 255}, {128, 40, 220, 255}, {128, 215, 220, 255}}},
	} {
		const side = 8
		pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
		for texel := range side * side {
			x, y := texel%side, texel/side
			pixels.SetNRGBA(x, y, c.texels[2*(2*y/side)+2*x/side])
		}
		texture, err := s.NewTexture(pixels, madang.TextureOptions{Linear: c.use == "NormalMap"})
		if err != nil {
			return err
		}
		material := prop(s, c.name, s.Rectangle(), c.shader, vmath.White, vmath.V3(float32(i%2)*2-1, 0.8-float32(i/2)*1.6, 0), 1.45)
		material.SetTexture(c.use, texture)
		material.SetFloat(c.use+"U", c.repeats, 0, 0)
		material.SetFloat(c.use+"V", 0, c.repeats, 0)
	}
	return nil
}

func showSkinning(s *madang.Scene) error {
	addCheckFloor(s)
	s.Camera().LookAt(vmath.V3(0, 1.4, -3.2), vmath.V3(0, 1, 0))
	s.Camera().Tolerance, s.Environment().Shadows = 0, false
	dancer, err := newCheckDancer(s)
	if err != nil {
		return err
	}
	for i, clip := range []string{"Run", "Attack", "Dance"} {
		o := s.New(clip)
		o.SetPosition(vmath.V3(float32(i-1)*1.2, 0, 0))
		o.SetRotation(vmath.AxisAngle(vmath.Up, 2.4))
		animator := o.Animate(dancer)
		animator.Play(clip)
		animator.Seek(0.3)
	}
	return nil
}

func showShadows(s *madang.Scene) error {
	addCheckFloor(s)
	prop(s, "ball", s.Sphere(), s.Lit(madang.Opaque), vmath.Hex(0xd04030), vmath.V3(-2, 1.1, 0), 1.2)
	prop(s, "cube", s.Cube(), s.Lit(madang.Opaque), vmath.Hex(0x3070d0), vmath.V3(1.6, 1, 0.4), 0.6)
	lamp := s.New("lamp").AddLight(madang.SpotLight)
	lamp.Object().SetPosition(vmath.V3(1.8, 2.6, 1.2))
	lamp.Shine(vmath.V3(-0.1, -1, -0.4))
	lamp.Color, lamp.Intensity, lamp.Shadows = vmath.Hex(0xffa040), 25, true
	s.Sun().Intensity /= 2
	s.Environment().LightShadows = 1
	return nil
}

func showTransparency(s *madang.Scene) error {
	addCheckFloor(s)
	s.Environment().Shadows = false
	// The nearest comes first, so they must be sorted.
	for i, rgb := range []uint32{0xff2020, 0x20ff20, 0x2040ff} {
		at := vmath.V3(float32(i-1)*0.8, 1, float32(i)*0.6-0.8)
		prop(s, "pane", s.Rectangle(), s.Unlit(madang.Transparent), vmath.Hex(rgb).WithAlpha(0.6), at, 1.7)
	}
	prop(s, "cube", s.Cube(), s.Lit(madang.Opaque), vmath.White, vmath.V3(0.9, 0.5, -0.5), 1)
	return nil
}

func showParticles(s *madang.Scene) error {
	addCheckFloor(s)
	s.Environment().Shadows = false
	for i, e := range []particles.Emitter{
		{Colors: []vmath.Color{vmath.Hex(0x2050ff)}},                       // lit
		{Colors: []vmath.Color{vmath.Hex(0xff2000)}, Glow: 1, Additive: 1}, // shining
	} {
		e.Rate, e.Age, e.Spread, e.Gravity = 30, 2, 0.3, vmath.V3(0, -2, 0)
		e.Speed, e.Life, e.Size = particles.Between(2.5, 3), particles.Between(1, 1.5), particles.Between(0.3, 0.5)
		o := s.New([...]string{"water", "fire"}[i])
		o.SetPosition(vmath.V3(float32(i)*2.4-1.2, 0, 0))
		particles.Add(o, e)
	}
	return nil
}

func showText(s *madang.Scene) error {
	s.New("interface").OnTick(func(madang.GameObject) {
		c := s.Canvas()
		panel := c.Screen().Inset(6).Place(ui.TopLeft, 148, 44)
		c.Panel(panel, ui.Style{Color: vmath.Hex(0x305080), BottomColor: vmath.Hex(0x803050), Radius: 10})
		c.Text(panel, ui.TextStyle{Size: 28, Align: ui.Center, Bold: true}, "Madang")
	})
	s.New("label").OnTick(func(madang.GameObject) {
		s.DrawLabel(madang.Label{Text: "World", Size: 1, Color: vmath.Hex(0xffd040)})
	})
	return nil
}

func showEffects(s *madang.Scene) error {
	addCheckFloor(s)
	lit := s.Lit(madang.Opaque)
	prop(s, "wall", s.Cube(), lit, vmath.White, vmath.V3(-1.5, 1, 2), 3)
	prop(s, "cube", s.Cube(), lit, vmath.White, vmath.V3(-2, 0.6, -0.1), 1.2)
	prop(s, "ball", s.Sphere(), lit, vmath.White, vmath.V3(-0.8, 0.5, 0), 1)
	prop(s, "flame", s.Sphere(), lit, vmath.Black, vmath.V3(1.6, 0.8, 0), 0.6).SetFloat("Emissive", 40, 12, 2)
	s.Sun().Intensity = 0 // occlusion takes only the sky's light
	e := s.Environment()
	e.Glow, e.Grade = 2, madang.Grade{Warmth: 0.6, Vignette: 0.5}
	return nil
}

// showCrowd has enough small triangles for the compute rasteriser.
func showCrowd(s *madang.Scene) error {
	const side = 24
	prop(s, "floor", s.Plane(), s.Lit(madang.Opaque), vmath.Hex(0xb0a898), vmath.Vec3{}, 100)
	s.Camera().LookAt(vmath.V3(0, 7, -9), vmath.V3(0, 0, 6))
	s.Environment().ShadowDistance = 40
	dancer, err := newCheckDancer(s)
	if err != nil {
		return err
	}
	for i := range side * side {
		o := s.New("dancer")
		o.SetPosition(vmath.V3(float32(i%side-side/2)*1.3, 0, float32(i/side)*1.3))
		o.SetRotation(vmath.AxisAngle(vmath.Up, math.Pi))
		animator := o.Animate(dancer)
		animator.Play("Dance")
		animator.Seek(float32(i%7) / 4)
	}
	return nil
}
