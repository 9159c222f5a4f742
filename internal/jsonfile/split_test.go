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

func TestSplitStepsOverLongTexts(t *testing.T) {
	var want []string
	for i := range 30_000 {
		want = append(want, []string{"\n{\"a\": [1,\n2], \"b\":\n\"],\\\"[\"}", "3", "[\n[4,\n5],\n6]"}[i*i%7%3])
	}
	want[9000] = "[" + strings.Repeat("7,\n", 300_000) + "8]"
	rest, elements, count := jsonfile.New("file", []byte(`{"list": [`+strings.Join(slices.Repeat(want, 2), ",")+`], "after": [3]}`)).Split(1 << 20)
	same := func(got []byte, want string) bool { return string(got) == want }
	if string(rest) != `{"list": [], "after": [3]}` || count != 2*len(want) || !slices.EqualFunc(elements, slices.Repeat(want, 2), same) {
		t.Errorf("%d elements became %d, with the rest %.80s", 2*len(want), count, rest)
	}
}
