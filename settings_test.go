package madang_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
)

type playerSettings struct {
	Name   string
	Volume float32
}

func settingsGame(t *testing.T, folder string) *madangtest.Game {
	return madangtest.Start(t, madang.Config{Width: 16, Height: 16, Settings: folder}, func(s *madang.Scene) error {
		s.Input().Bind("jump", input.Space)
		return nil
	})
}

func describeSettings(s *madang.Scene, own playerSettings) string {
	e, w := s.Environment(), s.Window()
	return fmt.Sprint(s.Quality(), e.Shadows, e.RenderScale, w.Fullscreen(), w.Borderless(), w.VSync(), w.MaxFPS(), s.Input().Bindings("jump"), own)
}

func TestSettingsComeBack(t *testing.T) {
	folder, own := t.TempDir(), playerSettings{"마당", 0.5}
	s := settingsGame(t, folder).Scene()
	if err := s.LoadSettings("siege", &own); err != nil {
		t.Fatal(err)
	}
	s.SetQuality(madang.MediumQuality)
	s.Environment().Shadows = false
	s.Window().SetFullscreen(true)
	s.Window().SetMaxFPS(30)
	s.Input().Bind("jump", input.J, input.PadRightTrigger)
	s.Input().Bind("swim", input.MouseBack)
	if err := s.SaveSettings("siege", &own); err != nil {
		t.Fatal(err)
	}
	var loaded playerSettings
	next := settingsGame(t, folder).Scene()
	if err := next.LoadSettings("siege", &loaded); err != nil || describeSettings(next, loaded) != describeSettings(s, own) {
		t.Errorf("loaded %s (%v), not %s", describeSettings(next, loaded), err, describeSettings(s, own))
	}
	if err := settingsGame(t, folder).Scene().SaveSettings("siege", nil); err != nil {
		t.Fatal(err)
	}
	if file, _ := os.ReadFile(filepath.Join(folder, "siege", "settings.json")); !strings.Contains(string(file), "MouseBack") || !strings.Contains(string(file), "마당") {
		t.Errorf("a run that knows less has lost the rest:\n%s", file)
	}
}

func TestDamagedSettingsLoseNothing(t *testing.T) {
	folder, own := t.TempDir(), playerSettings{Name: "Kim"}
	s, path := settingsGame(t, folder).Scene(), filepath.Join(folder, "siege", "settings.json")
	if err := s.SaveSettings("siege", &own); err != nil {
		t.Fatal(err)
	}
	before := describeSettings(s, own)
	damages := map[string]string{
		``: "line 1", "{\n\"vsync\": false,\n}": "line 2", `{"vsync": false, "quality": "ultra"}`: "ultra", `{"vsinc": true}`: "vsinc",
		`{"maxFPS": -1}`: "maxFPS", `{"vsync": false, "bindings": {"jump": ["Spcae"]}}`: "Spcae",
		`{"picture": {"Shadows": 3}}`: "Shadows", `{"vsync": false, "game": {"Name": "Lee", "Volume": "loud"}}`: "Volume",
	}
	for file, clue := range damages {
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		err := s.LoadSettings("siege", &own)
		if err == nil || !strings.Contains(err.Error(), clue) || !strings.Contains(err.Error(), path) || describeSettings(s, own) != before {
			t.Errorf("%s: %v, leaving %s", file, err, describeSettings(s, own))
		}
		if err := s.SaveSettings("siege", &own); err != nil {
			t.Fatal(err)
		}
	}
	copies, _ := filepath.Glob(path + ".damaged-*")
	for _, name := range copies {
		file, _ := os.ReadFile(name)
		delete(damages, string(file))
	}
	if len(damages) > 0 {
		t.Errorf("there is no copy of %q", damages)
	}
}

func TestHeadlessSettingsStayInMemory(t *testing.T) {
	s, home := settingsGame(t, "").Scene(), t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, home)
	}
	var loaded playerSettings
	saved, err := s.SaveSettings("siege", &playerSettings{Name: "Kim"}), s.LoadSettings("siege", &loaded)
	if files, _ := os.ReadDir(home); saved != nil || err != nil || loaded.Name != "Kim" || len(files) > 0 {
		t.Errorf("loaded %v (%v, %v), and wrote %v", loaded, saved, err, files)
	}
}

func TestHeadlessWindowSettings(t *testing.T) {
	g := settingsGame(t, "")
	w := g.Scene().Window()
	w.SetFullscreen(true)
	w.SetSize(40, 30)
	g.Frames(1)
	during := g.Picture().Rect.Size()
	w.SetFullscreen(false)
	if g.Frames(1); during != image.Pt(16, 16) || g.Picture().Rect.Size() != image.Pt(40, 30) {
		t.Errorf("the size is %v in full screen, and then %v", during, g.Picture().Rect.Size())
	}
	if w.SetClipboard("a\x00b"); w.Clipboard() != "ab" {
		t.Errorf("the clipboard has %q", w.Clipboard())
	}
	for side, ok := range map[int]bool{0: false, 4: false, 5: true, 256: true, 257: false} {
		if err := w.SetCursor(image.NewGray(image.Rect(9, 9, 9+side, 9+side)), image.Pt(4, 4)); (err == nil) != ok {
			t.Errorf("a cursor of %d pixels: %v", side, err)
		}
	}
}
