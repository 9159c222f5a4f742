package gfx_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

var (
	position = gfx.Element{Semantic: "POSITION", Format: gfx.Float3}
	colour   = gfx.Element{Semantic: "color", Format: gfx.Float4, Offset: gfx.AppendAligned}
)

func TestLayoutsThatMeanTheSame(t *testing.T) {
	type base struct {
		Where vmath.Vec3 `gfx:"SV_Position"`
	}
	type tagged struct {
		base
		Tint [4]float32 `gfx:"COLOR0"`
	}
	d := open(t)
	for _, layout := range []gfx.Layout{
		{position, colour},
		gfx.LayoutFor[gfx.ColorVertex](position, colour),
		gfx.LayoutOf[gfx.ColorVertex](),
		gfx.LayoutOf[tagged](),
	} {
		target := canvas(d)
		d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: entry("VS"), Pixel: entry("PS"), Layout: layout})))
		setGeometry(d, gfx.RectangleGeometry[tagged](1, 1))
		d.DrawIndexed(6, 0, 0)
		wantPixels(t, target, map[image.Point]color.NRGBA{{4, 4}: white, {11, 11}: white, {3, 3}: black})
	}
}

func TestLayoutErrors(t *testing.T) {
	type bare struct{ Position vmath.Vec3 }
	type wide struct{ Position [3]float64 }
	type mistagged struct {
		Position vmath.Vec3 `gfx:"POSITION,Float2"`
	}
	d := open(t)
	for want, layout := range map[string]gfx.Layout{
		"element color0 (Float4, 16 bytes at offset 12), but gfx_test.bare has no such field": gfx.LayoutFor[bare](position, colour),
		"but gfx.TextureVertex has no such field":                                             gfx.LayoutFor[gfx.TextureVertex](position, colour),
		"has field Position (vmath.Vec3, 12 bytes at offset 0): use the format Float3":        gfx.LayoutFor[gfx.ColorVertex](gfx.Element{Semantic: "POSITION", Format: gfx.Float2}, colour),
		"set the element's Offset to 12":                                                      gfx.LayoutFor[gfx.ColorVertex](position, gfx.Element{Semantic: "COLOR", Format: gfx.Float4, Offset: 16}),
		"takes float4 COLOR0, and the layout has only (POSITION0, TEXCOORD0)":                 gfx.LayoutOf[gfx.TextureVertex](),
		"no format fits [3]float64":                                                           gfx.LayoutOf[wide](),
		"its tag says Float2, of 8 bytes":                                                     gfx.LayoutOf[mistagged](),
		"overlaps element POSITION0":                                                          {position, {Semantic: "COLOR", Format: gfx.Float4}},
		"gives uint":                                                                          {position, {Semantic: "COLOR", Format: gfx.Byte4, Offset: 12}},
		`write Semantic "COLOR" with Index 1`:                                                 {position, {Semantic: "COLOR1", Format: gfx.Float4}},
		"has color0 twice":                                                                    {position, colour, colour},
		"share slot 0 but differ":                                                             {position, {Semantic: "COLOR", Format: gfx.Float4, Offset: 12, PerInstance: true}},
		"slots go from 0 to 7":                                                                {position, {Semantic: "COLOR", Format: gfx.Float4, Slot: 8}},
		"no vertex format":                                                                    {position, {Semantic: "COLOR"}},
	} {
		_, err := d.Pipeline(gfx.PipelineDesc{Vertex: entry("VS"), Pixel: entry("PS"), Layout: layout})
		wantError(t, err, "VS of test.hlsl", want)
	}
}

func TestPipelineErrors(t *testing.T) {
	d := open(t)
	vs, layout := entry("VS"), gfx.Layout{position, colour}
	for want, desc := range map[string]gfx.PipelineDesc{
		"needs a Vertex or a Compute":     {},
		"its Vertex is a pixel shader":    {Vertex: entry("PS")},
		"no other shader":                 {Compute: entry("CSCopy"), Vertex: vs},
		"every factor Zero":               {Vertex: vs, Blend: gfx.Blend{Enabled: true}},
		"has a stride of 16":              {Vertex: vs, Layout: layout, Strides: [gfx.MaxVertexBuffers]int{16}},
		"COLOR0 is not in the same place": {Vertex: vs, Layout: layout, Pixel: entry("PSSkipping")},
	} {
		_, err := d.Pipeline(desc)
		wantError(t, err, want)
	}
}
