package audio_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang/audio"
)

func pack(values ...any) (packed []byte) {
	for _, v := range values {
		packed, _ = binary.Append(packed, binary.LittleEndian, v)
	}
	return packed
}

func chunk(id string, content []byte) []byte {
	return slices.Concat([]byte(id), pack(uint32(len(content))), content, make([]byte, len(content)%2))
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

func format(tag, channels, bits uint16, rate uint32) []byte {
	return pack(tag, channels, rate, rate*uint32(channels*bits/8), channels*bits/8, bits)
}

func extensible(tag, bits uint16) []byte {
	return append(format(0xFFFE, 2, bits, 48000), pack(uint16(22), bits, uint32(3), tag, []byte("\x00\x00\x00\x00\x10\x00\x80\x00\x00\xAA\x00\x38\x9B\x71"))...)
}

func wav(format, data []byte) []byte { return riff(chunk("fmt ", format), chunk("data", data)) }

// The files hold sines at half of full scale and 48 kHz: 440 Hz on the left, and 880 Hz on the right if there is one.
// tone.ogg has 72,000 frames and blip.ogg 100.
func testdata(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWAVEncodings(t *testing.T) {
	cd, shorts := format(1, 2, 16, 48000), pack([]int16{1 << 14, -1 << 13, 0, -1 << 14})
	triples, floats := []byte{0, 0, 0x40, 0, 0, 0xE0, 0, 0, 0, 0, 0, 0xC0}, pack([]float32{0.5, -0.25, 0, -0.5})
	unknown := pack(uint32(math.MaxUint32))
	for name, file := range map[string][]byte{
		"8 bits":           wav(format(1, 2, 8, 48000), []byte{192, 96, 128, 64}),
		"16 bits":          wav(cd, shorts),
		"24 bits":          wav(format(1, 2, 24, 48000), triples),
		"32 bits":          wav(format(1, 2, 32, 48000), pack([]int32{1 << 30, -1 << 29, 0, -1 << 30})),
		"float":            wav(format(3, 2, 32, 48000), floats),
		"double":           wav(format(3, 2, 64, 48000), pack([]float64{0.5, -0.25, 0, -0.5})),
		"extensible":       wav(extensible(1, 24), triples),
		"extensible float": wav(extensible(3, 32), floats),
		"an editor's chunks": riff(chunk("JUNK", make([]byte, 3)), chunk("fmt ", cd), chunk("LIST", []byte("INFOx")),
			chunk("data", shorts), chunk("id3 ", []byte("tag"))),
		"data first":        riff(chunk("data", shorts), chunk("fmt ", cd)),
		"a tag appended":    append(wav(cd, shorts), "TAG title"...),
		"half a frame over": wav(cd, slices.Concat(shorts, []byte{1, 2})),
		"written to a pipe": slices.Concat([]byte("RIFF"), unknown, []byte("WAVE"), chunk("fmt ", cd), []byte("data"), unknown, shorts),
	} {
		sound, err := audio.Decode(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		m := audio.NewMixer(1)
		m.Play(sound, audio.Options{})
		if got, want := mix(m, 3), []float32{0.5, -0.25, 0, -0.5, 0, 0}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestVorbis(t *testing.T) {
	tone := testdata(t, "tone.ogg")
	for name, c := range map[string]struct {
		file   []byte
		frames int
		right  float64
	}{
		"stereo":                {tone, 72000, 880},
		"with a tag appended":   {slices.Concat(tone, []byte("TAG title")), 72000, 880},
		"shorter than a packet": {testdata(t, "blip.ogg"), 100, 440},
	} {
		sound, err := audio.Decode(c.file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		near(t, name+": frames", float64(sound.Duration())*48000, float64(c.frames), 0.1)
		m := audio.NewMixer(1)
		m.Play(sound, audio.Options{})
		near(t, name+": error", errorFromSines(mix(m, c.frames), 440, c.right), 0, 0.03)
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	tone, data := testdata(t, "tone.ogg"), make([]byte, 48)
	flipped := slices.Clone(tone)
	flipped[len(flipped)-10] ^= 1
	for want, files := range map[string][][]byte{
		"empty":          {nil},
		"not a WAV":      {[]byte("ID3\x04 an MP3"), []byte("fLaC")},
		"not WAVE":       {[]byte("RIFF\x04\x00\x00\x00WEBP")},
		"cut short":      {wav(format(1, 1, 16, 44100), data)[:60], []byte("RIFF"), tone[:5000], tone[:bytes.LastIndex(tone, []byte("OggS"))]},
		"format chunk":   {wav([]byte{1, 0}, data)},
		"6 channels":     {wav(format(1, 6, 16, 44100), data)},
		"0 channels":     {wav(format(1, 0, 16, 44100), data)},
		"rate is 0":      {wav(format(1, 1, 16, 0), data)},
		"export it as P": {wav(format(2, 1, 4, 44100), data), wav(format(1, 1, 0, 44100), data)},
		"no samples":     {wav(format(1, 1, 16, 44100), nil)},
		"not a number":   {wav(format(3, 1, 32, 44100), pack(float32(math.NaN())))},
		"Opus":           {bytes.Replace(tone, []byte("\x01vorbis"), []byte("OpusHea"), 1)},
		"damaged":        {flipped},
	} {
		for i, file := range files {
			if _, err := audio.Decode(file); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("file %d: got %v, want %q", i, err, want)
			}
		}
	}
}

func TestDamagedFilesFailOrPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, whole := range [][]byte{wav(extensible(3, 32), make([]byte, 64)), testdata(t, "blip.ogg")} {
		for length := range len(whole) {
			if _, err := audio.Decode(whole[:length]); err == nil {
				t.Fatalf("%d bytes of %d decoded", length, len(whole))
			}
		}
		for range 1000 {
			file := slices.Clone(whole)
			file[random.IntN(128)] = byte(random.Uint32())
			if sound, err := audio.Decode(file); err == nil {
				m := audio.NewMixer(1)
				m.Play(sound, audio.Options{Loop: true})
				near(t, "peak", peak(mix(m, 256)), 0, 1)
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	for name, file := range map[string][]byte{
		"wav-1s": wav(format(1, 2, 16, 48000), make([]byte, 48000*4)), "wav-60s": wav(format(1, 2, 16, 48000), make([]byte, 60*48000*4)),
		"ogg-1.5s": testdata(b, "tone.ogg"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := audio.Decode(file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
