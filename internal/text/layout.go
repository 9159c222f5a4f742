package text

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// maxBytes is the longest text that is laid out; the rest is left off.
const maxBytes = 1 << 16

const (
	// Text is shaped at one size and scaled, so that a layout suits every size.
	em        fixed.Int26_6 = 128 << 6
	unlimited fixed.Int26_6 = math.MaxInt32
	// generationSize bounds the cache of layouts, in glyphs and bytes of text.
	generationSize = 1 << 18
	layoutOverhead = 16
)

// Layout is text set in lines. Lengths are in ems.
type Layout struct {
	Lines []Line
	Width float32

	glyphs []Glyph
	digits []digitSlot // if the text is a pattern for numbers
	frozen bool        // a digit has lost its own glyph, as in a ligature, so no other can take its place
}

// Line is the glyphs on one baseline, from left to right.
type Line struct {
	Glyphs []Glyph
	Width  float32
}

// Glyph is a shape of a face, placed from the start of its baseline, with Y down.
type Glyph struct {
	Face *Face
	ID   font.GID
	X, Y float32
}

type digitSlot struct {
	glyph, offset int // in the layout's glyphs, and in the bytes of its text
	x             float32
}

type layoutKey struct {
	text    string
	font    *atomic.Bool // its dropped
	width   fixed.Int26_6
	pattern bool
}

// Setter lays text out, and remembers what it has laid out lately. The zero value is ready to use.
type Setter struct {
	recent, older map[layoutKey]*Layout
	recentSize    int
	pattern       []byte

	fonts     []Font // copies, which do not keep the originals
	faces     map[*font.Font]*Face
	facesMade uint32
	font      Font // of the text in hand
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

// Layout sets text in lines no wider than width, which may be infinite. The result is valid until the next call.
//
// With tabular, every digit takes the room of a 0. Texts that differ only in their digits then share
// one layout, so a number can change without being shaped again.
func (s *Setter) Layout(f *Font, text []byte, width float32, tabular bool) (*Layout, error) {
	text = text[:min(len(text), maxBytes)]
	if tabular {
		s.pattern = append(s.pattern[:0], text...)
		for i, b := range text {
			if '1' <= b && b <= '9' {
				s.pattern[i] = '0'
			}
		}
		l, err := s.fit(f, s.pattern, width, true)
		if err != nil {
			return nil, err
		}
		if !l.frozen {
			for _, slot := range l.digits {
				g := &l.glyphs[slot.glyph]
				d := g.Face.digits[text[slot.offset]-'0']
				g.ID, g.X = d.id, slot.x+d.shift
			}
			return l, nil
		}
	}
	return s.fit(f, text, width, false)
}

// fit spares text that needs no wrapping a layout for each width.
func (s *Setter) fit(f *Font, text []byte, width float32, pattern bool) (*Layout, error) {
	const slack = 0.01 // so that text fits the width that it measured, after rounding
	l, err := s.find(f, text, unlimited, pattern)
	if err != nil || !(l.Width > width+slack) {
		return l, err
	}
	return s.find(f, text, fixed.Int26_6((max(width, 0)+slack)*float32(em)), pattern)
}

func (s *Setter) find(f *Font, text []byte, width fixed.Int26_6, pattern bool) (l *Layout, err error) {
	if l = s.recent[layoutKey{string(text), f.dropped, width, pattern}]; l != nil {
		return l, nil
	}
	key := layoutKey{string(text), f.dropped, width, pattern}
	if l = s.older[key]; l == nil {
		if l, err = s.set(f, key); err != nil {
			return nil, err
		}
	}
	if s.recent == nil || s.recentSize > generationSize {
		s.older, s.recent, s.recentSize = s.recent, map[layoutKey]*Layout{}, 0
	}
	s.recent[key] = l
	s.recentSize += len(text) + len(l.glyphs) + layoutOverhead
	return l, nil
}

func (s *Setter) set(f *Font, key layoutKey) (l *Layout, err error) {
	defer blameFont(&err)
	s.font, l = *f, &Layout{}
	if !slices.ContainsFunc(s.fonts, func(known Font) bool { return known.dropped == f.dropped }) {
		s.fonts = append(s.fonts, *f)
	}
	var ends []int
	start := 0
	for paragraph := range strings.SplitSeq(key.text, "\n") {
		runes, offsets := s.decode(paragraph)
		for _, line := range s.wrap(runes, key.width) {
			var pen fixed.Int26_6
			for _, run := range line {
				face := s.face(run.Face.Font)
				for _, g := range run.Glyphs {
					x, at := ems(pen+g.XOffset), g.TextIndex()
					if key.pattern && runes[at] == '0' && g.RunesCount() == 1 && g.Width != 0 && g.GlyphID == face.digits[0].id {
						l.digits = append(l.digits, digitSlot{len(l.glyphs), start + offsets[at], x})
					}
					if g.Width != 0 {
						l.glyphs = append(l.glyphs, Glyph{face, g.GlyphID, x, -ems(g.YOffset)})
					}
					pen += g.Advance
				}
			}
			l.Lines, l.Width, ends = append(l.Lines, Line{Width: ems(pen)}), max(l.Width, ems(pen)), append(ends, len(l.glyphs))
		}
		start += len(paragraph) + 1
	}
	first := 0
	for i, end := range ends {
		l.Lines[i].Glyphs, first = l.glyphs[first:end], end
	}
	l.frozen = len(l.digits) != strings.Count(key.text, "0")
	return l, nil
}

// Sweep forgets the fonts that nothing else refers to any more.
func (s *Setter) Sweep() {
	count := len(s.fonts)
	if s.fonts = slices.DeleteFunc(s.fonts, func(f Font) bool { return f.dropped.Load() }); len(s.fonts) == count {
		return
	}
	for _, layouts := range []map[layoutKey]*Layout{s.recent, s.older} {
		maps.DeleteFunc(layouts, func(key layoutKey, _ *Layout) bool { return key.font.Load() })
	}
	used := map[*font.Font]bool{Regular().Faces[0]: true}
	for _, f := range s.fonts {
		for _, face := range f.Faces {
			used[face] = true
		}
	}
	maps.DeleteFunc(s.faces, func(face *font.Font, _ *Face) bool { return !used[face] })
	s.font, s.segmenter, s.shaper, s.wrapper = Font{}, shaping.Segmenter{}, shaping.HarfbuzzShaper{}, shaping.LineWrapper{}
}

func ems(length fixed.Int26_6) float32 { return float32(length) / float32(em) }

// ResolveFace returns the first face of the text in hand that has r, or else the built-in one.
func (s *Setter) ResolveFace(r rune) *font.Face {
	for _, f := range s.font.Faces {
		if _, has := f.NominalGlyph(r); has {
			return s.face(f).Face
		}
	}
	return s.face(Regular().Faces[0]).Face
}

func (s *Setter) face(f *font.Font) *Face {
	if s.faces == nil {
		s.faces = map[*font.Font]*Face{}
	}
	if s.faces[f] == nil {
		s.faces[f] = newFace(f, s.facesMade)
		s.facesMade++
	}
	return s.faces[f]
}
