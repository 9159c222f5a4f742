package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/capacity"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
)

type demoCommand struct {
	Count   *int    `placeholder:"N" help:"How many characters. By default, as many as this machine draws smoothly."`
	Seconds float64 `placeholder:"S" help:"Measure frames for this long, without vsync, print the result and exit."`
	Size    size    `default:"1280x720" placeholder:"WxH" help:"The size of the window or the picture."`
	Output  string  `short:"o" placeholder:"OUT.png" help:"Write a picture, and open no window."`
}

const (
	mostCharacters = 10_000_000
	// pictureCrowd is the count for a picture, which need not be drawn smoothly.
	pictureCrowd = 20_000
	// settlingFrames are slow, since they upload the crowd and compile pipelines, and are not measured.
	settlingFrames = 3
	// loadingFrames also include those in which the driver gives back the memory that the upload went through.
	loadingFrames = 6

	smallestCrowd = 12
	// smoothFrame leaves a quarter of a 60 Hz frame for views that cost more than the first.
	smoothFrame = 12500 * time.Microsecond
	// sluggishFrame takes its place, with a coarser picture, where even the smallest crowd is nearly that slow.
	sluggishFrame = time.Second / 15
)

func newSearch(goal time.Duration) *capacity.Search {
	return &capacity.Search{Least: smallestCrowd, Most: 1_000_000, Goal: goal}
}

func (c *demoCommand) Run(results io.Writer) error {
	if c.Count != nil && (*c.Count < 1 || *c.Count > mostCharacters) {
		return fmt.Errorf("--count is %d; it must be from 1 to %d", *c.Count, mostCharacters)
	}
	if !(c.Seconds >= 0) {
		return fmt.Errorf("--seconds is %v; it must be above 0", c.Seconds)
	}
	d := &demo{seconds: c.Seconds}
	if c.Count != nil {
		d.count = *c.Count
	}
	config := madang.Config{Title: "Madang", Width: c.Size.width, Height: c.Size.height, NoVSync: c.Seconds > 0}
	var err error
	if c.Output == "" {
		if err = madang.Run(config, d.setup); errors.Is(err, madang.ErrNoDisplay) {
			fmt.Fprintln(os.Stderr, "madang: there is no display, so the demo goes to a picture")
		}
	}
	if c.Output != "" || errors.Is(err, madang.ErrNoDisplay) {
		err = d.photograph(config, cmp.Or(c.Output, "madang-demo.png"), results)
	}
	if err != nil || len(d.measured) == 0 {
		return err
	}
	if d.coarse {
		d.device += ", at half size"
	}
	_, err = fmt.Fprintf(results, "%d characters on %s: %d frames, median %.2f ms, 99th percentile %.2f ms\n",
		d.count, d.device, len(d.measured), percentile(d.measured, 50), percentile(d.measured, 99))
	return err
}

// demo is the component that times the frames, sizes the crowd and writes on the screen.
type demo struct {
	count    int     // 0 to search for one
	seconds  float64 // to measure for; 0 to go on until the user quits
	headless bool

	troupe *troupe
	search *capacity.Search // nil unless the count is chosen by measuring
	pixels int              // of the window, when the search began
	coarse bool             // the machine is too slow for the window's full size
	device string
	title  string

	lastTick time.Duration
	settled  int     // frames since the count changed
	shown    float64 // milliseconds, smoothed
	measured []time.Duration
	total    time.Duration
}

// photograph runs the demo with no window. Each frame ends when the GPU has finished it.
func (d *demo) photograph(config madang.Config, path string, results io.Writer) error {
	if err := checkPNG(path); err != nil {
		return err
	}
	config.Headless, d.headless = true, true
	if d.seconds == 0 {
		d.count = cmp.Or(d.count, pictureCrowd)
	}
	game, err := madang.Open(config, d.setup)
	if err != nil {
		return err
	}
	defer game.Close()
	for more := true; more; more = d.seconds > 0 && !game.Done() {
		if err := game.Step(1.0 / 60); err != nil {
			return err
		}
		if err := game.Scene().Device().Wait(); err != nil {
			return err
		}
	}
	return savePicture(game, path, results)
}

