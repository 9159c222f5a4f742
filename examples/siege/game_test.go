package main

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ragdoll"
	"github.com/madang-engine/madang/vmath"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: fights for long")
	}
}

func TestAPlayerWins(t *testing.T) {
	skipIfShort(t)
	p := launch(t, "--soldiers=400")
	p.run.Frames(1)
	p.run.ExpectPicture("testdata/title.png")
	p.choose(titleMenu, "Begin")

	first := &p.Regiments[0]
	p.drag(p.pixel(first.Home).Sub(vmath.V2(12, 6)), p.pixel(first.Home).Add(vmath.V2(3, 0)))
	p.expect(first.selected && !p.Regiments[1].selected, "a box round the first regiment did not select it alone")
	goal := p.field.onGround(first.Home.Add(v3(0, 0, 15)))
	p.rightClick(goal)
	p.expect(first.Goal.Distance(goal) < 1, "it was sent to %v, and not to %v", first.Goal, goal)
	p.until("the march", 12, func() bool { return first.center.Distance(goal) < 2.5 })

	wall := p.field.walls[1]
	inside, before := wall.middle.Add(v3(0, 0, 8)), wall.middle.Sub(v3(0, 0, 8))
	_, open := p.crowd.Walk(before, inside)
	p.expect(!open && p.crowd.Reachable(before, inside), "the only way in should be round by a gate")
	p.expect(p.crowd.Reachable(before, wall.middle.Add(v3(0, wallHeight, 0))), "the wall cannot be climbed")
	p.lookAt(before)
	p.rightClick(wall.middle.Add(v3(0, 4, -wallWidth/2)))
	p.expect(p.Target == 1, "the catapults aim at %d", p.Target)
	p.charge()

	p.until("the melee", 40, func() bool { return p.army.fighting().melee > 50 })
	fighter := slices.IndexFunc(p.army.table.Values(), func(s soldier) bool { return s.rival != nil })
	p.lookAt(p.army.table.Values()[fighter].position())
	p.run.Send(input.WheelEvent(0, 10))
	p.until("a ragdoll", 40, func() bool { return slices.ContainsFunc(p.army.objects, ragdoll.Down) })

	p.until("the breach", 60, func() bool { return p.Walls[1] == 0 && !p.crowd.Baking() })
	_, open = p.crowd.Walk(before, inside)
	_, rubble := p.scene.Find("Rubble")
	p.expect(open && rubble, "the way is open: %v, and there is rubble: %v", open, rubble)

	p.until("the end", 300, p.over)
	p.expect(p.Outcome == won, "the outcome is %d, with %v alive", p.Outcome, p.alive)
	p.expect(len(p.army.objects) == 400 && !slices.ContainsFunc(p.army.objects, func(o madang.GameObject) bool { return !o.Alive() }), "the fallen did not stay")
	stuck := p.arrows.objects[0].Position()
	p.expect(p.Quiver.Loosed > 0 && (vmath.Abs(stuck.Y-p.field.onGround(stuck).Y) < 0.6 || outside(p.field.fortress, stuck) < 5), "an arrow is left at %v", stuck)
	p.choose(endMenu, "Quit")
	p.expect(p.run.Done(), "the game did not quit")
}

func TestAPlayerWhoWaitsLoses(t *testing.T) {
	skipIfShort(t)
	p := launch(t, "--soldiers=300")
	p.choose(titleMenu, "Begin")
	p.until("dusk", 200, p.dark)
	p.wait(1)
	p.expect(p.field.torches[0].Active(), "the torches are out")
	p.until("the end", 400, p.over)
	p.expect(p.Outcome == routed || p.Outcome == tooLate, "the outcome is %d", p.Outcome)
	p.choose(endMenu, "New battle")
	p.expect(p.screen == titleScreen && p.alive[attackers]+p.alive[defenders] == 300, "the new battle has %v", p.alive)
}

