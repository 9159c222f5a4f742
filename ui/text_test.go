package ui_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

// writer returns a function that draws text alone, in the whole of a small window.
func writer(tb testing.TB) func(ui.TextStyle, string) *image.NRGBA {
	_, paint := painter(tb, madang.Config{Width: 200, Height: 80})
	return func(style ui.TextStyle, text string) *image.NRGBA {
		return paint(func(c *ui.Canvas) { c.Text(c.Screen(), style, text) })
	}
}

func alike(a, b *image.NRGBA) bool { return !ink(b).Empty() && madangtest.Difference(a, b, 1) < 0.01 }

func TestAlignmentAndMeasure(t *testing.T) {
	write := writer(t)
	if box := ink(write(ui.TextStyle{Size: 30, Align: ui.Center}, "HIH")); !box.Min.Add(box.Max).In(image.Rect(198, 78, 203, 83)) {
		t.Errorf("centred text is at %v", box)
	}
	size := ui.NewCanvas().Measure(0, ui.TextStyle{Size: 20}, "HHHH\nH")
	box := ink(write(ui.TextStyle{Size: 20, Align: ui.BottomRight}, "HHHH\nH"))
	if room := image.Rect(200-int(size.X), 30, 200, 80); size.Y != 50 || !box.In(room) || !room.Inset(6).In(box) {
		t.Errorf("text that measures %v is at %v", size, box)
	}
	plain, outlined := ink(write(ui.TextStyle{Size: 40, Align: ui.Center}, "H")), ink(write(ui.TextStyle{Size: 40, Align: ui.Center, Outline: 3, OutlineColor: red}, "H"))
	if !outlined.In(plain.Inset(-4)) || !plain.Inset(-2).In(outlined) {
		t.Errorf("an outline of 3 round %v reaches %v", plain, outlined)
	}
}

func TestWrapping(t *testing.T) {
	write, wrapped := writer(t), ui.TextStyle{Size: 24, Wrap: true}
	if !alike(write(wrapped, "Hold the yard overnight"), write(ui.TextStyle{Size: 24}, "\uFEFFHold the yard\r\novernight")) {
		t.Error("the line does not break between words")
	}
	random, c := rand.New(rand.NewPCG(1, 2)), ui.NewCanvas()
	pieces := []string{"a", "yard", " ", " ", "-", "\n", "12.5", "\t", "마당", "שלום", "e\u0301", "\xff", "\u202e", "\u2067", "\u2028"}
	for range 300 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		width := 40 + 200*random.Float32()
		if size := c.Measure(width, wrapped, text.String()); size.X > width+1 || size.Y < 30 {
			t.Fatalf("%q measures %v in a width of %v", text.String(), size, width)
		}
		whole := c.Measure(0, ui.TextStyle{Size: 24}, text.String())
		if size := c.Measure(whole.X, wrapped, text.String()); size != whole {
			t.Fatalf("%q measures %v, but %v in that width", text.String(), whole, size)
		}
	}
}

func TestHangul(t *testing.T) {
	write, korean := writer(t), parse(t, systemFont(t, hangulFont))
	style := ui.TextStyle{Font: korean, Size: 28, Wrap: true}
	if alike(write(style, "마"), write(style, "당")) || !alike(write(ui.TextStyle{}, "마"), write(ui.TextStyle{}, "당")) {
		t.Error("syllables should differ in a font that has them, and be boxes in one that does not")
	}
	if !alike(write(style, "\u1112\u1161\u11ab"), write(style, "한")) {
		t.Error("jamo are not composed")
	}
	if !alike(write(style, "새벽까지 지키세요"), write(style, "새벽까지\n지키세요")) {
		t.Error("a word is broken")
	}
	want := write(style, "마당")
	if style.Font = parse(t, gomono.TTF).WithFallback(korean); !alike(write(style, "마당"), want) {
		t.Error("the fallback is not used")
	}
}

func TestDecomposedLettersLookComposed(t *testing.T) {
	write, korean := writer(t), parse(t, systemFont(t, hangulFont))
	square := parse(t, systemFont(t, "truetype/nanum/NanumSquareR.ttf"))
	for _, font := range []*ui.Font{nil, korean, square, parse(t, gomono.TTF).WithFallback(square), ui.DefaultFont().WithFallback(korean)} {
		style := ui.TextStyle{Font: font, Size: 28, Wrap: true}
		for _, text := range []string{"한글", "새벽까지 지키세요", "10 café ñ й"} {
			if !alike(write(style, norm.NFD.String(text)), write(style, text)) {
				t.Errorf("%q looks different when it is decomposed, in %s", text, cmp.Or(font, ui.DefaultFont()).Name())
			}
		}
	}
}

