package main

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/madang-engine/madang"
)

//go:generate go run starterart.go

// starter is an ordinary package of this module, so it is built, linted and tested with the rest.
//
//go:embed starter
var starter embed.FS

const (
	engineModule = "github.com/madang-engine/madang"
	starterTitle = `"Persimmons"`
)

type newCommand struct {
	Dir string `arg:"" help:"A folder that is empty or does not exist yet. Its name is the game's title."`
}

func (c *newCommand) Run(results io.Writer) error {
	if c.Dir == "" {
		return errors.New("the folder's name is empty")
	}
	entries, err := os.ReadDir(c.Dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", c.Dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	files, err := newGame(filepath.Base(dir))
	if err != nil {
		return err
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		mode := fs.FileMode(0o666)
		if strings.HasPrefix(text, "#!") { // embedded files have lost their modes
			mode = 0o777
			text = strings.ReplaceAll(text, "\r\n", "\n") // from a checkout on Windows
		}
		if err := os.WriteFile(path, []byte(text), mode); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(results, "wrote a game in %s\nThere, `go run .` plays it and `go test .` tests it.\n", dir)
	return err
}

// newGame returns the files of a game, with a copy of the engine, by their paths. The title goes
// nowhere but into a Go string, so any folder's name will do.
func newGame(title string) (map[string]string, error) {
	files := map[string]string{}
	err := errors.Join(
		gather(files, starter, func(name string) (string, bool) { return strings.CutPrefix(name, "starter/") }),
		gather(files, madang.Source, func(name string) (string, bool) {
			return "engine/" + name, !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/")
		}),
	)
	files["main.go"] = strings.Replace(files["main.go"], starterTitle, strconv.Quote(title), 1)
	files[".gitignore"] = "/game\n/game.exe\n"
	// With the engine's own requirements and sums, the game builds as it is, with no `go mod tidy`.
	files["go.mod"] = strings.Replace(files["engine/go.mod"], engineModule, "game", 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => ./engine\n", engineModule)
	files["go.sum"] = files["engine/go.sum"]
	return files, err
}

// gather adds the files that choose accepts, at the paths that it gives them.
func gather(files map[string]string, from embed.FS, choose func(name string) (path string, ok bool)) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if path, ok := choose(name); err == nil && ok && !entry.IsDir() {
			var content []byte
			content, err = from.ReadFile(name)
			files[path] = string(content)
		}
		return err
	})
}
