package input

import (
	"image"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/platform"
)

// typing is the text of one frame, and what the game has asked of it.
type typing struct {
	text        string
	typed       []byte
	composition string
	caret       int
	field       image.Rectangle
	// These are atomic, so that every query is safe from parallel code.
	textRead, compositionRead atomic.Bool
}

func (t *typing) begin() {
	t.typed = t.typed[:0]
	if t.compositionRead.Store(false); !t.textRead.Swap(false) { // the input method has been sent away
		t.compose("", 0)
	}
}

func (t *typing) compose(text string, caret int) { t.composition, t.caret = text, caret }

// Text is what was typed in this frame, in the user's layout and input method.
// It holds no control characters: read Enter and Backspace as keys.
// Call it in every frame that a text field is open, and in no other: see WantsText.
func (s *State) Text() string {
	s.typing.textRead.Store(true)
	return s.typing.text
}

// Composition is the unfinished text of an input method, such as a Hangul syllable that may yet gain a
// consonant, and the byte in it where the caret stands. Show it after the field's text, but do not keep
// it: Text brings it once it is finished. Call it in the frames that Text is called in.
func (s *State) Composition() (text string, caret int) {
	s.typing.textRead.Store(true)
	s.typing.compositionRead.Store(true)
	return s.typing.composition, s.typing.caret
}

// SetTextField says where text is typed, in pixels of the window, so that an input method puts its list
// of candidates beside that place. It holds until the next call.
func (s *State) SetTextField(field image.Rectangle) { s.typing.field = field.Canon() }

// WantsText reports whether Text or Composition was called in this frame. The engine lets an input method
// have the keyboard only then, so that W, A, S and D walk instead of composing Hangul.
func (s *State) WantsText() bool { return s.typing.textRead.Load() }

// TextRequest is what a frame asks of the input method: that it be On, that it leave the showing of the
// composition to the game (Inline), and the Field to stay beside.
type TextRequest = platform.TextInput

// TextRequest is what this frame has asked so far. The engine passes it on to the window.
func (s *State) TextRequest() TextRequest {
	return TextRequest{On: s.WantsText(), Inline: s.typing.compositionRead.Load(), Field: s.typing.field}
}
