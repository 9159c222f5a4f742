package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang/vmath"
)

// benchBodies runs the command, and returns the positions that it writes.
func benchBodies(t *testing.T, args ...string) (positions []vmath.Vec3) {
	t.Helper()
	var out bytes.Buffer
	path := filepath.Join(t.TempDir(), "positions")
	if err := execute(newParser(&out), append([]string{"bench", "bodies", "--positions", path}, args...)); err != nil {
		t.Fatal(err)
	}
	lines, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		var p vmath.Vec3
		if _, err := fmt.Sscan(line, &p.X, &p.Y, &p.Z); err != nil {
			t.Fatal(err)
		}
		positions = append(positions, p)
	}
	var result bodiesResult
	if err := json.Unmarshal(out.Bytes(), &result); err != nil || result.Count != len(positions) || result.Step <= 0 {
		t.Fatalf("it prints %q for %d positions: %v", out.String(), len(positions), err)
	}
	return positions
}

func TestBenchBodiesPyramidStands(t *testing.T) {
	positions := benchBodies(t, "pyramid", "--steps", "120")
	if top := positions[len(positions)-1]; len(positions) != 1240 || !(top.Distance(vmath.V3(0, 14.5, 0)) < 0.02) {
		t.Errorf("the last of %d cubes is at %v", len(positions), top)
	}
}

func TestBenchBodiesPileLandsInTheBowl(t *testing.T) {
	for i, p := range benchBodies(t, "pile", "--count", "500", "--steps", "200") {
		if height := p.Y - 0.02*(p.X*p.X+p.Z*p.Z); !(height > 0.25 && height < 4) {
			t.Errorf("body %d is %v above the bowl", i, height)
		}
	}
}

func TestBenchBodiesRefusesABadCount(t *testing.T) {
	if err := execute(newParser(new(bytes.Buffer)), []string{"bench", "bodies", "pile", "--count", "0"}); err == nil || !strings.Contains(err.Error(), "--count") {
		t.Errorf("the error is %v", err)
	}
}
