package xtest

import "syscall"

// Freeze stops the program while something is done, so that all of it falls between two frames.
func (p *Program) Freeze(meanwhile func()) {
	check(p.t, p.command.Process.Signal(syscall.SIGSTOP))
	meanwhile()
	check(p.t, p.command.Process.Signal(syscall.SIGCONT))
}