func TestABattleGoesOnAfterALoad(t *testing.T) {
	skipIfShort(t)
	p := launch(t, "--soldiers=500")
	p.choose(titleMenu, "Begin")
	p.charge()
	p.until("a breach, with men fighting and arrows in the air", 90, func() bool {
		return slices.Contains(p.Walls, 0) && p.army.fighting().melee > 0 && p.Quiver.Loosed > p.Quiver.Struck && p.alive[attackers] < p.field.attackers
	})
	p.tap(input.Escape)
	p.choose(pauseMenu, "Save")
	p.expect(p.notice.text == "Saved", "%s", p.notice.text)
	men, step, walls, shots := p.men(), p.Step, slices.Clone(p.Walls), slices.Clone(p.Quiver.Shots)
	same := func(p *tester) {
		t.Helper()
		p.expect(p.Step == step && slices.Equal(p.Walls, walls) && slices.Equal(p.Quiver.Shots, shots), "%s: step %d and walls %v", p.notice.text, p.Step, p.Walls)
		p.expect(slices.EqualFunc(p.men(), men, func(a, b man) bool {
			return a.regiment == b.regiment && a.health == b.health && a.at.Distance(b.at) < 0.01
		}), "the soldiers differ")
		p.expect(!p.field.walls[slices.Index(walls, 0)].whole.Active(), "the breach has closed")
	}
	p.choose(pauseMenu, "Resume")
	p.wait(10)
	p.tap(input.Escape)
	p.choose(pauseMenu, "Load")
	same(p)

	other := launch(t, "--soldiers=300", "--save="+p.options.Save)
	other.choose(titleMenu, "Load")
	same(other)
	other.choose(pauseMenu, "Resume")
	other.until("the end", 400, other.over)
	other.expect(other.Outcome == won, "the outcome is %d, with %v alive", other.Outcome, other.alive)
}

func TestADamagedSaveLeavesTheBattleAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "battle.json")
	p := launch(t, "--soldiers=300", "--save="+path)
	p.choose(titleMenu, "Begin")
	p.tap(input.Escape)
	p.choose(pauseMenu, "Save")
	file, err := os.ReadFile(path)
	p.expect(err == nil, "%v", err)
	edit := func(from, to string) []byte { return regexp.MustCompile(from).ReplaceAll(file, []byte(to)) }
	for _, damaged := range [][]byte{file[:len(file)/2], edit(`"Size": ?300`, `"Size": 3`), edit(`"Target": ?-1`, `"Target": 99`), edit(`"Loosed": ?0`, `"Loosed": 7`)} {
		running := p.battle
		p.expect(os.WriteFile(path, damaged, 0o600) == nil, "cannot write %s", path)
		p.choose(pauseMenu, "Load")
		p.expect(p.battle == running && len(p.men()) == 300 && bytes.Contains([]byte(p.notice.text), []byte("battle.json")), "it said %q", p.notice.text)
	}
}

func TestASceneThatIsNoSiegeLeavesTheBattleAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "battle.json")
	p := launch(t, "--soldiers=300", "--save="+path)
	p.choose(titleMenu, "Begin")
	p.charge()
	p.wait(1)
	p.tap(input.Escape)
	p.choose(pauseMenu, "Save")
	file, err := os.ReadFile(path)
	p.expect(err == nil, "%v", err)
	men, step := p.men(), p.Step
	for _, other := range [][]byte{
		[]byte(`{"format": "madang scene", "version": 2, "objects": [{"components": [{"type": "Camera"}]}]}`),
		regexp.MustCompile(`"Regiment": ?\d+`).ReplaceAll(file, []byte(`"Regiment": 999`)),
	} {
		p.expect(os.WriteFile(path, other, 0o600) == nil, "cannot write %s", path)
		p.choose(pauseMenu, "Load")
		p.expect(bytes.Contains([]byte(p.notice.text), []byte("is no siege")), "it said %q", p.notice.text)
		p.expect(p.screen == pauseScreen && p.Step == step && slices.Equal(p.men(), men), "the battle is at step %d, not %d, or its soldiers differ", p.Step, step)
	}
}

func TestTheBattleIsTheSameOnAnyCoresAtAnyFrameRate(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	fight := func(cores, stepsInFrame int) (all []man) {
		runtime.GOMAXPROCS(cores)
		p := launch(t, "--soldiers=13000") // so many that a turn is shared among cores
		p.run.Send(input.ResizeEvent(0, 0))
		for p.autoplay(); p.Step < 30*stepsInSecond; {
			p.expect(p.run.Step(float64(min(stepsInFrame, 30*stepsInSecond-p.Step))/stepsInSecond) == nil, "a frame failed")
		}
		p.expect(p.army.fighting().melee > 500 && len(p.men()) < 13000, "%+v are fighting", p.army.fighting())
		for _, s := range p.army.table.Values() {
			if s.Health > 0 {
				all = append(all, man{s.Regiment, s.Health, s.agent.Position()})
			}
		}
		return all
	}
	// One core has nothing to show the race detector, whose run is the short one.
	if shared := fight(4, 6); !testing.Short() && !slices.Equal(fight(1, 15), shared) {
		t.Error("the battles differ")
	}
}

func TestAFrameOfFightingAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	p := launch(t, "--soldiers=1000")
	p.choose(titleMenu, "Begin")
	p.charge()
	p.until("the melee", 40, func() bool { return p.army.fighting().melee > 150 })
	p.unseen(func() {
		p.run.Frames(3)
		count := p.run.Allocations()
		p.expect(count == 0, "%d allocations in a frame", count)
	})
}

const shortSoak = 3

