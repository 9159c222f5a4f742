package madang

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/madang-engine/madang/input"
)

// settings is the file of what the player has chosen. What it leaves out stays as the game has it.
type settings struct {
	Quality    *Quality            `json:"quality,omitzero"`
	Picture    jsontext.Value      `json:"picture,omitzero"` // a pictureSettings, if it is not the preset's
	Fullscreen *bool               `json:"fullscreen,omitzero"`
	Borderless *bool               `json:"borderless,omitzero"`
	VSync      *bool               `json:"vsync,omitzero"`
	MaxFPS     *uint32             `json:"maxFPS,omitzero"`
	Bindings   map[string][]string `json:"bindings"`
	Game       jsontext.Value      `json:"game,omitzero"`

	controls map[string][]input.Control
}

// pictureSettings is the part of an Environment that a preset sets.
type pictureSettings struct {
	Shadows      bool
	ShadowSize   int
	AntiAliasing bool
	Effects
}

func pictureSettingsOf(e *Environment) pictureSettings {
	return pictureSettings{e.Shadows, e.ShadowSize, e.AntiAliasing, e.Effects}
}

// LoadSettings applies what SaveSettings wrote under a game's name, and fills own, which is nil or points to the
// game's own settings. Call it in each scene's setup, after binding the defaults. If nothing has been saved it
// does nothing. If the file is damaged it changes nothing, and returns an error that says where.
func (s *Scene) LoadSettings(game string, own any) error {
	s.check()
	file, err := s.game.settingsFile(game, own)
	if err != nil {
		return err
	}
	data, found, err := file.read()
	if !found {
		return err
	}
	saved, err := parseSettings(data, own)
	if err != nil {
		return fmt.Errorf("%s: %w", file.path, err)
	}
	if saved.Quality != nil {
		s.SetQuality(*saved.Quality)
	}
	e, w := s.Environment(), s.Window()
	picture := pictureSettingsOf(e)
	err = errors.Join(decodeSettings(saved.Picture, &picture), decodeSettings(saved.Game, own))
	e.Shadows, e.ShadowSize, e.AntiAliasing, e.Effects = picture.Shadows, picture.ShadowSize, picture.AntiAliasing, picture.Effects
	for setting, set := range map[*bool]func(bool){saved.Fullscreen: w.SetFullscreen, saved.Borderless: w.SetBorderless, saved.VSync: w.SetVSync} {
		if setting != nil {
			set(*setting)
		}
	}
	if saved.MaxFPS != nil {
		w.SetMaxFPS(int(*saved.MaxFPS))
	}
	for _, action := range slices.Sorted(maps.Keys(saved.controls)) {
		s.Input().Bind(action, saved.controls[action]...)
	}
	return err
}

// SaveSettings writes the quality settings, the window's mode, the actions' bindings and own, unless that is nil,
// to settings.json in a folder of the game's name, in the user's config folder. The file is replaced whole or not
// at all, and a damaged one is first copied beside it. A headless game or a test keeps its settings in memory,
// unless Config.Settings names a folder.
func (s *Scene) SaveSettings(game string, own any) error {
	s.check()
	file, err := s.game.settingsFile(game, own)
	if err != nil {
		return err
	}
	old, found, err := file.read()
	if err != nil {
		return err
	}
	saved, damage := parseSettings(old, own) // for the actions that this run has not bound, and the game's part
	if err := s.gatherSettings(&saved, own); err != nil {
		return fmt.Errorf("%s: %w", file.path, err)
	}
	data, err := json.Marshal(saved, json.Deterministic(true), jsontext.Multiline(true))
	if err == nil && found && damage != nil {
		err = file.keep(old)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file.path, err)
	}
	return file.write(append(data, '\n'))
}

func (s *Scene) gatherSettings(into *settings, own any) (err error) {
	w, preset := s.Window(), *s.Environment()
	into.Quality, into.Picture = new(s.Quality()), nil
	into.Fullscreen, into.Borderless, into.VSync, into.MaxFPS = &w.fullscreen, &w.borderless, &w.vsync, new(uint32(max(w.maxFPS, 0)))
	if into.Bindings == nil {
		into.Bindings = map[string][]string{}
	}
	for _, action := range s.Input().Actions() {
		into.Bindings[action] = nil
		for _, control := range s.Input().Bindings(action) {
			into.Bindings[action] = append(into.Bindings[action], control.String())
		}
	}
	s.Quality().applyTo(&preset)
	if picture := pictureSettingsOf(s.Environment()); picture != pictureSettingsOf(&preset) {
		into.Picture, err = json.Marshal(picture)
	}
	if err == nil && own != nil {
		into.Game, err = json.Marshal(own, json.Deterministic(true))
	}
	return err
}

// parseSettings checks all of a file, and leaves own alone.
func parseSettings(data []byte, own any) (saved settings, err error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF")) // as Notepad may write
	if err := json.Unmarshal(data, &saved, json.RejectUnknownMembers(true)); err != nil {
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(syntax.ByteOffset), len(data))], []byte("\n")), err)
		}
		return settings{}, err
	}
	saved.controls = map[string][]input.Control{}
	for action, names := range saved.Bindings {
		saved.controls[action] = make([]input.Control, len(names))
		for i, name := range names {
			if saved.controls[action][i], err = input.ParseControl(name); err != nil {
				return settings{}, fmt.Errorf("the bindings of %q: %w", action, err)
			}
		}
	}
	if err := decodeSettings(saved.Picture, &pictureSettings{}); err != nil {
		return settings{}, fmt.Errorf(`in "picture": %w`, err)
	}
	if own != nil {
		if err := decodeSettings(saved.Game, reflect.New(reflect.TypeOf(own).Elem()).Interface()); err != nil {
			return settings{}, fmt.Errorf(`in "game": %w`, err)
		}
	}
	return saved, nil
}

func decodeSettings(part jsontext.Value, into any) error {
	if len(part) == 0 || part.Kind() == 'n' || into == nil {
		return nil
	}
	return json.Unmarshal(part, into, json.RejectUnknownMembers(true))
}
