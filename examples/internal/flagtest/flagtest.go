// Package flagtest reads a command line for the examples' tests.
package flagtest

import (
	"testing"

	"github.com/alecthomas/kong"
)

// Parse returns the options that a program would get from some arguments, or why it would refuse them.
func Parse[Options any](t testing.TB, args ...string) (o Options, err error) {
	t.Helper()
	parser, err := kong.New(&o)
	if err != nil {
		t.Fatal(err)
	}
	_, err = parser.Parse(args)
	return o, err
}
