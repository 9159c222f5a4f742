package ui

import (
	"hash/crc32"
	"math"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// widget is what input has done to one of this frame's widgets.
type widget struct {
	index                 int
	focused               bool // to the eye: with MouseOnly, under the mouse
	hovered, held, chosen bool
	active                bool       // it has all the keys: an open drop-down, or a field that is typed in
	nudge                 vmath.Vec2 // a direction that it keeps from moving the focus
}

// widget gives something in a box its place in the order of focus. It leaves the label in scratch.
func (c *Canvas) widget(kind kind, box vmath.Vec4, label string) widget {
	b := &c.buttons
	c.scratch = append(c.scratch[:0], label...)
	this, index := button{box: overlap(box, c.clip), label: crc32.ChecksumIEEE(c.scratch), kind: kind}, len(b.drawn)
	b.drawn = append(b.drawn, this)
	b.areas = append(b.areas, area{this.box, index})

	w := widget{index: index, focused: !c.MouseOnly && index == b.focus}
	// Input was matched with the last frame's widgets, and is not meant for one that has taken their place.
	if index < len(b.last) && b.last[index].kind == kind && (b.last[index].label == this.label || b.last[index].box == this.box) {
		w.hovered, w.held, w.chosen, w.active = index == b.hovered, index == b.held, index == b.chosen, index == b.active
		w.focused = w.focused || c.MouseOnly && w.hovered
		if index == b.focus {
			w.nudge = b.nudge
		}
	}
	return w
}

// KeysTaken reports whether a text field or an open drop-down has the keys in this frame, in which
// case they, and Escape above all, are not meant for the game.
func (c *Canvas) KeysTaken() bool { return c.buttons.active != none }

// MouseOver reports whether the mouse is on a panel or a widget of the last frame, in which case a
// click is not meant for the world behind.
func (c *Canvas) MouseOver() bool { return c.buttons.mouseOver }

const (
	none = -1

	stickLean    = 0.5 // beyond which the stick moves the focus
	repeatDelay  = 0.4 // seconds for which a pad is held before the focus moves again
	repeatPeriod = 0.12
)

// buttons is the state that outlasts a frame. A button, or any other widget, is known by its place in the order of calls.
type buttons struct {
	drawn, last []button
	areas       []area

	focus, hovered, held, chosen int
	mouseOver                    bool
	textRead                     bool // by the last frame that was drawn
	typing                       bool // so, or a field is active
	mouse                        vmath.Vec2
	lean                         vmath.Vec2 // where the pads point
	untilRepeat                  float32

	active, nextActive int        // a widget stays active by asking again in each frame
	opened, opening    bool       // the active one is new in this frame, and the next will be
	hoveredArea        int        // in the last frame's areas
	moved              bool       // the mouse, in this frame
	pressed            bool       // the mouse's button went down in this frame
	pressedAt          vmath.Vec2 // where it last did
	clicked            bool       // what chose a widget last was the mouse
	confirmed, backed  bool       // Enter or A, and Escape or B
	tabbed             bool       // Tab has moved the focus in this frame
	nudge              vmath.Vec2
	wheel              float32
}

type kind uint8

const (
	plainKind kind = iota
	sliderKind
	dropDownKind
	listKind
	fieldKind
)

type button struct {
	box   vmath.Vec4
	label uint32
	kind  kind
	keeps struct{ up, down bool } // a list's, short of its ends
}

// takes reports whether a direction works the widget instead of moving the focus.
func (b button) takes(step vmath.Vec2) bool {
	return b.kind == sliderKind && step.X != 0 || b.keeps.up && step.Y < 0 || b.keeps.down && step.Y > 0
}

// activate has a widget take the keys from the next frame.
func (b *buttons) activate(index int) { b.nextActive, b.opening = index, true }

// keepActive has the active widget hold on to the keys, unless another has asked for them.
func (b *buttons) keepActive() {
	if b.nextActive == none {
		b.nextActive = b.active
	}
}

func (b *buttons) activeIs(k kind) bool { return b.active != none && b.last[b.active].kind == k }

func (b button) center() vmath.Vec2 { return vmath.V2(b.box.X+b.box.Z, b.box.Y+b.box.W).Scale(0.5) }

// area is something that stops the mouse: a button, or with none a panel.
type area struct {
	box    vmath.Vec4
	button int
}

func (b *buttons) cover(box vmath.Vec4) { b.areas = append(b.areas, area{box, none}) }

func (b *buttons) begin(frame *Frame, mouseOnly bool) {
	if b.active, b.nextActive = b.nextActive, none; frame.Input == nil || b.active >= len(b.drawn) {
		b.active = none
	}
	b.opened, b.opening = b.opening, false
	b.typing = b.textRead || b.active != none && b.drawn[b.active].kind == fieldKind
	b.followMenu()
	b.last, b.drawn = b.drawn, b.last[:0]
	b.hovered, b.chosen, b.mouseOver = none, none, frame.MouseTaken
	b.hoveredArea, b.nudge, b.wheel = none, vmath.Vec2{}, 0
	b.pressed, b.confirmed, b.backed, b.tabbed = false, false, false, false
	if in := frame.Input; in != nil {
		b.point(in)
		b.confirmed = !b.typing && entered(in) || padPressed(in, input.PadA)
		b.backed = in.Key(input.Escape) == input.Down || padPressed(in, input.PadB)
		switch step := b.step(in, frame.Seconds); {
		case b.activeIs(dropDownKind):
			b.nudge, b.focus = step, b.active
		case !mouseOnly && len(b.last) > 0:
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
		if index < len(b.drawn) && b.drawn[index].box == b.last[index].box && b.drawn[index].label == b.last[index].label {
			return index
		}
		return slices.IndexFunc(b.drawn, func(other button) bool { return other.label == b.last[index].label })
	}
	b.focus, b.held = max(follow(b.focus), 0), follow(b.held)
	if b.active != none {
		b.focus = b.active
	}
}

func (b *buttons) point(in *input.State) {
	mouse := in.MousePosition()
	if !b.mouseOver {
		b.wheel = in.Wheel().Y
	}
	b.mouseOver = b.mouseOver || b.activeIs(dropDownKind) // a click beside an open one only closes it
	for i := len(b.areas) - 1; i >= 0 && !b.mouseOver; i-- {
		if inside(b.areas[i].box, mouse) {
			b.hovered, b.hoveredArea, b.mouseOver = b.areas[i].button, i, true
		}
	}
	phase := in.Mouse(input.MouseLeft)
	dragging := b.held != none && b.held < len(b.last) && b.last[b.held].kind != plainKind && phase.Held()
	if b.hovered != none && (mouse != b.mouse && b.active == none && !dragging || phase == input.Down) {
		b.focus = b.hovered
	}
	b.moved, b.mouse = mouse != b.mouse, mouse
	switch phase {
	case input.Down:
		b.held, b.pressed, b.pressedAt, b.clicked = b.hovered, true, mouse, true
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
	if b.last[b.focus].takes(step) {
		b.nudge = step
	} else if step != (vmath.Vec2{}) {
		b.focus = b.neighbor(step)
	}
	if in.Repeated(input.Tab) && (!b.typing || b.activeIs(fieldKind)) {
		by := 1
		if either(in, input.LeftShift, input.RightShift) {
			by = len(b.last) - 1
		}
		b.focus = (b.focus + by) % len(b.last)
		b.tabbed = true
	}
	if b.confirmed {
		b.chosen, b.clicked = b.focus, false
	}
}

func entered(in *input.State) bool {
	return in.Key(input.Enter) == input.Down || in.Key(input.NumpadEnter) == input.Down
}

func either(in *input.State, left, right input.Key) bool {
	return in.Key(left).Held() || in.Key(right).Held()
}

func padPressed(in *input.State, button input.PadButton) bool {
	for slot := range input.MaxPads {
		if in.Pad(slot).Button(button) == input.Down {
			return true
		}
	}
	return false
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
