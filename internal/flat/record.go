package flat

import "unsafe"

// Record returns the start of a table as a record, which must be plain numbers and fit in it.
func Record[R any, T ~[4]uint32](table []T) *R {
	var record R
	return (*R)(unsafe.Pointer(&table[: unsafe.Sizeof(record)/unsafe.Sizeof(table[0]) : len(table)][0]))
}
