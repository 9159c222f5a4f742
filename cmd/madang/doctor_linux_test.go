package main

import (
	"regexp"
	"testing"
)

func TestDoctorFindsTheDecoders(t *testing.T) {
	results, _ := runCommand("doctor")
	for _, name := range []string{"assimp", "draco_decoder", "meshoptimizer"} {
		if !regexp.MustCompile(`(?m)^ok +` + name).MatchString(results) {
			t.Errorf("%s is not found:\n%s", name, results)
		}
	}
}
