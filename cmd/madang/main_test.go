package main

import (
	"strings"
	"testing"
)

func TestHelp(t *testing.T) {
	for line, want := range map[string]string{"help": "doctor", "help render": "--background", "help shader build": "--only"} {
		var text strings.Builder
		status, parser := -1, newParser(&text)
		parser.Stdout, parser.Exit = &text, func(code int) { status = code }
		_ = execute(parser, strings.Fields(line)) // the real program has exited before any error
		if status != 0 || !strings.Contains(text.String(), want) {
			t.Errorf("madang %s exits with %d after:\n%s", line, status, &text)
		}
	}
}
