package asset

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// MaxFileSize is the most bytes in a texture's, sound's, shader's or scene's file.
const MaxFileSize = 1 << 30

// Files is an fs.FS or, if that is nil, the system's files.
type Files struct{ FS fs.FS }

// CleanPath spells a path as every system and fs.FS takes it.
func CleanPath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	volume := filepath.VolumeName(name)
	return filepath.ToSlash(volume) + path.Clean(name[len(volume):])
}

// identify returns the same for every path to one file.
func (f Files) identify(name string) string {
	if f.FS == nil {
		if absolute, err := filepath.Abs(name); err == nil {
			return absolute
		}
	}
	return name
}

func (f Files) open(name string) (fs.File, error) {
	if f.FS == nil {
		return os.Open(name)
	}
	return f.FS.Open(name)
}

// Read returns a whole file.
func (f Files) Read(name string) ([]byte, error) {
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxFileSize {
		return nil, fmt.Errorf("%s: it must be a file of at most %d MiB", name, MaxFileSize>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// OnDisk returns where files lie, leaving out those that an fs.FS such as embed's keeps elsewhere.
func (f Files) OnDisk(names ...string) (paths []string) {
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

// File is what a Kind's Read works on.
type File struct {
	Request
	Files    Files
	Recalled any      // from the kind's Recall, in a reload
	OnDisk   []string // what to watch
}

// Read returns the bytes of a file, and has the asset reload when that changes.
func (f *File) Read(name string) ([]byte, error) {
	data, err := f.Files.Read(name)
	if err == nil {
		f.Watch(name)
	}
	return data, Placed(err)
}

// Watch has the asset reload when one of some files changes.
func (f *File) Watch(names ...string) { f.OnDisk = append(f.OnDisk, f.Files.OnDisk(names...)...) }

// placed is an error that names its file.
type placed struct{ error }

func (p placed) Unwrap() error { return p.error }

// Placed marks an error that names its file already, so that InFile adds no name. It leaves nil as it is.
func Placed(err error) error {
	if _, marked := err.(placed); marked || err == nil { //nolint:errorlint // one further in is of another file
		return err
	}
	return placed{err}
}

// InFile puts a file's name in front of an error. It leaves nil as it is.
func InFile(name string, err error) error {
	if p, marked := err.(placed); marked || err == nil { //nolint:errorlint // as in Placed
		return p.error
	}
	return fmt.Errorf("%s: %w", name, err)
}
