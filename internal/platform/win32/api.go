//go:build windows

// Package win32 is the window, gamepads and sound output of Windows 10 and later.
package win32

import (
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// proc is a function of a system DLL.
type proc struct{ *windows.LazyProc }

func from(dll *windows.LazyDLL, name string) proc { return proc{dll.NewProc(name)} }

// call moves what its arguments point to onto the heap, where a window procedure's growing stack cannot move it.
//
//go:uintptrescapes
func (p proc) call(args ...uintptr) uintptr { return p.quick(args...) }

// quick is call without the allocation, for pointers that are already into a long-lived heap object.
func (p proc) quick(args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(p.Addr(), args...)
	return result
}

var (
	user32   = windows.NewLazySystemDLL("user32.dll")
	imm32    = windows.NewLazySystemDLL("imm32.dll")
	gdi32    = windows.NewLazySystemDLL("gdi32.dll")
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")
	ole32    = windows.NewLazySystemDLL("ole32.dll")

	adjustWindowRectExForDpi      = from(user32, "AdjustWindowRectExForDpi")
	clipCursor                    = from(user32, "ClipCursor")
	createWindowEx                = from(user32, "CreateWindowExW")
	defWindowProc                 = from(user32, "DefWindowProcW")
	destroyWindow                 = from(user32, "DestroyWindow")
	disableProcessWindowsGhosting = from(user32, "DisableProcessWindowsGhosting")
	dispatchMessage               = from(user32, "DispatchMessageW")
	getAsyncKeyState              = from(user32, "GetAsyncKeyState")
	getClientRect                 = from(user32, "GetClientRect")
	getDpiForWindow               = from(user32, "GetDpiForWindow")
	getKeyState                   = from(user32, "GetKeyState")
	getMessageTime                = from(user32, "GetMessageTime")
	getMonitorInfo                = from(user32, "GetMonitorInfoW")
	getRawInputData               = from(user32, "GetRawInputData")
	getSystemMetrics              = from(user32, "GetSystemMetrics")
	getWindowPlacement            = from(user32, "GetWindowPlacement")
	loadCursor                    = from(user32, "LoadCursorW")
	loadIcon                      = from(user32, "LoadIconW")
	mapVirtualKey                 = from(user32, "MapVirtualKeyW")
	mapWindowPoints               = from(user32, "MapWindowPoints")
	monitorFromWindow             = from(user32, "MonitorFromWindow")
	peekMessage                   = from(user32, "PeekMessageW")
	registerClassEx               = from(user32, "RegisterClassExW")
	registerRawInputDevices       = from(user32, "RegisterRawInputDevices")
	releaseCapture                = from(user32, "ReleaseCapture")
	setCapture                    = from(user32, "SetCapture")
	setCursor                     = from(user32, "SetCursor")
	setProcessDpiAwarenessContext = from(user32, "SetProcessDpiAwarenessContext")
	setWindowLong                 = from(user32, "SetWindowLongW")
	setWindowPlacement            = from(user32, "SetWindowPlacement")
	setWindowPos                  = from(user32, "SetWindowPos")
	setWindowText                 = from(user32, "SetWindowTextW")
	showWindow                    = from(user32, "ShowWindow")
	translateMessage              = from(user32, "TranslateMessage")
	unregisterClass               = from(user32, "UnregisterClassW")
	closeClipboard                = from(user32, "CloseClipboard")
	createIconIndirect            = from(user32, "CreateIconIndirect")
	destroyIcon                   = from(user32, "DestroyIcon")
	emptyClipboard                = from(user32, "EmptyClipboard")
	getClipboardData              = from(user32, "GetClipboardData")
	getCursorPos                  = from(user32, "GetCursorPos")
	isZoomed                      = from(user32, "IsZoomed")
	openClipboard                 = from(user32, "OpenClipboard")
	setClipboardData              = from(user32, "SetClipboardData")
	createBitmap                  = from(gdi32, "CreateBitmap")
	deleteObject                  = from(gdi32, "DeleteObject")
	globalAlloc                   = from(kernel32, "GlobalAlloc")
	globalFree                    = from(kernel32, "GlobalFree")
	globalLock                    = from(kernel32, "GlobalLock")
	globalSize                    = from(kernel32, "GlobalSize")
	globalUnlock                  = from(kernel32, "GlobalUnlock")
	coCreateInstance              = from(ole32, "CoCreateInstance")
	coInitializeEx                = from(ole32, "CoInitializeEx")
	immAssociateContextEx         = from(imm32, "ImmAssociateContextEx")
	immGetCompositionString       = from(imm32, "ImmGetCompositionStringW")
	immGetContext                 = from(imm32, "ImmGetContext")
	immNotifyIME                  = from(imm32, "ImmNotifyIME")
	immReleaseContext             = from(imm32, "ImmReleaseContext")
	immSetCandidateWindow         = from(imm32, "ImmSetCandidateWindow")
	immSetCompositionWindow       = from(imm32, "ImmSetCompositionWindow")
	xinputGetState                = from(windows.NewLazySystemDLL("xinput1_4.dll"), "XInputGetState")
)

// Window messages.
const (
	wmMove          = 0x0003
	wmSize          = 0x0005
	wmSetFocus      = 0x0007
	wmKillFocus     = 0x0008
	wmClose         = 0x0010
	wmEraseBkgnd    = 0x0014
	wmSetCursor     = 0x0020
	wmMouseActivate = 0x0021
	wmDisplayChange = 0x007E
	wmNCLButtonDown = 0x00A1
	wmNCRButtonDown = 0x00A4
	wmInput         = 0x00FF
	wmKeyDown       = 0x0100
	wmKeyUp         = 0x0101
	wmChar          = 0x0102
	wmSysKeyDown    = 0x0104
	wmSysKeyUp      = 0x0105
	wmSysCommand    = 0x0112
	wmMouseMove     = 0x0200
	wmLButtonDown   = 0x0201
	wmLButtonUp     = 0x0202
	wmRButtonDown   = 0x0204
	wmRButtonUp     = 0x0205
	wmMButtonDown   = 0x0207
	wmMButtonUp     = 0x0208
	wmMouseWheel    = 0x020A
	wmXButtonDown   = 0x020B
	wmXButtonUp     = 0x020C
	wmMouseHWheel   = 0x020E
	wmExitMenuLoop  = 0x0212
	wmDeviceChange  = 0x0219
	wmExitSizeMove  = 0x0232
	wmDPIChanged    = 0x02E0

	wmIMEStartComposition = 0x010D
	wmIMEEndComposition   = 0x010E
	wmIMEComposition      = 0x010F
	wmIMESetContext       = 0x0281
)

// Other constants of winuser.h and imm.h, under their own names.
const (
	dpiAwarenessContextPerMonitorAwareV2 = ^uintptr(3)  // -4
	gwlStyle                             = ^uintptr(15) // -16

	cfUnicodeText              = 13
	cfsExclude                 = 0x80
	cfsPoint                   = 2
	cpsCancel                  = 4
	cwUseDefault               = 0x80000000
	gcsCompStr                 = 0x08
	gcsCursorPos               = 0x80
	gcsResultStr               = 0x800
	gmemMoveable               = 2
	htClient                   = 1
	iaceDefault                = 0x10
	idcArrow                   = 32512
	iscShowUICompositionWindow = 0x80000000
	kfExtended                 = 0x100
	mapvkVKToVSCEx             = 4
	mkAnyButton                = 0x73 // MK_LBUTTON, MK_RBUTTON, MK_MBUTTON, MK_XBUTTON1 and MK_XBUTTON2
	monitorDefaultToNearest    = 2
	mouseMoveAbsolute          = 1
	mouseVirtualDesktop        = 2
	niCompositionStr           = 0x15
	pmNoRemove                 = 0
	pmRemove                   = 1
	ridInput                   = 0x10000003
	ridevRemove                = 1
	scKeyMenu                  = 0xF100
	smCXScreen                 = 0
	smCXVirtualScreen          = 78
	swpNoSize                  = 0x01
	swpNoMove                  = 0x02
	swpNoZOrder                = 0x04
	swpNoActivate              = 0x10
	swpFrameChanged            = 0x20
	userDefaultScreenDPI       = 96
	wheelDelta                 = 120
	wsOverlappedWindow         = 0x00CF0000
	wsPopup                    = 0x80000000
	wsVisible                  = 0x10000000
	xButton1                   = 1
)

type point struct{ x, y int32 }

type rect struct{ left, top, right, bottom int32 }

func (r rect) width() int32  { return r.right - r.left }
func (r rect) height() int32 { return r.bottom - r.top }

// message is MSG.
type message struct {
	_    uintptr
	id   uint32
	_    uintptr
	l    uintptr
	time uint32
	_    point
	_    uint32 // lPrivate, where Windows has it
}

// windowClass is WNDCLASSEXW.
type windowClass struct {
	size, _      uint32
	procedure    uintptr
	_, _         int32
	instance     windows.Handle
	icon, cursor uintptr
	_, _         uintptr
	name         *uint16
	_            uintptr
}

// iconInfo is ICONINFO, which makes a cursor while its first field is false.
type iconInfo struct {
	_           int32
	hotX, hotY  uint32
	mask, color uintptr
}

// monitorInfo is MONITORINFO.
type monitorInfo struct {
	size        uint32
	whole, work rect
	_           uint32
}

// placement is WINDOWPLACEMENT.
type placement struct {
	size uint32
	_    [2]uint32
	_    [2]point
	_    rect
}

// compositionForm is COMPOSITIONFORM.
type compositionForm struct {
	style uint32
	at    point
	_     rect
}

// candidateForm is CANDIDATEFORM.
type candidateForm struct {
	_, style uint32
	at       point
	area     rect
}

// rawDevice is RAWINPUTDEVICE.
type rawDevice struct {
	usagePage, usage uint16
	flags            uint32
	target           uintptr
}

// rawHeader is RAWINPUTHEADER.
type rawHeader struct {
	_, _ uint32
	_, _ uintptr
}

// rawMouse is RAWINPUT as a mouse fills it.
type rawMouse struct {
	header rawHeader
	flags  uint16
	_, _   uint32
	x, y   int32
	_      uint32
}

func low(v uintptr) int16  { return int16(v) }
func high(v uintptr) int16 { return int16(v >> 16) }

// pointee is what a message's parameter points to.
func pointee[T any](parameter uintptr) *T { return *(**T)(unsafe.Pointer(&parameter)) }

// wide is text as UTF-16, up to any NUL.
func wide(text string) *uint16 {
	text, _, _ = strings.Cut(text, "\x00")
	return windows.StringToUTF16Ptr(text)
}
