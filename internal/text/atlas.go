package text

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// The atlas is up to maxPages square pages, of one byte to a texel.
const (
	PageSize = 512
	maxPages = 64
)

const (
	// MaxSize is the most pixels to an em in the atlas. Larger text magnifies that picture.
	MaxSize = 256
	// MaxOutline is the widest outline in the atlas, in pixels.
	MaxOutline = 32
	// Steps is how many parts of a pixel sizes, outlines and places are told apart by.
	Steps = 4
)

// Look says how a glyph is drawn, in Steps.
type Look struct {
	Size    uint16 // of the em
	Outline uint8  // how far the shape is spread
	Shift   uint8  // to the right
}

// Image is where a glyph lies in the atlas. One with no Width shows nothing.
type Image struct {
	Page                int
	X, Y, Width, Height float32 // in the page
	Left, Top           float32 // from the glyph's origin, in texels
	Zoom                float32 // above 1 for a glyph that was shrunk to fit a page
}

// Page is one picture of the atlas, filled shelf by shelf.
type Page struct {
	Texels  []byte
	Changed bool // for whoever copies it to clear

	shelves []shelf
	glyphs  []imageKey
	used    int // in which frame, last
}

type shelf struct{ x, y, height int }

// imageKey packs a face's number, a glyph and a Look into one word, which a map finds fastest.
type imageKey uint64

// keyOf gives the glyph 16 bits, the size 11 for MaxSize × Steps, the outline 8 and the shift 2.
func keyOf(g *Glyph, look Look) imageKey {
	return imageKey(g.Face.number)<<37 | imageKey(uint16(g.ID))<<21 | imageKey(look.Size)<<10 | imageKey(look.Outline)<<2 | imageKey(look.Shift)
}

// Atlas holds the pictures of the glyphs of one Setter. It grows by a page at a time, and then
// reuses the page that has been idle longest. The zero value is ready to use.
type Atlas struct {
	Pages []Page

	images     map[imageKey]Image
	frame      int
	rasterizer vector.Rasterizer
}

// NextFrame lets the pages that the last frame used be reused.
func (a *Atlas) NextFrame() { a.frame++ }

// Image returns the picture of a glyph. It shows nothing if this frame has filled every page.
func (a *Atlas) Image(g *Glyph, look Look) (Image, error) {
	found, known := a.images[keyOf(g, look)]
	if !known {
		return a.add(g, look)
	}
	a.Pages[found.Page].used = a.frame
	return found, nil
}

func (a *Atlas) add(g *Glyph, look Look) (_ Image, err error) {
	defer blameFont(&err)
	outline, _ := g.Face.GlyphDataOutline(g.ID)
	spread, shift := float32(look.Outline)/Steps, float32(look.Shift)/Steps
	scale, zoom := float32(look.Size)/Steps/float32(g.Face.Upem()), float32(1)
	box := bounds(outline, scale, shift, spread)
	for ; max(box.Dx(), box.Dy()) > PageSize; box = bounds(outline, scale/zoom, shift, spread/zoom) {
		zoom *= 1.5
	}
	index, at, found := a.room(box.Size())
	if !found {
		return Image{}, nil
	}
	page := &a.Pages[index]
	cover := a.fill(outline, scale/zoom, shift, box)
	if spread > 0 {
		cover = dilate(cover, spread/zoom)
	}
	for y := range box.Dy() {
		copy(page.Texels[(at.Y+y)*PageSize+at.X:], cover.Pix[y*cover.Stride:][:box.Dx()])
	}
	key := keyOf(g, look)
	page.Changed, page.used, page.glyphs = true, a.frame, append(page.glyphs, key)
	if a.images == nil {
		a.images = map[imageKey]Image{}
	}
	a.images[key] = Image{
		index, float32(at.X), float32(at.Y), float32(box.Dx()), float32(box.Dy()), float32(box.Min.X), float32(box.Min.Y), zoom,
	}
	return a.images[key], nil
}

func (a *Atlas) room(size image.Point) (page int, at image.Point, found bool) {
	idlest := 0
	for i := range a.Pages {
		if at, found := a.Pages[i].room(size); found {
			return i, at, true
		}
		if a.Pages[i].used < a.Pages[idlest].used {
			idlest = i
		}
	}
	switch {
	case len(a.Pages) < maxPages:
		page, a.Pages = len(a.Pages), append(a.Pages, Page{Texels: make([]byte, PageSize*PageSize)})
	case a.Pages[idlest].used == a.frame:
		return 0, at, false
	default:
		page = idlest
		p := &a.Pages[page]
		for _, key := range p.glyphs {
			delete(a.images, key)
		}
		clear(p.Texels)
		p.shelves, p.glyphs = p.shelves[:0], p.glyphs[:0]
	}
	at, found = a.Pages[page].room(size)
	return page, at, found
}

func (p *Page) room(size image.Point) (at image.Point, found bool) {
	height, bottom := (size.Y+7)&^7, 0
	for i := range p.shelves {
		s := &p.shelves[i]
		if height <= s.height && s.height <= height*3/2 && s.x+size.X <= PageSize {
			s.x += size.X
			return image.Pt(s.x-size.X, s.y), true
		}
		bottom = s.y + s.height
	}
	if bottom+height > PageSize {
		return at, false
	}
	p.shelves = append(p.shelves, shelf{size.X, bottom, height})
	return image.Pt(0, bottom), true
}

// bounds returns the pixels that an outline may touch, with an empty one all round for the filter.
func bounds(outline font.GlyphOutline, scale, shift, spread float32) image.Rectangle {
	var box image.Rectangle
	for i := range outline.Segments {
		for _, p := range outline.Segments[i].ArgsSlice() {
			x, y := int(math.Floor(float64(p.X*scale+shift))), int(math.Floor(float64(-p.Y*scale)))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box.Inset(-1 - int(math.Ceil(float64(spread))))
}

func (a *Atlas) fill(outline font.GlyphOutline, scale, shift float32, box image.Rectangle) *image.Alpha {
	r := &a.rasterizer
	r.Reset(box.Dx(), box.Dy())
	for _, segment := range outline.Segments {
		p := segment.Args
		for i := range p {
			p[i].X, p[i].Y = p[i].X*scale+shift-float32(box.Min.X), -p[i].Y*scale-float32(box.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	cover := image.NewAlpha(r.Bounds())
	r.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	return cover
}

// dilate spreads a shape by stamping a disc on each pixel of its edge. A pixel's cover says how far
// into it the shape reaches, which keeps the new edge smooth.
func dilate(shape *image.Alpha, radius float32) *image.Alpha {
	reach := int(math.Ceil(float64(radius)))
	side, stride := 2*reach+1, shape.Stride
	disc := make([]int, side*side)
	for i := range disc {
		disc[i] = int(255 * (float64(radius) - math.Hypot(float64(i%side-reach), float64(i/side-reach))))
	}
	spread := image.NewAlpha(shape.Rect)
	for y := reach + 1; y < shape.Rect.Dy()-reach-1; y++ {
		for x := reach + 1; x < shape.Rect.Dx()-reach-1; x++ {
			at, p := y*stride+x, shape.Pix
			if p[at] < 8 {
				continue
			}
			if min(p[at], p[at-1], p[at+1], p[at-stride], p[at+stride]) >= 250 {
				spread.Pix[at] = 255
				continue
			}
			for row := range side {
				to := spread.Pix[at+(row-reach)*stride-reach:][:side]
				for i, gain := range disc[row*side:][:side] {
					to[i] = byte(max(int(to[i]), min(int(p[at])+gain, 255)))
				}
			}
		}
	}
	return spread
}
