package madang_test

import (
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/xtest"
	"github.com/madang-engine/madang/vmath"
)

// runApart reports whether this is a process of the test's own. If not, it runs the test in one,
// with more environment: libraries read theirs once, and limits cannot be undone.
func runApart(t *testing.T, environment ...string) bool {
	if os.Getenv("MADANG_TEST_APART") != "" {
		return true
	}
	test := exec.Command(os.Args[0], "-test.v", "-test.timeout=2m", "-test.run=^"+t.Name()+"$")
	test.Env = append(append(os.Environ(), "MADANG_TEST_APART=1"), environment...)
	out, err := test.CombinedOutput()
	switch {
	case err != nil:
		t.Errorf("%v\n%s", err, out)
	case !strings.Contains(string(out), "--- PASS"):
		t.Skipf("%s", out)
	}
	return false
}

func expectErrorIs(t *testing.T, err, kind error, words string) {
	t.Helper()
	expectError(t, err, words)
	if kind != nil && !errors.Is(err, kind) {
		t.Errorf("the error is %v; want %v", err, kind)
	}
}

func runCapture(t *testing.T) string {
	return "MADANG_CAPTURE=" + filepath.Join(t.TempDir(), "out.png")
}

func runOnlyInSoftware(t *testing.T, s *madang.Scene) {
	if !s.Device().Info().Software {
		t.Skip("needs Mesa's software driver")
	}
}

func TestRunWithoutADriver(t *testing.T) {
	none := filepath.Join(t.TempDir(), "none.json")
	if runApart(t, runCapture(t), "VK_ICD_FILENAMES="+none, "VK_DRIVER_FILES="+none) {
		expectErrorIs(t, madang.Run(madang.Config{}, plainSetup), madang.ErrNoDriver, "mesa-vulkan-drivers")
	}
}

func TestRunWithoutSDL(t *testing.T) {
	folder := t.TempDir() // the loader stops at the first file of the name, and this one is no library
	check(os.WriteFile(filepath.Join(folder, "libSDL2-2.0.so.0"), nil, 0o666))
	if runApart(t, "LD_LIBRARY_PATH="+folder) {
		expectErrorIs(t, madang.Run(madang.Config{}, plainSetup), nil, "install libsdl2")
	}
}

func TestRunWithoutADisplay(t *testing.T) {
	if runApart(t, "DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER=x11") {
		expectErrorIs(t, madang.Run(madang.Config{}, plainSetup), madang.ErrNoDisplay, "")
	}
}

func TestRunWithoutASoundDevice(t *testing.T) {
	if os.Getenv("MADANG_TEST_APART") == "" {
		runApart(t, "DISPLAY="+xtest.Start(t).Name(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=alsa", "ALSA_CONFIG_PATH="+os.DevNull)
		return
	}
	var log strings.Builder
	frames := 0
	config := madang.Config{Width: 64, Height: 64, Debug: true, Logger: slog.New(slog.NewTextHandler(&log, nil))}
	err := madang.Run(config, func(s *madang.Scene) error {
		s.New("jukebox").OnTick(func(madang.GameObject) {
			s.Audio().StopAll()
			if frames++; frames == 3 {
				s.Quit()
			}
		})
		return plainSetup(s)
	})
	if err != nil || frames != 3 || strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "no sound device") {
		t.Errorf("Run returned %v after %d frames, and logged:\n%s", err, frames, &log)
	}
}

// Go ends a program whose thread is locked more often when it resumes a coroutine than when it made it.
func TestRunKeepsACoroutineOfMain(t *testing.T) {
	program := exec.Command("go", "run", "./testdata/script")
	program.Env = append(os.Environ(), "DISPLAY="+xtest.Start(t).Name(), "SDL_VIDEODRIVER=x11")
	if out, err := program.CombinedOutput(); err != nil || !strings.HasSuffix(string(out), "during\nafter\n") {
		t.Errorf("%v\n%s", err, out)
	}
}

// The software driver's memory is the process's, so a limit on that makes it really run out.
func TestRunOutOfMemory(t *testing.T) {
	if !runApart(t, runCapture(t)) {
		return
	}
	err := madang.Run(madang.Config{Width: 16000, Height: 16000}, func(s *madang.Scene) error {
		runOnlyInSoftware(t, s)
		limit := uint64(gamePages()[0]*os.Getpagesize()) + 512<<20 // the picture takes twice that
		return syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit})
	})
	expectErrorIs(t, err, madang.ErrOutOfMemory, "")
}

// Mesa gives a device up for lost when a wait takes longer than this variable allows, as a system does when a GPU hangs.
func TestRunLosesItsDevice(t *testing.T) {
	if !runApart(t, runCapture(t), "MADANG_FRAMES=20", "MESA_VK_MAX_TIMEOUT=1") {
		return
	}
	ended := false
	err := madang.Run(madang.Config{Width: 512, Height: 512}, func(s *madang.Scene) error {
		runOnlyInSoftware(t, s)
		quad, glass := newQuad(s), newUnlit(s, madang.Transparent, pureRed.WithAlpha(0.5))
		for range 50 {
			placeMesh(s, quad, glass, 0, 0, 0).Object().SetScale(vmath.V3(8, 8, 1))
		}
		new(callLog).add(s.New("saver")).onDestroy = func(madang.GameObject) { ended = true }
		return plainSetup(s)
	})
	expectErrorIs(t, err, madang.ErrDeviceLost, "")
	expectEqual(t, "OnDestroy was called", ended, true)
}
