// Failing is a game whose setup returns an error or panics, as its argument says. It prints the
// message box that comes of that, and closes it.
package main

import (
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang"
)

func main() {
	go readBox()
	fmt.Println("returned:", madang.Run(madang.Config{Title: "마당", Width: 64, Height: 64}, func(*madang.Scene) error {
		if os.Args[1] == "panic" {
			panic("the hero is lost")
		}
		return errors.New("level.json is missing")
	}))
}

func readBox() {
	const dialogClass, textID, wmClose = "#32770", 0xFFFF, 0x10
	user32 := windows.NewLazySystemDLL("user32.dll")
	for range time.Tick(20 * time.Millisecond) {
		box, _, _ := user32.NewProc("FindWindowW").Call(
			uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(dialogClass))), uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("마당"))))
		if windows.IsWindowVisible(windows.HWND(box)) {
			var text [100]uint16
			user32.NewProc("GetDlgItemTextW").Call(box, textID, uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
			fmt.Println("box:", windows.UTF16ToString(text[:]))
			user32.NewProc("PostMessageW").Call(box, wmClose, 0, 0)
			return
		}
	}
}
