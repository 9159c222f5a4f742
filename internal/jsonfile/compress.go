package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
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
	frames, size := cutFrames(file, most)
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(uint64(most)), zstd.WithDecodeAllCapLimit(frames != nil))
	defer decoder.Close()
	if frames == nil {
		text, err = decoder.DecodeAll(file, nil)
	} else {
		var first sync.Once
		text = untouched(size)
		parallel.NewLoop(1, func(i, _ int) {
			if _, failure := decoder.DecodeAll(frames[i].data, text[frames[i].start:frames[i].start:frames[i].end]); failure != nil {
				first.Do(func() { err = failure })
			}
		}).Run(len(frames))
	}
	switch {
	case err == nil:
		return text, nil
	case frames == nil && errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return nil, fmt.Errorf("its text must be at most %d MiB", most>>20)
	}
	return nil, fmt.Errorf("it cannot be decompressed: %w", err)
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
func cutFrames(file []byte, most int) (frames []frame, size int) {
	const blockHead, repeatedByte, checksum = 3, 1, 4
	for len(file) > 0 {
		var head zstd.Header
		if head.Decode(file) != nil || !head.HasFCS || head.FrameContentSize == 0 || head.FrameContentSize > uint64(most-size) {
			return nil, 0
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
