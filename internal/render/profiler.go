package render

import (
	"time"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/clock"
)

// Pass is a stage of a frame.
type Pass uint8

// The passes, roughly in the order in which they run.
const (
	PassTick Pass = iota
	PassTransforms
	PassUpload
	PassShadows
	PassLights
	PassCull
	PassPose
	PassRaster
	PassOpaque
	PassOcclusion
	PassSky
	PassTransparent
	PassAntiAlias
	PassInterface
	PassCount
)

func (p Pass) String() string {
	return [...]string{
		"tick", "transforms", "upload", "shadows", "lights", "cull", "pose", "raster", "opaque", "occlusion",
		"sky", "transparent", "antialias", "interface",
	}[p]
}

// Profiler times each pass on the CPU and the GPU while it is enabled.
type Profiler struct {
	Enabled  bool
	CPU, GPU [PassCount]time.Duration // of the latest frame that each has finished

	device    *gfx.Device
	measuring bool   // for the switchover, even if it is not enabled
	timed     uint64 // the frame that GPU is of
	frame     uint64
	sequence  [8][]Pass // by frame, for as long as the GPU may lag: the pass after each mark
	began     time.Duration
	spent     [PassCount]time.Duration
	marks     []time.Duration
}

// NewProfiler returns a profiler that is off. Its EndFrame must come before each Submit of the device.
func NewProfiler(device *gfx.Device) *Profiler { return &Profiler{device: device} }

// Begin counts what follows towards a pass.
func (p *Profiler) Begin(pass Pass) {
	passes := &p.sequence[p.frame%uint64(len(p.sequence))]
	if !p.Enabled && !p.measuring || len(*passes) > 0 && (*passes)[len(*passes)-1] == pass || len(*passes) == gfx.MaxMarks-1 {
		return
	}
	p.mark(*passes)
	*passes = append(*passes, pass)
}

func (p *Profiler) mark(passes []Pass) {
	now := clock.Now()
	if len(passes) > 0 {
		p.spent[passes[len(passes)-1]] += now - p.began
	}
	p.began = now
	p.device.Mark()
}

// EndFrame closes the last pass and collects the times that are ready.
func (p *Profiler) EndFrame() {
	if passes := p.sequence[p.frame%uint64(len(p.sequence))]; len(passes) > 0 {
		p.mark(passes)
		p.CPU, p.spent = p.spent, [PassCount]time.Duration{}
		p.collect()
	}
	p.frame++
	next := &p.sequence[p.frame%uint64(len(p.sequence))]
	*next = (*next)[:0]
}

func (p *Profiler) collect() {
	var frame uint64
	p.marks, frame = p.device.Marks(p.marks[:0])
	if passes := p.sequence[frame%uint64(len(p.sequence))]; len(p.marks) == len(passes)+1 {
		p.GPU, p.timed = [PassCount]time.Duration{}, frame
		for i, pass := range passes {
			p.GPU[pass] += p.marks[i+1] - p.marks[i]
		}
	}
}

// drawing returns the GPU's time for all that follows the upload.
func (p *Profiler) drawing() (sum time.Duration) {
	for _, spent := range p.GPU[PassUpload+1:] {
		sum += spent
	}
	return sum
}
