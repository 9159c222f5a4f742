//go:build !windows

package main

import "golang.org/x/sys/unix"

func systemVersion() string {
	var names unix.Utsname
	_ = unix.Uname(&names) // it fails only for a bad pointer
	return unix.ByteSliceToString(names.Sysname[:]) + " " + unix.ByteSliceToString(names.Release[:])
}
