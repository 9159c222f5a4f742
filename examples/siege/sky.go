package main

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// hour is the light at a share of the time until dawn. By night the sun stands in for the moon.
type hour struct {
	at, height, strength, ambient float32
	sun, zenith, horizon          uint32
}

var hours = []hour{
	{0, 0.7, 1.45, 1.2, 0xfff0d8, 0x5f8fd6, 0xcfdbe6},
	{0.2, 0.4, 1.5, 1.2, 0xffd6a0, 0x5f86c8, 0xe2d6c8},
	{0.32, 0.22, 1.2, 1.5, 0xff9c58, 0x5666a8, 0xe8ae90},
	{0.4, 0.2, 0.2, 2.6, 0xd06860, 0x3a4684, 0x8a7098},
	{0.48, 0.45, 0.4, 4, 0x9db4ff, 0x121a3c, 0x38446c},
	{0.88, 0.55, 0.4, 4, 0x9db4ff, 0x121a3c, 0x38446c},
	{1, 0.3, 0.9, 1.5, 0xffc0a0, 0x5666a8, 0xe8c0b0},
}

func (g *game) dark() bool { return g.seconds() > 0.3*g.field.dawn }

func (g *game) lightSky() {
	now := min(g.seconds()/g.field.dawn, 1)
	next := 1 + slices.IndexFunc(hours[1:], func(h hour) bool { return h.at >= now })
	from, to := hours[next-1], hours[next]
	t := (now - from.at) / (to.at - from.at)
	mix := func(a, b uint32) vmath.Color { return vmath.Hex(a).Lerp(vmath.Hex(b), t) }

	sun, e := g.scene.Sun(), g.scene.Environment()
	sun.Shine(v3(0.85, -vmath.Lerp(from.height, to.height, t), 0.45))
	sun.Color, sun.Intensity = mix(from.sun, to.sun), vmath.Lerp(from.strength, to.strength, t)
	e.Zenith, e.Horizon = mix(from.zenith, to.zenith), mix(from.horizon, to.horizon)
	e.Ground, e.Fog = e.Horizon.Lerp(vmath.Black, 0.65), 1/(2400+2*g.field.bounds.Size().Z)
	e.Ambient, e.Grade = vmath.Lerp(from.ambient, to.ambient, t), madang.Grade{Contrast: 0.08, Vignette: 0.25}
	if dark := g.dark(); dark != g.field.torches[0].ActiveSelf() {
		for _, torch := range g.field.torches {
			torch.SetActive(dark)
		}
	}
}

// addTorch makes an object give firelight, and puts it out until dark.
func addTorch(o madang.GameObject, strength float32, shadows bool) madang.GameObject {
	light := o.AddLight(madang.PointLight)
	light.Color, light.Intensity, light.Range, light.Shadows = vmath.Hex(0xffa458), strength, 20, shadows
	o.SetActive(false)
	return o
}
