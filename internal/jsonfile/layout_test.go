package jsonfile_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/jsonfile"
)

func randomValue(r *rand.Rand, depth int) any {
	text := strings.Repeat([]string{`"`, `\`, "{", "], ", ":", "마"}[r.IntN(6)], r.IntN(40))
	list, fields := []any{}, map[string]any{}
	for range r.IntN(depth + 1) {
		list, fields[text[:len(text)/6*3]] = append(list, randomValue(r, depth-1)), randomValue(r, depth-1)
	}
	return []any{text, r.Float64(), list, fields}[r.IntN(4)]
}

func TestLayoutAddsOnlySpace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		compact, err := json.Marshal(randomValue(r, 4))
		if err != nil {
			t.Fatal(err)
		}
		var again bytes.Buffer
		if err := json.Compact(&again, jsonfile.Layout(compact)); err != nil || again.String() != string(compact) {
			t.Fatalf("%s became %s: %v", compact, jsonfile.Layout(compact), err)
		}
	}
}

func TestLayoutOfDeepTextStaysSmall(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	if size := len(jsonfile.Layout([]byte(deep))); size > 40*len(deep) {
		t.Errorf("%d bytes became %d", len(deep), size)
	}
}
