package madang

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/post"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/vmath"
)

// Clear says what a camera wipes from its viewport before it draws.
type Clear uint8

// The clear modes.
const (
	ClearToSky   Clear = iota // colour, to the scene's sky, and depth
	ClearToColor              // colour, to the camera's Background, and depth
	ClearDepth                // to draw over what earlier cameras drew
	ClearNothing              // to draw among it
)

// Rect is part of a target, in fractions of its size from the top left.
type Rect struct{ X, Y, Width, Height float32 }

// Camera is a component that draws the scene as seen along its object's +Z axis.
// Its fields may be changed at any time.
type Camera struct {
	Priority int       // cameras draw from the lowest to the highest, and equal ones in the order they were added
	Layers   LayerMask // what it sees

	Orthographic bool
	FieldOfView  float32 // vertical, if it is not orthographic
	Height       float32 // of the view in metres, if it is
	Near, Far    float32 // Far may be infinite

	Target     *Texture // from NewRenderTexture; nil for the window
	Viewport   Rect
	Clear      Clear
	Background vmath.Color

	// Tolerance is how far, in pixels, a level of detail or a baked pose may stray from the real
	// thing: 1 at first. With 0 everything is drawn in full.
	Tolerance float32

	object GameObject `json:"-"`
	rows   int        `json:"-"` // what Magnify set
	take   post.Take  `json:"-"`

	// In this frame.
	surface  *renderTarget   `json:"-"`
	viewport gfx.Viewport    `json:"-"` // on the surface
	area     image.Rectangle `json:"-"` // what it has to smooth

	stretchedRows int     `json:"-"` // what it draws before the magnifier stretches it; 0 for all
	temporal      bool    `json:"-"` // it is smoothed over time
	scale         float32 `json:"-"` // at which it then draws
	startsPicture bool    `json:"-"` // it draws over no other camera
}

// AddCamera adds a perspective camera that sees every layer and fills the window.
func (o GameObject) AddCamera() *Camera {
	c := newCamera()
	o.Add(c)
	return c
}

func newCamera() *Camera {
	return &Camera{
		Layers: AllLayers, FieldOfView: math.Pi / 3, Height: 10, Near: 0.2, Far: 1000,
		Viewport: Rect{Width: 1, Height: 1}, Background: vmath.Black, Tolerance: 1,
	}
}

// Camera returns the main camera: the oldest there is, or nil if all have been destroyed.
func (s *Scene) Camera() *Camera {
	for _, c := range Listed[Camera](s) {
		return c
	}
	return nil
}

func cameraKind() ComponentKind[Camera] {
	return ComponentKind[Camera]{
		Name: "Camera", Listed: true,
		Default: func() Camera { return *newCamera() },
		Validate: func(c *Camera, _ []Component) error {
			if c.Target != nil && c.Target.target.depth == nil {
				return errors.New("a camera's Target must be a render texture")
			}
			if rule := c.brokenRule(); rule != "" {
				return errors.New("a camera " + rule)
			}
			return nil
		},
		Attach: func(c *Camera, o GameObject) {
			if c.object != (GameObject{}) {
				panic("madang: a Camera can be on only one object")
			}
			c.object = o
		},
		Detach: func(c *Camera, _ GameObject) { c.object = GameObject{} },
		Clone:  func(c *Camera) { c.object = GameObject{} },
		file: scenefile.Kind{ToFile: func(_ *scenefile.Writer, c any) (any, error) {
			finite := *c.(*Camera)
			finite.Far = min(finite.Far, math.MaxFloat32) // JSON has no infinity, and this sees as far
			return &finite, nil
		}},
	}
}

// Object returns the object that c is on, or the zero GameObject.
func (c *Camera) Object() GameObject { return given(c, "camera").object }

// owner is Object for the calls that need one.
func (c *Camera) owner() GameObject { return owner(c.Object(), "camera") }

// LookAt puts the camera's object at eye and turns it towards target, both in the world.
func (c *Camera) LookAt(eye, target vmath.Vec3) {
	c.owner().SetWorldPosition(eye)
	c.owner().LookAt(target)
}

// View returns the matrix from the world to the camera. The object's scale plays no part.
// It panics if the object's position or rotation is NaN or infinite.
func (c *Camera) View() vmath.Mat4 {
	t := c.owner().World().Decompose()
	t.Scale = vmath.One
	if q, p := t.Rotation, t.Position; !(vmath.Abs(q.X+q.Y+q.Z+q.W+p.X+p.Y+p.Z) <= math.MaxFloat32) {
		panic(fmt.Sprintf("madang: the camera on %q needs a finite position and rotation, not %v and %v", c.Object().Name(), p, q))
	}
	return t.Affine().Inverse().Mat4()
}

