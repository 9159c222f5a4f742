// Package text turns strings into placed glyphs, and glyphs into pictures in an atlas. It needs no device.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is typefaces in the order in which they are asked for a character. It never changes.
type Font struct{ Faces []*font.Font }

// Regular and Bold return the built-in fonts.
var (
	Regular = sync.OnceValue(func() *Font { return builtIn(goregular.TTF) })
	Bold    = sync.OnceValue(func() *Font { return builtIn(gobold.TTF) })
)

func builtIn(file []byte) *Font {
	fonts, err := Parse(file)
	if err != nil {
		panic(fmt.Sprintf("text: a built-in font is broken: %v", err))
	}
	return fonts[0]
}

// Parse returns the fonts in a TrueType or OpenType file: one, unless it is a collection.
func Parse(file []byte) (fonts []*Font, err error) {
	defer blameFont(&err)
	faces, err := font.ParseTTC(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("not a whole TrueType or OpenType font (.ttf, .otf or .ttc): %w", err)
	}
	for _, face := range faces {
		if !hasOutlines(face) {
			return nil, errors.New("the font has no outlines: it is cut short, or holds only bitmaps, as some emoji fonts do")
		}
		fonts = append(fonts, &Font{[]*font.Font{face.Font}})
	}
	if len(fonts) == 0 {
		return nil, errors.New("the collection holds no fonts")
	}
	return fonts, nil
}

func hasOutlines(face *font.Face) bool {
	for id := range font.GID(1 << 16) {
		if outline, _ := face.GlyphDataOutline(id); len(outline.Segments) > 0 {
			return true
		}
	}
	return false
}

// blameFont, deferred, turns a panic into an error. A font's tables are mostly read when they are
// first used, and their reader trusts more of them than a damaged file deserves.
func blameFont(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the font is damaged: %v", cause)
	}
}

// Face is a typeface with the caches of one Setter.
type Face struct {
	*font.Face
	number uint16
	digits [10]digit
}

type digit struct {
	id    font.GID
	shift float32 // in ems, to the middle of the room that a 0 takes
}

func newFace(f *font.Font, number int) *Face {
	face := &Face{Face: font.NewFace(f), number: uint16(number)}
	for i := range face.digits {
		d := &face.digits[i]
		d.id, _ = face.NominalGlyph('0' + rune(i))
		d.shift = (face.HorizontalAdvance(face.digits[0].id) - face.HorizontalAdvance(d.id)) / 2 / float32(f.Upem())
	}
	return face
}
