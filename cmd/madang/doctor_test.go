package main

import (
	"regexp"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestDoctorNamesTheDevice(t *testing.T) {
	device, err := gfx.Open(gfx.Options{})
	if err != nil {
		t.Fatal(err)
	}
	info := device.Info()
	device.Close()
	results, err := runCommand("doctor")
	if err != nil || !regexp.MustCompile(`(?m)^ok +`+info.Backend+` +`+regexp.QuoteMeta(info.Name)).MatchString(results) {
		t.Errorf("got %v, and:\n%s", err, results)
	}
}
