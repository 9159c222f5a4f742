package jsonfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces a file whole or not at all with some texts, end to end, and keeps its permissions.
func Write(path string, texts ...[]byte) (err error) {
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	removeLeftovers(path)
	// Another writer of the same file may take this one's temporary file for a leftover.
	for range 20 {
		if err = replace(path, mode, texts); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

func replace(path string, mode fs.FileMode, texts [][]byte) error {
	file, err := atomicwriter.New(path, mode)
	if err != nil {
		return err
	}
	for i := 0; i < len(texts) && err == nil; i++ {
		_, err = file.Write(texts[i])
	}
	return cmp.Or(err, file.Close()) // which leaves the old file if a write has failed
}

// removeLeftovers removes the temporary files of writes that were killed. One that stays does no harm.
func removeLeftovers(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		number, found := strings.CutPrefix(entry.Name(), ".tmp-"+filepath.Base(path))
		if found && number != "" && strings.Trim(number, "0123456789") == "" && entry.Type().IsRegular() {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
