package terrain

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/madang-engine/madang/gfx"
)

const gridVersion = 1

// gridHeader begins a grid's text, which is zlib in base 64. After it come the heights, each as the
// steps by which it lies off the plane through three earlier ones, and then each paint map that there is.
type gridHeader struct {
	Version       uint16
	Columns, Rows uint16
	Cell          float32
	Painted       [MaxLayers / layersPerPaintMap]bool
}

// predictor holds the last row of heights, in steps.
type predictor struct {
	above           []int64
	left, aboveLeft int64
}

func (p *predictor) guess(x int) int64 {
	if x == 0 {
		p.left, p.aboveLeft = 0, 0
	}
	return p.left + p.above[x] - p.aboveLeft
}

func (p *predictor) learn(x int, steps int64) {
	p.left, p.aboveLeft, p.above[x] = steps, p.above[x], steps
}

// MarshalText packs the grid without loss.
func (g *grid) MarshalText() ([]byte, error) {
	header := gridHeader{Version: gridVersion, Columns: uint16(g.size.X), Rows: uint16(g.size.Y), Cell: g.cell}
	for i, coats := range g.paint {
		header.Painted[i] = coats != nil
	}
	data, err := binary.Append(nil, binary.LittleEndian, header)
	p := predictor{above: make([]int64, g.size.X)}
	for z := range g.size.Y {
		for x, height := range g.field.Heights()[z*g.size.X:][:g.size.X] {
			steps := int64(float64(height) / g.step)
			data = binary.AppendVarint(data, steps-p.guess(x))
			p.learn(x, steps)
		}
	}
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, failed := packer.Write(data)
	for _, coats := range g.paint {
		_, _ = packer.Write(gfx.Bytes(coats)) // Close reports a failure too
	}
	err = cmp.Or(err, failed, packer.Close())
	return base64.StdEncoding.AppendEncode(nil, packed.Bytes()), err
}

// UnmarshalText reads what MarshalText wrote.
func (g *grid) UnmarshalText(text []byte) error {
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text)))
	if err == nil {
		err = g.read(bufio.NewReader(unpacker))
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

func (g *grid) read(r *bufio.Reader) error {
	var header gridHeader
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return err
	}
	if header.Version != gridVersion {
		return fmt.Errorf("it has version %d, and this engine reads %d", header.Version, gridVersion)
	}
	read, err := newGrid(image.Pt(int(header.Columns), int(header.Rows)), header.Cell)
	if err != nil {
		return err
	}
	heights := make([]float32, read.size.X*read.size.Y)
	p := predictor{above: make([]int64, read.size.X)}
	for z := range read.size.Y {
		for x := range read.size.X {
			miss, err := binary.ReadVarint(r)
			if err != nil {
				return err
			}
			p.learn(x, p.guess(x)+miss)
			heights[z*read.size.X+x] = float32(float64(p.left) * read.step)
		}
	}
	for i, painted := range header.Painted {
		if painted {
			read.paint[i] = make([]coat, len(heights))
			if _, err := io.ReadFull(r, gfx.Bytes(read.paint[i])); err != nil {
				return err
			}
		}
	}
	if _, err := r.ReadByte(); err != io.EOF { // reaching the end also tests the checksum
		return cmp.Or(err, errors.New("it goes on past its end"))
	}
	*g = *read
	return g.adopt(heights)
}