var (
	soakRounds   = flag.Int("soak", shortSoak, "battles that TestSoak fights")
	soakSoldiers = flag.Int("soldiers", 300, "in each of those")
)

// TestSoak fights battle after battle in one run, each through a save and a load.
func TestSoak(t *testing.T) {
	skipIfShort(t)
	p := launch(t, "--soldiers="+strconv.Itoa(*soakSoldiers))
	var heaps, objects, gpu []int
	var outcomes []outcome
	for range *soakRounds {
		p.choose(titleMenu, "Begin")
		p.charge()
		p.wait(40)
		p.tap(input.Escape)
		for _, label := range []string{"Save", "Load", "Resume"} {
			p.choose(pauseMenu, label)
		}
		p.until("the end", int(p.field.dawn), p.over)
		if *soakRounds > shortSoak { // drawing is most of the cost
			p.run.Frames(10)
		}
		outcomes = append(outcomes, p.Outcome)
		p.choose(endMenu, "New battle")
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		heaps, objects, gpu = append(heaps, int(stats.HeapAlloc>>10)), append(objects, p.scene.Stats().Objects), append(gpu, p.scene.Stats().GPUMemory>>10)
	}
	t.Logf("after each battle: heap %v kB, GPU %v kB, objects %v, outcomes %v", heaps, gpu, objects, outcomes)
	for _, sizes := range [][]int{heaps, objects, gpu} {
		p.expect(sizes[len(sizes)-1] <= sizes[len(sizes)/2]*103/100, "it grows: %v", sizes)
	}
}

func TestSettingsRebindAKeyAndSizeTheArmies(t *testing.T) {
	p := launch(t, "--soldiers=300")
	p.choose(titleMenu, "Settings")
	rows := []string{"Armies", "Volume", "Screen", "Keys", "Forward", "Left", "Turn", "Select all", "Halt", "Done"}
	p.unseen(func() {
		p.run.Frames(1)
		p.run.Click(buttonAt(rows, "Select all").Add(vmath.V2(70, 0)))
		p.run.Tap(input.G)
		p.run.Click(buttonAt(rows, "Armies").Sub(vmath.V2(20, 0)))
		p.run.Tap(input.ArrowDown)
		p.run.Tap(input.Enter)
	})
	p.choose(rows, "Done")
	var kept settings
	p.expect(p.scene.LoadSettings(settingsName, &kept) == nil && kept.Soldiers == 1000 && p.Size == 1000, "it kept %+v, and has %d", kept, p.Size)
	p.choose(titleMenu, "Begin")
	p.tap(input.Space)
	p.tap(input.G)
	p.expect(p.Regiments[0].Duty == charging, "G is not the key to charge; %s is", p.keyFor("Charge"))
}

func TestTheFirstRunSizesTheArmies(t *testing.T) {
	p := launch(t)
	p.expect(p.screen == trialScreen, "there is no trial")
	p.trial.search.Most = 400 // as this machine's speed is not the test's business
	for p.screen == trialScreen {
		p.unseen(func() { p.expect(p.run.Step(0.25) == nil, "a frame failed") })
	}
	p.expect(p.screen == titleScreen && !p.Begun && p.Size == p.settings.Smooth && p.Size >= leastSoldiers, "it chose %d, and has %d", p.settings.Smooth, p.Size)
}

func TestEveryPlanHoldsItsArmies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPlan(rapid.IntRange(leastSoldiers, mostSoldiers).Draw(t, "soldiers"))
		lines := (p.regiments(p.garrison) + p.garrisonColumns() - 1) / p.garrisonColumns()
		if p.sally <= 0 || p.sentries <= 0 || p.across%2 == 0 || p.fortress.Min.Z+garrisonFront+float32(lines)*p.pitch > p.flag.Z+flagReach {
			t.Fatalf("%d lines of garrison in %+v", lines, p)
		}
	})
}

func TestMeasuring(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "out.png")
	o, err := parse(t, "--soldiers=300", "--headless", "--skip=28", "--seconds=0.03", "--width=64", "--height=36", "--picture="+picture, "--save="+picture+".json")
	var results bytes.Buffer
	if err == nil {
		err = (&game{options: o}).measure(&results)
	}
	want := regexp.MustCompile(`^300 soldiers on .+: 2 frames, median [\d.]+ ms, 99th percentile [\d.]+ ms\nAt least [1-9]\d+ were fighting.*\nSaved after .*\nLoaded after`)
	if _, missing := os.Stat(picture); err != nil || missing != nil || !want.Match(results.Bytes()) {
		t.Errorf("%v, %v: %s", err, missing, &results)
	}
	for _, args := range [][]string{{"--soldiers=5"}, {"--seconds=1"}, {"--headless"}, {"--soldiers=300", "--seconds=1", "--view=1,2"}} {
		if _, err := parse(t, args...); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}
