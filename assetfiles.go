package madang

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// maxFileSize is the most bytes in a texture's, sound's, shader's or scene's file.
const maxFileSize = 1 << 30

// assetFiles is Config.Assets or, if that is nil, the system's files.
type assetFiles struct{ fsys fs.FS }

// cleanPath spells a path as every system and fs.FS takes it.
func cleanPath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	volume := filepath.VolumeName(name)
	return filepath.ToSlash(volume) + path.Clean(name[len(volume):])
}

// identify returns the same for every path to one file.
func (f assetFiles) identify(name string) string {
	if f.fsys == nil {
		if absolute, err := filepath.Abs(name); err == nil {
			return absolute
		}
	}
	return name
}

func (f assetFiles) open(name string) (fs.File, error) {
	if f.fsys == nil {
		return os.Open(name)
	}
	return f.fsys.Open(name)
}

func (f assetFiles) read(name string) ([]byte, error) {
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: it must be a file of at most %d MiB", name, maxFileSize>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// onDisk returns where files lie, leaving out those that an fs.FS such as embed's keeps elsewhere.
func (f assetFiles) onDisk(names ...string) (paths []string) {
	for _, name := range names {
		if file, err := f.open(name); err == nil {
			if disk, ok := file.(*os.File); ok {
				paths = append(paths, disk.Name())
			}
			_ = file.Close() // nothing was read
		}
	}
	return paths
}

// readWith is the reader of an asset that is one file.
func readWith[T any](a *asset, decode func([]byte) (T, error), install func(T) error) func() reading {
	files, name := a.scene.assets.files, a.name
	return func() reading {
		data, err := files.read(name)
		if err != nil {
			return reading{err: err}
		}
		decoded, err := decode(data)
		return reading{func() error { return inFile(name, install(decoded)) }, files.onDisk(name), inFile(name, err)}
	}
}

func inFile(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
