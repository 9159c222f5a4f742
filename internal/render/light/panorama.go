package light

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// skyPictureMips is how many roughnesses, evenly from 0 to 1, a sky's picture is blurred for.
//
//hlsl:const ../include/madang/records/environment.hlsli
const skyPictureMips = 5

const (
	cubeSize = 128
	// coarsest is the texels along a face in the last of those mips.
	coarsest = cubeSize >> (skyPictureMips - 1)
)

// Picture is a sky in latitude and longitude, with +Z in its middle.
type Picture struct {
	Texture            *gfx.Texture
	Revision           int // of its texels
	Rotation, Strength float32
}

// panorama is the light that a Picture gives: a cube that is blurred for each roughness, and a few means.
type panorama struct {
	gpu             *gpu.Context
	constants       *gfx.Constants[filterConstants]
	around, clamped *gfx.Sampler
	blurred, dark   *gfx.Texture

	source   *gfx.Texture
	revision int

	above, below, horizon, horizonX, horizonZ vmath.Vec3
}

// filterConstants is one mip of one face.
//
//hlsl:cbuffer records.hlsli SkyFilter
type filterConstants struct {
	Corner    vmath.Vec3 // the way to its top left
	Roughness float32
	Across    vmath.Vec3 // one texel
	Samples   uint32
	Down      vmath.Vec3
	Detail    float32 // the mip to read the picture at, or the texels in the cube
}

// cubeFaces holds each face's axis, and the ways to the right and down on it.
var cubeFaces = [6][3]vmath.Vec3{
	{{X: 1}, {Z: -1}, {Y: -1}}, {{X: -1}, {Z: 1}, {Y: -1}},
	{{Y: 1}, {X: 1}, {Z: 1}}, {{Y: -1}, {X: 1}, {Z: -1}},
	{{Z: 1}, {X: 1}, {Y: -1}}, {{Z: -1}, {X: -1}, {Y: -1}},
}

func newPanorama(c *gpu.Context) *panorama {
	p := &panorama{
		gpu: c, constants: gpu.NewConstants[filterConstants](c),
		around: c.Sampler(gfx.SamplerDesc{WrapV: gfx.Clamp}), clamped: c.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}),
	}
	p.dark = p.newCube(1, 1)
	c.Own(p)
	return p
}

// Release frees the cubes.
func (p *panorama) Release() {
	p.blurred.Release()
	p.dark.Release()
}

func (p *panorama) newCube(size, mips int) *gfx.Texture {
	t, err := p.gpu.Device.NewTexture(gfx.TextureDesc{Width: size, Height: size, Mips: mips, Shape: gfx.Cube, Format: gfx.Half4, Usage: gfx.UseTarget | gfx.UseRead})
	p.gpu.Fail(err)
	return t
}

func (p *panorama) bindLight() {
	p.gpu.Device.Bind("SceneSkyMap", cmp.Or(p.blurred, p.dark))
	p.gpu.Device.Bind("SceneSkySampler", p.clamped)
}

func (p *panorama) bindSource() {
	p.gpu.Device.Bind("SkyPanorama", p.source)
	p.gpu.Device.Bind("SkyPanoramaSampler", p.around)
}

// follow filters a picture that is new or has changed, and then waits for the GPU.
func (p *panorama) follow(picture Picture) {
	if picture.Texture == p.source && picture.Revision == p.revision {
		return
	}
	p.blurred.Release()
	if p.blurred, p.source, p.revision = nil, picture.Texture, picture.Revision; p.source == nil {
		return
	}
	sharp := p.newCube(cubeSize, gfx.AllMips)
	defer sharp.Release()
	if p.blurred = p.newCube(cubeSize, skyPictureMips); p.gpu.Err != nil {
		return
	}
	width, _ := p.source.Size()
	p.bindSource()
	for mip := range sharp.Desc().Mips { // each is drawn, since Wine leaves the generated mips of such a cube black
		round := 4 * cubeSize >> mip
		taps := min(width/round+1, 4<<min(mip/2, 2))
		p.drawCube(sharp, mip, "PSWrap", filterConstants{Samples: uint32(taps), Detail: float32(math.Log2(float64(width) / float64(round*taps)))})
	}
	p.gpu.Device.Bind("SharpSky", sharp)
	p.gpu.Device.Bind("SharpSkySampler", p.clamped)
	for face := range cubeFaces {
		p.blurred.CopyFrom(sharp, gfx.Level{Layer: face}, gfx.Level{Layer: face})
	}
	for mip := 1; mip < skyPictureMips; mip++ {
		p.drawCube(p.blurred, mip, "PSBlur", filterConstants{Roughness: float32(mip) / (skyPictureMips - 1), Samples: 32 << mip, Detail: 6 * cubeSize * cubeSize})
	}
	p.above, p.below = p.middle(2), p.middle(3)
	p.measureHorizon(sharp)
}

