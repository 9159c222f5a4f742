package xtest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Build compiles a main package for "linux" or "windows", and returns the path of the program.
func Build(t testing.TB, system, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program")
	if system == "windows" {
		needWine(t)
		path += ".exe"
	}
	build := exec.Command("go", "build", "-o", path, pkg)
	build.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, out)
	}
	return path
}

// Program is a running program. It is killed when its test ends, and a failed test logs what it printed.
type Program struct {
	t       testing.TB
	command *exec.Cmd
	stdin   io.Writer
	log     string // the file that takes its output
	seen    int    // how much of that Expect has passed
	ended   chan struct{}
	result  error
}

// Run starts a program on the display, under Wine if its name ends in .exe.
// Leading arguments of the form NAME=value go into its environment, as in a shell.
func (d *Display) Run(words ...string) *Program {
	d.t.Helper()
	return d.run(nil, words)
}

// RunToEnd is Run for a program that draws, and that the test waits for. Under Wine it gets a parent,
// for the reason that scripts/wine-test.sh gives, so it cannot be frozen or interrupted.
func (d *Display) RunToEnd(words ...string) *Program {
	d.t.Helper()
	return d.run([]string{"start", "/exec"}, words)
}

func (d *Display) run(wineParent, words []string) *Program {
	d.t.Helper()
	var env []string
	for strings.Contains(words[0], "=") && !filepath.IsAbs(words[0]) {
		env, words = append(env, words[0]), words[1:]
	}
	command := d.command(words[0], words[1:]...)
	if filepath.Ext(words[0]) == ".exe" {
		command = d.wine(append(wineParent, words...))
	}
	command.Env = append(command.Env, env...)

	log, err := os.CreateTemp(d.folder, "output")
	check(d.t, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	p := &Program{t: d.t, command: command, log: log.Name(), ended: make(chan struct{})}
	p.stdin, err = command.StdinPipe()
	check(d.t, err)
	check(d.t, command.Start())
	go func() {
		p.result = command.Wait()
		close(p.ended)
	}()
	d.t.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended already
		<-p.ended
		if d.t.Failed() {
			d.t.Logf("%s printed:\n%s", words[0], p.Output())
		}
	})
	return p
}

// Output is all that the program has printed so far, errors included.
func (p *Program) Output() string {
	out, err := os.ReadFile(p.log)
	check(p.t, err)
	return string(out)
}

// Expect waits for the program to print each text in turn, after those expected before.
// It returns what was printed from the last call's text up to the end of this one's.
func (p *Program) Expect(texts ...string) string {
	p.t.Helper()
	start := p.seen
	for _, text := range texts {
		Eventually(p.t, fmt.Sprintf("the program to print %q", text), func() bool {
			p.t.Helper()
			ended := p.hasEnded()
			at := strings.Index(p.Output()[p.seen:], text)
			if at >= 0 {
				p.seen += at + len(text)
			} else if ended {
				p.t.Fatalf("the program ended (%v) without printing %q", p.result, text)
			}
			return at >= 0
		})
	}
	return p.Output()[start:p.seen]
}

// Send writes a line to the program's standard input.
func (p *Program) Send(line string) {
	_, err := fmt.Fprintln(p.stdin, line)
	check(p.t, err)
}

// Interrupt is Ctrl+C.
func (p *Program) Interrupt() { check(p.t, p.command.Process.Signal(os.Interrupt)) }

// Wait waits for the program to end, and returns nil if it exited with status 0.
func (p *Program) Wait() error {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatal("gave up waiting for the program to end")
	}
	return p.result
}

func (p *Program) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}
