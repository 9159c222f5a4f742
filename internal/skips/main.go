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

var (
	logged = regexp.MustCompile(`(?m)^\s+\S+\.go:\d+: (.*)`)
	cause  = regexp.MustCompile(`(?m)^(panic|fatal error|SIG[A-Z]+|Exception).*`)
	frame  = regexp.MustCompile(`\w+\.go:\d+`)
)

func lastMessage(output string) string {
	all := logged.FindAllStringSubmatch(output, -1)
	if all == nil {
		return ""
	}
	return all[len(all)-1][1]
}

// crash returns the cause of a crash or a time-out, and the top of the last stack that a test was on.
func crash(output string) string {
	var places []string
	for stack := range strings.SplitSeq(output, "\n\n") {
		if strings.Contains(stack, "testing.tRunner") && !strings.Contains(stack, "testing.(*T).Parallel") {
			places = frame.FindAllString(stack, 10)
		}
	}
	return strings.Join(append([]string{cause.FindString(output)}, places...), " ")
}

// report prints each package's result, the output of what fails, and the skips that are not allowed, which it counts.
// It ends with a line for each failure, since the end of a long log may be all that is read.
func report(w io.Writer, events io.Reader, allowed []string) (unlisted int) {
	var failures []string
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
				if fmt.Fprint(w, tests[name]); name != "" {
					failures = append(failures, fmt.Sprintf("%s of %s did not end: %s\n", name, e.Package, crash(tests[name])))
				}
			}
		case e.Action == "fail":
			fmt.Fprint(w, tests[e.Test])
			failures = append(failures, fmt.Sprintf("%s of %s failed: %.300s\n", e.Test, e.Package, lastMessage(tests[e.Test])))
		case e.Action == "skip" && e.Test != "":
			message := lastMessage(tests[e.Test])
			if !slices.ContainsFunc(allowed, func(start string) bool { return strings.HasPrefix(message, start) }) {
				fmt.Fprintf(w, "--- FAIL: %s of %s skips: %s\n", e.Test, e.Package, message)
				unlisted++
			}
		}
		if e.Action == "pass" || e.Action == "fail" || e.Action == "skip" {
			delete(tests, e.Test)
		}
		if err != nil {
			fmt.Fprint(w, strings.Join(failures, ""))
			return unlisted
		}
	}
}
