package gfx_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestTheUserChoosesTheGPU(t *testing.T) {
	gpus := open(t).GPUs()
	first := gpus[0].Name
	t.Setenv("MADANG_GPU", "Voodoo")
	_, err := gfx.Open(gfx.Options{})
	if wantError(t, err, `"Voodoo"`, first); !errors.Is(err, gfx.ErrNoDriver) {
		t.Errorf("%v does not wrap ErrNoDriver", err)
	}
	for _, choice := range []string{"1", strings.ToUpper(first[1:])} {
		if got := openWith(t, gfx.Options{GPU: choice}).Info().Name; got != first {
			t.Errorf("%q opened %s, want %s", choice, got, first)
		}
	}
	if err := openWith(t, gfx.Options{GPU: strconv.Itoa(len(gpus))}).Submit(nil, false); err != nil {
		t.Error(err)
	}
}
