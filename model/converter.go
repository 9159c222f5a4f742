package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// converter is a program that turns a file which the engine cannot read into one that it can.
type converter struct {
	program string
	install string // the error for a machine that lacks it: what needs it, and how to get it
	// cause picks out of the log why the program failed. Without it, the log's end is quoted.
	cause func(log []byte) []byte

	maxBytes int64         // zero means the limit below
	maxTime  time.Duration // likewise
}

const (
	maxConverterBytes     = 2048 * mebibyte
	converterBytesPerByte = 10 // of input, if that comes to more: assimp takes 8 for an OBJ file
	maxConverterTime      = 2 * time.Minute
	maxConverterLog       = 4 * mebibyte
)

// run returns the file named output that the program writes, and what it printed. The program works
// in a folder of its own that holds only the staged files, whose names the engine chooses.
func (c converter) run(staged map[string][]byte, output string, args ...string) (converted, log []byte, err error) {
	program, err := exec.LookPath(c.program)
	if err != nil {
		return nil, nil, errors.New(c.install)
	}
	folder, err := os.MkdirTemp("", "madang-import-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	var inputBytes int64
	for name, data := range staged {
		inputBytes += int64(len(data))
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			return nil, nil, err
		}
	}
	var printed logEnd
	command := exec.Command(program, args...)
	command.Dir, command.Stdout, command.Stderr = folder, &printed, &printed
	command.WaitDelay = time.Second // a stray child may hold the log open
	err = c.runWithinLimits(command, cmp.Or(c.maxBytes, max(maxConverterBytes, converterBytesPerByte*inputBytes)))
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, nil, fmt.Errorf("%s cannot read it, so it may be truncated or damaged: %.300q", c.program, c.explain(failed, printed))
	} else if err != nil {
		return nil, nil, err
	}
	if converted, err = newFiles(os.DirFS(folder), output).read(output); err != nil {
		return nil, nil, fmt.Errorf("%s's output: %w", c.program, err)
	}
	return converted, printed, nil
}

// runWithinLimits watches the program's memory, rather than have the system refuse it more: macOS
// enforces no such limit, and elsewhere the refusal would look like a damaged file.
func (c converter) runWithinLimits(command *exec.Cmd, maxBytes int64) error {
	maxTime := cmp.Or(c.maxTime, maxConverterTime)
	running, err := startProcess(command)
	if err != nil {
		return fmt.Errorf("%s cannot start: %w", c.program, err)
	}
	defer running.release()
	var exit error
	done := make(chan struct{})
	go func() {
		exit = command.Wait()
		close(done)
	}()
	tick, late := time.Tick(5*time.Millisecond), time.After(maxTime)
	for err == nil {
		select {
		case <-done:
			return exit
		case <-late:
			err = fmt.Errorf("%s passed the limit of %v; split the model, or export it as plain glTF", c.program, maxTime)
		case <-tick:
			if running.memory() > maxBytes {
				err = fmt.Errorf("%s passed the limit of %d MiB of memory; if the file is not damaged, "+
					"split the model, or export it as plain glTF", c.program, maxBytes/mebibyte)
			}
		}
	}
	running.kill()
	<-done
	return err
}

func (c converter) explain(failed *exec.ExitError, log []byte) string {
	cause := log[max(len(log)-300, 0):]
	if c.cause != nil {
		cause = c.cause(log)
	}
	return cmp.Or(string(bytes.TrimSpace(cause)), failed.Error())
}

// logEnd keeps the end of what is written to it.
type logEnd []byte

func (l *logEnd) Write(text []byte) (int, error) {
	if *l = append(*l, text...); len(*l) > maxConverterLog {
		*l = append((*l)[:0], (*l)[len(*l)-maxConverterLog/2:]...)
	}
	return len(text), nil
}
