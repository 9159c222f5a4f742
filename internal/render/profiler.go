package render

import (
	"time"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/clock"
)

// The stages of a frame that are not passes.
const (
	StageTick       = "tick"
	StageTransforms = "transforms"
	StageUpload     = "upload"
	StageInterface  = "interface"
)

// Profiler times the stages of a frame, by name, on the CPU and the GPU while it is enabled.
type Profiler struct {
	Enabled  bool
	CPU, GPU map[string]time.Duration // of the latest frame that each has finished

	// Measuring has the GPU's whole time for the passes taken even if it is not enabled. It lasts for one frame.
	Measuring bool

	device   *gfx.Device
	frame    uint64
	timed    uint64      // the frame that GPU is of
	sequence [8][]string // by frame, for as long as the GPU may lag: the stage after each mark
	began    time.Duration
	spent    map[string]time.Duration
	marks    []time.Duration
}

// NewProfiler returns a profiler that is off. Its EndFrame must come before each Submit of the device.
func NewProfiler(device *gfx.Device) *Profiler {
	return &Profiler{device: device, CPU: map[string]time.Duration{}, GPU: map[string]time.Duration{}, spent: map[string]time.Duration{}}
}

// Begin counts what follows towards a stage.
func (p *Profiler) Begin(stage string) {
	if !p.Enabled {
		if stage = ""; !p.Measuring {
			return
		}
	}
	stages := &p.sequence[p.frame%uint64(len(p.sequence))]
	if len(*stages) > 0 && (*stages)[len(*stages)-1] == stage || len(*stages) == gfx.MaxMarks-1 {
		return
	}
	p.mark(*stages)
	*stages = append(*stages, stage)
}

func (p *Profiler) mark(stages []string) {
	now := clock.Now()
	if len(stages) > 0 {
		p.spent[stages[len(stages)-1]] += now - p.began
	}
	p.began = now
	p.device.Mark()
}

// EndFrame closes the last stage and collects the times that are ready.
func (p *Profiler) EndFrame() {
	if stages := p.sequence[p.frame%uint64(len(p.sequence))]; len(stages) > 0 {
		p.mark(stages)
		p.CPU, p.spent = p.spent, p.CPU
		clear(p.spent)
		p.collect()
	}
	p.frame, p.Measuring = p.frame+1, false
	next := &p.sequence[p.frame%uint64(len(p.sequence))]
	*next = (*next)[:0]
}

func (p *Profiler) collect() {
	var frame uint64
	p.marks, frame = p.device.Marks(p.marks[:0])
	if stages := p.sequence[frame%uint64(len(p.sequence))]; len(p.marks) == len(stages)+1 {
		clear(p.GPU)
		for i, stage := range stages {
			p.GPU[stage] += p.marks[i+1] - p.marks[i]
		}
		p.timed = frame
	}
}

// Drawing returns the number of the present frame, that of the latest whose times are in, and what
// the GPU spent in that one on all that follows the upload.
func (p *Profiler) Drawing() (frame, timed uint64, cost time.Duration) {
	for _, spent := range p.GPU {
		cost += spent
	}
	return p.frame, p.timed, cost - p.GPU[StageTick] - p.GPU[StageTransforms] - p.GPU[StageUpload]
}
