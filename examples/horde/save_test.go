package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// state is a copy of what a player would miss if it changed.
type state struct {
	Battle  battle
	Hero    hero
	Foes    []foe
	Bodies  []bodyState
	Objects int
}

type bodyState struct {
	Transform vmath.Transform
	Clip      int
	Time      float32
}

func stateOf(b *battle) state {
	s := state{Battle: *b, Hero: *b.hero, Objects: b.scene.Len()}
	add := func(body madang.ModelAnimator) {
		s.Bodies = append(s.Bodies, bodyState{body.Object().Transform(), body.Clip(), body.Time()})
	}
	add(b.hero.body)
	for _, f := range b.foes {
		if f.body.Object().Active() {
			s.Foes = append(s.Foes, *f)
			add(f.body)
		}
	}
	return s
}

func (p *player) expectState(when string, want state) {
	p.t.Helper()
	difference := cmp.Diff(want, stateOf(p.battle()), cmpopts.IgnoreUnexported(battle{}, hero{}, foe{}, orbit{}), cmpopts.EquateApprox(0, 1e-4))
	p.expect(difference == "", "%s, the battle differs:\n%s", when, difference)
}

// saveInAFight starts a game and saves it while some foes fall, some fight and some are yet to come.
func saveInAFight(t *testing.T) (*player, state) {
	p := launch(t, "--horde=60", "--waves=2")
	p.choose(titleNew)
	p.Send(input.MouseDeltaEvent(100, 20))
	p.Press(input.D)
	p.wait(0.5)
	p.Release(input.D)
	b := p.battle()
	p.fight(20, func() bool { return b.Kills > 0 })
	p.pauseAnd(pauseSave)
	p.expect(p.screen().notice.text == "Saved", "Save says %q", p.screen().notice.text)
	return p, stateOf(b)
}

func TestSaveAndLoad(t *testing.T) {
	p, saved := saveInAFight(t)
	p.Tap(input.Escape)
	p.Until(60, p.battle().over)
	p.wait(endingTime + 0.1)
	p.choose(endLoad)
	p.expectState("loaded after a defeat", saved)

	// A second save takes the place of the first.
	p.Tap(input.Escape)
	b := p.battle()
	p.fight(20, func() bool { return b.Wave == 2 && b.Risen > b.Kills })
	p.pauseAnd(pauseSave)
	saved = stateOf(b)
	p.Tap(input.Escape)
	p.wait(1)
	p.pauseAnd(pauseLoad)
	p.expectState("loaded from the pause menu", saved)
	p.Close()

	p = launch(t, "--save="+p.save) // with the usual horde, which the saved one overrides
	p.choose(titleContinue)
	p.expectState("continued in another run", saved)
	p.choose(pauseResume)
	p.fight(30, p.battle().won)
}

func TestDamagedSaveLosesNothing(t *testing.T) {
	p, saved := saveInAFight(t)
	good, err := os.ReadFile(p.save)
	p.expect(err == nil, "%v", err)
	edit := func(pattern, with string) []byte { return regexp.MustCompile(pattern).ReplaceAll(good, []byte(with)) }

	p.pauseAnd(pauseLoad) // from now on Enter loads
	for _, test := range []struct {
		file []byte
		says string
	}{
		{nil, ""},
		{good[:len(good)/2], ""},
		{[]byte("\x89PNG\r\n"), ""},
		{edit(`"Kills": \d+`, `"Kills": "many"`), "Kills"},
		{edit(`"Kills": \d+`, `"Kills": 59`), "do not fit"},
		{edit(`"Waves": \d+`, `"Waves": 0`), "no wave 1 of 0"},
		{edit(`"type": "Battle"`, `"type": "Bottle"`), "no battle"},
		{edit(`"type": "Hero"`, `"type": "Zero"`), "no part in a battle"},
		{edit(`"Health": \d\d+`, `"Health": 0`), "living hero"},
		{edit(`"model": "made:Dancer"`, `"model": "made:Dokkaebi"`), "animated Dancer"},
	} {
		p.expect(os.WriteFile(p.save, test.file, 0o666) == nil, "cannot write %s", p.save)
		p.Tap(input.Enter)
		said := p.screen().notice.text
		p.expect(strings.HasPrefix(said, "Could not load") && strings.Contains(said, "save.json") && strings.Contains(said, test.says),
			"Load says %q, which should name the file and %q", said, test.says)
		p.expectState("after "+said, saved)
		after, _ := os.ReadFile(p.save)
		p.expect(bytes.Equal(after, test.file), "a failed load changed the file")
	}
	p.Tap(input.Escape)
	p.fight(40, p.battle().won)

	p.wait(endingTime + 0.1)
	p.choose(endQuit)
	p.choose(titleContinue)
	p.expect(strings.Contains(p.title().notice.text, "save.json"), "Continue says %q", p.title().notice.text)

	// As Notepad would save it.
	mended := append([]byte("\ufeff"), bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n"))...)
	p.expect(os.WriteFile(p.save, mended, 0o666) == nil, "cannot write %s", p.save)
	p.choose(titleContinue)
	p.expectState("with the file mended", saved)
}

func TestNoSaveAndNowhereToSave(t *testing.T) {
	p := launch(t, "--horde=5")
	p.choose(titleContinue)
	p.expect(strings.Contains(p.title().notice.text, "no saved game"), "Continue says %q", p.title().notice.text)

	p.choose(titleNew)
	p.expect(os.WriteFile(filepath.Dir(p.save), nil, 0o666) == nil, "cannot put a file in the folder's place")
	p.pauseAnd(pauseSave)
	said := p.screen().notice.text
	p.expect(strings.HasPrefix(said, "Could not save") && strings.Contains(said, "games"), "Save says %q", said)
}

// Whatever number a player types into a saved game, it is refused or it plays. This skips the menu, for speed.
func TestEditedSaveNeverCrashes(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: loads over a hundred files")
	}
	p, _ := saveInAFight(t)
	good, err := os.ReadFile(p.save)
	p.expect(err == nil, "%v", err)
	number, fields := regexp.MustCompile(`"(\w+)": \[?-?\d`), map[string]bool{}
	for _, match := range number.FindAllSubmatch(good, -1) {
		fields[string(match[1])] = true
	}
	played := 0
	p.Tap(input.Escape)
	p.Press(input.W, input.J)
	for field := range fields {
		for _, value := range []string{"0", "-3", "3e38", "-3e38"} {
			edited := regexp.MustCompile(`("`+field+`": \[?)[-.\de]+`).ReplaceAll(good, []byte("${1}"+value))
			p.expect(os.WriteFile(p.save, edited, 0o666) == nil, "cannot write %s", p.save)
			t.Log(field, value)
			if b, err := p.screen().load(); err == nil {
				played++
				p.battle().root.Destroy()
				p.screen().battle = b
				p.wait(0.5)
			}
		}
	}
	p.expect(played > len(fields), "only %d edits of %d fields loaded", played, len(fields))
}
