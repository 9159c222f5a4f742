//go:build windows

package win32

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

// deviceCheckPeriod is how often the speaker looks for a new default device, or for any after losing its own.
const deviceCheckPeriod = time.Second

type speaker struct {
	closing atomic.Bool
	feeder  sync.WaitGroup
	stream  stream
}

// OpenSpeaker starts playing what fill writes, and follows the default device when it changes.
// Without a device the error is platform.ErrNoSpeaker.
func OpenSpeaker(fill platform.Fill) (platform.Speaker, error) {
	s := &speaker{}
	opened := make(chan error)
	s.feeder.Go(func() {
		runtime.LockOSThread() // COM is set up by thread
		defer runtime.UnlockOSThread()
		if int32(coInitializeEx.call(0, windows.COINIT_MULTITHREADED)) >= 0 {
			defer windows.CoUninitialize()
		}
		defer s.stream.close()
		err := s.stream.open()
		opened <- err
		if err == nil {
			s.feed(fill)
		}
	})
	if err := <-opened; err != nil {
		s.feeder.Wait()
		return nil, fmt.Errorf("%w: %w; plug one in or enable it in Settings", platform.ErrNoSpeaker, err)
	}
	return s, nil
}

func (s *speaker) feed(fill platform.Fill) {
	unheard := make([]float32, 2*platform.SampleRate*bufferDuration/time.Second)
	playing, checked := true, time.Now()
	for !s.closing.Load() {
		if playing {
			playing = s.stream.topUp(fill) == nil
		} else { // sounds run their course with nobody to hear them
			fill(unheard)
			time.Sleep(bufferDuration)
		}
		if time.Since(checked) >= deviceCheckPeriod {
			checked = time.Now()
			if !playing || !s.stream.isDefault() {
				s.stream.close()
				playing = s.stream.open() == nil
			}
		}
	}
}

func (s *speaker) Close() {
	s.closing.Store(true)
	s.feeder.Wait()
}
