package jsonfile

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/klauspost/compress/zstd"

	"github.com/madang-engine/madang/internal/parallel"
)

// Compressor makes the frames of a Zstandard file, which may be laid end to end. Any goroutine may use it.
type Compressor struct{ encoder *zstd.Encoder }

// NewCompressor returns one that puts speed first.
func NewCompressor() *Compressor {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithSingleSegment(true)) // which fails only for a bad option
	return &Compressor{encoder}
}

// Frame returns a text in memory of its own, which is compressed unless c is nil.
func (c *Compressor) Frame(text []byte) []byte {
	if c == nil {
		return bytes.Clone(text)
	}
	return c.encoder.EncodeAll(text, make([]byte, 0, len(text)/6))
}

// Decompress returns the text of a Zstandard file, of at most so many bytes, and any other file as it is.
func Decompress(file []byte, most int) (text []byte, err error) {
	if !bytes.HasPrefix(file, []byte("\x28\xb5\x2f\xfd")) {
		return file, nil
	}
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
	defer decoder.Close()
	frames, size := cutFrames(file, most)
	if frames == nil && size <= most {
		size, err = measure(decoder, file, most)
		frames = []frame{{file, 0, size}}
	}
	if size > most {
		return nil, fmt.Errorf("its text must be at most %d MiB", most>>20)
	} else if err == nil {
		text, err = decodeFrames(decoder, frames, size)
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be decompressed: %w", err)
	}
	return text, nil
}

// measure returns the size of a file's text, or more than most. It keeps none, so a bad file takes little memory.
func measure(decoder *zstd.Decoder, file []byte, most int) (int, error) {
	if err := decoder.Reset(bytes.NewReader(file)); err != nil {
		return 0, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(decoder, int64(most)+1))
	return int(size), err
}

// decodeFrames returns the error of the first that has one.
func decodeFrames(decoder *zstd.Decoder, frames []frame, size int) ([]byte, error) {
	text, failures := untouched(size), make([]error, len(frames))
	parallel.NewLoop(1, func(i, _ int) {
		f := &frames[i]
		_, failures[i] = decoder.DecodeAll(f.data, text[f.start:f.start:f.end])
	}).Run(len(frames))
	return text, cmp.Or(failures...)
}

// untouched returns memory that has not been cleared, which for a large file would keep all the other cores waiting.
func untouched(size int) []byte {
	var b strings.Builder
	b.Grow(size)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), size)
}

// frame is a part of a file, and where its text goes.
type frame struct {
	data       []byte
	start, end int
}

// cutFrames returns none unless each is whole and gives its size, as those of a Compressor do.
// It stops as soon as they come to more than most.
func cutFrames(file []byte, most int) (frames []frame, size int) {
	const blockHead, repeatedByte, checksum = 3, 1, 4
	for len(file) > 0 {
		var head zstd.Header
		if head.Decode(file) != nil || !head.HasFCS || head.FrameContentSize == 0 {
			return nil, 0
		} else if head.FrameContentSize > uint64(most-size) {
			return nil, most + 1
		}
		end := head.HeaderSize
		for last := false; !last; {
			if end+blockHead > len(file) {
				return nil, 0
			}
			block := int(file[end]) | int(file[end+1])<<8 | int(file[end+2])<<16
			if end, last = end+blockHead, block&1 != 0; block>>1&3 == repeatedByte {
				end++
			} else {
				end += block >> 3
			}
		}
		if head.HasCheckSum {
			end += checksum
		}
		if end > len(file) {
			return nil, 0
		}
		frames = append(frames, frame{file[:end], size, size + int(head.FrameContentSize)})
		file, size = file[end:], size+int(head.FrameContentSize)
	}
	return frames, size
}
