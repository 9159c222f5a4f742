package model

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// process is a running converter. Its job also holds those that it starts, as the program may be a
// package manager's shim, and ends them all if the game ends first.
type process struct {
	job, first windows.Handle
}

func startProcess(command *exec.Cmd) (p process, err error) {
	if p.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return p, os.NewSyscallError("CreateJobObject", err)
	}
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err = command.Start(); err == nil {
		if err = p.adopt(command.Process.Pid); err != nil {
			_ = command.Process.Kill()
			_ = command.Wait()
		}
	}
	if err != nil {
		p.release()
	}
	return p, err
}

func (p *process) adopt(id int) (err error) {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(p.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return os.NewSyscallError("SetInformationJobObject", err)
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	if p.first, err = windows.OpenProcess(access, false, uint32(id)); err != nil {
		return os.NewSyscallError("OpenProcess", err)
	}
	// This fails for a program that has already ended. The first process is watched either way.
	_ = windows.AssignProcessToJobObject(p.job, p.first)
	return nil
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_, _           uint32
	peakWorkingSet uintptr
	_              [7]uintptr
}

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memory asks the first process as well as the job, because Wine keeps no count for a job. A call
// that fails leaves zeros.
func (p process) memory() int64 {
	var job windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(p.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil)
	var first memoryCounters
	_, _, _ = getProcessMemoryInfo.Call(uintptr(p.first), uintptr(unsafe.Pointer(&first)), unsafe.Sizeof(first))
	return int64(max(job.PeakJobMemoryUsed, first.peakWorkingSet))
}

func (p process) kill() {
	_ = windows.TerminateJobObject(p.job, 1)
	_ = windows.TerminateProcess(p.first, 1)
}

func (p process) release() {
	_ = windows.CloseHandle(p.job)
	_ = windows.CloseHandle(p.first)
}
