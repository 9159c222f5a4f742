package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
)

// runCommand returns what a command line prints to standard output.
func runCommand(args ...string) (string, error) {
	var results strings.Builder
	err := execute(newParser(&results), args)
	return results.String(), err
}

func runInfo(t *testing.T, args ...string) (report modelReport) {
	t.Helper()
	text, err := runCommand(append(append([]string{"info"}, args...), "--json")...)
	if err == nil {
		err = json.Unmarshal([]byte(text), &report)
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// comparePoses allows each coordinate a ten-thousandth of the diagonal.
func comparePoses(t *testing.T, got, want poseReport) {
	t.Helper()
	if got.Triangles != want.Triangles {
		t.Fatalf("got %d triangles, want %d", got.Triangles, want.Triangles)
	}
	if want.Triangles == 0 {
		return
	}
	var diagonal float64
	for axis := range 3 {
		diagonal = math.Hypot(diagonal, float64(want.Max[axis]-want.Min[axis]))
	}
	for name, pair := range map[string][2]*[3]float32{
		"min": {got.Min, want.Min}, "max": {got.Max, want.Max}, "centroid": {got.Centroid, want.Centroid},
	} {
		for axis := range 3 {
			if math.Abs(float64(pair[0][axis]-pair[1][axis])) > 1e-4*diagonal {
				t.Fatalf("got the %s %v, want %v", name, *pair[0], *pair[1])
			}
		}
	}
}

func TestInfoMatchesThreeJS(t *testing.T) {
	table, err := os.ReadFile(corpus.Path(t, "poses.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(table)), "\n")
	if len(lines) < 228 {
		t.Fatalf("the table has only %d poses", len(lines))
	}
	for _, line := range lines {
		var want struct {
			poseReport
			Model      string
			Clip, Time json.Number
			Blend      *struct{ Clip, Time, Weight json.Number }
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		var flags []string
		if want.Clip != "" {
			flags = append(flags, "--clip", string(want.Clip), "--time", string(want.Time))
		}
		if blend := want.Blend; blend != nil {
			flags = append(flags, "--blend", fmt.Sprintf("%s:%s:%s", blend.Clip, blend.Time, blend.Weight))
		}
		t.Run(fmt.Sprint(want.Model, flags), func(t *testing.T) {
			t.Parallel()
			comparePoses(t, runInfo(t, append(flags, corpus.Path(t, want.Model))...).Pose, want.poseReport)
		})
	}
}

func TestInfoListsAModelAndTakesClipNames(t *testing.T) {
	fox := corpus.Path(t, "models/Fox.glb")
	text, err := runCommand("info", fox)
	for _, want := range []string{"576 triangles", "Joints (24)", `2  "Run"`, "base colour 1024x1024", "centroid"} {
		if err != nil || !strings.Contains(text, want) {
			t.Fatalf("got %v, and no %q in:\n%s", err, want, text)
		}
	}
	comparePoses(t,
		runInfo(t, fox, "--clip", "Walk", "--time", "0.2", "--blend", "Run:0.6:0.3").Pose,
		runInfo(t, fox, "--clip", "1", "--time", "0.2", "--blend", "2:0.6:0.3").Pose)
}

func TestInfoRefusesBadArguments(t *testing.T) {
	fox := corpus.Path(t, "models/Fox.glb")
	for flags, cause := range map[string]string{
		"--clip Fly":          `no clip "Fly" among its 3: ["Survey" "Walk" "Run"]`,
		"--clip 3":            `no clip "3"`,
		"--time 1":            "needs --clip",
		"--clip 0 --time NaN": "not a number",
		"--blend Run:1":       "CLIP:SECONDS:WEIGHT",
		"--blend Run:1:2":     "from 0 to 1",
		"--scene 4":           "scene 4 is out of range",
	} {
		text, err := runCommand(append([]string{"info", fox}, strings.Fields(flags)...)...)
		if err == nil || text != "" || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), fox) {
			t.Errorf("%s: got %q and %v, want an error with %q", flags, text, err, cause)
		}
	}
}

func TestInfoListsTheNamesOfNodes(t *testing.T) {
	path := writeSquares(t, t.TempDir(), 1)
	text, _ := os.ReadFile(path)
	writeFile(t, path, strings.NewReplacer(`{"children"`, `{"name": "socket", "children"`, `{"mesh": 0}`, `{"name": "hat", "mesh": 0}`).Replace(string(text)))
	if got, err := runCommand("info", path); err != nil || !strings.Contains(got, "\n  \"socket\"\n   \"hat\"  mesh 0\n") {
		t.Errorf("got %v and:\n%s", err, got)
	}
	if tree := runInfo(t, path).Tree; len(tree) != 3 || tree[1] != (nodeReport{"hat", 0, 0}) {
		t.Errorf("the JSON has %v", tree)
	}
}