func (d *demo) setup(s *madang.Scene) (err error) {
	if err := buildYard(s); err != nil {
		return err
	}
	if d.troupe, err = newTroupe(s); err != nil {
		return err
	}
	if d.count == 0 {
		d.search, d.count = newSearch(smoothFrame), smallestCrowd
	}
	d.resize(d.count)
	d.device = s.Device().Info().Name
	s.Canvas().ReferenceHeight = 720
	s.Camera().Object().Add(new(flyCamera))
	s.New("demo").Add(d)
	return nil
}

func (d *demo) Tick(o madang.GameObject) {
	s, now := o.Scene(), madang.Now()
	frame := now - d.lastTick
	d.lastTick = now
	width, height := s.Window().Size()
	if width*height == 0 {
		d.settled = 0 // a minimised window draws nothing
	} else if d.search != nil && d.pixels != width*height {
		d.pixels, d.settled = width*height, 0
		d.search.Restart()
		s.Window().SetVSync(false) // it would hide how much time is to spare
	}
	if d.settled++; d.settled > settlingFrames {
		d.record(s, frame)
	}
	d.obeyKeys(s)
	if d.coarse {
		s.Camera().Magnify((height + 1) / 2)
	}
	d.draw(s.Canvas())
}

func (d *demo) searching() bool { return d.search != nil && !d.search.Done }

func (d *demo) record(s *madang.Scene, frame time.Duration) {
	if d.shown == 0 {
		d.shown = milliseconds(frame)
	}
	d.shown += (milliseconds(frame) - d.shown) * min(frame.Seconds()*4, 1)
	switch {
	case d.searching():
		count := d.search.Next(d.count, frame)
		if !d.coarse && d.search.Budget > sluggishFrame {
			e := s.Environment()
			e.ShadowSize, e.ShadowDistance, e.AntiAliasing = 512, 30, false
			d.coarse, d.settled, count = true, 0, smallestCrowd
			d.search = newSearch(sluggishFrame)
		}
		if count != d.count {
			d.resize(count)
		}
		s.Window().SetVSync(d.search.Done && d.seconds == 0)
	case d.seconds > 0 && d.settled > loadingFrames:
		d.measured, d.total = append(d.measured, frame), d.total+frame
		if d.total.Seconds() >= d.seconds {
			s.Quit()
		}
	}
}

func (d *demo) resize(count int) {
	d.count, d.settled, d.title = count, 0, withCommas(count)+" characters"
	d.troupe.resize(count)
}

func withCommas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

func (d *demo) obeyKeys(s *madang.Scene) {
	pressed := func(key input.Key) bool { return s.Input().Key(key) == input.Down }
	more, fewer := pressed(input.Equal) || pressed(input.NumpadPlus), pressed(input.Minus) || pressed(input.NumpadMinus)
	switch {
	case pressed(input.Escape):
		s.Quit()
	case pressed(input.F11):
		s.Window().SetFullscreen(!s.Window().Fullscreen())
	case (more || fewer) && d.seconds == 0:
		d.search = nil
		s.Window().SetVSync(true)
		if more {
			d.resize(min(2*d.count, mostCharacters))
		} else {
			d.resize(max(d.count/2, 1))
		}
	}
}

func (d *demo) draw(c *ui.Canvas) {
	screen := c.Screen().Inset(16)
	drawLabel(c, screen.CutTop(44, 6), ui.TextStyle{Size: 24, Bold: true}, d.title)
	if row := screen.CutTop(30, 0); d.shown > 0 {
		row.Width = 176
		c.Panel(row, labelStyle)
		c.Textf(row, ui.TextStyle{Align: ui.Center}, "%.1f ms a frame", d.shown)
	}
	if d.searching() {
		drawLabel(c, screen.Place(ui.TopLeft, 0, 30).Move(0, 6), ui.TextStyle{}, "Finding how many this machine draws smoothly…")
	}
	if !d.headless {
		drawKeys(c, "WASD, Q, E  fly     Drag  look     Shift  faster     + −  crowd     F3  overlay     F11  full screen     Esc  quit")
	}
}
