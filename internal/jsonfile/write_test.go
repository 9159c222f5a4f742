package jsonfile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/madang-engine/madang/internal/jsonfile"
)

func TestWritersOfOneFileNeverMix(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	var writers sync.WaitGroup
	for letter := range byte(2) {
		writers.Go(func() {
			for range 10 {
				_ = jsonfile.Write(path, bytes.Repeat([]byte{'a' + letter}, 1<<16)) // Windows may refuse one of two renames
			}
		})
	}
	writers.Wait()
	text, err := os.ReadFile(path)
	if err != nil || len(text) != 1<<16 || bytes.Count(text, text[:1]) != len(text) {
		t.Errorf("the file has %d bytes, not all of one writer's; the error is %v", len(text), err)
	}
}