func (p *panorama) drawCube(cube *gfx.Texture, mip int, pixel string, constants filterConstants) {
	d, texel := p.gpu.Device, 2/float32(int(cubeSize)>>mip)
	d.Bind("SkyFilter", p.constants)
	for i, face := range cubeFaces {
		constants.Corner, constants.Across, constants.Down = face[0].Sub(face[1]).Sub(face[2]), face[1].Scale(texel), face[2].Scale(texel)
		p.constants.Set(&constants)
		d.SetTarget(gfx.Target{Color: cube, ColorLevel: gfx.Level{Layer: i, Mip: mip}})
		p.gpu.DrawScreen(panoramaProgram, pixel, gfx.Blend{}, gfx.Depth{Compare: gfx.Always, NoWrite: true})
	}
	d.SetTarget(gfx.Target{})
}

// read returns the coarsest blurred mip of a face, or the mip of that size.
func (p *panorama) read(cube *gfx.Texture, face int) (rows [coarsest][coarsest]vmath.Vec3) {
	halves := make([]uint16, 4*coarsest*coarsest)
	p.gpu.Fail(cube.Read(gfx.Level{Layer: face, Mip: skyPictureMips - 1}, gfx.Bytes(halves)))
	// Moved into a float's place, a half that is finite and not negative lacks only the difference in bias.
	widen := func(half uint16) float32 { return math.Float32frombits(uint32(half&0x7fff)<<13) * 0x1p112 }
	for i := range coarsest * coarsest {
		rows[i/coarsest][i%coarsest] = vmath.V3(widen(halves[4*i]), widen(halves[4*i+1]), widen(halves[4*i+2]))
	}
	return rows
}

// middle returns the light on a matt surface that looks at a face.
func (p *panorama) middle(face int) vmath.Vec3 {
	const i = coarsest / 2
	rows := p.read(p.blurred, face)
	return rows[i-1][i-1].Add(rows[i-1][i]).Add(rows[i][i-1]).Add(rows[i][i]).Scale(0.25)
}

// measureHorizon finds the colours of fog, from the band of sky just above the horizon.
func (p *panorama) measureHorizon(sharp *gfx.Texture) {
	var colors, ways []vmath.Vec3
	var brightness []float32
	for _, face := range []int{0, 1, 4, 5} {
		for x, color := range p.read(sharp, face)[coarsest/2-1] {
			way := cubeFaces[face][0].Add(cubeFaces[face][1].Scale((2*float32(x)+1)/coarsest - 1)).Normalize()
			colors, ways, brightness = append(colors, color), append(ways, way), append(brightness, color.Largest())
		}
	}
	slices.Sort(brightness)
	most := 2 * brightness[len(brightness)*3/4] // or a low sun would bleach the fog all round
	var mean, x, z vmath.Vec3
	for i, color := range colors {
		color = color.Scale(min(most/max(color.Largest(), 1e-12), 1) / float32(len(colors)))
		mean, x, z = mean.Add(color), x.Add(color.Scale(2*ways[i].X)), z.Add(color.Scale(2*ways[i].Z))
	}
	// No side may fall below black.
	held := func(mean, x, z float32) float32 { return min(mean/max(vmath.V2(x, z).Len(), 1e-12), 1) }
	hold := vmath.V3(held(mean.X, x.X, z.X), held(mean.Y, x.Y, z.Y), held(mean.Z, x.Z, z.Z))
	p.horizon, p.horizonX, p.horizonZ = mean, x.Mul(hold), z.Mul(hold)
}

// replaceSky also fits the gradient to the picture, for shaders that read only the gradient.
func (p *panorama) replaceSky(e *Environment, picture Picture) {
	var strength float32
	if picture.Strength > 0 {
		strength = picture.Strength
	}
	sin, cos := vmath.Sin(picture.Rotation), vmath.Cos(picture.Rotation)
	width, _ := p.source.Size()
	e.SkyPictureStrength, e.SkyPictureSin, e.SkyPictureCos, e.SkyPictureWidth = strength, sin, cos, float32(width)
	e.SkyZenith, e.SkyMean, e.SkyGround, e.SkyGlow = p.above.Scale(strength), p.above.Scale(strength), p.below.Scale(strength), vmath.Vec3{}
	x, z := p.horizonX.Scale(strength), p.horizonZ.Scale(strength)
	e.SkyHorizon, e.SkyHorizonX, e.SkyHorizonZ = p.horizon.Scale(strength), x.Scale(cos).Add(z.Scale(sin)), z.Scale(cos).Sub(x.Scale(sin))
}
