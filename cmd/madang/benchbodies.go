package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

type bodiesCommand struct {
	Scene     string `arg:"" enum:"pyramid,pile" help:"pyramid stacks 1,240 cubes; pile drops spheres, cubes and capsules into a bowl."`
	Count     int    `default:"4000" help:"How many bodies the pile has."`
	Steps     int    `default:"600" help:"How many steps of 1/60 s to time."`
	Positions string `placeholder:"FILE" help:"Write each body's last position, a line each."`
}

type bodiesResult struct {
	Peer        string  `json:"peer"`
	Count       int     `json:"count"`
	Step        float64 `json:"ms_per_step"`
	Allocations int     `json:"allocs_per_step"` // in the second half, rounded down
}

const mostBodies = 1_000_000

func (c *bodiesCommand) Run(out io.Writer) error {
	if c.Scene == "pile" && (c.Count < 1 || c.Count > mostBodies) {
		return fmt.Errorf("--count is %d; it must be from 1 to %d", c.Count, mostBodies)
	}
	if c.Steps < 1 {
		return fmt.Errorf("--steps is %d; it must be at least 1", c.Steps)
	}
	var bodies []physics.Rigid
	game, err := madang.Open(madang.Config{Width: 16, Height: 16, Headless: true}, func(s *madang.Scene) error {
		s.Camera().Object().Destroy()
		add := func(shape madang.Collider, x, y, z float32) {
			o := s.New("body")
			o.SetPosition(vmath.V3(x, y, z))
			o.SetCollider(shape)
			bodies = append(bodies, physics.Add(o, physics.Body{Mass: 1, NeverSleeps: true}))
		}
		if c.Scene == "pile" {
			return dropPile(s, c.Count, add)
		}
		stackPyramid(s, add)
		return nil
	})
	if err != nil {
		return err
	}
	defer game.Close()

	var before, after runtime.MemStats
	start := madang.Now()
	for step := range c.Steps {
		if step == c.Steps/2 {
			runtime.ReadMemStats(&before)
		}
		if err := game.Step(1.0 / 60); err != nil {
			return err
		}
	}
	result := bodiesResult{Peer: "madang", Count: len(bodies), Step: milliseconds((madang.Now() - start) / time.Duration(c.Steps))}
	runtime.ReadMemStats(&after)
	result.Allocations = int(after.Mallocs-before.Mallocs) / (c.Steps - c.Steps/2)

	if c.Positions != "" {
		var lines bytes.Buffer
		for _, body := range bodies {
			p := body.CenterOfMass()
			fmt.Fprintln(&lines, p.X, p.Y, p.Z)
		}
		if err := os.WriteFile(c.Positions, lines.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return json.NewEncoder(out).Encode(result)
}

func stackPyramid(s *madang.Scene, add func(shape madang.Collider, x, y, z float32)) {
	s.New("floor").SetCollider(madang.Collider{Shape: madang.BoxShape, Center: vmath.V3(0, -0.5, 0), Size: vmath.V3(100, 1, 100)})
	const layers = 15
	for layer := range layers {
		side := layers - layer
		middle := float32(side-1) / 2
		for i := range side * side {
			add(madang.Collider{Shape: madang.BoxShape, Size: vmath.One}, 1.1*(float32(i%side)-middle), float32(layer)+0.5, 1.1*(float32(i/side)-middle))
		}
	}
}

func dropPile(s *madang.Scene, count int, add func(shape madang.Collider, x, y, z float32)) error {
	on := func(x, z int) vmath.Vec3 { return vmath.V3(float32(x), 0.02*float32(x*x+z*z), float32(z)) }
	var corners []vmath.Vec3
	for x := -50; x < 50; x++ {
		for z := -50; z < 50; z++ {
			corners = append(corners, on(x, z), on(x, z+1), on(x+1, z+1), on(x, z), on(x+1, z+1), on(x+1, z))
		}
	}
	bowl, err := collide.NewMesh(corners, nil)
	if err != nil {
		return err
	}
	s.SetGeometry("bowl", bowl)
	s.New("bowl").SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "bowl"})
	shapes := [...]madang.Collider{
		{Shape: madang.SphereShape, Radius: 0.5},
		{Shape: madang.BoxShape, Size: vmath.One.Scale(0.8)},
		{Shape: madang.CapsuleShape, Radius: 0.3, Height: 1.3},
	}
	for i := range count {
		add(shapes[i%3], 1.5*(float32(i%20)-9.5), 10+1.5*float32(i/400), 1.5*(float32(i/20%20)-9.5))
	}
	return nil
}
