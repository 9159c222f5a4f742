package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/madang-engine/madang"
)

// checkPNG keeps a picture from being written over a model, or under a name that lies about its format.
func checkPNG(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s: the picture's name must end in .png", path)
	}
	return nil
}

func savePicture(game *madang.Game, path string, results io.Writer) error {
	path, err := filepath.Abs(path)
	if err == nil {
		err = game.SavePicture(path)
	}
	if err == nil {
		_, err = fmt.Fprintln(results, "wrote", path)
	}
	return err
}
