package model

import (
	"sync"

	"github.com/ebitengine/purego"
)

// resourceUsage is rusage_info_v0 of <sys/resource.h>.
type resourceUsage struct {
	_         [16]byte
	_         [7]uint64
	footprint uint64 // counts compressed and swapped pages too
	_         [2]uint64
}

type processCalls struct {
	usage    func(id, flavor int32, into *resourceUsage) int32
	children func(id int32, into *[64]int32, bytes int32) (count int32)
}

// libproc is part of libSystem, which every program has loaded.
var libproc = sync.OnceValue(func() (calls processCalls) {
	purego.RegisterLibFunc(&calls.usage, purego.RTLD_DEFAULT, "proc_pid_rusage")
	purego.RegisterLibFunc(&calls.children, purego.RTLD_DEFAULT, "proc_listchildpids")
	return calls
})

func (p process) ownMemory() int64 {
	var usage resourceUsage
	libproc().usage(int32(p), 0, &usage) // leaves zeros for a process that has ended
	return int64(usage.footprint)
}

func (p process) children() (children []process) {
	var ids [64]int32
	libproc().children(int32(p), &ids, int32(4*len(ids)))
	for _, id := range ids {
		if id > 0 {
			children = append(children, process(id))
		}
	}
	return children
}
