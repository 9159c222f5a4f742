// Inputlayout draws a triangle with package gfx alone and saves it as triangle.png. Then it makes
// four classic mistakes, and prints the errors that they give.
package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../cmd/madang shader build triangle.hlsl

//go:embed triangle.shader
var compiled []byte

// Vertex is what the vertex buffer holds.
type Vertex struct {
	Position vmath.Vec3
	Color    vmath.Color
}

// Placement is the cbuffer of that name, padded as HLSL pads it.
type Placement struct {
	Offset vmath.Vec3
	_      float32
	Scale  vmath.Vec2
}

var (
	position = gfx.Element{Semantic: "POSITION", Format: gfx.Float3}
	color    = gfx.Element{Semantic: "COLOR", Format: gfx.Float4, Offset: gfx.AppendAligned}
)

// describe writes the layout out as Direct3D does. gfx.LayoutOf[Vertex]() gives the same.
func describe() (desc gfx.PipelineDesc, err error) {
	program, err := gfx.LoadProgram(compiled)
	if err != nil {
		return desc, err
	}
	vs, vsErr := program.Shader("VS")
	ps, psErr := program.Shader("PS")
	return gfx.PipelineDesc{Vertex: vs, Pixel: ps, Layout: gfx.LayoutFor[Vertex](position, color)}, errors.Join(vsErr, psErr)
}

func draw(device *gfx.Device, desc gfx.PipelineDesc) (image.Image, error) {
	pipeline, pipelineErr := device.Pipeline(desc)
	placement, placementErr := gfx.NewConstantsFor[Placement](device, desc.Vertex, "Placement")
	target, targetErr := device.NewTexture(gfx.TextureDesc{Width: 480, Height: 270, Format: gfx.SRGBA8, Usage: gfx.UseTarget})
	vertices, verticesErr := gfx.NewVertexBuffer(device, []Vertex{ // clockwise
		{vmath.V3(0, 1, 0), vmath.RGB(1, 0, 0)},
		{vmath.V3(0.87, -0.5, 0), vmath.RGB(0, 1, 0)},
		{vmath.V3(-0.87, -0.5, 0), vmath.RGB(0, 0, 1)},
	})
	if err := errors.Join(pipelineErr, placementErr, targetErr, verticesErr); err != nil {
		return nil, err
	}
	placement.Set(&Placement{Offset: vmath.V3(0, -0.25, 0), Scale: vmath.V2(9.0/16, 1)})
	device.SetTarget(gfx.Target{Color: target, ClearColor: true, ClearTo: vmath.Hex(0x171a26)})
	device.SetPipeline(pipeline)
	device.SetVertexBuffer(0, vertices)
	device.Bind("Placement", placement)
	device.Draw(3, 0)
	return target.Image()
}

// mistakes returns the errors for what Direct3D would let through, to draw nothing or the wrong thing.
func mistakes(device *gfx.Device, desc gfx.PipelineDesc) (refusals []error) {
	type Colorless struct{ Position vmath.Vec3 }
	for _, desc.Layout = range []gfx.Layout{
		gfx.LayoutFor[Colorless](position, color),                                           // the vertex has no colour
		gfx.LayoutFor[Vertex](gfx.Element{Semantic: "POSITION", Format: gfx.Float2}, color), // two floats over three
		gfx.LayoutOf[Colorless](),                                                           // nobody supplies COLOR
	} {
		_, err := device.Pipeline(desc)
		refusals = append(refusals, err)
	}
	type Unpadded struct {
		Offset vmath.Vec3
		Scale  vmath.Vec2
	}
	_, err := gfx.NewConstantsFor[Unpadded](device, desc.Vertex, "Placement")
	return append(refusals, err)
}

func run(path string) error {
	device, err := gfx.Open(gfx.Options{})
	if err != nil {
		return err
	}
	defer device.Close()
	desc, err := describe()
	if err != nil {
		return err
	}
	for _, refusal := range mistakes(device, desc) {
		fmt.Println("refused:", refusal)
	}
	picture, err := draw(device, desc)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

func main() {
	path := cmp.Or(os.Getenv("MADANG_CAPTURE"), "triangle.png")
	if err := run(path); err != nil {
		log.Fatal(err)
	}
	fmt.Println("wrote", path)
}
