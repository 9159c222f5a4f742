package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedHeadersAreUpToDate(t *testing.T) {
	want, found := map[string]string{}, map[string]string{}
	err := filepath.WalkDir(filepath.Join("..", ".."), func(path string, _ fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || extension != ".go" && extension != ".hlsli" {
			return err
		}
		data, err := os.ReadFile(path)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		if extension == ".hlsli" && strings.HasPrefix(text, "// Code generated") {
			found[path] = text
		}
		if err == nil && extension == ".go" && strings.Contains(text, "\n//go:generate go run ") && strings.Contains(text, "shader/records\n") {
			var headers map[string]string
			headers, err = generate(filepath.Dir(path))
			for path, text := range headers {
				want[path] = text
			}
		}
		return err
	})
	if err != nil || len(want) == 0 {
		t.Fatalf("%d headers are generated: %v", len(want), err)
	}
	for path, text := range want {
		if found[path] != text {
			t.Errorf("%s is stale: run go generate ./...", path)
		}
	}
	for path := range found {
		if want[path] == "" {
			t.Errorf("nothing generates %s any more", path)
		}
	}
}

func TestLayoutsThatShadersWouldMisreadAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"type a struct{ x, y uint32; v vmath.Vec3; _ [3]uint32 }": "v lies across two texels",
		"type a struct{ x uint32 }":                               "not a whole number of texels",
		"type a struct{ x, y uint64 }":                            "uint64",
		"type a struct{ m vmath.Mat4 }":                           "more than a texel",
		"const a = 1":                                             "on a struct",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte("package a\n\n"+directive+"record a.hlsli\n"+source), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
