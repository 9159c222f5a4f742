package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
)

// settlingFrames come at the end of what is skipped, and are drawn: they upload the armies and compile pipelines, and the GPU catches up.
const settlingFrames = 15

// measure runs the game as it is played, with the computer leading both sides and a step of the battle in every frame.
func (g *game) measure(results io.Writer) error {
	o := g.options
	run, err := madang.Open(o.config(), g.setup)
	if err != nil {
		return err
	}
	defer run.Close()
	g.screen = playScreen
	if g.autoplay(); o.View != nil {
		g.View = view{v3(o.View[0], 0, o.View[1]), o.View[2], o.View[3], o.View[4]}
	}
	skipped := max(int(o.Skip*stepsInSecond), settlingFrames)
	var times []time.Duration
	var sum tally
	fewest := math.MaxInt
	for frame := 0; len(times) < int(math.Ceil(o.Seconds*stepsInSecond)) && !run.Done(); frame++ {
		if o.Headless && frame == skipped-settlingFrames {
			run.Send(input.ResizeEvent(o.Width, o.Height))
		} else if o.Headless && frame == 0 {
			run.Send(input.ResizeEvent(0, 0)) // which draws nothing
		}
		start := madang.Now()
		if err := run.Step(1.0 / stepsInSecond); err != nil {
			return err
		}
		if now := g.army.fighting(); frame >= skipped {
			times = append(times, madang.Now()-start)
			sum.melee, sum.shooting, fewest = sum.melee+now.melee, sum.shooting+now.shooting, min(fewest, now.melee+now.shooting)
		}
	}
	if len(times) == 0 {
		return nil
	}
	slices.Sort(times)
	percentile := func(percent int) float64 { return times[(percent*len(times)+99)/100-1].Seconds() * 1000 }
	_, err = fmt.Fprintf(results, "%d soldiers on %s: %d frames, median %.2f ms, 99th percentile %.2f ms\n"+
		"At least %d were fighting: a mean of %d hand to hand and %d shooting. %d are left\n",
		g.Size, g.scene.Device().Info().Name, len(times), percentile(50), percentile(99),
		fewest, sum.melee/len(times), sum.shooting/len(times), g.alive[attackers]+g.alive[defenders])
	if err == nil && o.Picture != "" {
		err = run.SavePicture(o.Picture)
	}
	if err == nil && o.Save != "" {
		err = errors.Join(g.measureFile(results, g.save), g.measureFile(results, g.load))
	}
	return err
}

// measureFile times a save or a load, and prints what the player is told of it.
func (g *game) measureFile(results io.Writer, action func()) error {
	start := madang.Now()
	action()
	_, err := fmt.Fprintf(results, "%s after %.2f s\n", g.notice.text, (madang.Now() - start).Seconds())
	return err
}
