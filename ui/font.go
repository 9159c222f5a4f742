package ui

import (
	"slices"

	"github.com/madang-engine/madang/internal/text"
)

// Font is a typeface, and those to fall back on for characters that it lacks. The built-in font is
// always the last of them. A font never changes, so it can be kept from scene to scene.
type Font struct{ chain *text.Font }

// DefaultFont returns the built-in font, to put before others with WithFallback.
func DefaultFont() *Font { return &Font{text.Regular()} }

// ParseFonts returns the fonts in a TrueType or OpenType file: one, unless it is a collection (.ttc).
func ParseFonts(file []byte) ([]*Font, error) {
	parsed, err := text.Parse(file)
	var fonts []*Font
	for _, f := range parsed {
		fonts = append(fonts, &Font{f})
	}
	return fonts, err
}

// Name returns the name of the font's family.
func (f *Font) Name() string { return f.open().Faces[0].Describe().Family }

// WithFallback returns a font that takes what f lacks from the first of the others that has it.
// Make it once, not in every frame.
func (f *Font) WithFallback(others ...*Font) *Font {
	faces := slices.Clone(f.open().Faces)
	for _, other := range others {
		faces = append(faces, other.open().Faces...)
	}
	return &Font{text.NewFont(faces...)}
}

func (f *Font) open() *text.Font {
	if f == nil || f.chain == nil {
		panic("ui: the font is nil or empty; fonts come from LoadFont, ParseFonts and DefaultFont")
	}
	return f.chain
}
