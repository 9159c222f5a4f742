package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/madang-engine/madang/gfx"
)

// TestMain lets the test program stand in for madang when doctor --check runs it again.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 2 && os.Args[1] == "doctor":
		os.Stdout.WriteString("the survey\n")
	case len(os.Args) == 5 && os.Args[1] == "doctor-draw":
		pretendToDraw(doctorDrawCommand{os.Args[2], os.Args[3], os.Args[4]})
	default:
		m.Run()
	}
}

// pretendToDraw plays back ends that are named for how they behave. A real one draws only the first scene.
func pretendToDraw(c doctorDrawCommand) {
	found, shown := drawing{Device: gfx.Info{Name: "Pretence", Version: "1"}, Ended: true}, c.Scene
	switch c.Backend + " " + c.Scene {
	case gfx.Backends()[0] + " meshes":
		main()
		return
	case "absent meshes":
		found = drawing{NoDriver: true, Err: "no driver here", Ended: true}
	case "faulty meshes":
		panic("the driver has fallen over")
	case "faulty textures":
		shown = "text"
	case "faulty skinning":
		found.Faults = 2
		os.Stderr.WriteString("a barrier is missing")
	case "faulty shadows":
		found.Err = "the device is lost"
	case "faulty text":
		found.Ended = false
	case "stuck meshes", "frozen meshes":
		time.Sleep(time.Hour)
	}
	picture, _ := checkPictures.ReadFile(checkScene{name: shown}.picturePath())
	if c.tell(found) != nil || os.WriteFile(filepath.Join(c.Folder, drawnPicture), picture, 0o666) != nil {
		os.Exit(1)
	}
}

// runCheck expects lines in the results, and the same text in the report.
func runCheck(t *testing.T, patience time.Duration, backends []string, lines ...string) (report fs.FS, _ error) {
	t.Helper()
	c := doctorCommand{Output: filepath.Join(t.TempDir(), "report.zip"), Patience: patience}
	var results strings.Builder
	outcome := c.checkBackends(backends, &results)
	if pattern := `(?s)` + strings.Join(lines, `.*\n *`); !regexp.MustCompile(pattern).MatchString(results.String()) {
		t.Errorf("got %v, want %s in:\n%s", outcome, pattern, &results)
	}
	archive, err := zip.OpenReader(c.Output)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { archive.Close() })
	if text, err := fs.ReadFile(archive, "report.txt"); err != nil || results.String() != string(text)+"\nwrote "+c.Output+"\n" {
		t.Errorf("the report says %v, and:\n%s", err, text)
	}
	return archive, outcome
}

func TestCheckPassesWithOneBackendMissing(t *testing.T) {
	t.Parallel()
	backend := gfx.Backends()[0]
	device, err := gfx.Open(gfx.Options{Backend: backend, Debug: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	info := device.Info()
	device.Close()
	validation := map[bool]string{true: "with", false: "without"}[info.Validated]
	if backend == "vulkan" && !info.Validated {
		t.Error("Vulkan has opened with its layer, and does not say so")
	}
	report, err := runCheck(t, time.Hour, []string{"absent", backend}, "the survey", "absent\n  missing +meshes +no driver here\n", backend,
		"on "+regexp.QuoteMeta(info.Name+", "+info.Version)+", "+validation+" validation", "ok +meshes", "ok +deferred-crowd")
	if pictures, _ := fs.Glob(report, "*/*.png"); err != nil || pictures != nil {
		t.Errorf("got %v, and the pictures %v", err, pictures)
	}
}

func TestCheckGoesOnAfterEachKindOfFault(t *testing.T) {
	t.Parallel()
	report, err := runCheck(t, time.Hour, []string{"faulty"}, "crashed +meshes", "differs +textures", "invalid +skinning .*2 messages",
		"failed +shadows +the device is lost", "ok +transparency", "crashed +text", "ok +deferred-crowd")
	if err == nil || !strings.HasPrefix(err.Error(), "5 of the checks") {
		t.Errorf("got %v", err)
	}
	drawn, _ := checkPictures.ReadFile("doctorpictures/text.png")
	expected, _ := checkPictures.ReadFile("doctorpictures/textures.png")
	for name, want := range map[string][]byte{
		"meshes.log": []byte("fallen over"), "skinning.log": []byte("a barrier"), "textures.png": drawn, "textures-expected.png": expected,
	} {
		if got, err := fs.ReadFile(report, "faulty/"+name); err != nil || !bytes.Contains(got, want) {
			t.Errorf("%s is wrong: %v", name, err)
		}
	}
}

func TestCheckOutlastsHangs(t *testing.T) {
	t.Parallel()
	if _, err := runCheck(t, 50*time.Millisecond, []string{"stuck", "frozen"}, "stuck\n  hung +meshes.*left out", "frozen\n  hung +meshes"); err == nil {
		t.Error("it has passed")
	}
}

func TestCheckFailsWithNoBackend(t *testing.T) {
	t.Parallel()
	if _, err := runCheck(t, time.Hour, []string{"absent"}, "missing"); err == nil || !strings.Contains(err.Error(), "no back end works") {
		t.Errorf("got %v", err)
	}
}

func TestCheckRefusesBadFlags(t *testing.T) {
	for flag, want := range map[string]string{"--output=main.go": ".zip", "--patience=0s": "above 0"} {
		if _, err := runCommand("doctor", "--check", flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", flag, err)
		}
	}
}
