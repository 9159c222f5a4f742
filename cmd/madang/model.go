package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"

	"github.com/madang-engine/madang/model"
)

// loadModel is model.Load, with the model's warnings on standard error.
func loadModel(file string, options ...model.Option) (*model.Model, error) {
	m, err := model.Load(file, options...)
	if err != nil {
		return nil, err
	}
	warn(file, m.Warnings)
	return m, nil
}

func warn(file string, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintf(os.Stderr, "madang: warning: %s: %s\n", file, warning)
	}
}

// findClip takes a clip's index or its name. It gives model.None for the empty string.
func findClip(m *model.Model, nameOrIndex string) (int, error) {
	if nameOrIndex == "" {
		return model.None, nil
	}
	if index, err := strconv.Atoi(nameOrIndex); err == nil && index >= 0 && index < len(m.Clips) {
		return index, nil
	}
	if index := m.Clip(nameOrIndex); index != model.None {
		return index, nil
	}
	names := make([]string, len(m.Clips))
	for i, clip := range m.Clips {
		names[i] = clip.Name
	}
	return 0, fmt.Errorf("there is no clip %q among its %d: %q", nameOrIndex, len(names), names)
}

func samplePose(m *model.Model, nameOrIndex string, time float32) (*model.Pose, error) {
	if math.IsNaN(float64(time)) {
		return nil, errors.New("the time is not a number")
	}
	clip, err := findClip(m, nameOrIndex)
	if err != nil {
		return nil, err
	}
	pose := m.NewPose()
	pose.Sample(clip, time)
	pose.Update()
	return pose, nil
}
