// Siege is a battle of up to a million that can be played: storm the dokkaebi's fortress, and take its flag by dawn.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/madang-engine/madang"
)

const leastSoldiers, mostSoldiers = 300, 1_000_000

// options are the command line.
type options struct {
	Soldiers int    `placeholder:"N" help:"Of both armies together. By default, as many as this machine runs smoothly."`
	Width    int    `default:"1280" help:"Of the window."`
	Height   int    `default:"720" help:"Of the window."`
	Save     string `type:"path" placeholder:"FILE" help:"The saved game; by default madang-siege/battle.json.zst in your settings folder."`

	Seconds  float64   `group:"Measuring" placeholder:"S" help:"Have the computer lead both armies, and time this much of the battle."`
	Skip     float64   `group:"Measuring" placeholder:"S" help:"Let this much of it pass first."`
	Headless bool      `group:"Measuring" help:"Open no window."`
	Picture  string    `group:"Measuring" type:"path" placeholder:"OUT.png" help:"Save the last frame."`
	View     []float32 `group:"Measuring" placeholder:"X,Z,YAW,PITCH,DISTANCE" help:"Where to look, in metres and radians."`
}

// Validate is called by kong.
func (o *options) Validate() error {
	switch {
	case o.Soldiers != 0 && (o.Soldiers < leastSoldiers || o.Soldiers > mostSoldiers):
		return fmt.Errorf("--soldiers must be from %d to %d", leastSoldiers, mostSoldiers)
	case !(o.Seconds >= 0 && o.Skip >= 0):
		return fmt.Errorf("--seconds and --skip must not be negative")
	case o.Seconds > 0 && o.Soldiers == 0:
		return fmt.Errorf("--seconds needs --soldiers")
	case o.Seconds == 0 && (o.Skip > 0 || o.Headless || o.Picture != "" || o.View != nil):
		return fmt.Errorf("--skip, --headless, --picture and --view need --seconds")
	case o.View != nil && (len(o.View) != 5 || !finite(o.View...)):
		return fmt.Errorf("--view takes five numbers")
	}
	return nil
}

func (o *options) config() madang.Config {
	return madang.Config{Title: "Siege", Width: o.Width, Height: o.Height, Headless: o.Headless, NoVSync: o.Seconds > 0}
}

func (o *options) savePath() (string, error) {
	if o.Save != "" {
		return o.Save, nil
	}
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, settingsName, "battle.json.zst"), err
}

func main() {
	log.SetFlags(0)
	var o options
	kong.Parse(&o, kong.Name("siege"), kong.Description("Storm a fortress with an army of up to half a million."))
	var err error
	if g := (&game{options: o}); o.Seconds > 0 {
		err = g.measure(os.Stdout)
	} else {
		err = madang.Run(o.config(), g.setup)
	}
	if err != nil {
		log.Fatal(err)
	}
}
