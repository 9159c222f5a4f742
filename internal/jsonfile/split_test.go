package jsonfile_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/internal/jsonfile"
)

func TestSplitLosesNoMistake(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{`{"a": [1, 2]}`, `"],\"["`, "1", ",", ",", ",", " ", "[", "]", "}", `"`}), 0, 7)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := []byte(`{"before": {"x": [0, 1]}, "list": [` + strings.Join(pieces.Draw(t, "pieces"), "") + `], "after": [3]}`)
			rest, elements, count := jsonfile.New("file", text).Split(100)
			valid := json.Valid(rest) && !slices.ContainsFunc(elements, func(e []byte) bool { return !json.Valid(e) })
			var whole struct{ List []any }
			if err := json.Unmarshal(text, &whole); valid != (err == nil) || valid && (count != len(whole.List) || count != len(elements)) {
				t.Fatalf("%s is split into %s and %q", text, rest, elements)
			}
		}
	})
}
