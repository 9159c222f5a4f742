package driver

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// GPU is one of those that a back end can see.
type GPU struct {
	Name string
	Err  error // why it did not open, if it was tried and failed
}

// OpenFirst tries in turn the GPUs that choice allows, and returns the first device that opens.
// names has the fastest first. choice is a place in it counted from 1, or else part of a name.
func OpenFirst(names []string, choice string, open func(i int) (Device, error)) (Device, []GPU, error) {
	gpus := make([]GPU, len(names))
	for i, name := range names {
		gpus[i].Name = name
	}
	number, _ := strconv.Atoi(choice)
	numbered := number >= 1 && number <= len(names)
	var failures []error
	for i, name := range names {
		if numbered && i != number-1 || !numbered && !strings.Contains(strings.ToLower(name), strings.ToLower(choice)) {
			continue
		}
		d, err := open(i)
		if err == nil {
			return d, gpus, nil
		}
		gpus[i].Err = err
		failures = append(failures, fmt.Errorf("%s: %w", name, err))
	}
	if failures == nil {
		return nil, nil, fmt.Errorf("%w: no GPU is called %q; choose one of %q, by part of its name or by its number", ErrNoDriver, choice, names)
	}
	return nil, nil, errors.Join(failures...)
}
