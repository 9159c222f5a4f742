package lod

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"io/fs"
	"log/slog"
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/cache"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// The code is part of every key, so nobody has to remember to raise a version.
//
//go:embed *.go
var code embed.FS

var codeSum = sync.OnceValue(func() []byte {
	sum := sha256.New()
	names, _ := fs.Glob(code, "*") // embedded files cannot fail
	for _, name := range names {
		text, _ := code.ReadFile(name)
		sum.Write(text)
	}
	return sum.Sum(nil)
})

// Cache keeps levels on disk, under a hash of all that they are made from. Goroutines and programs
// may share a folder. An entry that is damaged is made again, and one unused for five days is removed.
type Cache struct {
	open   func() (*cache.Cache, error)
	logger *slog.Logger
}

// NewCache returns a cache that touches its folder only when it is first used. What goes wrong
// there costs nothing but time, so it is only logged.
func NewCache(folder string, logger *slog.Logger) *Cache {
	return &Cache{logger: logger, open: sync.OnceValues(func() (*cache.Cache, error) {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
		store, err := cache.Open(folder)
		if err == nil {
			_ = store.Trim() // a folder that is read-only can still be read
		}
		return store, err
	})}
}

// Build returns what the function [Build] does. c may be nil.
func (c *Cache) Build(parts []model.Primitive, poses [][]vmath.Affine) []Level {
	if c == nil {
		return Build(parts, poses)
	}
	store, err := c.open()
	if err != nil {
		c.logger.Debug("levels of detail are not cached", "cause", err)
		return Build(parts, poses)
	}
	sum := sha256.New()
	sum.Write(codeSum())
	tape{out: sum}.source(parts, poses)
	key := cache.ActionID(sum.Sum(nil))

	var levels []Level
	if entry, _, err := store.GetBytes(key); err == nil {
		tape{in: bytes.NewBuffer(entry)}.levels(&levels, parts)
		return levels
	}
	levels = Build(parts, poses)
	var entry bytes.Buffer
	tape{out: &entry}.levels(&levels, parts)
	if err := store.PutBytes(key, entry.Bytes()); err != nil {
		c.logger.Debug("levels of detail are not cached", "cause", err)
	}
	return levels
}
