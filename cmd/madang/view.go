package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

type viewCommand struct {
	Model string   `arg:"" help:"A .glb, .gltf, .fbx or .obj file."`
	Clips []string `arg:"" optional:"" sep:"none" help:"Further files whose clips are added, as import adds them."`
	Clip  string   `placeholder:"NAME|INDEX" xor:"start" help:"Start with this clip in place of the first."`
	Blend []string `placeholder:"CLIP,..." xor:"start" help:"Start with a blend of these clips, in order; the up and down arrows move through it."`
	Walk  bool     `help:"Start on foot in the model, as Enter puts you."`
	Size  size     `default:"1280x720" placeholder:"WxH" help:"The size of the window."`
}

func (c *viewCommand) Run() error {
	data, err := loadModelWithClips(c.Model, c.Clips)
	if err != nil {
		return err
	}
	clip, err := findClip(data, c.Clip)
	if c.Clip == "" && len(data.Clips) > 0 {
		if clip = 0; len(c.Clips) > 0 {
			clip = len(data.Clips) - 1
		}
	}
	var blend []int
	for i := 0; i < len(c.Blend) && err == nil; i++ {
		clip, err = findClip(data, c.Blend[i])
		blend = append(blend, clip)
	}
	if err == nil {
		config := madang.Config{Title: filepath.Base(c.Model) + " - Madang", Width: c.Size.width, Height: c.Size.height}
		err = madang.Run(config, func(s *madang.Scene) error { return addViewer(s, data, clip, blend, c.Walk) })
	}
	if errors.Is(err, madang.ErrNoDisplay) {
		return fmt.Errorf("%w; `madang render` draws a model without one", madang.ErrNoDisplay)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Model, err)
	}
	return nil
}

// viewer is the component that orbits a model and chooses its clip.
type viewer struct {
	shown showcase
	orbit orbit
	label string
	blend []motion.Point // one apart, from 1
	visit *visit         // while the user is on foot
}

// orbit is where the camera is. The zero value looks from +Z at the whole model.
type orbit struct {
	target     vmath.Vec3
	yaw, pitch float32
	zoom       float32 // doublings
}

var firstOrbit = orbit{yaw: -0.45, pitch: 0.2, zoom: -0.2}

func addViewer(s *madang.Scene, data *model.Model, clip int, blend []int, walk bool) error {
	shown, err := newShowcase(s, data, sweptBounds(data, clip))
	if err != nil {
		return err
	}
	v := &viewer{shown: shown, orbit: firstOrbit}
	if v.play(clip, 0); len(blend) > 0 {
		if err := v.addBlend(blend); err != nil {
			return err
		}
	}
	s.Canvas().ReferenceHeight = 720
	s.New("viewer").Add(v)
	if walk {
		v.visit, err = beginVisit(shown)
	}
	return err
}

// sweptBounds returns a box around several poses of a clip.
func sweptBounds(data *model.Model, clip int) vmath.Box {
	const samples = 8
	pose := data.NewPose()
	if clip == model.None {
		return pose.Bounds()
	}
	box := vmath.EmptyBox
	for i := range samples {
		pose.Sample(clip, data.Clips[clip].Duration*float32(i)/(samples-1))
		pose.Update()
		box = box.Union(pose.Bounds())
	}
	return box
}

func (v *viewer) play(clip int, fade float32) {
	v.shown.play(clip, madang.Playback{Fade: fade})
	v.label = "Default pose"
	if clips := v.shown.clips; clip != model.None {
		v.label = fmt.Sprintf("%s  (%d of %d)", clips[clip].Name, clip+1, len(clips))
	}
}

// blendName is that of a blend that a command makes, and of the viewer's parameter. No exporter names a clip so.
const blendName = "\x00blend"

func (v *viewer) addBlend(clips []int) error {
	for i, clip := range clips {
		if clip == model.None {
			return errors.New("a blend needs the name or index of each clip")
		}
		v.blend = append(v.blend, motion.Point{Clip: v.shown.clips[clip].Name, X: float32(i + 1)})
	}
	err := v.shown.Model().SetGraph(motion.Graph{Parameters: []string{blendName}, Blends: []motion.Blend{{Name: blendName, X: blendName, Points: v.blend}}})
	if err == nil {
		v.moveBlend(0, 0)
	}
	return err
}

// moveBlend goes back to the blend, if a clip has taken over.
func (v *viewer) moveBlend(by, fade float32) {
	at := vmath.Clamp(v.shown.Parameter(blendName)+by, 1, float32(len(v.blend)))
	if v.shown.Set(blendName, at); !v.shown.Playing(blendName) {
		v.shown.CrossFade(blendName, fade)
	}
	first := min(int(at)-1, max(len(v.blend)-2, 0))
	share := 100 * (at - v.blend[first].X)
	v.label = fmt.Sprintf("%s %.0f%%   %s %.0f%%   (↑ ↓ to blend)", v.blend[first].Clip, 100-share, v.blend[min(first+1, len(v.blend)-1)].Clip, share)
}

