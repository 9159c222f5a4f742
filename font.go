package madang

import (
	"fmt"

	"github.com/madang-engine/madang/ui"
)

// LoadFont reads a TrueType or OpenType file, or the first font of a collection (.ttc).
func (s *Scene) LoadFont(path string) (*ui.Font, error) {
	fonts, err := s.LoadFonts(path)
	if err != nil {
		return nil, err
	}
	return fonts[0], nil
}

// LoadFonts is LoadFont for every font of a collection.
func (s *Scene) LoadFonts(path string) ([]*ui.Font, error) {
	file, err := s.readFile(path)
	if err != nil {
		return nil, err
	}
	fonts, err := ui.ParseFonts(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return fonts, nil
}
