package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/hajimehoshi/go-mp3"
)

// mp3DecoderDelay is how many frames of sound a decoder puts before the encoder's first.
const mp3DecoderDelay = 529

func decodeMP3(file []byte) (sound *Sound, err error) {
	first, ok := readMP3Header(file)
	if !ok {
		return nil, errors.New("the file holds AAC, MP2, or MP3 of a free bit rate or below 16 kHz: convert it to Ogg Vorbis or WAV")
	}
	if first.size > len(file) {
		return nil, errTruncated
	}
	info, hasInfo := readMP3Info(file[:first.size], first)
	if hasInfo {
		file = file[first.size:]
	}
	stream, packets, channels := mp3Stream(file, first.rate)
	if packets == 0 || packets < info.packets-1 { // some encoders count the packet that holds the count
		return nil, errTruncated
	}
	frames := packets * first.frames
	if frames > maxSamples/channels {
		return nil, errTooLong
	}
	defer refusePanic("MP3", &err)
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(stream)) // a reader that can seek would be read twice
	if err != nil {
		return nil, damaged("MP3", err)
	}
	const frameSize = 4 // the decoder always gives 16-bit stereo
	samples, packet := make([]float32, 0, frames*channels), make([]byte, first.frames*frameSize)
	for i := range packets {
		if _, err := io.ReadFull(decoder, packet); err != nil {
			return nil, damaged("MP3", fmt.Errorf("packet %d: %w", i, err))
		}
		for at := 0; at < len(packet); at += frameSize / channels {
			samples = append(samples, float32(int16(binary.LittleEndian.Uint16(packet[at:])))/(1<<15))
		}
	}
	end := max(frames-info.after, 0)
	return newSound(first.rate, channels, samples[min(info.before, end)*channels:end*channels])
}

// mp3Header starts a packet, which MP3 itself calls a frame.
type mp3Header struct {
	rate, channels, frames, size int
}

// readMP3Header accepts layer III of MPEG-1 and MPEG-2.
func readMP3Header(b []byte) (h mp3Header, ok bool) {
	if len(b) < 4 || b[0] != 0xFF || b[1]&0xF6 != 0xF2 {
		return h, false
	}
	h = mp3Header{rate: [4]int{44100, 48000, 32000}[b[2]>>2&3], channels: 2, frames: 1152}
	kilobits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	if mpeg2 := b[1]&8 == 0; mpeg2 {
		h.rate, h.frames = h.rate/2, h.frames/2
		kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	}
	if b[3]>>6 == 3 {
		h.channels = 1
	}
	if h.rate == 0 || kilobits[b[2]>>4] == 0 {
		return h, false
	}
	h.size = h.frames*kilobits[b[2]>>4]*(1000/8)/h.rate + int(b[2]>>1&1)
	return h, true
}

// mp3Stream gathers the whole packets. The decoder would take bytes of a tag's cover picture for one.
func mp3Stream(file []byte, rate int) (stream []byte, packets, channels int) {
	stream, channels = make([]byte, 0, len(file)), 1
	for inStep := true; len(file) > 0; {
		h, ok := readMP3Header(file)
		if ok = ok && h.rate == rate && h.size <= len(file); ok && !inStep {
			next, followed := readMP3Header(file[h.size:])
			ok = followed && next.rate == rate
		}
		if inStep = ok; !ok {
			file = file[max(len(file)-len(withoutID3(file)), 1):]
			continue
		}
		stream, file = append(stream, file[:h.size]...), file[h.size:]
		packets, channels = packets+1, max(channels, h.channels)
	}
	return stream, packets, channels
}

// mp3Info is what an encoder leaves in a silent first packet. A loop has a gap unless the frames
// that it added before and after the sound are taken off.
type mp3Info struct{ packets, before, after int }

func readMP3Info(packet []byte, h mp3Header) (info mp3Info, ok bool) {
	sideInfo := map[[2]int]int{{1152, 2}: 32, {1152, 1}: 17, {576, 2}: 17, {576, 1}: 9}[[2]int{h.frames, h.channels}]
	tag := packet[min(4+sideInfo, len(packet)):]
	if len(tag) < 12 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" {
		return info, false
	}
	const hasCount, hasTable = 1, 4
	fields := tag[7] & 15
	if fields&hasCount != 0 {
		info.packets = int(binary.BigEndian.Uint32(tag[8:]))
	}
	encoderAt := 8 + 4*bits.OnesCount8(fields&^hasTable)
	if fields&hasTable != 0 {
		encoderAt += 100
	}
	if len(tag) >= encoderAt+24 && tag[encoderAt] != 0 {
		added := int(binary.BigEndian.Uint32(tag[encoderAt+20:])) // two numbers of 12 bits
		info.before, info.after = added>>12&0xFFF+mp3DecoderDelay, max(added&0xFFF-mp3DecoderDelay, 0)
	}
	return info, true
}

// withoutID3 skips the tags that music players put at the start of a file of any format.
func withoutID3(file []byte) []byte {
	const headerSize, hasFooter = 10, 0x10
	for len(file) >= headerSize && string(file[:3]) == "ID3" && file[3] <= 4 {
		size := 0
		for _, sevenBits := range file[6:headerSize] {
			size = size<<7 | int(sevenBits&0x7F)
		}
		if file[5]&hasFooter != 0 {
			size += headerSize
		}
		file = bytes.TrimLeft(file[min(headerSize+size, len(file)):], "\x00")
	}
	return file
}
