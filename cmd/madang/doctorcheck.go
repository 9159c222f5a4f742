package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A verdict is the word for how a scene came out.
type verdict string

const (
	passed  verdict = "ok"
	missing verdict = "missing" // the machine lacks the back end, which is no fault
	differs verdict = "differs"
	invalid verdict = "invalid"
	failed  verdict = "failed"
	crashed verdict = "crashed"
	hung    verdict = "hung"
)

// A trial is one scene on one back end.
type trial struct {
	drawing
	verdict verdict
	detail  string
	log     []byte
	picture []byte // if it is not the expected one
}

// checkBackends is doctor --check. It never opens a device itself, so no driver can end it.
func (c *doctorCommand) checkBackends(backends []string, results io.Writer) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".zip") {
		return fmt.Errorf("%s: the report's name must end in .zip", c.Output)
	}
	if c.Patience <= 0 {
		return fmt.Errorf("--patience is %v; it must be above 0", c.Patience)
	}
	folder, err := os.MkdirTemp("", "madang-check")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	report := newCheckReport(results)
	survey, err := c.runAgain(folder, "doctor")
	report.printf("%s", survey)
	faults, drawn := 0, 0
	if err != nil {
		report.printf("\nThat list ended with: %v\n", err)
		faults++
	}
	for _, backend := range backends {
		report.printf("\n%s\n", backend)
		for i, scene := range checkScenes {
			t, err := c.try(folder, backend, scene)
			if err != nil {
				return err
			}
			if i == 0 {
				report.describe(t.Device)
			} else if t.verdict == missing { // it was there a moment ago
				t.verdict = failed
			}
			if report.add(backend, scene, t); t.verdict == missing {
				break
			}
			if drawn++; t.verdict != passed {
				faults++
			}
			if t.verdict == hung {
				report.printf("  The other scenes are left out. On a slow machine, raise --patience.\n")
				break
			}
		}
	}
	if err := report.save(c.Output); err != nil {
		return err
	}
	switch {
	case drawn == 0:
		return errors.New("no back end works, so nothing can be drawn")
	case faults > 0:
		return fmt.Errorf("%d of the checks went wrong; attach %s to a bug report", faults, c.Output)
	}
	return nil
}

// try returns an error only if the check itself cannot go on.
func (c *doctorCommand) try(parent, backend string, scene checkScene) (t trial, _ error) {
	folder, err := os.MkdirTemp(parent, "")
	if err != nil {
		return t, err
	}
	var ending error
	t.log, ending = c.runAgain(folder, "doctor-draw", backend, scene.name, folder)

	// A process that has gone wrong may have left either file, or a part of it, or neither.
	facts, _ := os.ReadFile(filepath.Join(folder, drawnFacts))
	_ = json.Unmarshal(facts, &t.drawing)
	file, _ := os.ReadFile(filepath.Join(folder, drawnPicture))
	picture, noPicture := png.Decode(bytes.NewReader(file))
	if noPicture == nil {
		difference, err := scene.difference(picture)
		if err != nil {
			return t, err
		}
		if t.detail = fmt.Sprintf("%.1f%% off", 100*difference); difference > checkTolerance {
			t.picture = file
		}
	}

	switch {
	case errors.Is(ending, errHung):
		t.verdict, t.detail = hung, ending.Error()
	case ending != nil:
		t.verdict, t.detail = crashed, ending.Error()
	case !t.Ended:
		t.verdict, t.detail = crashed, "it exited before its end"
	case t.NoDriver:
		t.verdict, t.detail = missing, t.Err
	case t.Err != "":
		t.verdict, t.detail = failed, t.Err
	case noPicture != nil:
		t.verdict, t.detail = failed, noPicture.Error()
	case t.Faults > 0:
		t.verdict, t.detail = invalid, fmt.Sprintf("%s, and %d messages from validation", t.detail, t.Faults)
	case t.picture != nil:
		t.verdict = differs
	default:
		t.verdict = passed
	}
	return t, nil
}

var errHung = errors.New("no end")

// runAgain runs this program with other arguments, and returns what it has printed.
func (c *doctorCommand) runAgain(folder string, args ...string) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	log, err := os.CreateTemp(folder, "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := exec.Command(self, args...)
	// With that variable, Vulkan would not open at all where it has no validation layer.
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "MADANG_DEBUG="), log, log
	if err := command.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err = <-ended:
	case <-time.After(c.Patience):
		_ = command.Process.Kill()
		select {
		case <-ended: //nolint:errcheck // it only tells of the kill
		case <-time.After(time.Second): // one that is stuck inside a driver may never go
		}
		err = fmt.Errorf("%w after %v", errHung, c.Patience)
	}
	printed, unread := os.ReadFile(log.Name())
	return printed, errors.Join(err, unread)
}
