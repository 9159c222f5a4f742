//go:build !windows && !darwin

package model

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// A process that has ended has no files in /proc, and so no memory and no children.

func (p process) ownMemory() (total int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p))
	for line := range strings.Lines(string(status)) {
		if name, value, _ := strings.Cut(line, ":"); name == "VmRSS" || name == "VmSwap" {
			kibibytes, _ := strconv.ParseInt(strings.Trim(value, "\t kB\n"), 10, 64)
			total += kibibytes << 10
		}
	}
	return total
}

func (p process) children() (children []process) {
	list, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", p))
	for field := range strings.FieldsSeq(string(list)) {
		if id, err := strconv.Atoi(field); err == nil {
			children = append(children, process(id))
		}
	}
	return children
}