func TestFontsAreSharedAndFreed(t *testing.T) {
	g, paint := painter(t, madang.Config{Width: 40, Height: 20, Assets: fstest.MapFS{"a.ttf": {Data: goregular.TTF}}})
	s := g.Scene()
	load := func(path string) *ui.Font {
		font, err := s.LoadFont(path)
		if err != nil {
			t.Fatal(err)
		}
		paint(func(c *ui.Canvas) { c.Text(c.Screen(), ui.TextStyle{Font: font}, "a") })
		return font
	}
	first := load("a.ttf")
	s.ReleaseFont(load("./a.ttf"))
	if load("a.ttf") != first {
		t.Error("a second load is another font")
	}
	s.ReleaseFont(first)
	s.ReleaseFont(first)

	heap := func() int {
		for range 4 { // a font's cleanup runs after one collection, the canvas lets go in a frame, and the next frees
			runtime.GC()
			paint(func(*ui.Canvas) {})
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	for range 40 {
		font := load("a.ttf")
		if s.ReleaseFont(font); font == first {
			t.Fatal("the scene still has a font that was released")
		}
	}
	if kept := heap() - before; kept > 10*len(goregular.TTF) {
		t.Errorf("40 fonts that were drawn and released keep %d bytes", kept)
	}
}

func TestShapingAndDirection(t *testing.T) {
	write, style := writer(t), ui.TextStyle{Font: parse(t, systemFont(t, arabicFont)), Size: 20}
	const inOrder = "\u202d" // what follows goes from left to right as it is
	for text, want := range map[string]string{
		"بيت":         inOrder + "\ufe96\ufef4\ufe91", // the final, medial and initial forms
		"a אב c":      inOrder + "a בא c",
		"אב ab!":      inOrder + "!ab בא",
		"a אב 1.5 c":  inOrder + "a 1.5 בא c",
		"a אב 12 גד.": inOrder + "a דג 12 בא.",
	} {
		if got := write(style, text); madangtest.Difference(got, write(style, want), 2) > 0.05 {
			t.Errorf("%q does not show as %q", text, want)
		}
	}
}

func TestTextf(t *testing.T) {
	type level uint8
	_, paint := painter(t, madang.Config{Width: 300, Height: 24})
	const format = "%05d %.2f %v %s %x %t %s%%"
	for _, n := range []int{1234, -56789, 90} {
		args := []any{n, float64(n) / 7, float32(0.1), "é", level(200), true, []byte("b")}
		got := paint(func(c *ui.Canvas) { c.Textf(c.Screen(), ui.TextStyle{}, format, args...) })
		if want := fmt.Sprintf(format, args...); !alike(got, paint(func(c *ui.Canvas) { c.Text(c.Screen(), ui.TextStyle{}, want) })) {
			t.Errorf("it does not show %q", want)
		}
	}
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "not a struct") {
			t.Errorf("a vector gave %q", message)
		}
	}()
	ui.NewCanvas().Textf(ui.Rect{}, ui.TextStyle{}, "%v", vmath.One)
}

func TestEdgesAreSharpAtAnySize(t *testing.T) {
	_, paint := painter(t, madang.Config{Width: 400, Height: 8})
	for _, size := range []float32{20, 77.7, 256, 1500} {
		picture, grey, white := paint(func(c *ui.Canvas) { c.Text(c.Screen(), ui.TextStyle{Size: size, Align: ui.Center}, "l") }), 0, 0
		for x := range 400 {
			if v := picture.NRGBAAt(x, 4).R; v > 235 {
				white++
			} else if v > 20 {
				grey++
			}
		}
		if white == 0 || grey > 4 {
			t.Errorf("at size %v a stem has %d white pixels and %d grey", size, white, grey)
		}
	}
}

func TestOddStylesDrawNothingWrong(t *testing.T) {
	write, nan, inf := writer(t), float32(math.NaN()), float32(math.Inf(1))
	for _, style := range []ui.TextStyle{{Size: -3}, {Size: nan}, {Size: inf}, {Size: 1e-9}, {LineHeight: nan}, {Color: red.WithAlpha(0), Outline: 2}} {
		if box := ink(write(style, "x")); !box.Empty() {
			t.Errorf("%+v drew %v", style, box)
		}
	}
	for _, style := range []ui.TextStyle{{Outline: 1e9}, {Outline: nan}, {Wrap: true}} {
		if ink(write(style, strings.Repeat("x", 100_000))).Empty() {
			t.Errorf("%+v drew nothing", style)
		}
	}
}

// collection joins fonts into a .ttc file.
func collection(fonts ...[]byte) []byte {
	be := binary.BigEndian
	file := be.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	file = append(file, make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start := len(file)
		be.PutUint32(file[12+4*i:], uint32(start))
		file = append(file, font...)
		for table := range int(be.Uint16(font[4:])) {
			offset := file[start+12+16*table+8:]
			be.PutUint32(offset, be.Uint32(offset)+uint32(start))
		}
	}
	return file
}

