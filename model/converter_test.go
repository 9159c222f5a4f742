package model

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

// TestActingAsAConverter is the program that TestConverterLimits runs.
func TestActingAsAConverter(*testing.T) {
	order, _ := os.ReadFile("order")
	switch string(order) {
	case "convert":
		fmt.Print(strings.Repeat("chatter ", maxConverterLog/4), "finished")
		_ = os.WriteFile("out", []byte("converted"), 0o600)
	case "fail":
		fmt.Print("bad header")
		os.Exit(3)
	case "grow":
		held := bytes.Repeat([]byte{1}, 200*mebibyte)
		time.Sleep(time.Minute)
		runtime.KeepAlive(held)
	case "hang":
		time.Sleep(time.Minute)
	}
}

func TestConverterLimits(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	const acting = "-test.run=^TestActingAsAConverter$"
	type trial struct {
		order string
		converter
		args []string
		want string
	}
	trials := []trial{
		{"convert", converter{program: self}, []string{acting}, "converted"},
		{"fail", converter{program: self}, []string{acting}, "bad header"},
		{"nothing", converter{program: self}, []string{acting}, "'s output"},
		{"grow", converter{program: self, maxBytes: 150 * mebibyte}, []string{acting}, "limit of 150 MiB"},
		{"hang", converter{program: self, maxTime: 50 * time.Millisecond}, []string{acting}, "limit of 50ms"},
		{"convert", converter{program: "no-such-converter", install: "install it"}, nil, "install it"},
	}
	if runtime.GOOS != "windows" {
		wrapped := []string{"-c", `"$0" "$1"; true`, self, acting}
		trials = append(trials, trial{"grow", converter{program: "sh", maxBytes: 150 * mebibyte}, wrapped, "limit of 150 MiB"})
	}
	for _, c := range trials {
		converted, log, err := c.run(map[string][]byte{"order": []byte(c.order)}, "out", c.args...)
		if got := fmt.Sprint(string(converted), err); !strings.Contains(got, c.want) || len(log) > maxConverterLog {
			t.Errorf("%s, told to %s, gives %q and a log of %d bytes; want %q", c.program, c.order, got, len(log), c.want)
		}
	}
}
