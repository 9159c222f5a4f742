package madang

import (
	"slices"

	"github.com/madang-engine/madang/ui"
)

const fontAsset assetKind = "font"

// fontFile is the fonts of a file that a scene has loaded.
type fontFile struct {
	asset
	fonts []*ui.Font
}

// LoadFont reads a TrueType or OpenType file, or returns the scene's copy of it. Of a collection
// (.ttc) it takes the first font.
func (s *Scene) LoadFont(path string) (*ui.Font, error) {
	fonts, err := s.LoadFonts(path)
	if err != nil {
		return nil, err
	}
	return fonts[0], nil
}

// LoadFonts is LoadFont for every font of a collection.
func (s *Scene) LoadFonts(path string) ([]*ui.Font, error) {
	f, err := load(&fontFile{asset: s.fileAsset(fontAsset, path, TextureOptions{})})
	if err != nil {
		return nil, err
	}
	return slices.Clone(f.fonts), nil
}

// ReleaseFont undoes one LoadFont or LoadFonts. After the last, the scene forgets the font, whose
// memory comes back once the game has dropped it too. For any other font it does nothing.
func (s *Scene) ReleaseFont(font *ui.Font) {
	s.checkGoroutine()
	release(s.canvas.fonts[font])
}

func (f *fontFile) reader() func() reading {
	read := readWith(&f.asset, ui.ParseFonts, func(fonts []*ui.Font) error {
		if f.fonts = fonts; f.scene.canvas.fonts == nil {
			f.scene.canvas.fonts = map[*ui.Font]*fontFile{}
		}
		for _, font := range fonts {
			f.scene.canvas.fonts[font] = f
		}
		return nil
	})
	return func() reading {
		r := read()
		r.files = nil // a font never changes, so there is nothing to watch
		return r
	}
}

func (f *fontFile) free() {
	for _, font := range f.fonts {
		delete(f.scene.canvas.fonts, font)
	}
}
