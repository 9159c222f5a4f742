package model

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// find looks for a file that an FBX or OBJ file names, most often by where it lay on the artist's
// machine. It tries the path if that is relative, then ever shorter ends of it in the usual places.
// It returns the path from the model's folder.
func (f *files) find(named string) (relative string, data []byte, err error) {
	const mostFolders = 3
	slashed := strings.ReplaceAll(named, `\`, "/")
	parts := strings.Split(slashed[strings.LastIndex(slashed, ":")+1:], "/")
	tries := []string{path.Join(f.libraryFolder, slashed), slashed, lastPart(named)}
	for first := max(len(parts)-1-mostFolders, 0); first < len(parts); first++ {
		for _, folder := range f.usualFolders() {
			tries = append(tries, path.Join(folder, path.Join(parts[first:]...)))
		}
	}
	for _, relative := range tries {
		data, err := f.readRelative(relative)
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errAbsolute) && !errors.Is(err, errOutside) && !errors.Is(err, errNotAFile) {
			return relative, data, err
		}
	}
	return "", nil, fmt.Errorf("%.300q: %w; put it beside the model", lastPart(named), fs.ErrNotExist)
}

// findInOtherFormat looks for the picture that was shipped in place of a named one, such as a PNG for a PSD.
func (f *files) findInOtherFormat(named string) (relative string, data []byte) {
	stem := foldedStem(named)
	for _, folder := range f.usualFolders() {
		for _, extension := range []string{".png", ".tga", ".jpg", ".jpeg", ".dds", ".tif", ".tiff", ".bmp", ".webp"} {
			if name, ok := f.list(path.Join(f.folder, folder))[stem+extension]; ok {
				if data, err := f.readRelative(path.Join(folder, name)); err == nil {
					return path.Join(folder, name), data
				}
			}
		}
	}
	return "", nil
}

// pictureFolder matches the names that asset packs give their folders of pictures.
var pictureFolder = regexp.MustCompile(`textur|(^|[^a-z])(tex|maps?|images?|img|materials?|sourceimages)$`)

// usualFolders returns, nearest first, the model's folder, the two above it, and the folders of
// pictures in each. Another model's folder is not among them, as it may use the same names.
func (f *files) usualFolders() []string {
	if f.usual != nil {
		return f.usual
	}
	f.usual = []string{f.stem + ".fbm"}
	for _, above := range []string{".", "..", "../.."} {
		f.usual = append(f.usual, above)
		listing := f.list(path.Join(f.folder, above))
		for _, folded := range slices.Sorted(maps.Keys(listing)) {
			if folder := path.Join(above, listing[folded]); pictureFolder.MatchString(folded) && path.Ext(folded) == "" {
				f.usual = append(f.usual, path.Join(folder, f.stem), folder)
			}
		}
	}
	return f.usual
}

// lastPart is a file's name, from a path of any system.
func lastPart(named string) string { return named[strings.LastIndexAny(named, `/\:`)+1:] }

func foldedStem(named string) string {
	name := foldName(lastPart(named))
	return strings.TrimSuffix(name, path.Ext(name))
}
