package lod

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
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
// may share a folder. An entry that is damaged is made again. One unused for five days is removed,
// as are those unused for longest when the folder passes its limit.
type Cache struct {
	MaxBytes int64 // set it before the first use

	open   func() (*cache.Cache, error)
	folder string
	logger *slog.Logger

	mutex sync.Mutex
	room  int64 // how much more to store before measuring the folder again
}

// NewCache returns a cache that touches its folder only when it is first used. What goes wrong
// there costs nothing but time, so it is only logged.
func NewCache(folder string, logger *slog.Logger) *Cache {
	return &Cache{MaxBytes: 1 << 30, folder: folder, logger: logger, open: sync.OnceValues(func() (*cache.Cache, error) {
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
	c.account(int64(entry.Len()))
	return levels
}

// account keeps the folder within its limit after an entry has been stored. Other programs may be
// storing too, so it measures the folder at first, and again after each sixteenth of the limit.
func (c *Cache) account(stored int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.room -= onDisk(stored) + onDisk(1); c.room < 0 { // an entry has a small index file
		c.room = c.MaxBytes / 16
		c.shrink(c.MaxBytes - c.room)
	}
}

func onDisk(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

// shrink removes the files that were used longest ago. The store notes a use by the hour, in a
// file's time. To a program that is reading one, a removed file is a miss.
func (c *Cache) shrink(to int64) {
	type file struct {
		name string
		fs.FileInfo
	}
	var files []file
	var total int64
	folder := os.DirFS(c.folder)
	names, _ := fs.Glob(folder, "??/*-[ad]") // the pattern is valid
	for _, name := range names {
		if info, err := fs.Stat(folder, name); err == nil {
			files, total = append(files, file{name, info}), total+onDisk(info.Size())
		}
	}
	slices.SortFunc(files, func(a, b file) int { return a.ModTime().Compare(b.ModTime()) })
	for ; total > to && len(files) > 0; files = files[1:] {
		if err := os.Remove(filepath.Join(c.folder, files[0].name)); err == nil || errors.Is(err, fs.ErrNotExist) {
			total -= onDisk(files[0].Size())
		}
	}
}
