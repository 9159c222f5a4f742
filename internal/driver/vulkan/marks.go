package vulkan

import (
	"time"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// A frame's queries are its marks, then its flushes.
const (
	maxFlushes = 64
	queryCount = driver.MaxMarks + maxFlushes
)

// marks is the timestamps of the latest finished frame that had any.
type marks struct {
	ticks [driver.MaxMarks]uint64
	count uint32
	frame uint64
}

func (d *device) Mark() {
	if f := d.frame; d.err == nil && d.adapter.timestampBits > 0 && f.marks < driver.MaxMarks {
		d.vk.CmdWriteTimestamp(d.commands, vk.PipelineStageBottomOfPipeBit, f.queries, f.marks)
		f.marks++
	}
}

// flush has a software driver start on the pixels of the draws so far. It shades vertices on one
// thread, and would leave its others idle until the pass ends. A timestamp wakes them and waits for nothing.
func (d *device) flush() {
	if f := d.frame; d.adapter.timestampBits > 0 && f.flushes < maxFlushes {
		d.vk.CmdWriteTimestamp(d.commands, vk.PipelineStageBottomOfPipeBit, f.queries, driver.MaxMarks+f.flushes)
		f.flushes++
	}
}

func (d *device) Marks(times []time.Duration) ([]time.Duration, uint64) {
	d.retireFinished()
	m := &d.marks
	unused := 64 - d.adapter.timestampBits
	var latest time.Duration // stages overlap, so a GPU may note two close marks out of order
	for _, tick := range m.ticks[:m.count] {
		elapsed := int64(tick-m.ticks[0]) << unused >> unused // the counter may have wrapped
		latest = max(latest, time.Duration(float64(elapsed)*float64(d.adapter.limits.TimestampPeriod)))
		times = append(times, latest)
	}
	return times, m.frame
}

func (d *device) collectMarks(f *frame) {
	if d.err != nil || f.marks == 0 {
		return
	}
	m := &d.marks
	m.count, m.frame = f.marks, f.number
	d.fail(check(d.vk.GetQueryPoolResults(d.handle, f.queries, 0, f.marks,
		8*int(f.marks), unsafe.Pointer(&m.ticks), 8, vk.QueryResult64Bit|vk.QueryResultWaitBit), "reading marks"))
}
