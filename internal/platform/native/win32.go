//go:build windows

package native

import "github.com/madang-engine/madang/internal/platform/win32"

var open, openSpeaker = win32.Open, win32.OpenSpeaker

// LacksConsole reports whether nobody can see the program's standard error.
func LacksConsole() bool { return win32.LacksConsole() }

// Alert shows an error to the user of a program that lacks a console.
func Alert(title, message string) { win32.Alert(title, message) }
