package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/madang-engine/madang/gfx"
)

// checkReport shows results as they come, and keeps them for an archive with the logs and pictures.
type checkReport struct {
	results io.Writer
	text    bytes.Buffer
	files   map[string][]byte
}

// longestLog keeps a validation layer that repeats itself from swelling the report.
const longestLog = 1 << 20

func newCheckReport(results io.Writer) *checkReport {
	r := &checkReport{results: results, files: map[string][]byte{}}
	version := "of unknown version"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	r.printf("Madang %s, on %s\n", version, systemVersion())
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "MADANG_") {
			r.printf("%s\n", variable)
		}
	}
	return r
}

func (r *checkReport) printf(format string, args ...any) {
	fmt.Fprintf(io.MultiWriter(&r.text, r.results), format, args...)
}

func (r *checkReport) describe(device gfx.Info) {
	switch {
	case device.Name == "": // it has not opened
	case device.Validated:
		r.printf("  on %s, %s, with validation\n", device.Name, device.Version)
	default:
		r.printf("  on %s, %s, without validation, whose layer is not installed\n", device.Name, device.Version)
	}
}

func (r *checkReport) add(backend string, scene checkScene, t trial) {
	r.printf("  %-8s %-15s %s\n", t.verdict, scene.name, strings.ReplaceAll(t.detail, "\n", "; "))
	name := backend + "/" + scene.name
	if len(t.log) > longestLog { // the first fault is at its start, and a crash at its end
		t.log = fmt.Appendf(nil, "%s\n[...]\n%s", t.log[:longestLog/2], t.log[len(t.log)-longestLog/2:])
	}
	if len(t.log) > 0 {
		r.files[name+".log"] = t.log
	}
	if t.picture != nil {
		expected, _ := checkPictures.ReadFile(scene.picturePath()) // it has just been compared
		r.files[name+".png"], r.files[name+"-expected.png"] = t.picture, expected
	}
}

func (r *checkReport) save(path string) error {
	r.files["report.txt"] = r.text.Bytes()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(r.files[name])
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o666)
	}
	if err == nil {
		_, err = fmt.Fprintln(r.results, "\nwrote", path)
	}
	return err
}
