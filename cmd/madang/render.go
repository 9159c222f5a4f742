package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/madang-engine/madang"
	_ "github.com/madang-engine/madang/decals" // these are here so that a scene may have their components; ragdoll brings physics and ik
	"github.com/madang-engine/madang/input"
	_ "github.com/madang-engine/madang/particles"
	_ "github.com/madang-engine/madang/ragdoll"
	_ "github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

type renderCommand struct {
	File       string    `arg:"" name:"model|scene" help:"A .glb, .gltf, .fbx or .obj model, or a .json scene."`
	Output     string    `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Size       size      `default:"1280x720" placeholder:"WxH" help:"The size of the picture."`
	Clip       string    `placeholder:"NAME|INDEX" help:"Pose a model with this clip."`
	Time       float32   `placeholder:"S" help:"The time in the clip, which clamps and never loops; or how long a scene has run."`
	Background *hexColor `placeholder:"RRGGBB" help:"The colour behind everything."`
	Assets     string    `type:"existingdir" placeholder:"DIR" help:"Where a scene's paths start. By default the current folder, or else the scene's."`
}

const longestSceneTime = 3600 // seconds

func (c *renderCommand) Run(results io.Writer) error {
	if err := checkPNG(c.Output); err != nil {
		return err
	}
	open := c.openModel
	if strings.EqualFold(filepath.Ext(c.File), ".json") {
		open = c.openScene
	}
	game, err := open()
	if err != nil {
		return err
	}
	defer game.Close()
	if camera := game.Scene().Camera(); c.Background != nil {
		camera.Clear, camera.Background = madang.ClearToColor, vmath.Color(*c.Background)
	}
	if err := game.Step(0); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return savePicture(game, c.Output, results)
}

func (c *renderCommand) openModel() (*madang.Game, error) {
	data, err := loadModel(c.File)
	if err != nil {
		return nil, err
	}
	if c.Clip == "" && c.Time != 0 {
		return nil, errors.New("--time needs --clip")
	}
	pose, err := samplePose(data, c.Clip, c.Time)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	clip, _ := findClip(data, c.Clip) // samplePose has found it
	return madang.Open(c.config(), func(s *madang.Scene) error {
		shown, err := newShowcase(s, data, pose.Bounds())
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		shown.play(clip, madang.Playback{Once: true})
		shown.Seek(vmath.Clamp(c.Time, 0, shown.Duration()))
		side := clearestSide(data, pose)
		if side != vmath.Forward {
			s.Sun().Shine(vmath.LookRotation(side, vmath.Up).Rotate(showcaseSunlight))
		}
		shown.look(side.Scale(shown.distance(side, c.Size.width, c.Size.height)), vmath.Vec3{})
		return nil
	})
}

func (c *renderCommand) openScene() (*madang.Game, error) {
	if c.Clip != "" {
		return nil, fmt.Errorf("%s: --clip is for a model; a scene names its own clips", c.File)
	}
	if !(c.Time >= 0 && c.Time <= longestSceneTime) {
		return nil, fmt.Errorf("%s: --time is %v; for a scene it must be from 0 to %d", c.File, c.Time, longestSceneTime)
	}
	game, err := c.openSceneIn(c.Assets)
	if c.Assets == "" && errors.Is(err, fs.ErrNotExist) {
		game, err = c.openSceneIn(filepath.Dir(c.File))
	}
	if err != nil {
		return nil, err
	}
	// No frames are drawn while the window has no size.
	game.Send(input.ResizeEvent(0, 0))
	for left := float64(c.Time); left > 0 && err == nil; left -= madang.MaxDelta {
		err = game.Step(min(left, madang.MaxDelta))
	}
	game.Send(input.ResizeEvent(c.Size.width, c.Size.height))
	return game, nil // the next step repeats any error
}

func (c *renderCommand) openSceneIn(assets string) (*madang.Game, error) {
	config := c.config()
	if assets != "" {
		config.Assets = os.DirFS(assets)
	}
	return madang.Open(config, func(s *madang.Scene) error {
		err := s.Restore(c.File)
		if err == nil && s.Camera() == nil {
			return fmt.Errorf("%s: the scene has no camera", c.File)
		}
		return err
	})
}

func (c *renderCommand) config() madang.Config {
	return madang.Config{Width: c.Size.width, Height: c.Size.height, Headless: true, Quality: madang.LowQuality}
}
