package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jfreymuth/oggvorbis"
)

func decodeVorbis(file []byte) (sound *Sound, err error) {
	stream, err := oggStream(file)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(stream[:min(len(stream), 64)], []byte("\x01vorbis")) {
		return nil, errors.New("the Ogg file holds Opus or another codec: export it as Ogg Vorbis")
	}
	defer refusePanic("Ogg Vorbis", &err)
	reader, err := oggvorbis.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, damaged("Ogg Vorbis", err)
	}
	if err := checkFormat(reader.SampleRate(), reader.Channels()); err != nil {
		return nil, err
	}
	if reader.Length() > int64(maxSamples/reader.Channels()) {
		return nil, errTooLong
	}
	// The stated length saves growing the slice, but is believed only as far as the file's size makes it likely.
	const chunk = 1 << 14
	samples := make([]float32, 0, min(max(int(reader.Length()), 0)*reader.Channels(), 64*len(stream))+chunk)
	for len(samples) <= maxSamples {
		samples = slices.Grow(samples, chunk)
		n, err := reader.Read(samples[len(samples):][:chunk])
		samples = samples[:len(samples)+n]
		if errors.Is(err, io.EOF) {
			return newSound(reader.SampleRate(), reader.Channels(), samples)
		} else if err != nil {
			return nil, damaged("Ogg Vorbis", err)
		}
	}
	return nil, errTooLong
}

// oggStream is the file up to the page that ends its stream. The decoder would take a file cut between
// pages for whole, and cannot read the empty last page that some encoders write.
func oggStream(file []byte) ([]byte, error) {
	const headerSize, flagsAt, segmentsAt, endOfStream = 27, 5, 26, 4
	for at := 0; at+headerSize <= len(file); {
		page := file[at:]
		if !bytes.HasPrefix(page, []byte("OggS")) {
			return nil, damaged("Ogg Vorbis", fmt.Errorf("no page at byte %d", at))
		}
		segments := int(page[segmentsAt])
		size := 0
		for _, length := range page[headerSize:min(headerSize+segments, len(page))] {
			size += int(length)
		}
		end := at + headerSize + segments + size
		if page[flagsAt]&endOfStream != 0 && end <= len(file) {
			if size == 0 {
				end = at
			}
			return file[:end], nil
		}
		at = end
	}
	return nil, errTruncated
}
