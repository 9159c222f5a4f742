package madang

import (
	"slices"

	"github.com/madang-engine/madang/ui"
)

// fontFile is the fonts of a file that a scene has loaded.
type fontFile []*ui.Font

func fontKind() AssetKind[fontFile, []*ui.Font] {
	return AssetKind[fontFile, []*ui.Font]{
		Name: "font", Read: decoding(ui.ParseFonts), NoReload: true,
		Install: func(s *Scene, f *fontFile, fonts []*ui.Font) error {
			*f = fonts
			for _, font := range fonts {
				s.assets.fonts[font] = f
			}
			return nil
		},
		Free: func(s *Scene, f *fontFile) {
			for _, font := range *f {
				delete(s.assets.fonts, font)
			}
		},
	}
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
	f, err := LoadAsset[fontFile](s, path)
	if err != nil {
		return nil, err
	}
	return slices.Clone(*f), nil
}

// ReleaseFont undoes one LoadFont or LoadFonts. After the last, the scene forgets the font, whose
// memory comes back once the game has dropped it too. For any other font it does nothing.
func (s *Scene) ReleaseFont(font *ui.Font) {
	s.checkGoroutine()
	ReleaseAsset(s, s.assets.fonts[font])
}
