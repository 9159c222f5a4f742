package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/madang-engine/madang"
)

type benchCommand struct {
	Crowd  crowdCommand  `cmd:"" help:"Time a grid of animated characters and print one line of JSON."`
	March  marchCommand  `cmd:"" help:"Time people who find their way through a level and print one line of JSON."`
	Bodies bodiesCommand `cmd:"" help:"Time a stack or a pile of rigid bodies and print one line of JSON."`
}

type crowdCommand struct {
	Model   string  `arg:"" help:"A model with a skinned mesh and a clip."`
	Count   int     `required:"" help:"How many characters."`
	View    string  `required:"" enum:"all,field" help:"all looks down on the whole grid; field stands at its edge."`
	Exact   bool    `help:"Draw full detail at every distance."`
	Moving  bool    `help:"Move every character in each frame, and cross-fade 1% of them."`
	PNG     string  `placeholder:"FILE" help:"Save the first frame."`
	Step    int     `placeholder:"F" help:"The frame to start at."`
	Seconds float64 `default:"10" placeholder:"S" help:"How long to measure."`
	Passes  bool    `help:"Add the last frame's CPU and GPU time in each pass."`
}

type crowdResult struct {
	Peer              string  `json:"peer"`
	Version           string  `json:"version"`
	Device            string  `json:"device"`
	Model             string  `json:"model"`
	Count             int     `json:"count"`
	View              string  `json:"view"`
	Frames            int     `json:"frames"`
	Median            float64 `json:"ms_median"`
	P99               float64 `json:"ms_p99"`
	Allocations       int     `json:"allocs_per_frame"` // rounded down, as in Go's benchmarks
	CPUMedian         float64 `json:"cpu_ms_median"`
	Spawn             float64 `json:"spawn_ms"`
	BytesPerCharacter int     `json:"host_bytes_per_character"`
	GPUMegabytes      int     `json:"gpu_mb"`

	Passes map[string][2]float64 `json:"cpu_and_gpu_ms,omitempty"`
}

const (
	warmUp                  = 2 * time.Second
	leastWarm               = 3
	leastTimed, mostTimed   = 20, 1000
	crowdWidth, crowdHeight = 1280, 720
)

func (c *crowdCommand) Run(out io.Writer) error {
	if c.Count < 1 || c.Count > madang.MaxObjects-8 {
		return fmt.Errorf("--count is %d; it must be from 1 to %d", c.Count, madang.MaxObjects-8)
	}
	result := crowdResult{Peer: "madang", Model: strings.TrimSuffix(filepath.Base(c.Model), filepath.Ext(c.Model)), Count: c.Count, View: c.View}
	var heapBefore uint64
	config := madang.Config{Width: crowdWidth, Height: crowdHeight, Headless: true, RawColor: true}
	game, err := madang.Open(config, func(s *madang.Scene) error {
		crowd, err := newCrowd(s, c.Model)
		if err != nil {
			return err
		}
		heapBefore = liveHeap()
		start := madang.Now()
		crowd.spawn(s, c.Count, c.Step)
		result.Spawn = milliseconds(madang.Now() - start)
		c.arrange(s, crowd)
		return nil
	})
	if err != nil {
		return err
	}
	defer game.Close()
	if err := game.Step(0); err != nil {
		return err
	}
	if c.PNG != "" {
		if err := game.SavePicture(c.PNG); err != nil {
			return err
		}
	}
	if err := c.measure(game, &result); err != nil {
		return err
	}
	result.BytesPerCharacter = max(int(liveHeap())-int(heapBefore), 0) / c.Count
	c.describe(game.Scene(), &result)
	return json.NewEncoder(out).Encode(result)
}

func (c *crowdCommand) arrange(s *madang.Scene, crowd *crowd) {
	crowd.aim(s.Camera(), c.View)
	if c.Exact {
		s.Camera().Tolerance = 0
	}
	if c.Moving {
		s.New("director").Add(crowd)
	}
	s.SetProfiling(c.Passes)
}

// measure times frames that never overlap: each ends when the GPU has finished it.
func (c *crowdCommand) measure(game *madang.Game, result *crowdResult) error {
	whole, cpu := make([]time.Duration, 0, mostTimed), make([]time.Duration, 0, mostTimed)
	frame := func() error {
		start := madang.Now()
		if err := game.Step(1.0 / 60); err != nil {
			return err
		}
		submitted := madang.Now() - start
		err := game.Scene().Device().Wait()
		whole, cpu = append(whole, madang.Now()-start), append(cpu, submitted)
		return err
	}
	for warm, start := 0, madang.Now(); warm < leastWarm || madang.Now()-start < warmUp; warm++ {
		if err := frame(); err != nil {
			return err
		}
		whole, cpu = whole[:0], cpu[:0]
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for start := madang.Now(); len(whole) < leastTimed || len(whole) < mostTimed && (madang.Now()-start).Seconds() < c.Seconds; {
		if err := frame(); err != nil {
			return err
		}
	}
	runtime.ReadMemStats(&after)
	result.Frames, result.Allocations = len(whole), int(after.Mallocs-before.Mallocs)/len(whole)
	result.Median, result.P99, result.CPUMedian = percentile(whole, 50), percentile(whole, 99), percentile(cpu, 50)
	return nil
}

func (c *crowdCommand) describe(s *madang.Scene, result *crowdResult) {
	info, stats := s.Device().Info(), s.Stats()
	result.Version, result.Device, result.GPUMegabytes = info.Backend+" "+info.Version, info.Name, stats.GPUMemory>>20
	if c.Passes {
		result.Passes = map[string][2]float64{}
		for _, pass := range stats.Passes {
			if pass.CPU > 0 {
				result.Passes[pass.Name] = [2]float64{milliseconds(pass.CPU), milliseconds(pass.GPU)}
			}
		}
	}
}

// percentile goes by nearest rank.
func percentile(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return milliseconds(times[(percent*len(times)+99)/100-1])
}

func milliseconds(d time.Duration) float64 { return math.Round(d.Seconds()*1e6) / 1e3 }

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
