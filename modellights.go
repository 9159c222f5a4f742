package madang

import (
	"math"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// exposure returns what turns the lux and candela of a model's lights into intensities.
//
// glTF leaves that to the viewer, and files differ by hundreds of times: web viewers show π lux as
// white, and Blender writes 683 times as much for the same picture. So the lights keep their ratios, and
// are dimmed from the first scale towards the second until none outshines one that AddLight makes.
func exposure(data *model.Model) float32 {
	const web, blender, brightestSun = 1 / math.Pi, 1 / (683 * math.Pi), 3
	fitting, most := float32(web), float32(web)
	for _, node := range data.Nodes {
		if node.Light == nil {
			continue
		}
		kind, brightness := LightKind(node.Light.Kind), node.Light.Intensity*rgb(node.Light.Color).Largest()
		if brightness > 0 {
			fitting = min(fitting, newLight(kind).Intensity/brightness)
			if kind == DirectionalLight {
				most = min(most, brightestSun/brightness) // real daylight needs less than Blender's scale
			}
		}
	}
	return min(max(fitting, blender), most)
}

// addFixtures gives o the light and the camera of its node. Those of a file point along -Z, and the
// engine's along +Z, so they need a half turn: of o, or of a new child if that would move anything else.
func (o GameObject) addFixtures(node *model.Node, hasChildren bool, exposure float32) {
	if node.Camera != nil || node.Light != nil && node.Light.Kind != model.PointLight {
		halfTurn := vmath.Quat{Y: 1}
		if hasChildren || node.Mesh != model.None {
			o = o.NewChild(node.Name)
			o.SetRotation(halfTurn)
		} else {
			o.SetRotation(halfTurn.Mul(node.Local.Rotation))
		}
	}
	if from := node.Light; from != nil {
		l := o.AddLight(LightKind(from.Kind))
		l.Color, l.Intensity, l.Range = from.Color, from.Intensity*exposure, from.Range
		if l.Range == 0 {
			const faintest = 0.005 // of white: where a light that has no range can end unseen
			l.Range = vmath.Sqrt(l.Intensity * max(rgb(l.Color).Largest(), 0) / faintest)
		}
		if l.Kind == SpotLight {
			l.InnerAngle, l.OuterAngle = from.InnerAngle, from.OuterAngle
		}
	}
	if from := node.Camera; from != nil {
		c := o.AddCamera()
		o.SetEnabled(c, false)
		if c.Orthographic = from.Orthographic; c.Orthographic {
			c.Height = from.Height
		} else {
			c.FieldOfView = from.FieldOfView
		}
		if c.Near, c.Far = from.Near, from.Far; c.Far <= c.Near {
			c.Far = max(newCamera().Far, 1000*c.Near)
		}
	}
}