// Projection returns the matrix from the camera to clip space.
// It panics if Near, Far, FieldOfView, Height or Viewport make no sense.
func (c *Camera) Projection() vmath.Mat4 {
	viewport := c.pixels()
	aspect := float32(max(viewport.Width, 1)) / float32(max(viewport.Height, 1))
	if c.mustMakeSense(); c.Orthographic {
		return vmath.Orthographic(c.Height*aspect, c.Height, c.Near, c.far())
	}
	return vmath.Perspective(c.FieldOfView, aspect, c.Near, c.far())
}

// farthest stands in for any Far beyond it. It is past all that a float32 can place, and its square is still finite.
const farthest = 1e12

// far returns the depth of the far plane. An orthographic view spreads its depths evenly, so an
// endless one stops where 24 bits still tell a pixel's width apart.
func (c *Camera) far() float32 {
	if c.Orthographic && c.Far >= farthest {
		return max(c.Near, 0) + 1e4*c.Height
	}
	return min(c.Far, farthest)
}

func (c *Camera) mustMakeSense() {
	if rule := c.brokenRule(); rule != "" {
		panic(fmt.Sprintf("madang: the camera on %q %s", c.Object().Name(), rule))
	}
}

// brokenRule says which of c's fields would leave it with nothing to show, if any.
func (c *Camera) brokenRule() string {
	r := c.Viewport
	switch {
	case !c.hasLens():
		return "needs Near < Far, and either a positive Height or a positive Near and a FieldOfView between 0 and π radians; only Far may be infinite"
	case math.IsNaN(float64(r.X + r.Y + r.Width + r.Height)), r.X >= 1 && r.Width > 2, r.Y >= 1 && r.Height > 2:
		return fmt.Sprintf("needs a Viewport in fractions of its target, from 0 to 1, and not %v", r)
	case math.IsNaN(float64(c.Tolerance)):
		return "needs a Tolerance that is a number"
	}
	return ""
}

func (c *Camera) hasLens() bool {
	if c.Orthographic {
		return -farthest < c.Near && c.Near < c.far() && 0 < c.Height && c.Height < farthest
	}
	return 0 < c.Near && c.Near < c.far() && 0 < c.FieldOfView && c.FieldOfView < math.Pi
}

// Ray returns the ray through a pixel of the window or the Target, such as the mouse's, from the near plane on.
func (c *Camera) Ray(pixel vmath.Vec2) vmath.Ray {
	v, projection, toWorld := c.pixels(), c.Projection(), c.View().Inverse()
	x := (2*(pixel.X-float32(v.X))/float32(max(v.Width, 1)) - 1) / projection[0].X
	y := (1 - 2*(pixel.Y-float32(v.Y))/float32(max(v.Height, 1))) / projection[1].Y
	origin, direction := vmath.V3(x, y, 1).Scale(c.Near), vmath.V3(x, y, 1)
	if c.Orthographic {
		origin, direction = vmath.V3(x, y, c.Near), vmath.Forward
	}
	return vmath.Ray{Origin: toWorld.Project(origin), Direction: toWorld.Apply(direction.Vec4(0)).XYZ().Normalize()}
}

// ToScreen returns the pixel of the window or the Target at which a point in the world shows, and
// whether the point is in front of the near plane.
func (c *Camera) ToScreen(point vmath.Vec3) (pixel vmath.Vec2, inFront bool) {
	v, clip := c.pixels(), c.View().Mul(c.Projection()).Apply(point.Vec4(1))
	return vmath.V2(
		float32(v.X)+float32(v.Width)*(1+clip.X/clip.W)/2,
		float32(v.Y)+float32(v.Height)*(1-clip.Y/clip.W)/2,
	), clip.Z >= 0
}

// pixels returns the viewport, cut to the target.
func (c *Camera) pixels() gfx.Viewport {
	width, height := c.owner().scene.Window().Size()
	if c.Target != nil {
		width, height = c.Target.Size()
	}
	return c.pixelsOf(width, height)
}

func (c *Camera) pixelsOf(width, height int) gfx.Viewport {
	at := func(fraction float32, size int) int { return int(vmath.Clamp(fraction, 0, 1)*float32(size) + 0.5) }
	r := c.Viewport
	x, y := at(r.X, width), at(r.Y, height)
	return gfx.Viewport{X: x, Y: y, Width: at(r.X+r.Width, width) - x, Height: at(r.Y+r.Height, height) - y}
}
