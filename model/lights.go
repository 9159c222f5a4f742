package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// LightKind is the way in which a light spreads.
type LightKind uint8

// The kinds of light.
const (
	DirectionalLight LightKind = iota
	PointLight
	SpotLight
)

// Light shines from a node along its -Z axis, as in glTF. The node's scale plays no part.
type Light struct {
	Kind      LightKind
	Color     vmath.Color
	Intensity float32 // in lux for a directional light, and in candela for the others
	Range     float32 // at which it has faded to nothing, or 0 for no limit

	InnerAngle, OuterAngle float32 // from its axis, between which a spot light fades
}

// Camera looks from a node along its -Z axis, as in glTF.
type Camera struct {
	Orthographic bool
	FieldOfView  float32 // vertical, if it is not orthographic
	Height       float32 // of the view, if it is
	Near, Far    float32 // a Far of 0 is no limit, for a camera that is not orthographic
}

func (l *Light) validate() error {
	switch {
	case l == nil:
		return nil
	case int(l.Kind) >= len(lightKindNames):
		return errors.New("its light is of no known kind")
	case l.Intensity < 0 || l.Range < 0:
		return errors.New("its light has a negative intensity or range")
	}
	return checkFinite("light", []float32{l.Color.R, l.Color.G, l.Color.B, l.Intensity, l.Range, l.InnerAngle, l.OuterAngle})
}

func (c *Camera) validate() error {
	switch {
	case c == nil:
		return nil
	case c.Orthographic && (c.Height <= 0 || c.Far <= c.Near):
		return errors.New("its camera needs a positive height, and a near plane before its far one")
	case !c.Orthographic && (c.FieldOfView <= 0 || c.FieldOfView >= math.Pi || c.Near <= 0 || c.Far != 0 && c.Far <= c.Near):
		return errors.New("its camera needs a field of view between 0 and π, and a positive near plane before its far one")
	}
	return checkFinite("camera", []float32{c.FieldOfView, c.Height, c.Near, c.Far})
}

// readLightAndCamera gives a node its light and camera. One that makes no sense does not cost the user the model.
func (d *decoder) readLightAndCamera(node *Node, index int) {
	var lightErr, cameraErr error
	from := &d.doc.Nodes[index]
	if r := from.Extensions.Light.Light; r != 0 {
		node.Light, lightErr = d.readLight(r)
	}
	if from.Camera != 0 {
		node.Camera, cameraErr = d.readCamera(from.Camera)
	}
	if lightErr != nil {
		node.Light = nil
		d.warn(fmt.Sprintf("a light is left out: %v", lightErr))
	}
	if cameraErr != nil {
		node.Camera = nil
		d.warn(fmt.Sprintf("a camera is left out: %v", cameraErr))
	}
}

func (d *decoder) readLight(r ref) (*Light, error) {
	from, err := at(d.doc.Extensions.Lights.Lights, r, "light")
	if err != nil {
		return nil, err
	}
	l := &Light{Kind: LightKind(slices.Index(lightKindNames, from.Type)), Color: vmath.White, Intensity: 1, Range: from.Range}
	if from.Color != nil {
		l.Color = vmath.RGB(from.Color[0], from.Color[1], from.Color[2])
	}
	assign(&l.Intensity, from.Intensity)
	if l.Kind == SpotLight {
		l.InnerAngle, l.OuterAngle = from.Spot.Inner, math.Pi/4
		assign(&l.OuterAngle, from.Spot.Outer)
	}
	return l, l.validate()
}

func (d *decoder) readCamera(r ref) (*Camera, error) {
	from, err := at(d.doc.Cameras, r, "camera")
	if err != nil {
		return nil, err
	}
	c := &Camera{FieldOfView: from.Perspective.YFov, Near: from.Perspective.Near, Far: from.Perspective.Far}
	if lens := from.Orthographic; from.Type == "orthographic" {
		c = &Camera{Orthographic: true, Height: 2 * vmath.Abs(lens.YMag), Near: lens.Near, Far: lens.Far}
	}
	return c, c.validate()
}

func (e *encoder) addLight(l *Light) ref {
	if l == nil {
		return 0
	}
	to := gltfLight{Type: lightKindNames[l.Kind], Color: (*[3]float32)(numbersOf(&l.Color)), Intensity: &l.Intensity, Range: l.Range}
	if l.Kind == SpotLight {
		to.Spot.Inner, to.Spot.Outer = l.InnerAngle, &l.OuterAngle
	}
	e.extensions["KHR_lights_punctual"] = true
	return push(&e.Extensions.Lights.Lights, to)
}

func (e *encoder) addCamera(c *Camera) ref {
	switch {
	case c == nil:
		return 0
	case c.Orthographic:
		return push(&e.Cameras, gltfCamera{Type: "orthographic", Orthographic: gltfLens{XMag: c.Height / 2, YMag: c.Height / 2, Near: c.Near, Far: c.Far}})
	}
	return push(&e.Cameras, gltfCamera{Type: "perspective", Perspective: gltfLens{YFov: c.FieldOfView, Near: c.Near, Far: c.Far}})
}

var lightKindNames = []string{DirectionalLight: "directional", PointLight: "point", SpotLight: "spot"}

type gltfLight struct {
	Type      string      `json:"type"`
	Color     *[3]float32 `json:"color,omitzero"`
	Intensity *float32    `json:"intensity,omitzero"`
	Range     float32     `json:"range,omitzero"`
	Spot      struct {
		Inner float32  `json:"innerConeAngle"`
		Outer *float32 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}

type gltfCamera struct {
	Type         string   `json:"type"`
	Perspective  gltfLens `json:"perspective,omitzero"`
	Orthographic gltfLens `json:"orthographic,omitzero"`
}

type gltfLens struct {
	YFov float32 `json:"yfov,omitzero"`
	XMag float32 `json:"xmag,omitzero"`
	YMag float32 `json:"ymag,omitzero"`
	Near float32 `json:"znear"`
	Far  float32 `json:"zfar,omitzero"`
}
