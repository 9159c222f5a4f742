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
// tone.ogg has 72,000 frames, blip.ogg 100, short.flac 200 and the others 4,800. low.mp3 has 2,400 at 24 kHz.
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

func TestWAVWithAWrongSize(t *testing.T) {
	const frames = 4800
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(math.Sin(2*math.Pi*440*float64(i)/48000) / 2)
	}
	const data, whole = 4 * frames, 4*frames + 36
	for name, c := range map[string]struct {
		whole, data uint32
		after       []byte
	}{
		"never filled in":           {36, 0, nil},
		"both zero":                 {0, 0, nil},
		"last updated halfway":      {whole - data/2, data / 2, nil},
		"8 over":                    {whole, data + 8, nil},
		"both count the header":     {whole + 8, data + 44, nil},
		"counted for two channels":  {whole, 2 * data, nil},
		"right, before a big chunk": {whole, data, chunk("bext", bytes.Repeat([]byte{0x7F}, 999))},
		"right, before zeros":       {whole, data, make([]byte, 999)},
	} {
		sound, err := audio.Decode(slices.Concat([]byte("RIFF"), pack(c.whole), []byte("WAVE"),
			chunk("fmt ", format(3, 1, 32, 48000)), []byte("data"), pack(c.data, samples), c.after))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		expectSines(t, name, sound, frames, 440)
	}
}

func expectSines(t *testing.T, name string, sound *audio.Sound, frames int, right float64) {
	t.Helper()
	near(t, name+": frames", float64(sound.Duration())*48000, float64(frames), 0.1)
	m := audio.NewMixer(1)
	m.Play(sound, audio.Options{})
	near(t, name+": error", errorFromSines(mix(m, frames), 440, right), 0, 0.03)
}

func TestCompressedFormats(t *testing.T) {
	tone, mp3, flac := testdata(t, "tone.ogg"), testdata(t, "stereo.mp3"), testdata(t, "stereo.flac")
	// The tag holds what looks like packets, as a cover picture may.
	tag := slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x10\x00"), mp3[:2048])
	for name, c := range map[string]struct {
		file   []byte
		frames int
		right  float64
	}{
		"stereo":                {tone, 72000, 880},
		"with a tag appended":   {slices.Concat(tone, []byte("TAG title")), 72000, 880},
		"shorter than a packet": {testdata(t, "blip.ogg"), 100, 440},
		"MP3":                   {mp3, 4800, 880},
		"MP3 between tags":      {slices.Concat(tag, mp3, tag, []byte("TAG\xFF\xFB\x94 title")), 4800, 880},
		"mono MP3 at 24 kHz":    {testdata(t, "low.mp3"), 4800, 440},
		"FLAC":                  {flac, 4800, 880},
		"FLAC between tags":     {slices.Concat(tag, flac, []byte("TAG title")), 4800, 880},
		"mono FLAC of 24 bits":  {testdata(t, "short.flac"), 200, 440},
	} {
		sound, err := audio.Decode(c.file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		expectSines(t, name, sound, c.frames, c.right)
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	tone, data := testdata(t, "tone.ogg"), make([]byte, 48)
	flipped := slices.Clone(tone)
	flipped[len(flipped)-10] ^= 1
	for want, files := range map[string][][]byte{
		"empty":          {nil},
		"not a WAV":      {[]byte("FORM an AIFF")},
		"AAC, MP2":       {[]byte("\xFF\xF1\x50\x80"), []byte("\xFF\xE3\x18\xC4")},
		"not WAVE":       {[]byte("RIFF\x04\x00\x00\x00WEBP")},
		"cut short":      {wav(format(1, 1, 16, 44100), data)[:60], []byte("RIFF"), tone[:5000], tone[:bytes.LastIndex(tone, []byte("OggS"))]},
		"is cut short":   {testdata(t, "stereo.mp3")[:2000], testdata(t, "stereo.flac")[:1000], wav(format(1, 1, 16, 44100), make([]byte, 9000))[:8900]},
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
	for _, whole := range [][]byte{wav(extensible(3, 32), make([]byte, 64)), testdata(t, "blip.ogg"), testdata(t, "short.flac")} {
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

func TestDamagedMP3FailsOrPlays(t *testing.T) {
	random, whole := rand.New(rand.NewPCG(5, 6)), testdata(t, "low.mp3")
	for range 200 {
		file := slices.Clone(whole)
		for range 8 {
			file[random.IntN(len(file))] = byte(random.Uint32())
		}
		if sound, err := audio.Decode(file); err == nil {
			near(t, "seconds", float64(sound.Duration()), 0.1, 0.1)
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
