package input

// Key is a place on the keyboard, named after what a US keyboard has there: W is the key above S
// whatever the layout prints on it. Its value is the key's USB HID usage, so it is safe to save.
type Key uint8

// The keys. Super is the Windows or Command key; ISOBackslash lies beside the left Shift in Europe.
const (
	A              Key = 4
	B              Key = 5
	C              Key = 6
	D              Key = 7
	E              Key = 8
	F              Key = 9
	G              Key = 10
	H              Key = 11
	I              Key = 12
	J              Key = 13
	K              Key = 14
	L              Key = 15
	M              Key = 16
	N              Key = 17
	O              Key = 18
	P              Key = 19
	Q              Key = 20
	R              Key = 21
	S              Key = 22
	T              Key = 23
	U              Key = 24
	V              Key = 25
	W              Key = 26
	X              Key = 27
	Y              Key = 28
	Z              Key = 29
	Digit1         Key = 30
	Digit2         Key = 31
	Digit3         Key = 32
	Digit4         Key = 33
	Digit5         Key = 34
	Digit6         Key = 35
	Digit7         Key = 36
	Digit8         Key = 37
	Digit9         Key = 38
	Digit0         Key = 39
	Enter          Key = 40
	Escape         Key = 41
	Backspace      Key = 42
	Tab            Key = 43
	Space          Key = 44
	Minus          Key = 45
	Equal          Key = 46
	LeftBracket    Key = 47
	RightBracket   Key = 48
	Backslash      Key = 49
	Semicolon      Key = 51
	Quote          Key = 52
	Backquote      Key = 53
	Comma          Key = 54
	Period         Key = 55
	Slash          Key = 56
	CapsLock       Key = 57
	F1             Key = 58
	F2             Key = 59
	F3             Key = 60
	F4             Key = 61
	F5             Key = 62
	F6             Key = 63
	F7             Key = 64
	F8             Key = 65
	F9             Key = 66
	F10            Key = 67
	F11            Key = 68
	F12            Key = 69
	PrintScreen    Key = 70
	ScrollLock     Key = 71
	Pause          Key = 72
	Insert         Key = 73
	Home           Key = 74
	PageUp         Key = 75
	Delete         Key = 76
	End            Key = 77
	PageDown       Key = 78
	ArrowRight     Key = 79
	ArrowLeft      Key = 80
	ArrowDown      Key = 81
	ArrowUp        Key = 82
	NumLock        Key = 83
	NumpadDivide   Key = 84
	NumpadMultiply Key = 85
	NumpadMinus    Key = 86
	NumpadPlus     Key = 87
	NumpadEnter    Key = 88
	Numpad1        Key = 89
	Numpad2        Key = 90
	Numpad3        Key = 91
	Numpad4        Key = 92
	Numpad5        Key = 93
	Numpad6        Key = 94
	Numpad7        Key = 95
	Numpad8        Key = 96
	Numpad9        Key = 97
	Numpad0        Key = 98
	NumpadPeriod   Key = 99
	ISOBackslash   Key = 100
	Menu           Key = 101
	LeftControl    Key = 224
	LeftShift      Key = 225
	LeftAlt        Key = 226
	LeftSuper      Key = 227
	RightControl   Key = 228
	RightShift     Key = 229
	RightAlt       Key = 230
	RightSuper     Key = 231
)

// String is the name of the key's constant.
func (k Key) String() string { return nameOf("Key", uint8(k), keyNames[:]) }

var keyNames = [256]string{
	A: "A", B: "B", C: "C", D: "D", E: "E", F: "F", G: "G", H: "H", I: "I", J: "J", K: "K", L: "L", M: "M",
	N: "N", O: "O", P: "P", Q: "Q", R: "R", S: "S", T: "T", U: "U", V: "V", W: "W", X: "X", Y: "Y", Z: "Z",
	Digit1: "Digit1", Digit2: "Digit2", Digit3: "Digit3", Digit4: "Digit4", Digit5: "Digit5", Digit6: "Digit6",
	Digit7: "Digit7", Digit8: "Digit8", Digit9: "Digit9", Digit0: "Digit0", Enter: "Enter", Escape: "Escape",
	Backspace: "Backspace", Tab: "Tab", Space: "Space", Minus: "Minus", Equal: "Equal",
	LeftBracket: "LeftBracket", RightBracket: "RightBracket", Backslash: "Backslash", Semicolon: "Semicolon",
	Quote: "Quote", Backquote: "Backquote", Comma: "Comma", Period: "Period", Slash: "Slash",
	CapsLock: "CapsLock", F1: "F1", F2: "F2", F3: "F3", F4: "F4", F5: "F5", F6: "F6", F7: "F7", F8: "F8",
	F9: "F9", F10: "F10", F11: "F11", F12: "F12", PrintScreen: "PrintScreen", ScrollLock: "ScrollLock",
	Pause: "Pause", Insert: "Insert", Home: "Home", PageUp: "PageUp", Delete: "Delete", End: "End",
	PageDown: "PageDown", ArrowRight: "ArrowRight", ArrowLeft: "ArrowLeft", ArrowDown: "ArrowDown",
	ArrowUp: "ArrowUp", NumLock: "NumLock", NumpadDivide: "NumpadDivide", NumpadMultiply: "NumpadMultiply",
	NumpadMinus: "NumpadMinus", NumpadPlus: "NumpadPlus", NumpadEnter: "NumpadEnter", Numpad1: "Numpad1",
	Numpad2: "Numpad2", Numpad3: "Numpad3", Numpad4: "Numpad4", Numpad5: "Numpad5", Numpad6: "Numpad6",
	Numpad7: "Numpad7", Numpad8: "Numpad8", Numpad9: "Numpad9", Numpad0: "Numpad0", NumpadPeriod: "NumpadPeriod",
	ISOBackslash: "ISOBackslash", Menu: "Menu", LeftControl: "LeftControl", LeftShift: "LeftShift",
	LeftAlt: "LeftAlt", LeftSuper: "LeftSuper", RightControl: "RightControl", RightShift: "RightShift",
	RightAlt: "RightAlt", RightSuper: "RightSuper",
}
