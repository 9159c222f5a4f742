package ui

import (
	"hash/crc32"
	"math"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// Button draws a button and reports whether it was chosen in this frame: by a click, or by Enter or
// a gamepad's A while it has the focus. The first button of a new menu has the focus. The mouse, the
// arrows, Tab, the directional pad and the left stick move it. While the game reads typed text, the keys are left to that.
func (c *Canvas) Button(r Rect, label string) bool {
	c.check()
	b, box := &c.buttons, c.place(r, c.Theme.Button.Radius > 0)
	c.scratch = append(c.scratch[:0], label...)
	this, index := button{overlap(box, c.clip), crc32.ChecksumIEEE(c.scratch)}, len(b.drawn)
	b.drawn = append(b.drawn, this)
	b.areas = append(b.areas, area{this.box, index})

	// Input was matched with the last frame's buttons, and is not meant for one that has taken their place.
	known := index < len(b.last) && (b.last[index].label == this.label || b.last[index].box == this.box)
	style, text := &c.Theme.Button, c.Theme.Label
	switch {
	case known && (index == b.chosen || index == b.held && index == b.hovered):
		style, r = &c.Theme.Pressed, r.Move(0, 1)
	case c.MouseOnly && known && index == b.hovered, !c.MouseOnly && index == b.focus:
		style = &c.Theme.Focused
	}
	c.shape(box, style)
	c.write(r.Place(Center, r.Width-text.Size, r.Height), &text, false)
	return known && index == b.chosen
}

// MouseOver reports whether the mouse is on a panel or a button of the last frame, in which case a
// click is not meant for the world behind.
func (c *Canvas) MouseOver() bool { return c.buttons.mouseOver }

const (
	none = -1

	stickLean    = 0.5 // beyond which the stick moves the focus
	repeatDelay  = 0.4 // seconds for which a pad is held before the focus moves again
	repeatPeriod = 0.12
)

// buttons is the state that outlasts a frame. A button is known by its place in the order of calls.
type buttons struct {
	drawn, last []button
	areas       []area

	focus, hovered, held, chosen int
	mouseOver                    bool
	typing                       bool // the last frame read text
	mouse                        vmath.Vec2
	lean                         vmath.Vec2 // where the pads point
	untilRepeat                  float32
}

type button struct {
	box   vmath.Vec4
	label uint32
}

func (b button) center() vmath.Vec2 { return vmath.V2(b.box.X+b.box.Z, b.box.Y+b.box.W).Scale(0.5) }

// area is something that stops the mouse: a button, or with none a panel.
type area struct {
	box    vmath.Vec4
	button int
}

func (b *buttons) cover(box vmath.Vec4) { b.areas = append(b.areas, area{box, none}) }

func (b *buttons) begin(frame *Frame, mouseOnly bool) {
	b.followMenu()
	b.last, b.drawn = b.drawn, b.last[:0]
	b.hovered, b.chosen, b.mouseOver = none, none, frame.MouseTaken
	if in := frame.Input; in != nil {
		b.point(in)
		if step := b.step(in, frame.Seconds); !mouseOnly && len(b.last) > 0 {
			b.navigate(in, step)
		}
	}
	b.areas = b.areas[:0]
}

// followMenu keeps the focus where it is while no more than one label changes, as a switch's does.
// After a larger change the focus follows its label, or else goes to the first button.
func (b *buttons) followMenu() {
	changed := 0
	for i := range min(len(b.drawn), len(b.last)) {
		if b.drawn[i].label != b.last[i].label {
			changed++
		}
	}
	if len(b.drawn) == len(b.last) && len(b.last) > 0 && changed <= 1 {
		return
	}
	follow := func(index int) int {
		if index < 0 || index >= len(b.last) {
			return none
		}
		if index < len(b.drawn) && b.drawn[index] == b.last[index] {
			return index
		}
		return slices.IndexFunc(b.drawn, func(other button) bool { return other.label == b.last[index].label })
	}
	b.focus, b.held = max(follow(b.focus), 0), follow(b.held)
}

func (b *buttons) point(in *input.State) {
	mouse := in.MousePosition()
	for i := len(b.areas) - 1; i >= 0 && !b.mouseOver; i-- {
		if box := b.areas[i].box; (Rect{box.X, box.Y, box.Z - box.X, box.W - box.Y}).Contains(mouse) {
			b.hovered, b.mouseOver = b.areas[i].button, true
		}
	}
	phase := in.Mouse(input.MouseLeft)
	if b.hovered != none && (mouse != b.mouse || phase == input.Down) {
		b.focus = b.hovered
	}
	b.mouse = mouse
	switch phase {
	case input.Down:
		b.held = b.hovered
	case input.Up:
		if b.held == b.hovered && in.Focused() {
			b.chosen = b.held
		}
		b.held = none
	}
}

// directions are the ways to move the focus, on the screen.
var directions = [...]struct {
	towards vmath.Vec2
	key     input.Key
	pad     input.PadButton
}{
	{vmath.Vec2{Y: -1}, input.ArrowUp, input.PadUp}, {vmath.Vec2{Y: 1}, input.ArrowDown, input.PadDown},
	{vmath.Vec2{X: -1}, input.ArrowLeft, input.PadLeft}, {vmath.Vec2{X: 1}, input.ArrowRight, input.PadRight},
}

// step returns which way the focus is to move in this frame, if any.
func (b *buttons) step(in *input.State, seconds float32) (step vmath.Vec2) {
	var lean vmath.Vec2
	for _, d := range directions {
		if in.Repeated(d.key) && !b.typing {
			step = d.towards
		}
		for slot := range input.MaxPads {
			stick := in.Pad(slot).Stick(input.LeftStick).Mul(vmath.V2(1, -1))
			if in.Pad(slot).Button(d.pad).Held() || stick.Dot(d.towards) > max(stickLean, 0.7*stick.Len()) {
				lean = d.towards
			}
		}
	}
	switch b.untilRepeat -= seconds; {
	case lean == vmath.Vec2{}:
	case lean != b.lean:
		step, b.untilRepeat = lean, repeatDelay
	case b.untilRepeat <= 0 && len(b.last) > 0:
		step, b.untilRepeat = lean, repeatPeriod
	}
	// A stick that is still held from play does not run down a menu that has just opened.
	if b.lean = lean; len(b.last) == 0 {
		b.untilRepeat = math.MaxFloat32
	}
	return step
}

func (b *buttons) navigate(in *input.State, step vmath.Vec2) {
	if step != (vmath.Vec2{}) {
		b.focus = b.neighbor(step)
	}
	if in.Repeated(input.Tab) && !b.typing {
		by := 1
		if in.Key(input.LeftShift).Held() || in.Key(input.RightShift).Held() {
			by = len(b.last) - 1
		}
		b.focus = (b.focus + by) % len(b.last)
	}
	confirmed := !b.typing && (in.Key(input.Enter) == input.Down || in.Key(input.NumpadEnter) == input.Down)
	for slot := range input.MaxPads {
		confirmed = confirmed || in.Pad(slot).Button(input.PadA) == input.Down
	}
	if confirmed {
		b.chosen = b.focus
	}
}

// neighbor returns the nearest button in a direction from the focus, preferring those in line with
// it. Past the last it comes round to the first.
func (b *buttons) neighbor(towards vmath.Vec2) int {
	const wayRound = 1 << 20
	best, least := b.focus, float32(math.Inf(1))
	for i, other := range b.last {
		offset := other.center().Sub(b.last[b.focus].center())
		ahead := offset.Dot(towards)
		cost := ahead + 3*offset.Sub(towards.Scale(ahead)).Len()
		if ahead < 0 {
			cost += wayRound
		}
		if vmath.Abs(ahead) > 1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}
