package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/text"
	"github.com/madang-engine/madang/vmath"
)

// longestField is the bytes past which a text field takes no more.
const longestField = 4096

// editor is the state of the one text field that is typed in.
type editor struct {
	text          string
	caret, anchor int     // bytes; the selection lies between them
	scroll        float32 // points hidden on the left
	idle          float32 // seconds since the caret moved
	sinceClick    float32
	dragging      bool
	resting       bool // no text is read for a frame, so that the input method drops what was taken from it

	// What was last measured, so that a steady frame does not measure again.
	measured struct {
		before, composing, after string
		font                     *text.Font
	}
	line    string
	letters []text.Letter
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) moveTo(caret int, selecting bool) {
	if e.caret, e.idle = caret, 0; !selecting {
		e.anchor = caret
	}
}

// insert puts as much of s as fits in place of the selection, on one line.
func (e *editor) insert(s string) {
	from, to := e.selection()
	room := longestField - len(e.text) + to - from
	var fits strings.Builder
	for _, r := range s {
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if fits.Len()+utf8.RuneLen(r) > room {
			break
		}
		if !unicode.IsControl(r) {
			fits.WriteRune(r)
		}
	}
	e.text = e.text[:from] + fits.String() + e.text[to:]
	e.moveTo(from+fits.Len(), false)
}

// beside returns the edge of the letter, or of the word, after a byte or before it.
func (e *editor) beside(at int, forwards, word bool) int {
	inWord := false
	for i := range e.letters {
		l := e.letters[i]
		next := l.End
		if !forwards {
			l = e.letters[len(e.letters)-1-i]
			next = l.Start
		}
		if next == at || next > at != forwards {
			continue
		}
		r, _ := utf8.DecodeRuneInString(e.line[l.Start:])
		if inWord && unicode.IsSpace(r) {
			break
		}
		if at, inWord = next, !unicode.IsSpace(r); !word {
			break
		}
	}
	return at
}

// place returns the ems from the left at which a caret stands before a byte.
func (e *editor) place(at int) (x float32) {
	for _, l := range e.letters {
		if l.Start >= at && l.Start == 0 {
			return l.From
		} else if l.Start < at {
			x = l.To
		}
	}
	return x
}

// nearest returns the byte whose caret is nearest to x ems from the left.
func (e *editor) nearest(x float32) (at int) {
	least := vmath.Abs(e.place(0) - x)
	for _, l := range e.letters {
		if distance := vmath.Abs(l.To - x); distance < least {
			at, least = l.End, distance
		}
	}
	return at
}

// obey carries out the keys that move, delete and use the clipboard. The letters must be those of the text.
func (e *editor) obey(in *input.State, clipboard Clipboard) {
	shift, alt := either(in, input.LeftShift, input.RightShift), either(in, input.LeftAlt, input.RightAlt)
	control := either(in, input.LeftControl, input.RightControl) && !alt // AltGr is both, and types
	command, word := control || either(in, input.LeftSuper, input.RightSuper), control || alt
	from, to := e.selection()
	switch {
	case in.Repeated(input.ArrowLeft), in.Repeated(input.ArrowRight):
		rightToLeft := len(e.letters) > 0 && e.letters[0].To < e.letters[0].From
		switch forwards := in.Repeated(input.ArrowRight) != rightToLeft; {
		case from == to || shift || word:
			e.moveTo(e.beside(e.caret, forwards, word), shift)
		case forwards:
			e.moveTo(to, false)
		default:
			e.moveTo(from, false)
		}
	case in.Repeated(input.Home):
		e.moveTo(0, shift)
	case in.Repeated(input.End):
		e.moveTo(len(e.text), shift)
	case in.Repeated(input.Backspace), in.Repeated(input.Delete):
		if from == to {
			e.caret = e.beside(e.caret, in.Repeated(input.Delete), word)
		}
		e.insert("")
	case !command:
	case in.Repeated(input.A):
		e.anchor, e.caret = 0, len(e.text)
	case clipboard == nil:
	case in.Repeated(input.V):
		if pasted := clipboard.Clipboard(); pasted != "" {
			e.insert(pasted)
		}
	case from < to && (in.Repeated(input.C) || in.Repeated(input.X)):
		if clipboard.SetClipboard(e.text[from:to]); in.Repeated(input.X) {
			e.insert("")
		}
	}
}
