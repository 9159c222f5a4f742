package jsonfile_test

import (
	"bytes"
	"net/netip"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/vmath"
)

type mood uint8

type Common struct {
	Small int8
	Large uint64  `json:"large,omitzero"`
	Fine  float64 `json:"fine,omitempty"`
}

type sample struct {
	Common
	On      bool
	Text    string     `json:"text,omitempty"`
	Place   vmath.Vec3 `json:",omitzero"`
	Mood    mood
	Pair    [2]uint16
	Share   *float32 `json:",omitempty"`
	List    []int32
	Inner   []Common                `json:",omitempty"`
	Named   jsonfile.Members[int16] `json:",omitzero"`
	Scratch int                     `json:"-"`
}

var sampleSpelling = jsonfile.Join(jsonfile.Numbers[vmath.Vec3](), jsonfile.Names[mood]("calm", "cross"))

func drawSample(t *rapid.T) sample {
	s := rapid.Make[sample]().Draw(t, "sample")
	s.Mood, s.Scratch, s.Large = s.Mood%2, 0, s.Large>>1
	byName := func(a, b jsonfile.Member[int16]) int { return strings.Compare(a.Name, b.Name) }
	slices.SortFunc(s.Named, byName)
	s.Named = slices.CompactFunc(s.Named, func(a, b jsonfile.Member[int16]) bool { return byName(a, b) == 0 })
	return s
}

func TestACoderWritesWhatPackageJSONDoes(t *testing.T) {
	coder := jsonfile.NewCoder(sampleSpelling)
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t)
		want, err := json.Marshal(&s, jsonfile.Options(sampleSpelling), json.FormatNilSliceAsNull(true))
		if got, plain, _ := coder.Append(nil, &s); err != nil || !plain || !bytes.Equal(got, want) {
			t.Fatalf("it wrote %s (plain: %v), not %s (%v)", got, plain, want, err)
		}
	})
}

func TestACoderReadsWhatPackageJSONDoesOrGivesUp(t *testing.T) {
	coder := jsonfile.NewCoder(sampleSpelling)
	longNumber := regexp.MustCompile(`\d{19}`)
	slips := []string{"", "", " ", "\n", ",", ":", "-", "0", "9", ".", "e", "e99", `"`, "[", "]", "{", "}", "null", `"On":true,`, `"on":true,`, "\xff", "\x00"}
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t)
		s.Text = "plain é"
		for i := range s.Named {
			s.Named[i].Name = string(rune('a' + i%26))
		}
		whole, _, _ := coder.Append(nil, &s)
		if rapid.Bool().Draw(t, "laid out") {
			whole = jsonfile.Layout(whole)
		}
		if !coder.ReadPlain(whole, new(sample)) && len(s.Named) <= 26 && !longNumber.Match(whole) {
			t.Fatalf("it gave up on %s", whole)
		}
		for range 60 {
			at := rapid.IntRange(0, 1<<20).Draw(t, "at") * 7919 % (len(whole) + 1)
			end := min(at+rapid.IntRange(0, 2).Draw(t, "lost"), len(whole))
			text := slices.Concat(whole[:at], []byte(rapid.SampledFrom(slips).Draw(t, "slip")), whole[end:])
			usual := func() sample {
				return sample{On: true, Pair: [2]uint16{1, 2}, Share: new(float32(3)), List: []int32{4}}
			}
			got, want := usual(), usual()
			if !coder.ReadPlain(text, &got) {
				continue
			}
			slices.SortFunc(got.Named, func(a, b jsonfile.Member[int16]) int { return strings.Compare(a.Name, b.Name) })
			if got.Named = append(jsonfile.Members[int16](nil), got.Named...); coder.Read(text, &want) != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("it read %q as %+v, not %+v (%v)", text, got, want, coder.Read(text, &want))
			}
		}
	})
}

func TestACoderLeavesTheRestToPackageJSON(t *testing.T) {
	type ring struct{ Next *ring }
	type odd struct {
		Bytes   []byte
		Counts  map[string]int
		Address netip.Addr
		Quoted  int `json:",string"`
	}
	coder, endless := jsonfile.NewCoder(sampleSpelling), new(ring)
	if endless.Next = endless; func() error { _, _, err := coder.Append(nil, endless); return err }() == nil {
		t.Error("it wrote a cycle")
	}
	text, plain, err := coder.Append(nil, &odd{[]byte{1}, map[string]int{"a": 1}, netip.IPv6Loopback(), 2})
	if want := `{"Bytes":"AQ==","Counts":{"a":1},"Address":"::1","Quoted":"2"}`; string(text) != want || plain || err != nil {
		t.Errorf("it wrote %s (plain: %v, %v), not %s", text, plain, err, want)
	}
}

func TestDecompressTakesOnlyWhatIsWholeAndWithinTheLimit(t *testing.T) {
	c, texts := jsonfile.NewCompressor(), [][]byte{[]byte("a"), bytes.Repeat([]byte("b"), 200_000), []byte("the end")}
	file, whole := slices.Concat(c.Frame(texts[0]), c.Frame(texts[1]), c.Frame(texts[2])), slices.Concat(texts...)
	if text, err := jsonfile.Decompress(file, 1<<20); err != nil || !bytes.Equal(text, whole) {
		t.Errorf("%d bytes came back as %d: %v", len(whole), len(text), err)
	}
	if _, err := jsonfile.Decompress(file, 1<<17); err == nil {
		t.Error("it went past its limit")
	}
	for i := 4; i < len(file); i++ {
		spoilt := slices.Clone(file)
		spoilt[i] ^= 0x10
		if text, err := jsonfile.Decompress(spoilt, 1<<20); err == nil && !bytes.Equal(text, whole) {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
}

// streamed compresses a text as a pipe does, which cannot give its size.
func streamed(t *testing.T, text []byte) []byte {
	var file bytes.Buffer
	w, err := zstd.NewWriter(&file, zstd.WithWindowSize(1<<17), zstd.WithEncoderConcurrency(1))
	if err == nil {
		_, err = w.Write(text)
	}
	if err != nil || w.Close() != nil {
		t.Fatal("it cannot be compressed: ", err)
	}
	return file.Bytes()
}

func TestDecompressTakesNoMoreMemoryThanTheText(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const frames, most = 200, 16 << 20
	piece := bytes.Repeat([]byte(`{"name": "soldier"},`), 2000)
	whole, framed := bytes.Repeat(piece, frames), bytes.Repeat(jsonfile.NewCompressor().Frame(piece), frames)
	for _, c := range []struct {
		name  string
		file  []byte
		cause string
	}{
		{"piped", streamed(t, whole), ""},
		{"cut short", framed[:len(framed)-9], "cannot be decompressed"},
		{"too long", bytes.Repeat(framed, 3), "at most 16 MiB"},
		{"piped and too long", streamed(t, bytes.Repeat(whole, 3)), "at most 16 MiB"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		text, err := jsonfile.Decompress(c.file, most)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > most {
			t.Errorf("%s: it took %d MiB", c.name, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
		if c.cause == "" && (err != nil || !bytes.Equal(text, whole)) || c.cause != "" && (err == nil || !strings.Contains(err.Error(), c.cause)) {
			t.Errorf("%s: it gave %d bytes and the error %v", c.name, len(text), err)
		}
	}
}
