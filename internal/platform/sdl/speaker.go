//go:build linux || darwin

package sdl

import (
	"fmt"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"github.com/madang-engine/madang/internal/platform"
)

const (
	audioFloat32 = 0x8120
	blockFrames  = 512
	blockBytes   = blockFrames * 2 * 4
	// About 40 ms wait in SDL's queue: enough to outlast a busy scheduler, too little to hear as lag.
	queuedBlocks = 4
	topUpPeriod  = 4 * time.Millisecond
)

// audioSpec is SDL_AudioSpec.
type audioSpec struct {
	rate     int32
	format   uint16
	channels uint8
	_        uint8
	frames   uint16
	_        uint16
	_        uint32
	_, _     uintptr
}

// speaker keeps SDL's queue topped up. A callback would be simpler, but purego's allocate.
type speaker struct {
	sdl     *functions
	device  uint32
	closing chan struct{}
	feeder  sync.WaitGroup
	caller  caller
	block   [blockFrames * 2]float32
}

// OpenSpeaker starts playing what fill writes. Without a device the error is platform.ErrNoSpeaker.
func OpenSpeaker(fill platform.Fill) (platform.Speaker, error) {
	runtime.LockOSThread() // SDL keeps its error message by thread
	defer runtime.UnlockOSThread()
	sdl, err := load()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", platform.ErrNoSpeaker, err)
	}
	if sdl.initSubSystem(initAudio) != 0 {
		return nil, noSpeaker(sdl)
	}
	spec := audioSpec{rate: platform.SampleRate, format: audioFloat32, channels: 2, frames: blockFrames}
	s := &speaker{sdl: sdl, device: sdl.openAudioDevice(nil, 0, &spec, nil, 0), closing: make(chan struct{})}
	if s.device == 0 {
		defer sdl.quitSubSystem(initAudio)
		return nil, noSpeaker(sdl)
	}
	s.feeder.Go(func() { s.feed(fill) })
	return s, nil
}

func noSpeaker(sdl *functions) error {
	return fmt.Errorf("%w: %s; on Linux, install and start pipewire-pulse or pulseaudio", platform.ErrNoSpeaker, sdl.getError())
}

func (s *speaker) feed(fill platform.Fill) {
	ticker := time.NewTicker(topUpPeriod)
	defer ticker.Stop()
	s.topUp(fill)
	s.sdl.pauseAudioDevice(s.device, 0)
	for {
		select {
		case <-ticker.C:
			s.topUp(fill)
		case <-s.closing:
			return
		}
	}
}

func (s *speaker) topUp(fill platform.Fill) {
	queued := s.caller.call(s.sdl.getQueuedAudioSize, uintptr(s.device))
	for ; queued < queuedBlocks*blockBytes; queued += blockBytes {
		fill(s.block[:])
		s.caller.call(s.sdl.queueAudio, uintptr(s.device), uintptr(unsafe.Pointer(&s.block)), blockBytes)
	}
}

func (s *speaker) Close() {
	close(s.closing)
	s.feeder.Wait()
	s.sdl.closeAudioDevice(s.device)
	s.sdl.quitSubSystem(initAudio)
}
