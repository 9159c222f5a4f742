package scenefile

import (
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/parallel"
)

// Parse reads all of a file but its components' data. It needs no scene, so any goroutine may run it.
// environment is a pointer to what a scene's settings are laid over, or nil for a prefab.
func Parse(name string, text []byte, format string, environment any) (*Reader, error) {
	text, err := jsonfile.Decompress(text, maxText)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := &Reader{source: jsonfile.New(name, text), File: File{Environment: environment}}
	rest, objects, count := r.source.Split(MaxObjects)
	err = checkHead(rest, format, count)
	if err == nil {
		err = json.Unmarshal(rest, &r.File, plainOptions)
	}
	if err == nil {
		r.File.Objects, err = parseObjects(objects)
	}
	if err != nil {
		return nil, r.source.Blame(err)
	}
	return r, nil
}

// checkHead comes first: a later version may differ in all else, and too many objects must not take their memory.
func checkHead(text []byte, format string, objects int) error {
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return err
	case head.Format != format:
		return jsonfile.In(fmt.Errorf("it must be %q, not %q", format, head.Format), "format")
	case head.Version < 1:
		return jsonfile.In(errors.New("it must be a number from 1 up"), "version")
	case head.Version > Version:
		return jsonfile.In(fmt.Errorf("version %d is from a later Madang; this one reads up to version %d", head.Version, Version), "version")
	case objects > MaxObjects:
		return jsonfile.In(fmt.Errorf("there are %d, and the limit is %d", objects, MaxObjects), "objects")
	}
	return nil
}

// parseObjects returns the error of the first that has one.
func parseObjects(texts [][]byte) (objects []Object, failure error) {
	objects = make([]Object, len(texts))
	var lock sync.Mutex
	failed := len(texts)
	coders := tools[jsonfile.Coder]{make: func() *jsonfile.Coder { return jsonfile.NewCoder(spelling) }}
	parallel.NewLoop(grain, func(from, to int) {
		coder := coders.take()
		defer coders.giveBack(coder)
		for i := from; i < to; i++ {
			if coder.ReadPlain(texts[i], &objects[i]) {
				continue
			}
			objects[i] = Object{}
			if err := coder.Read(texts[i], &objects[i]); err != nil {
				lock.Lock()
				defer lock.Unlock()
				if i < failed {
					failed, failure = i, jsonfile.In(err, "objects", strconv.Itoa(i))
				}
				return
			}
		}
	}).Run(len(texts))
	return objects, failure
}
