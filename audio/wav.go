package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Format tags.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE // the real tag begins a GUID further on
)

// wavUnknownSize and above is what programs write for the data's size when they write to a pipe.
const wavUnknownSize = 0x7FFF0000

func decodeWAV(file []byte) (*Sound, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	if len(format) < 16 {
		return nil, errors.New("the WAV file has no whole format chunk")
	}
	le := binary.LittleEndian
	tag, channels, rate, bits := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint32(format[4:])), le.Uint16(format[14:])
	if tag == wavExtensible && len(format) >= 26 {
		tag = le.Uint16(format[24:])
	}
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	width := (int(bits) + 7) / 8 // unused bits are the low ones
	read := wavSampleReader(tag, width)
	if read == nil {
		return nil, fmt.Errorf("the WAV file has encoding %#x with %d bits a sample: export it as PCM or floating point", tag, bits)
	}
	count := len(data) / (width * channels) * channels
	if count > maxSamples {
		return nil, errTooLong
	}
	samples := make([]float32, count)
	for i := range samples {
		samples[i] = read(data[i*width:])
	}
	return newSound(rate, channels, samples)
}

// wavChunks finds the format and the samples among whatever else an editor saved.
func wavChunks(file []byte) (format, data []byte, err error) {
	if len(file) >= 12 && string(file[8:12]) != "WAVE" {
		return nil, nil, fmt.Errorf("the RIFF file holds %q, not WAVE", file[8:12])
	}
	for at := 12; format == nil || data == nil; {
		if at+8 > len(file) {
			return nil, nil, errTruncated
		}
		id, size, rest := string(file[at:at+4]), int(binary.LittleEndian.Uint32(file[at+4:])), file[at+8:]
		if id == "data" {
			size = wavDataSize(file, rest, size)
		}
		switch {
		case size > len(rest):
			return nil, nil, errTruncated
		case id == "fmt ":
			format = rest[:size]
		case id == "data":
			data = rest[:size]
		}
		at += 8 + size
		if size%2 == 1 && !isWAVChunk(file[at:]) { // some programs leave the padding out
			at++
		}
	}
	return format, data, nil
}

// wavDataSize corrects the stated size of the samples that rest begins with. Programs count the
// header in, or stop recording without coming back to it. A file that is really cut short keeps its size.
func wavDataSize(file, rest []byte, stated int) int {
	if missing := stated - len(rest); missing > 0 {
		whole := int(binary.LittleEndian.Uint32(file[4:]))+8 == len(file)
		if whole || stated >= wavUnknownSize || missing <= min(len(file)-len(rest), stated/100) {
			return len(rest)
		}
		return stated
	}
	after := rest[stated:]
	if isWAVChunk(after) || len(after) > 0 && isWAVChunk(after[1:]) {
		return stated
	}
	const mostJunk = 128
	if stated == 0 || len(bytes.TrimRight(after, "\x00")) > mostJunk {
		return len(rest)
	}
	return stated
}

// isWAVChunk reports whether b starts with a chunk or a tag, and not with samples.
func isWAVChunk(b []byte) bool {
	for _, known := range []string{"data", "LIST", "id3 ", "ID3", "TAG", "APETAGEX"} {
		if bytes.HasPrefix(b, []byte(known)) {
			return true
		}
	}
	return len(b) >= 8 && int(binary.LittleEndian.Uint32(b[4:])) <= len(b)-8 &&
		!slices.ContainsFunc(b[:4], func(c byte) bool { return c < ' ' || c > '~' })
}

func wavSampleReader(tag uint16, width int) func([]byte) float32 {
	le := binary.LittleEndian
	switch [2]int{int(tag), width} {
	case [2]int{wavInteger, 1}:
		return func(b []byte) float32 { return float32(b[0])/(1<<7) - 1 }
	case [2]int{wavInteger, 2}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) }
	case [2]int{wavInteger, 3}:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) }
	case [2]int{wavInteger, 4}:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) }
	case [2]int{wavFloat, 4}:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case [2]int{wavFloat, 8}:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
