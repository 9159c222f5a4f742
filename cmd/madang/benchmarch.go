package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

type marchCommand struct {
	Folder  string   `arg:"" help:"A folder with level.glb and people.txt."`
	Seconds float64  `required:"" placeholder:"S" help:"How long they walk, in the game's time."`
	Trace   string   `placeholder:"FILE" help:"Write everybody's position at every quarter second."`
	Model   []string `placeholder:"MODEL" sep:"none" help:"Draw the people as this model, and as any that follow it."`
	More    []string `arg:"" optional:"" name:"model" help:"The models that follow --model."`
	Size    size     `default:"1920x1080" placeholder:"WxH" help:"The size of the picture, with --model."`
	PNG     string   `placeholder:"FILE" help:"Save the last frame, with --model."`
}

type marchResult struct {
	Peer        string  `json:"peer"`
	Count       int     `json:"count"`
	Seconds     float64 `json:"seconds"`
	Cores       int     `json:"cores"`
	Bake        float64 `json:"bake_ms"`
	PerSecond   float64 `json:"ms_per_second"`
	Median      float64 `json:"ms_median,omitzero"`
	P99         float64 `json:"ms_p99"`
	Allocations int     `json:"allocs_per_frame"` // in the second half, rounded down
}

// person is a line of people.txt, in the engine's axes.
type person struct{ start, goal vmath.Vec3 }

const (
	marchRate   = 60 // frames a second
	traceFrames = marchRate / 4
	longestWalk = 24 * 60 * 60
)

func (c *marchCommand) check() error {
	switch {
	case !(c.Seconds >= 1.0/marchRate && c.Seconds <= longestWalk):
		return fmt.Errorf("--seconds is %v; it must be from one frame to %d", c.Seconds, longestWalk)
	case len(c.Model) == 0 && len(c.More) > 0:
		return fmt.Errorf("%s: put --model before the models", c.More[0])
	case len(c.Model) == 0 && c.PNG != "":
		return errors.New("--png needs --model, as nothing is drawn without it")
	case c.PNG != "":
		return checkPNG(c.PNG)
	}
	return nil
}

func (c *marchCommand) Run(out io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	people, err := readPeople(filepath.Join(c.Folder, "people.txt"))
	if err != nil {
		return err
	}
	result := marchResult{Peer: "madang", Count: len(people), Seconds: c.Seconds, Cores: runtime.GOMAXPROCS(0)}
	config := madang.Config{Width: 1, Height: 1, Headless: true}
	if len(c.Model) > 0 {
		config.Width, config.Height = c.Size.width, c.Size.height
	}
	agents := make([]nav.Agent, len(people))
	game, err := madang.Open(config, func(s *madang.Scene) error {
		if result.Bake, err = bakeLevel(s, filepath.Join(c.Folder, "level.glb")); err != nil {
			return err
		}
		s.Reserve(len(people))
		for i, p := range people {
			o := s.New("person")
			o.SetPosition(p.start)
			o.LookAt(vmath.V3(p.goal.X, p.start.Y, p.goal.Z))
			agents[i] = nav.Of(s).Add(o, nav.Walker{})
		}
		if len(c.Model) > 0 {
			return dress(s, agents, append(c.Model, c.More...))
		}
		s.Camera().Object().Destroy()
		return nil
	})
	if err != nil {
		return err
	}
	defer game.Close()
	if err := c.march(game, agents, people, &result); err != nil {
		return err
	}
	if c.PNG != "" {
		if err := game.SavePicture(c.PNG); err != nil {
			return err
		}
	}
	return json.NewEncoder(out).Encode(result)
}

// bakeLevel returns the milliseconds from a loaded model to the ground on it.
func bakeLevel(s *madang.Scene, path string) (float64, error) {
	m, err := s.LoadModel(path)
	if err != nil {
		return 0, err
	}
	level := s.New("level")
	level.Render(m)
	start := madang.Now()
	if err = level.MakeSolid(madang.MeshShape); err == nil {
		err = nav.Of(s).Bake(nav.Settings{})
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return milliseconds(madang.Now() - start), nil
}

// march gives the orders within the first frame, and times every frame.
func (c *marchCommand) march(game *madang.Game, agents []nav.Agent, people []person, result *marchResult) (err error) {
	record := func() error { return nil }
	if c.Trace != "" {
		file, failure := os.Create(c.Trace)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		sample := make([]byte, 0, 12*len(agents))
		record = func() error { return writeSample(file, sample, agents) }
	}
	if err := errors.Join(game.Step(0), game.Scene().Device().Wait(), record()); err != nil {
		return err
	}
	times := make([]time.Duration, int(math.Round(c.Seconds*marchRate)))
	var total time.Duration
	var before, after runtime.MemStats
	for frame := range times {
		if frame == len(times)/2 {
			runtime.ReadMemStats(&before)
		}
		start := madang.Now()
		for i := 0; frame == 0 && i < len(agents); i++ {
			agents[i].GoTo(people[i].goal)
		}
		err := game.Step(1.0 / marchRate)
		times[frame] = madang.Now() - start
		if total += times[frame]; err == nil && (frame+1)%traceFrames == 0 {
			err = record()
		}
		if err != nil {
			return err
		}
	}
	runtime.ReadMemStats(&after)
	result.Allocations = int(after.Mallocs-before.Mallocs) / (len(times) - len(times)/2)
	result.PerSecond, result.P99 = milliseconds(total*marchRate/time.Duration(len(times))), percentile(times, 99)
	if len(c.Model) > 0 {
		result.Median = percentile(times, 50)
	}
	return nil
}

// writeSample writes everybody's position in glTF's axes.
func writeSample(file io.Writer, sample []byte, agents []nav.Agent) error {
	for _, a := range agents {
		p := a.Object().Position()
		for _, x := range [...]float32{-p.X, p.Y, p.Z} {
			sample = binary.LittleEndian.AppendUint32(sample, math.Float32bits(x))
		}
	}
	_, err := file.Write(sample)
	return err
}

func readPeople(path string) (people []person, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for line := 1; lines.Scan(); line++ {
		var n [6]float32
		fields := strings.Fields(lines.Text())
		if len(fields) == 0 {
			continue
		} else if len(fields) != len(n) {
			return nil, fmt.Errorf("%s:%d: a person needs %d numbers, not %d", path, line, len(n), len(fields))
		}
		for i, field := range fields {
			x, err := strconv.ParseFloat(field, 32)
			if n[i] = float32(x); err != nil || !vmath.Finite(n[i]) {
				return nil, fmt.Errorf("%s:%d: %q is not a finite number", path, line, field)
			}
		}
		people = append(people, person{vmath.V3(-n[0], n[1], n[2]), vmath.V3(-n[3], n[4], n[5])})
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if len(people) == 0 || len(people) > madang.MaxObjects-8 {
		return nil, fmt.Errorf("%s has %d people; it must have from 1 to %d", path, len(people), madang.MaxObjects-8)
	}
	return people, nil
}
