package figure

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Sizes in texels. Tiles are whole cells, so no two share a texel until the sixth mip level.
const (
	atlasSize = 512
	cellSize  = 32
	padding   = 4
)

// atlas is the texture, and how many cells of each of its columns are taken.
type atlas struct {
	pixels *image.NRGBA
	taken  [atlasSize / cellSize]int
}

// newAtlas starts with opaque grey, which is what the smallest mip levels take from unused cells.
func newAtlas() *atlas {
	pixels := image.NewNRGBA(image.Rect(0, 0, atlasSize, atlasSize))
	pixels.Pix = bytes.Repeat([]byte{128, 128, 128, 255}, atlasSize*atlasSize)
	return &atlas{pixels: pixels}
}

// tile is the texels that a part is mapped to, less the padding.
type tile image.Rectangle

func (t tile) uv(around, along float32) vmath.Vec2 {
	return vmath.V2(
		vmath.Lerp(float32(t.Min.X), float32(t.Max.X), around),
		vmath.Lerp(float32(t.Max.Y), float32(t.Min.Y), along)).Scale(1.0 / atlasSize)
}

// reserve takes the highest free place for so many cells.
func (a *atlas) reserve(width, height int) image.Rectangle {
	x, y := 0, len(a.taken)
	for i := range len(a.taken) - width + 1 {
		if top := slices.Max(a.taken[i : i+width]); top < y {
			x, y = i, top
		}
	}
	for i := range width {
		a.taken[x+i] = y + height
	}
	return image.Rect(x*cellSize, y*cellSize, (x+width)*cellSize, (y+height)*cellSize)
}

// paint gives a part a tile and runs its painter at the point of the surface under each texel.
// Patterns are thus drawn in space, and the mapping does not bend them.
func (a *atlas) paint(p *part, s *surface) tile {
	whole := a.reserve(p.tile[0], p.tile[1])
	inner := whole.Inset(padding)
	sides := len(p.outline) - 1
	var b brush
	for y := whole.Min.Y; y < whole.Max.Y; y++ {
		along := vmath.Clamp((float32(inner.Max.Y-y)-0.5)/float32(inner.Dy()), 0, 1)
		above, _ := slices.BinarySearch(s.along, along)
		i := max(above-1, 0)
		span := s.along[i+1] - s.along[i]
		v := (along - s.along[i]) / span
		b.row = float32(i) + v
		for x := whole.Min.X; x < whole.Max.X; x++ {
			b.around = vmath.Clamp((float32(x-inner.Min.X)+0.5)/float32(inner.Dx()), 0, 1)
			k := min(int(b.around*float32(sides)), sides-1)
			u := b.around*float32(sides) - float32(k)
			across, up := s.points[i][k+1].Sub(s.points[i][k]), s.points[i+1][k+1].Sub(s.points[i][k+1])
			if v > u { // the quad's other triangle
				across, up = s.points[i+1][k+1].Sub(s.points[i+1][k]), s.points[i+1][k].Sub(s.points[i][k])
			}
			b.Vec3 = s.points[i][k].Add(across.Scale(u)).Add(up.Scale(v))
			b.texel = (across.Len()*float32(sides)/float32(inner.Dx()) + up.Len()/span/float32(inner.Dy())) / 2
			p.paint(&b)
			a.pixels.SetNRGBA(x, y, b.color.pixel())
		}
	}
	return tile(inner)
}

// rgb is paint: sRGB from 0 to 255, mixed as a paint program mixes it.
type rgb struct{ r, g, b float32 }

func (c rgb) pixel() color.NRGBA {
	return color.NRGBA{R: uint8(min(c.r, 255)), G: uint8(min(c.g, 255)), B: uint8(min(c.b, 255)), A: 255}
}

