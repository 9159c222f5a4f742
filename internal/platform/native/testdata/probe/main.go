// Probe opens a window and prints what its input does, a line for each change. It takes commands on standard input.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
	"github.com/madang-engine/madang/vmath"
)

func main() {
	window, err := native.Open(platform.Options{Title: "Probe 마당", Width: 320, Height: 240})
	if err != nil {
		fmt.Println("no display:", errors.Is(err, platform.ErrNoDisplay), err)
		os.Exit(1)
	}
	defer window.Close()
	width, height := window.Size()
	fmt.Println("open", width, height, window.Scale())

	commands := make(chan string)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			commands <- lines.Text()
		}
	}()
	p := probe{window: window}
	for range time.Tick(10 * time.Millisecond) {
		select {
		case command := <-commands:
			p.obey(command, commands)
			fmt.Println("done", command)
		default:
		}
		if !p.frame() {
			return
		}
	}
}

type probe struct {
	window      platform.Window
	events      []platform.Event
	state       input.State
	keys        [256]input.Phase
	composition string
}

func (p *probe) obey(command string, commands <-chan string) {
	switch command {
	case "stall": // one long frame, until the next line
		fmt.Println("stalled")
		<-commands
	case "capture", "free":
		p.window.CaptureCursor(command == "capture")
	case "fullscreen", "windowed":
		p.window.SetFullscreen(command == "fullscreen")
	case "text on", "text off":
		p.window.SetTextInput(platform.TextInput{On: command == "text on", Inline: true})
	case "confine", "release":
		p.window.ConfineCursor(command == "confine")
	case "borderless", "bordered":
		p.window.SetBorderless(command == "borderless")
	case "grow":
		p.window.SetSize(400, 260)
	case "cursor":
		picture := image.NewNRGBA(image.Rect(0, 0, 24, 20))
		picture.Pix = slices.Repeat([]byte{255, 128, 0, 255}, 24*20)
		fmt.Println("cursor", p.window.SetCursor(picture, image.Pt(3, 5)))
	case "arrow":
		fmt.Println("cursor", p.window.SetCursor(nil, image.Point{}))
	case "copy":
		p.window.SetClipboard("마당 100%s\n😀")
	case "paste":
		fmt.Printf("clipboard %q\n", p.window.Clipboard())
	case "retitle":
		p.window.SetTitle("Renamed 100%s")
	case "allocations":
		fmt.Println("allocations", testing.AllocsPerRun(100, func() {
			p.events = p.window.Poll(p.events[:0])
			p.state.Advance(p.events)
			p.window.Size()
		}))
	case "speaker":
		var frames atomic.Int64
		speaker, err := native.OpenSpeaker(func(samples []float32) {
			for i := 0; i < len(samples); i += 2 {
				samples[i], samples[i+1] = 0.25, -0.5
			}
			frames.Add(int64(len(samples) / 2))
		})
		if err != nil {
			fmt.Println("no speaker:", errors.Is(err, platform.ErrNoSpeaker), err)
			return
		}
		fmt.Println("allocations", testing.AllocsPerRun(14, func() { // for each tenth of a second
			for until := frames.Load() + platform.SampleRate/10; frames.Load() < until; {
				time.Sleep(5 * time.Millisecond)
			}
		}))
		speaker.Close()
	}
}

func (p *probe) frame() (open bool) {
	in := &p.state
	focused, position := in.Focused(), in.MousePosition()
	p.events = p.window.Poll(p.events[:0])
	in.Advance(p.events)
	for _, e := range p.events {
		switch e.Kind {
		case platform.CloseRequest:
			fmt.Println("close")
			return false
		case platform.Resize:
			width, height := p.window.Size()
			fmt.Println("resize", e.Width, e.Height, "size", width, height)
		}
	}
	if in.Focused() != focused {
		fmt.Println("focus", in.Focused())
	}
	for k, was := range p.keys {
		if p.keys[k] = in.Key(input.Key(k)); p.keys[k] != was {
			fmt.Println("key", input.Key(k), p.keys[k])
		}
	}
	for b := input.MouseLeft; b <= input.MouseForward; b++ {
		if phase := in.Mouse(b); phase == input.Down || phase == input.Up {
			fmt.Println("button", b, phase)
		}
	}
	if in.Text() != "" {
		fmt.Println("text", in.Text())
	}
	if text, _ := in.Composition(); text != p.composition {
		p.composition = text
		fmt.Printf("composing %q\n", text)
	}
	if in.MousePosition() != position {
		fmt.Println("position", in.MousePosition())
	}
	if in.MouseDelta() != (vmath.Vec2{}) {
		fmt.Println("delta", in.MouseDelta())
	}
	if in.Wheel() != (vmath.Vec2{}) {
		fmt.Println("wheel", in.Wheel())
	}
	return true
}
