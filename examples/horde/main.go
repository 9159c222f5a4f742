// Horde is a small, whole game: a sword dancer holds a palace courtyard against thousands of dokkaebi.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/madang-engine/madang"
)

// options are the command line.
type options struct {
	Horde      int    `default:"6000" help:"Dokkaebi to defeat, over all waves."`
	Waves      int    `default:"5" help:"Waves in which they come."`
	Quality    string `default:"auto" enum:"auto,high,medium,low" help:"One of ${enum}. Auto is low without a GPU, and otherwise high."`
	Width      int    `default:"1280" help:"Of the window."`
	Height     int    `default:"720" help:"Of the window."`
	Fullscreen bool   `help:"Cover the display."`
	Save       string `type:"path" placeholder:"FILE" help:"The saved game; by default madang-horde/save.json in your settings folder."`
}

// Validate is called by kong.
func (o *options) Validate() error {
	if o.Waves < 1 || o.Waves > o.Horde || o.Horde > maxHorde {
		return fmt.Errorf("--horde must be from 1 to %d, and --waves from 1 to the horde", maxHorde)
	}
	return nil
}

func (o *options) config() madang.Config {
	return madang.Config{Title: "Horde", Width: o.Width, Height: o.Height, Fullscreen: o.Fullscreen}
}

func (o *options) savePath() (string, error) {
	if o.Save != "" {
		return o.Save, nil
	}
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "madang-horde", "save.json"), err
}

func main() {
	log.SetFlags(0)
	var o options
	kong.Parse(&o, kong.Name("horde"), kong.Description("Hold a palace courtyard against thousands of dokkaebi."))
	if err := madang.Run(o.config(), newGame(o).title); err != nil {
		log.Fatal(err)
	}
}
