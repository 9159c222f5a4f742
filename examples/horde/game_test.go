package main

import (
	"image"
	"testing"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// showsHealth reports whether a picture of the window has the health bar, undimmed and filled so far.
func showsHealth(picture image.Image, share float32) bool {
	scale, corner := float32(picture.Bounds().Dy())/720, picture.Bounds().Min
	r, g, _, _ := picture.At(corner.X+int((24+320*share)*scale), corner.Y+int(39*scale)).RGBA()
	return r>>8 > 190 && g>>8 < 120
}

func TestFromTitleToWin(t *testing.T) {
	p := launch(t, "--horde=30", "--waves=3")
	p.look(func() { p.ExpectPicture("testdata/title.png") })
	p.choose(titleNew)
	b := p.battle()
	p.look(func() { p.expect(showsHealth(p.Picture(), 0.9), "the HUD has no health bar") })

	for wave, total := range []int{4, 14, 30} {
		p.fight(30, func() bool { return b.Kills == total })
		p.expect(b.Risen == total, "%d had risen by the end of wave %d, want %d", b.Risen, wave+1, total)
	}
	p.wait(endingTime + 0.1)
	p.expect(b.won() && b.hero.body.Playing("Dance"), "the hero does not celebrate")

	p.choose(endAgain)
	again := p.battle()
	p.expect(again != b && again.Kills == 0 && again.Wave == 1, "playing again began at wave %d with %d kills", again.Wave, again.Kills)
}

func TestFromTitleToLoss(t *testing.T) {
	p := launch(t, "--horde=12", "--waves=1")
	p.look(func() { p.Click(vmath.V2(57, 90)) }) // New game
	b := p.battle()
	p.Until(40, func() bool { return b.hero.Health < maxHealth/2 })
	p.look(func() {
		p.expect(showsHealth(p.Picture(), 0.3) && !showsHealth(p.Picture(), 0.6), "the bar does not show a health of %d", b.hero.Health)
	})
	p.Until(40, b.over)
	p.expect(!b.won() && b.hero.body.Playing("Die"), "the hero has not fallen")

	// A player who is still hammering on the keys neither rises again nor chooses from the menu.
	fell := b.hero.position()
	p.Press(input.W, input.J)
	p.choose(0)
	p.wait(endingTime)
	p.expect(p.battle() == b && b.Kills == 0 && level(b.hero.position().Sub(fell)).Len() < 0.01, "the battle went on")
	p.expect(b.foes[0].body.Playing("Dance"), "the horde does not celebrate")

	p.choose(endQuit)
	p.title()
	p.choose(titleQuit)
	p.expect(p.Done(), "Quit did not end the game")
}

func TestGamepad(t *testing.T) {
	p := launch(t, "--horde=8", "--waves=1")
	p.Send(input.PadConnectEvent(0, true))
	p.look(func() { p.tapPad(input.PadA) })
	b := p.battle()

	p.Send(input.PadAxisEvent(0, input.RightX, 1))
	p.Until(2, func() bool { return b.Camera.Yaw > turn/4 })
	p.Send(input.PadAxisEvent(0, input.RightX, 0), input.PadAxisEvent(0, input.LeftY, 1))
	p.wait(0.5)
	p.Send(input.PadAxisEvent(0, input.LeftY, 0))
	ran := b.hero.position()
	p.expect(ran.X > 2.5 && vmath.Abs(ran.Z) < 0.5, "looking right and pushing forwards led to %v", ran)
	p.tapPad(input.PadA)
	p.wait(0.5)
	p.expect(vmath.Abs(b.hero.position().Distance(ran)-dashSpeed*dashTime) < 0.05, "a dash led from %v to %v", ran, b.hero.position())

	p.tapPad(input.PadStart)
	p.look(func() {
		p.tapPad(input.PadDown)
		p.tapPad(input.PadA)
		p.expect(p.screen().notice.text == "Saved", "Save says %q", p.screen().notice.text)
		p.tapPad(input.PadUp)
		p.tapPad(input.PadA)
	})
	p.expect(!p.screen().paused && b.hero.Move == running, "after Resume, paused is %v and the hero is %s", p.screen().paused, b.hero.Move)
	p.tapPad(input.PadStart)
	p.tapPad(input.PadB)

	p.Send(input.PadAxisEvent(0, input.RightTrigger, 1))
	p.Until(30, b.won)
}

func TestPauseStopsEverything(t *testing.T) {
	p := launch(t, "--horde=10", "--waves=1")
	p.choose(titleNew)
	b := p.battle()
	p.wait(restTime + 1.5)
	for name, pause := range map[string]input.Event{"Escape": input.KeyEvent(input.Escape, true), "another window": input.FocusEvent(false)} {
		p.Send(pause)
		p.Frames(1)
		before := stateOf(b)
		p.Send(input.FocusEvent(true), input.KeyEvent(input.Escape, false), input.MouseDeltaEvent(50, 50))
		p.Press(input.W, input.J, input.Space)
		p.wait(1)
		p.Release(input.W, input.J, input.Space)
		p.expectState("paused by "+name, before)
		p.choose(pauseResume)
		p.expect(b.Seconds > before.Battle.Seconds, "Resume left the clock stopped")
	}
}

func TestThunderAndPersimmons(t *testing.T) {
	p := launch(t, "--horde=600", "--waves=1")
	p.choose(titleNew)
	b := p.battle()
	h := b.hero
	p.Tap(input.K)
	p.expect(h.Move == running, "there is thunder without a charge")

	p.Until(20, func() bool { return h.Health < maxHealth })
	p.Press(input.J)
	p.Until(30, func() bool { return h.Charge == maxCharge })
	p.Release(input.J)
	p.Tap(input.K)
	p.Until(1, func() bool { return h.Thunder > 0 })
	kills := b.Kills
	p.Until(1, func() bool { return h.Thunder == 0 })
	p.expect(b.Kills > kills+100 && h.Charge < 30, "thunder felled %d and left a charge of %d", b.Kills-kills, h.Charge)

	fruit := b.persimmons[0].object
	p.expect(fruit.Active(), "no brute has dropped a persimmon")
	p.Send(input.PadConnectEvent(0, true))
	health := h.Health
	p.Until(10, func() bool {
		p.lean(b, fruit.Position().Sub(h.position()))
		if fruit.Active() {
			health = h.Health
		}
		return !fruit.Active()
	})
	p.expect(h.Health > health, "a persimmon took the health from %d to %d", health, h.Health)
}

func TestHordeSpreadsOut(t *testing.T) {
	p := launch(t, "--horde=300", "--waves=1")
	p.choose(titleNew)
	b := p.battle()
	for range 110 { // at the frame rate of a weak machine
		p.expect(p.Step(0.1) == nil, "a frame failed")
	}
	p.expect(b.Risen == 300 && !b.over(), "%d have risen, and the hero has %d health", b.Risen, b.hero.Health)
	for i, f := range b.foes {
		at := f.body.Object().Position()
		p.expect(at.Len() < 16, "foe %d is stuck at %v", i, at)
		p.expect(at.Distance(b.yard.inside(at, f.breed().radius())) < 0.01, "foe %d is in an obstacle at %v", i, at)
		for _, other := range b.foes[:i] {
			apart := at.Distance(other.body.Object().Position())
			p.expect(apart > 0.5*(f.breed().radius()+other.breed().radius()), "foe %d is %.2f m from another", i, apart)
		}
	}
}

func TestWallsAndObstaclesStopTheHero(t *testing.T) {
	p := launch(t, "--horde=1", "--waves=1")
	p.choose(titleNew)
	b := p.battle()
	p.Send(input.PadConnectEvent(0, true))
	for _, goal := range []vmath.Vec3{v3(6.5, 0, 7), v3(17, 0, 14), v3(50, 0, 0), v3(0, 0, -70)} {
		for range 400 {
			p.lean(b, goal.Sub(b.hero.position()))
			p.Frames(1)
			at, eye := b.hero.position(), p.Scene().Camera().Object().Position()
			p.expect(at.Distance(b.yard.inside(at, heroRadius)) < 0.02, "the hero is in something at %v", at)
			p.expect(max(eye.Abs().X, eye.Abs().Z) < yardEdge, "the camera is beyond a wall at %v", eye)
		}
	}
	p.expect(b.hero.position().Z < 1-yardEdge, "the hero got only to %v", b.hero.position())
}

func TestMinimapShowsFoesWhereTheyAre(t *testing.T) {
	p := launch(t, "--horde=1", "--waves=1")
	p.choose(titleNew)
	b := p.battle()
	p.Send(input.MouseDeltaEvent(400, 0))
	p.wait(restTime + 0.2)
	p.Send(input.ResizeEvent(640, 360))
	p.Frames(1)
	// Up is where the camera looks. The map is in the bottom right corner, at half its size.
	offset := vmath.AxisAngle(vmath.Up, -b.Camera.Yaw).Rotate(b.foes[0].body.Object().Position()).Scale(minimapSize / (2.0 * yardEdge))
	middle := vmath.V2(1280, 720).Sub(vmath.V2(1, 1).Scale(24 + minimapSize/2))
	red := func(side float32) bool {
		at := middle.Add(vmath.V2(offset.X, -offset.Z).Scale(side)).Scale(0.5)
		pixel := p.Picture().NRGBAAt(int(at.X), int(at.Y))
		return int(pixel.R) > int(pixel.B)+20
	}
	p.expect(b.Camera.Yaw > 1 && red(1) && !red(-1), "with a yaw of %v the map has no dot at %v, or one opposite", b.Camera.Yaw, offset)
}

func TestSound(t *testing.T) {
	p := launch(t, "--horde=1", "--waves=1")
	peak := func() (loudest float32) {
		samples := make([]float32, 6*audio.SampleRate)
		p.Scene().Audio().Mix(samples)
		for _, sample := range samples[audio.SampleRate:] {
			loudest = max(loudest, sample)
		}
		return loudest
	}
	loudest := peak()
	p.expect(loudest > 0.02, "the title's music peaks at %v", loudest)
	p.choose(titleSound)
	p.expect(peak() == 0, "Sound: off is not silent")
	p.look(func() {
		p.Tap(input.ArrowUp)
		p.Tap(input.ArrowUp)
		p.Tap(input.Enter)
	})
	p.expect(peak() == 0, "the sound came back with a new game")
	p.pauseAnd(pauseSound)
	p.expect(peak() == 0, "the music plays on in the pause")
	p.Tap(input.Escape)
	p.expect(peak() > 0.02, "the battle is silent")
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: draws a crowd for a second")
	}
	p := launch(t, "--horde=2000", "--waves=1")
	p.look(func() { p.expect(p.Allocations() == 0, "the title allocates") })
	p.choose(titleNew)
	b := p.battle()
	p.Press(input.J)
	p.Until(20, func() bool { return b.Kills > 60 })
	steady := func() bool {
		kills, risen := b.Kills, b.Risen
		return p.Allocations() == 0 && b.Kills > kills && b.Risen > risen
	}
	// Each digit of the HUD allocates when it is first drawn, so the first frames may not be steady.
	p.look(func() {
		for tries := 1; !steady(); tries++ {
			p.expect(tries < 6, "frames in which foes fall and rise allocate")
		}
	})
}

// BenchmarkBattle is a frame of a full yard at 1280×720: the game's own work alone, and with drawing.
func BenchmarkBattle(b *testing.B) {
	for _, run := range []struct {
		name, quality string
		width, height int
	}{{"undrawn", "high", 0, 0}, {"low", "low", 1280, 720}, {"high", "high", 1280, 720}} {
		b.Run(run.name, func(b *testing.B) {
			p := launch(b, "--waves=1", "--quality="+run.quality)
			p.choose(titleNew)
			p.Press(input.J)
			p.wait(10)
			p.Send(input.ResizeEvent(run.width, run.height))
			p.Frames(3)
			for b.Loop() {
				p.Frames(1)
			}
		})
	}
}

func TestBadOptions(t *testing.T) {
	for _, args := range [][]string{{"--horde=0"}, {"--horde=1000001"}, {"--waves=0"}, {"--horde=3", "--waves=4"}, {"--quality=ultra"}} {
		if _, err := parse(t, args...); err == nil {
			t.Errorf("%q is accepted", args)
		}
	}
}
