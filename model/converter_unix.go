//go:build !windows

package model

import (
	"os"
	"os/exec"
)

// process is a running converter, with those that it starts: the program may be a wrapper script.
// It stays in the game's process group, so that Ctrl+C ends it too.
type process int

func startProcess(command *exec.Cmd) (process, error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	return process(command.Process.Pid), nil
}

func (p process) memory() int64 {
	total := p.ownMemory()
	for _, child := range p.children() {
		total += child.memory()
	}
	return total
}

func (p process) kill() {
	children := p.children()
	if found, err := os.FindProcess(int(p)); err == nil {
		_ = found.Kill() // it may have ended by itself
		_ = found.Release()
	}
	for _, child := range children {
		child.kill()
	}
}

func (process) release() {}
