package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
)

func TestImportMergesClipsFromFBX(t *testing.T) {
	corpus.NeedAssimp(t)
	glb, fbx := corpus.Path(t, "models/Velociraptor.glb"), corpus.Path(t, "fbx/Velociraptor.fbx")
	output := filepath.Join(t.TempDir(), "raptor.GLB")
	if _, err := runCommand("import", glb, fbx, "-o", output); err != nil {
		t.Fatal(err)
	}
	before, after := runInfo(t, glb, "--clip", "1", "--time", "0.4"), runInfo(t, output, "--clip", "1", "--time", "0.4")
	if len(after.Clips) != len(before.Clips)+6 {
		t.Errorf("got the clips %v", after.Clips)
	}
	comparePoses(t, after.Pose, before.Pose)

	inCentimeters := runInfo(t, fbx, "--clip", "4", "--time", "0.25").Pose
	merged := runInfo(t, output, "--clip", "10", "--time", "0.25").Pose
	for axis := range 3 {
		merged.Min[axis] *= 100
		merged.Max[axis] *= 100
		merged.Centroid[axis] *= 100
	}
	comparePoses(t, merged, inCentimeters)
}

func TestImportPacksTexturesIn(t *testing.T) {
	output := filepath.Join(t.TempDir(), "soldier.glb")
	if _, err := runCommand("import", corpus.Path(t, "models/Soldier/character-soldier.glb"), "-o", output); err != nil {
		t.Fatal(err)
	}
	if report := runInfo(t, output); len(report.Materials[0].Maps) != 1 {
		t.Errorf("got the materials %v", report.Materials)
	}
}

func TestFailedImportLeavesTheOutputAlone(t *testing.T) {
	fox, wolf, folder := corpus.Path(t, "models/Fox.glb"), corpus.Path(t, "models/Wolf.glb"), t.TempDir()
	output, occupied := filepath.Join(folder, "fox.glb"), filepath.Join(folder, "folder.glb")
	if err := os.WriteFile(output, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(occupied, 0o700); err != nil {
		t.Fatal(err)
	}
	for cause, args := range map[string][]string{
		`"Head"`:           {fox, wolf, "-o", output},
		"must end in .glb": {fox, "-o", filepath.Join(folder, "fox.fbx")},
		occupied:           {fox, "-o", occupied},
	} {
		if _, err := runCommand(append([]string{"import"}, args...)...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	left, _ := os.ReadDir(folder)
	if data, _ := os.ReadFile(output); string(data) != "old" || len(left) != 2 {
		t.Errorf("the output holds %.20q, and its folder %v", data, left)
	}
}
