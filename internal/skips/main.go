// Command skips runs a command that prints the events of go test -json, and shows them as go test would.
// It fails if the command does, or if a test skips with a message that the list does not allow in this run.
//
//	skips LIST RUN COMMAND...
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: skips LIST RUN COMMAND...")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func run(listPath, name string, words []string) error {
	list, err := os.ReadFile(listPath)
	if err != nil {
		return err
	}
	command := exec.Command(words[0], words[1:]...)
	command.Stderr = os.Stderr
	events, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	unlisted := report(os.Stdout, events, allowed(string(list), name))
	if err = command.Wait(); unlisted > 0 {
		err = errors.Join(err, fmt.Errorf("FAIL: %d skipped in the run %q for a cause that %s does not list", unlisted, name, listPath))
	}
	return err
}

// allowed returns the beginnings of the messages that a list has for a run.
func allowed(list, run string) (messages []string) {
	for line := range strings.Lines(list) {
		runs, message, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(strings.Split(runs, ","), run) {
			messages = append(messages, strings.TrimSpace(message))
		}
	}
	return messages
}

var logged = regexp.MustCompile(`(?m)^\s+\S+\.go:\d+: (.*)`)

// report prints each package's result, the output of what fails, and the skips that are not allowed, which it counts.
func report(w io.Writer, events io.Reader, allowed []string) (unlisted int) {
	running := map[string]map[string]string{} // output, by package and test
	for lines := bufio.NewReader(events); ; {
		line, err := lines.ReadBytes('\n')
		var e struct{ Action, Package, Test, Output string }
		if json.Unmarshal(line, &e) != nil {
			e.Action, e.Output = "build-output", string(line)
		}
		if running[e.Package] == nil {
			running[e.Package] = map[string]string{}
		}
		tests := running[e.Package]
		switch {
		case e.Action == "build-output":
			fmt.Fprint(w, e.Output)
		case e.Action == "output" && e.Test == "" && (strings.HasPrefix(e.Output, "ok  \t") || strings.HasPrefix(e.Output, "?   \t")):
			fmt.Fprint(w, e.Output)
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
			tests[e.Test] += e.Output
		case e.Action == "fail" && e.Test == "": // a crash leaves tests unfinished
			for _, name := range slices.Backward(slices.Sorted(maps.Keys(tests))) {
				fmt.Fprint(w, tests[name])
			}
		case e.Action == "fail":
			fmt.Fprint(w, tests[e.Test])
		case e.Action == "skip" && e.Test != "":
			message := ""
			if all := logged.FindAllStringSubmatch(tests[e.Test], -1); all != nil {
				message = all[len(all)-1][1]
			}
			if !slices.ContainsFunc(allowed, func(start string) bool { return strings.HasPrefix(message, start) }) {
				fmt.Fprintf(w, "--- FAIL: %s of %s skips: %s\n", e.Test, e.Package, message)
				unlisted++
			}
		}
		if e.Action == "pass" || e.Action == "fail" || e.Action == "skip" {
			delete(tests, e.Test)
		}
		if err != nil {
			return unlisted
		}
	}
}
