// Package text turns strings into placed glyphs, and glyphs into pictures in an atlas. It needs no device.
package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is typefaces in the order in which they are asked for a character. It never changes.
type Font struct {
	Faces   []*font.Font
	dropped *atomic.Bool // set once it is garbage. Caches know it by this, so that they do not keep it
}

// NewFont returns the font of some typefaces.
func NewFont(faces ...*font.Font) *Font {
	f := &Font{faces, new(atomic.Bool)}
	runtime.AddCleanup(f, func(dropped *atomic.Bool) { dropped.Store(true) }, f.dropped)
	return f
}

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
	if err := checkTables(file); err != nil {
		return nil, err
	}
	faces, err := font.ParseTTC(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	for _, face := range faces {
		if !hasOutlines(face) {
			return nil, errors.New("the font has no outlines: it is damaged, or holds only bitmaps, as some emoji fonts do")
		}
		fonts = append(fonts, NewFont(face.Font))
	}
	if len(fonts) == 0 {
		return nil, errors.New("the collection holds no fonts")
	}
	return fonts, nil
}

// checkTables returns an error unless every table lies inside the file. The reader would allocate
// whatever length a table claims.
func checkTables(file []byte) error {
	short := false
	word := func(at int64) int64 {
		if short = short || at+4 > int64(len(file)); short {
			return 0
		}
		return int64(binary.BigEndian.Uint32(file[at:]))
	}
	checkFont := func(start int64) {
		for i := range word(start+4) >> 16 {
			record := start + 12 + 16*i
			short = word(record+8)+word(record+12) > int64(len(file)) || short
		}
	}
	switch string(file[:min(len(file), 4)]) {
	case "\x00\x01\x00\x00", "true", "OTTO":
		checkFont(0)
	case "ttcf":
		for i := range min(word(8), maxCollection) {
			checkFont(word(12 + 4*i))
		}
	default:
		return errors.New("not a TrueType or OpenType font (.ttf, .otf or .ttc)")
	}
	if short {
		return errors.New("the font is cut short or damaged: a table runs past the end of the file")
	}
	return nil
}

// maxCollection is the most fonts that the reader takes from one file.
const maxCollection = 2048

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
	number uint32
	digits [10]digit
}

type digit struct {
	id    font.GID
	shift float32 // in ems, to the middle of the room that a 0 takes
}

func newFace(f *font.Font, number uint32) *Face {
	face := &Face{Face: font.NewFace(f), number: number}
	for i := range face.digits {
		d := &face.digits[i]
		d.id, _ = face.NominalGlyph('0' + rune(i))
		d.shift = (face.HorizontalAdvance(face.digits[0].id) - face.HorizontalAdvance(d.id)) / 2 / float32(f.Upem())
	}
	return face
}
