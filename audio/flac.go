package audio

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/mewkiz/flac"
)

func decodeFLAC(file []byte) (sound *Sound, err error) {
	defer refusePanic("FLAC", &err)
	stream, err := flac.New(bytes.NewReader(file))
	if err != nil {
		return nil, explainFLAC(err)
	}
	info := stream.Info
	rate, channels := int(info.SampleRate), int(info.NChannels)
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	if !slices.Contains([]uint8{8, 12, 16, 20, 24}, info.BitsPerSample) {
		return nil, errors.New("the FLAC file has an unusual number of bits a sample: export it with 16 or 24")
	}
	if info.NSamples > uint64(maxSamples/channels) {
		return nil, errTooLong
	}
	// A file that was written to a pipe states no length. Others may have a tag after their last block.
	stated, scale := int(info.NSamples)*channels, 2/float32(int(1)<<info.BitsPerSample)
	samples := make([]float32, 0, min(stated, 16*len(file)))
	for stated == 0 || len(samples) < stated {
		block, err := stream.ParseNext()
		if stated == 0 && err == io.EOF { //nolint:errorlint // a wrapped one comes from inside a block
			break
		} else if err != nil {
			return nil, explainFLAC(err)
		}
		if len(block.Subframes) != channels {
			return nil, damaged("FLAC", errors.New("the number of channels changes"))
		}
		if len(samples)+int(block.BlockSize)*channels > maxSamples {
			return nil, errTooLong
		}
		for frame := range int(block.BlockSize) {
			for _, channel := range block.Subframes {
				samples = append(samples, float32(channel.Samples[frame])*scale)
			}
		}
	}
	return newSound(rate, channels, samples)
}

func explainFLAC(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return damaged("FLAC", cause)
}
