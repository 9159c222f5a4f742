package model

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	errAbsolute = errors.New("a model may not name an absolute path or a URL; use a path from the model's folder")
	errOutside  = errors.New("it lies outside the folders that the model may read; move it nearer the model")
	errNotAFile = errors.New("it is a folder or a device, not a file")
	errEmpty    = errors.New("the file is empty")
)

// files reads a model's file and those that it names. It reads nothing outside fsys.
type files struct {
	fsys   fs.FS  // nil for a model that came as bytes
	folder string // the model's, within fsys
	stem   string // the model's file name, less its extension
	size   budget

	libraryFolder string   // where an OBJ file's materials are, from the model's folder
	usual         []string // what usualFolders has found

	contents map[string][]byte
	names    []string                     // the keys of contents, in the order of reading
	listings map[string]map[string]string // by folder, then by folded name
}

func newFiles(fsys fs.FS, model string) *files {
	return &files{
		fsys: fsys, folder: path.Dir(model), stem: strings.TrimSuffix(path.Base(model), path.Ext(model)),
		size:     budget{what: "the model's files", limit: maxFileBytes},
		contents: map[string][]byte{}, listings: map[string]map[string]string{},
	}
}

// read returns a file of fsys. Its errors leave naming the file to the caller.
func (f *files) read(name string) ([]byte, error) {
	if data, ok := f.contents[name]; ok {
		return data, nil
	}
	data, err := f.readRegular(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err == nil {
		err = checkContent(data)
	}
	if err != nil {
		return nil, err
	}
	f.contents[name], f.names = data, append(f.names, name)
	return data, nil
}

func (f *files) readRegular(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name) // before opening, which would wait for ever on a pipe
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotAFile
	}
	if err := f.size.spend(int(min(info.Size(), maxFileBytes+1)), 1); err != nil {
		return nil, err
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// checkContent recognises what a failed download or checkout leaves in place of a file.
func checkContent(data []byte) error {
	if len(data) == 0 {
		return errEmpty
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return errors.New("it is a Git LFS pointer, not the file itself; run git lfs pull")
	}
	return nil
}

// readURI returns what a glTF URI holds or names.
func (f *files) readURI(uri string) ([]byte, error) {
	if isDataURI(uri) {
		_, encoded, _ := strings.Cut(uri, ",")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
		if err != nil {
			return nil, fmt.Errorf("data URI: %w", err)
		}
		return data, nil
	}
	unescaped, err := url.PathUnescape(uri)
	if err != nil {
		unescaped = uri
	}
	data, err := f.readRelative(unescaped)
	if errors.Is(err, fs.ErrNotExist) && unescaped != uri { // the percent sign may be part of the name
		if literal, err := f.readRelative(uri); err == nil {
			return literal, nil
		}
	}
	return data, err
}

// readRelative returns the file at a path from the model's folder. As on the system where the
// model was probably made, a backslash parts folders and case does not matter.
func (f *files) readRelative(relative string) (data []byte, err error) {
	slashed := strings.ReplaceAll(relative, `\`, "/")
	name := path.Join(f.folder, slashed)
	switch {
	case path.IsAbs(slashed) || strings.Contains(slashed, ":"):
		err = errAbsolute
	case f.fsys == nil:
		err = errors.New("a model decoded from bytes cannot name a file; use Load or LoadFS")
	case !fs.ValidPath(name):
		err = errOutside
	default:
		if data, err = f.read(name); errors.Is(err, fs.ErrNotExist) {
			data, err = f.read(f.matchCase(name))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%.300q: %w", relative, err)
	}
	return data, nil
}

// matchCase returns name as fsys spells it, or as it is if there is no such file.
func (f *files) matchCase(name string) string {
	spelt := "."
	for part := range strings.SplitSeq(name, "/") {
		match, ok := f.list(spelt)[foldName(part)]
		if !ok {
			return name
		}
		spelt = path.Join(spelt, match)
	}
	return spelt
}

// list returns the names in a folder of fsys, by their folded forms.
func (f *files) list(folder string) map[string]string {
	if f.listings[folder] == nil {
		f.listings[folder] = map[string]string{}
		entries, _ := fs.ReadDir(f.fsys, folder) // a folder that cannot be listed has no match
		for _, entry := range entries {
			f.listings[folder][foldName(entry.Name())] = entry.Name()
		}
	}
	return f.listings[folder]
}

// foldName drops what Windows and macOS overlook in a name: case, and whether accents are letters of their own.
func foldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func isDataURI(uri string) bool { return len(uri) > 5 && strings.EqualFold(uri[:5], "data:") }
