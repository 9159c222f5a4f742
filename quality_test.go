package madang_test

import (
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestAPresetOutlastsLoadsAndScenes(t *testing.T) {
	g, s, dir := levelStart(t)
	s.SetQuality(madang.MediumQuality)
	medium := s.Environment().Effects
	s.Environment().RenderScale = 0.5
	chosen := s.Environment().Effects
	check(s.Save(dir.path("game.json")))
	for _, word := range []string{"RenderScale", "Effects"} {
		expectEqual(t, word+" in the file", strings.Contains(dir.read("game.json"), word), false)
		dir.write("level.json", levelFile(`"environment": {"`+word+`": 1},`))
		expectError(t, s.Load("level.json"), word)
	}
	dir.write("old.json", `{"format": "madang scene", "version": 1, "environment": {"Shadows": false}}`)
	for _, file := range []string{"game.json", "old.json"} {
		check(s.Load(file))
		expectEqual(t, "the effects after "+file, s.Environment().Effects, chosen)
		expectEqual(t, "the shadows after "+file, s.Environment().Shadows, true)
	}
	s.Switch(plainSetup)
	g.Frames(1)
	expectEqual(t, "the next scene's preset", g.Scene().Quality(), madang.MediumQuality)
	expectEqual(t, "its effects", g.Scene().Environment().Effects, medium)
	expectPanic(t, "SetQuality takes", func() { g.Scene().SetQuality(9) })
}

func TestThePresetThatAGameStartsWith(t *testing.T) {
	config := madang.Config{Width: 8, Height: 8, Headless: true}
	t.Setenv("MADANG_QUALITY", "ultra")
	expectError(t, errorOf(madang.Open(config, plainSetup)), "MADANG_QUALITY", "low, medium, high")
	expectError(t, errorOf(madang.Open(madang.Config{Quality: 9}, plainSetup)), "Quality(9)")

	t.Setenv("MADANG_QUALITY", "Medium")
	expectEqual(t, "a test's preset", madangtest.Start(t, config, plainSetup).Scene().Quality(), madang.LowQuality)
	g := must(madang.Open(config, plainSetup))
	defer g.Close()
	s, suited := g.Scene(), madang.HighQuality
	expectEqual(t, "a game's preset", s.Quality(), madang.MediumQuality)
	if s.SetQuality(madang.AutoQuality); s.Device().Info().Software {
		suited = madang.LowQuality
	}
	expectEqual(t, "the device's preset", s.Quality(), suited)
}
