//go:build ignore

// Starterart makes the picture and the sound of the game that `madang new` writes.
package main

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"math/rand/v2"
	"os"
)

func main() {
	if err := errors.Join(write("starter/assets/paving.png", paving), write("starter/assets/chime.wav", chime)); err != nil {
		log.Fatal(err)
	}
}

func write(path string, fill func(*os.File) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

func paving(file *os.File) error {
	const side, slab = 128, 64
	random, tile := rand.New(rand.NewPCG(1, 1)), image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			shifted := (x + y/slab*slab/2) % side
			grey := uint8(170 + 7*(shifted/slab) + 5*(y/slab) + 3*random.IntN(4))
			if shifted%slab < 2 || y%slab < 2 {
				grey -= 45
			}
			tile.SetNRGBA(x, y, color.NRGBA{grey + 22, grey + 10, grey - 16, 255})
		}
	}
	return png.Encode(file, tile)
}

func chime(file *os.File) error {
	const rate = 16000
	samples := make([]int16, rate*2/5)
	for i := range samples {
		t := float64(i) / rate
		samples[i] = int16(6000 * min(200*t, 1) * math.Exp(-14*t) * (math.Sin(2*math.Pi*880*t) + math.Sin(2*math.Pi*1320*t)))
	}
	put := func(data any) error { return binary.Write(file, binary.LittleEndian, data) }
	size := uint32(2 * len(samples))
	const monoPCM, twoBytesOf16Bits = 1<<16 | 1, 16<<16 | 2
	return errors.Join(
		put([]byte("RIFF")), put(36+size), put([]byte("WAVEfmt ")), put([]uint32{16, monoPCM, rate, 2 * rate, twoBytesOf16Bits}),
		put([]byte("data")), put(size), put(samples))
}