// The paints that no style changes.
var (
	wood = rgb{232, 178, 116}

	jade   = rgb{48, 156, 122}
	blush  = rgb{222, 84, 62}
	steel  = rgb{178, 192, 208}
	peach  = rgb{236, 188, 148}
	umber  = rgb{70, 38, 26}
	hide   = rgb{214, 72, 52}
	mane   = rgb{46, 52, 92}
	bone   = rgb{246, 230, 186}
	oak    = rgb{128, 84, 50}
	felt   = rgb{44, 44, 62}
	ink    = rgb{36, 28, 34}
	ivory  = rgb{244, 238, 224}
	gold   = rgb{236, 184, 70}
	red    = rgb{208, 44, 48}
	maroon = rgb{84, 18, 26}
)

// brush is one texel being painted. Shapes are signed distances in metres, negative inside.
type brush struct {
	vmath.Vec3         // in the part's space
	around     float32 // from 0 at the back, through 0.5 at the front, to 1
	row        float32 // the index of the ring, with a fraction between rings
	texel      float32 // its size in metres
	color      rgb
}

// wash lays paint on at an opacity.
func (b *brush) wash(c rgb, opacity float32) {
	b.color = rgb{vmath.Lerp(b.color.r, c.r, opacity), vmath.Lerp(b.color.g, c.g, opacity), vmath.Lerp(b.color.b, c.b, opacity)}
}

// fill paints a shape with an anti-aliased edge.
func (b *brush) fill(c rgb, shape float32) {
	if shape < b.texel {
		b.wash(c, ramp(b.texel, -b.texel, shape))
	}
}

// shade darkens, keeping a little warmth, or lightens if the amount is negative.
func (b *brush) shade(amount float32) {
	b.color = rgb{b.color.r * (1 - 0.9*amount), b.color.g * (1 - amount), b.color.b * (1 - amount)}
}

// applique fills a shape and casts a soft shadow round it, as if it were sewn on.
func (b *brush) applique(c rgb, shape float32) {
	b.shade(0.25 * ramp(0.012, -0.002, shape))
	b.fill(c, shape)
}

// folds shades so many uneven creases that run up the part.
func (b *brush) folds(count, depth float32) {
	phase := b.around*count + 0.3*wave(3*b.around+1.5*b.Y)
	crease := wave(phase)/2 + 0.5
	b.shade(depth * (crease*crease*crease - 0.2))
}

// band is the shape between two heights.
func (b *brush) band(low, high float32) float32 { return max(low-b.Y, b.Y-high) }

// spot is a disc seen from the front, with its mirror image.
func (b *brush) spot(x, y, radius float32) float32 {
	return vmath.V2(vmath.Abs(b.X)-x, b.Y-y).Len() - radius
}

// stroke is a curved mark that tapers to both ends.
type stroke struct {
	x, y, reach float32 // its middle, and half its width
	tilt, curl  float32 // how far its outer end rises, and how far both do
	weight      float32 // half its thickness
}

// stroke is the shape of s seen from the front, with its mirror image.
func (b *brush) stroke(s stroke) float32 {
	t := (vmath.Abs(b.X) - s.x) / s.reach
	slope := (s.tilt + 2*s.curl*vmath.Clamp(t, -1, 1)) / s.reach
	across := vmath.Abs(b.Y-s.y-(s.tilt+s.curl*t)*t) - s.weight*(1-t*t)
	return max(across/vmath.Sqrt(1+slope*slope), (vmath.Abs(t)-1)*s.reach)
}

// carve shades a groove along a stroke, with a lit lip below it.
func (b *brush) carve(s stroke, depth float32) {
	if shape := b.stroke(s); shape < 0.015 {
		b.shade(depth * ramp(0.004, -0.003, shape))
		s.y -= 0.007
		b.shade(-0.3 * depth * ramp(0.004, -0.003, b.stroke(s)))
	}
}

// ramp is short to write in a painter.
func ramp(from, to, x float32) float32 { return vmath.Smoothstep(from, to, x) }

// repeat is the distance from x to the nearest whole number.
func repeat(x float32) float32 {
	x = vmath.Abs(x)
	return vmath.Abs(x - float32(int(x+0.5)))
}

// wave is close to the cosine of so many turns, and far cheaper.
func wave(turns float32) float32 { return 2*ramp(0.5, 0, repeat(turns)) - 1 }
