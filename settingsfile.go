package madang

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/moby/sys/atomicwriter"
)

// settingsFile is where a game's settings are kept.
type settingsFile struct {
	path   string
	memory map[string][]byte // in place of the disk
}

// settingsFile panics if the arguments of LoadSettings or SaveSettings are wrong.
func (g *Game) settingsFile(game string, own any) (settingsFile, error) {
	if !filepath.IsLocal(game) || strings.ContainsAny(game, "/\\:*?\"<>|\x00") || game == "." {
		panic(fmt.Sprintf("madang: settings are kept under a name that can be a folder's, and %q cannot", game))
	}
	if v := reflect.ValueOf(own); own != nil && (v.Kind() != reflect.Pointer || v.IsNil()) {
		panic(fmt.Sprintf("madang: a game's own settings are given as nil or a pointer to them, and not as this %T", own))
	}
	file, folder := settingsFile{}, g.config.Settings
	if folder == "" && (g.config.Headless || testing.Testing()) {
		if g.settings == nil {
			g.settings = map[string][]byte{}
		}
		file.memory = g.settings
	} else if folder == "" {
		var err error
		if folder, err = os.UserConfigDir(); err != nil {
			return file, fmt.Errorf("find the folder for settings: %w", err)
		}
	}
	file.path = filepath.Join(folder, game, "settings.json")
	return file, nil
}

func (f settingsFile) read() (data []byte, found bool, err error) {
	if f.memory != nil {
		data, found = f.memory[f.path]
		return data, found, nil
	}
	if data, err = os.ReadFile(f.path); errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

func (f settingsFile) write(data []byte) error {
	if f.memory != nil {
		f.memory[f.path] = data
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(f.path); err == nil { // a player's link stays one
		f.path = target
	}
	return atomicwriter.WriteFile(f.path, data, 0o600)
}

// keep copies a damaged file aside, under a name that no different one gets.
func (f settingsFile) keep(damaged []byte) error {
	sum := sha256.Sum256(damaged)
	f.path = fmt.Sprintf("%s.damaged-%x", f.path, sum[:6])
	return f.write(damaged)
}
