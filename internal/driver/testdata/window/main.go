// Window shows two known colours in a window, for the tests of presenting. Each line of its input
// changes how, and is answered once some frames have been shown that way.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type viewer struct {
	window  platform.Window
	device  *gfx.Device
	picture *gfx.Texture
	events  []platform.Event
	format  gfx.Format
	vsync   bool
	shrink  int // makes the picture narrower than the window, as it is during a resize
}

func (v *viewer) frame() {
	v.events = v.window.Poll(v.events[:0])
	width, height := v.window.Size()
	width -= v.shrink
	desc := gfx.TextureDesc{Width: width, Height: height, Layers: 1, Mips: 1, Format: v.format, Usage: gfx.UseRead | gfx.UseTarget}
	if v.picture == nil || v.picture.Desc() != desc {
		v.picture.Release()
		var err error
		v.picture, err = v.device.NewTexture(desc)
		check(err)
		top := slices.Repeat([]byte{200, 100, 7, 255}, width*(height/2))
		v.picture.Write(gfx.Level{}, append(top, slices.Repeat([]byte{1, 128, 254, 0}, width*(height-height/2))...))
	}
	check(v.device.Submit(v.picture, v.vsync))
}

func main() {
	window, err := native.Open(platform.Options{Title: "Present", Width: 160, Height: 120})
	check(err)
	defer window.Close()
	options := gfx.Options{Surface: window.Surface()}
	if runtime.GOOS == "linux" {
		options.Debug = func(message string) { log.Fatal(message) }
	}
	device, err := gfx.Open(options)
	check(err)
	defer device.Close()

	v := &viewer{window: window, device: device, format: gfx.RGBA8}
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "quit"; {
		switch input.Text() {
		case "srgb":
			v.format = gfx.SRGBA8
		case "vsync":
			v.vsync = true
		case "nothing":
			check(device.Submit(nil, v.vsync))
		case "churn":
			before := device.Info().Memory
			for v.shrink = 199; v.shrink >= 0; v.shrink-- {
				v.frame()
			}
			v.shrink = 0
			fmt.Println("leaked", device.Info().Memory-before)
		case "allocations":
			fmt.Println("allocations", testing.AllocsPerRun(10, v.frame))
		}
		for range 5 {
			v.frame()
		}
		check(device.Wait())
		fmt.Println("done", input.Text())
	}
}