func (v *viewer) Tick(o madang.GameObject) {
	s := o.Scene()
	if s.Input().Key(input.Escape) == input.Down {
		s.Quit()
	}
	if s.Input().Key(input.Enter) == input.Down {
		v.switchVisit()
	}
	if v.visit != nil {
		v.visit.tick(s)
		screen := s.Canvas().Screen().Inset(16)
		drawLabel(s.Canvas(), screen.CutTop(40, 6), ui.TextStyle{Size: 20}, v.visit.label())
		drawKeys(s.Canvas(), "Drag  look     WASD  walk     Shift  run     Space  jump     Wheel  size of the level     Enter  orbit     Esc  quit")
		return
	}
	v.obeyKeys(s)
	v.moveCamera(s)
	v.drawFloor(s)
	v.drawLabels(s.Canvas())
}

func (v *viewer) switchVisit() {
	var err error
	if v.visit != nil {
		v.visit.end()
		v.visit = nil
	} else if v.visit, err = beginVisit(v.shown); err != nil {
		v.label = "There is nothing to walk on"
	}
}

func (v *viewer) obeyKeys(s *madang.Scene) {
	// The default pose, model.None, comes before the first clip and after the last.
	step := func(by int) {
		choices := len(v.shown.clips) + 1
		v.play((v.shown.Clip()+1+by+choices)%choices-1, clipFadeSeconds)
	}
	switch in := s.Input(); {
	case in.Repeated(input.ArrowRight):
		step(1)
	case in.Repeated(input.ArrowLeft):
		step(-1)
	case in.Repeated(input.ArrowUp) && len(v.blend) > 0:
		v.moveBlend(0.1, clipFadeSeconds)
	case in.Repeated(input.ArrowDown) && len(v.blend) > 0:
		v.moveBlend(-0.1, clipFadeSeconds)
	case in.Key(input.Space) == input.Down && len(v.shown.clips) > 0:
		v.shown.SetPaused(!v.shown.Paused())
	case in.Key(input.F) == input.Down:
		v.orbit = firstOrbit
	}
}

func (v *viewer) moveCamera(s *madang.Scene) {
	o, camera := &v.orbit, s.Camera().Object()
	turn := drag(s, input.MouseLeft).Scale(2 * radiansPerPixel)
	o.yaw, o.pitch = o.yaw+turn.X, vmath.Clamp(o.pitch+turn.Y, -steepestPitch, steepestPitch)
	if !s.Canvas().MouseOver() {
		o.zoom = vmath.Clamp(o.zoom+s.Input().Wheel().Y/5, -4, 8)
	}
	width, height := s.Window().Size()
	distance := v.shown.distance(vmath.Forward, width, height) * float32(math.Exp2(float64(-o.zoom)))

	metresPerPoint := 2 * distance * vmath.Tan(showcaseFieldOfView/2) * s.Window().Scale() / float32(max(height, 1))
	pan := drag(s, input.MouseRight, input.MouseMiddle).Scale(metresPerPoint)
	o.target = o.target.Sub(camera.Right().Scale(pan.X)).Add(camera.Up().Scale(pan.Y))
	away := vmath.Euler(vmath.V3(-o.pitch, o.yaw, 0)).Rotate(vmath.Forward)
	v.shown.look(o.target.Add(away.Scale(distance)), o.target)
}

func (v *viewer) drawFloor(s *madang.Scene) {
	pen, y := s.Gizmos(vmath.Hex(0x59616e)), v.shown.box.Min.Y-0.002
	for i := -5; i <= 5; i++ {
		at := float32(i) / 5
		pen.Line(vmath.V3(at, y, -1), vmath.V3(at, y, 1))
		pen.Line(vmath.V3(-1, y, at), vmath.V3(1, y, at))
	}
}

func (v *viewer) drawLabels(c *ui.Canvas) {
	screen := c.Screen().Inset(16)
	drawLabel(c, screen.CutTop(40, 6), ui.TextStyle{Size: 20}, v.label)
	if duration := v.shown.Duration(); duration > 0 {
		c.Bar(screen.Place(ui.TopLeft, 220, 8), v.shown.Time()/duration, vmath.Hex(0xf2c230))
	}
	drawKeys(c, "Drag  orbit     Right drag  pan     Wheel  zoom     F  fit     ← →  clip     Space  pause     Enter  walk     F3  overlay     Esc  quit")
}
