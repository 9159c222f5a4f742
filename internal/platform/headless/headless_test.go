package headless_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/headless"
)

var _ platform.Window = (*headless.Window)(nil)

func TestSentEventsArriveOnce(t *testing.T) {
	w := headless.Open(platform.Options{Width: 64, Height: 48})
	sent := []platform.Event{{Kind: platform.Focus}, {Kind: platform.Resize, Width: 10, Height: 20}}
	w.Send(sent...)
	if got := w.Poll(w.Poll(nil)); !slices.Equal(got, sent) {
		t.Errorf("two polls gave %v, want %v", got, sent)
	}
	if width, height := w.Size(); width != 10 || height != 20 {
		t.Errorf("the size is %dx%d after a resize to 10x20", width, height)
	}
}
