package shader_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/shader"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestBundleFile(t *testing.T) {
	file := read(t, "../../gfx/shaders/texture.shader")
	b, err := shader.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	again, err := shader.Decode(b.Encode())
	if err != nil || !bytes.Equal(again.Encode(), b.Encode()) || !bytes.HasPrefix(again.Entries[1].DXBC, []byte("DXBC")) {
		t.Errorf("the bundle changed on its way through a file: %v", err)
	}
	_, err = b.Entry("PSMask")
	wantError(t, err, "texture.hlsl has no entry point PSMask: it has VS, PS")

	for n := range file {
		_, err := shader.Decode(file[:n])
		wantError(t, err, "madang shader build")
	}
	file[len(file)/2] ^= 1
	_, err = shader.Decode(file)
	wantError(t, err, "damaged")
	file[bytes.IndexByte(file, 0)+1] = 1 // whose bytecode breaks rules of Direct3D and Vulkan
	_, err = shader.Decode(file)
	wantError(t, err, "version 1", "madang shader build")
}

// Every .shader file in the module must be as new as its sources, and hold both codes, each as its specification has it.
func TestBundlesAreUpToDate(t *testing.T) {
	const root = "../.."
	var bundles []string
	headers := map[shader.Source]bool{}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != root && (strings.HasPrefix(d.Name(), ".") || path == filepath.Join(root, "build")):
			return fs.SkipDir
		case filepath.Ext(path) == ".shader":
			bundles = append(bundles, path)
		case strings.HasPrefix(filepath.Ext(path), ".hlsl"):
			headers[shader.Source{Name: d.Name(), Header: true, Hash: shader.Hash(read(t, path))}] = true
		}
		return nil
	})
	if err != nil || len(bundles) == 0 {
		t.Fatalf("found %d bundles: %v", len(bundles), err)
	}
	for _, path := range bundles {
		b, err := shader.Decode(read(t, path))
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		for _, s := range b.Sources {
			current := headers[shader.Source{Name: filepath.Base(s.Name), Header: true, Hash: s.Hash}]
			if !s.Header {
				current = shader.Hash(read(t, filepath.Join(filepath.Dir(path), s.Name))) == s.Hash
			}
			if !current {
				t.Errorf("%s is older than %s: run go generate ./...", path, s.Name)
			}
		}
		for _, e := range b.Entries {
			if e.SPIRV == nil || e.DXBC == nil {
				t.Errorf("%s lacks a back end's code for %s: run go generate ./...", path, e.Name)
			}
			t.Run(b.Name()+"/"+e.Name, func(t *testing.T) {
				t.Parallel()
				validate(t, e.SPIRV)
				checkRules(t, e)
			})
		}
	}
}
