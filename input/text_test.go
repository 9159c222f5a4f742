package input_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/madang-engine/madang/input"
)

func TestComposition(t *testing.T) {
	var s input.State
	frame := func(events ...input.Event) string {
		s.Advance(events)
		composition, caret := s.Composition()
		return fmt.Sprintf("%s|%s|%d", s.Text(), composition, caret)
	}
	equal(t, "begun", frame(input.CompositionEvent("맏")), "|맏|3")
	equal(t, "a frame later", frame(), "|맏|3")
	equal(t, "the next syllable", frame(append(input.TextEvents("마"), input.CompositionEvent("다"))...), "마|다|3")
	equal(t, "without focus", frame(input.FocusEvent(false)), "||0")
	equal(t, "begun again", frame(input.FocusEvent(true), input.CompositionEvent("ㄷ")), "|ㄷ|3")
	s.Advance(nil)
	equal(t, "after a frame with no field", frame(), "||0")
}

func TestTextRequest(t *testing.T) {
	var s input.State
	field := image.Rect(10, 20, 200, 40)
	equal(t, "at first", s.TextRequest(), input.TextRequest{})
	s.SetTextField(field)
	s.Text()
	equal(t, "after Text", s.TextRequest(), input.TextRequest{On: true, Field: field})
	s.Composition()
	equal(t, "after Composition", s.TextRequest(), input.TextRequest{On: true, Inline: true, Field: field})
	s.Advance(nil)
	equal(t, "in a new frame", s.TextRequest(), input.TextRequest{Field: field})
}