func TestLoadFont(t *testing.T) {
	files := fstest.MapFS{
		"both.ttc": {Data: collection(gomono.TTF, goregular.TTF)}, "empty.ttf": {}, "page.ttf": {Data: []byte("<html>Not found</html>")},
		"short.ttf": {Data: goregular.TTF[:len(goregular.TTF)/3]},
	}
	g, _ := painter(t, madang.Config{Assets: files})
	if fonts, err := g.Scene().LoadFonts("both.ttc"); err != nil || len(fonts) != 2 || fonts[0].Name() != "Go Mono" || fonts[1].Name() != "Go" {
		t.Errorf("a collection gave %v, %v", fonts, err)
	}
	for name, cause := range map[string]string{
		"empty.ttf": "not a TrueType", "page.ttf": "not a TrueType", "short.ttf": "cut short", "missing.ttf": "not exist",
	} {
		if _, err := g.Scene().LoadFont(name); err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestPostScriptOutlines(t *testing.T) {
	font := parse(t, systemFont(t, "opentype/urw-base35/NimbusSans-Regular.otf"))
	if box := ink(writer(t)(ui.TextStyle{Font: font, Size: 50}, "H")); box.Dy() < 35 || box.Dy() > 38 {
		t.Errorf("a capital of size 50 is %v", box)
	}
}

func TestDamagedFontsDoNotPanic(t *testing.T) {
	random, loaded := rand.New(rand.NewPCG(3, 4)), 0
	for range 60 {
		file := bytes.Clone(goregular.TTF)
		for range 1 << random.IntN(12) {
			file[random.IntN(len(file))] = byte(random.Uint32())
		}
		if fonts, err := ui.ParseFonts(file); err == nil {
			c := ui.NewCanvas()
			c.Begin(ui.Frame{Width: 500, Height: 100})
			c.Textf(c.Screen(), ui.TextStyle{Font: fonts[0], Outline: 1, Wrap: true}, "The quick brown fox, %d é", 1234567890)
			loaded++
		}
	}
	if loaded == 0 {
		t.Error("no font was whole enough to draw with")
	}
}

func TestAtlasGrowsAndRecycles(t *testing.T) {
	g, paint := painter(t, madang.Config{Width: 64, Height: 32})
	greet := func(c *ui.Canvas) { c.Text(c.Screen(), ui.TextStyle{}, "Hello") }
	want := paint(greet)
	var memory []int
	for frame := range 48 {
		paint(func(c *ui.Canvas) {
			for _, letter := range "@MWQO%GDNH" {
				c.Text(c.Screen(), ui.TextStyle{Size: float32(256 - frame%12*4), Outline: float32(frame/12) / 4, Align: ui.Center}, string(letter))
			}
		})
		memory = append(memory, g.Scene().Stats().GPUMemory)
	}
	if grown := slices.Max(memory) - memory[0]; grown <= 0 || grown > 40<<20 {
		t.Errorf("GPU memory grew by %d", grown)
	}
	if !alike(paint(greet), want) {
		t.Error("text is wrong after its page was reused")
	}
}

func BenchmarkText(b *testing.B) {
	sentence := "The quick brown fox jumps over the lazy dog. Why? "
	for _, length := range []int{50, 50_000} {
		text, style := strings.Repeat(sentence, length/len(sentence)), ui.TextStyle{Size: 12, Wrap: true}
		run := func(name string, draw func(c *ui.Canvas, i int)) {
			b.Run(fmt.Sprintf("%s/%d", name, length), func(b *testing.B) {
				c := ui.NewCanvas()
				frame := func(i int) {
					c.Begin(ui.Frame{Width: 3840, Height: 2160})
					draw(c, i)
				}
				frame(0)
				b.ReportAllocs()
				for i := 1; b.Loop(); i++ {
					frame(i)
				}
			})
		}
		run("steady", func(c *ui.Canvas, _ int) { c.Text(c.Screen(), style, text) })
		run("counting", func(c *ui.Canvas, i int) { c.Textf(c.Screen(), style, "%09d %s", i, text) })
		run("new", func(c *ui.Canvas, i int) { c.Text(c.Screen(), style, fmt.Sprint(i, text)) })
	}
}

func BenchmarkNewGlyphs(b *testing.B) {
	for _, size := range []float32{12, 256} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				c := ui.NewCanvas()
				c.Begin(ui.Frame{Width: 3840, Height: 2160})
				c.Text(c.Screen(), ui.TextStyle{Size: size, Outline: size / 16}, "ABCDEFGHIJ")
			}
		})
	}
}
