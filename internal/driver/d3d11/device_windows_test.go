package d3d11_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/d3d11"
)

// What every back end must do is tested in package driver. These tests are for the paths of this one.

func open(t testing.TB) driver.Device {
	t.Helper()
	d, err := d3d11.Open(driver.Options{Debug: func(message string) { t.Error(message) }})
	must(t, err)
	t.Cleanup(d.Close)
	return d
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLargeAndSmallWritesKeepTheirOrder(t *testing.T) {
	for _, stride := range []int{0, 48} {
		const unit, units = 48, 200_000 // over two staging chunks
		d := open(t)
		buffer, err := d.NewBuffer(driver.BufferDesc{Size: unit * units, Stride: stride, Usage: driver.UseRead})
		must(t, err)
		source := rand.NewChaCha8([32]byte{1})
		random := rand.New(source)
		want, got := make([]byte, unit*units), make([]byte, unit*units)
		for frame := range 12 {
			for range 3 {
				count := 1 + random.IntN(units>>random.IntN(6))
				offset := unit * random.IntN(units-count+1)
				data := want[offset:][:unit*count]
				_, _ = source.Read(data)
				d.Write(driver.Region{Resource: buffer, Offset: offset}, data)
			}
			must(t, d.Submit(driver.Present{}))
			if frame%4 == 3 {
				must(t, d.Read(driver.Region{Resource: buffer}, got))
				if !bytes.Equal(got, want) {
					t.Fatalf("stride %d: the buffer is wrong after frame %d", stride, frame)
				}
			}
		}
	}
}

func TestLargeWritesDoNotAllocate(t *testing.T) {
	d := open(t)
	data := make([]byte, 5<<20)
	buffer, err := d.NewBuffer(driver.BufferDesc{Size: len(data), Usage: driver.UseRead})
	must(t, err)
	frame := func() {
		d.Mark()
		d.Write(driver.Region{Resource: buffer}, data)
		d.Mark()
		must(t, d.Submit(driver.Present{}))
	}
	for range 5 {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestOversizedBufferIsOutOfMemory(t *testing.T) {
	d := open(t)
	if _, err := d.NewBuffer(driver.BufferDesc{Size: 1<<32 + 16, Usage: driver.UseVertex}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("got %v, want ErrOutOfMemory", err)
	}
	must(t, d.Submit(driver.Present{}))
}

func BenchmarkWrite(b *testing.B) {
	for _, size := range []int{64 << 10, 50 << 20} {
		b.Run(fmt.Sprint(size>>10, "KiB"), func(b *testing.B) {
			d := open(b)
			data := bytes.Repeat([]byte{1}, size)
			buffer, err := d.NewBuffer(driver.BufferDesc{Size: size, Usage: driver.UseRead})
			must(b, err)
			frame := func() {
				d.Write(driver.Region{Resource: buffer}, data)
				must(b, d.Submit(driver.Present{}))
			}
			for range 4 { // until there is staging memory for every frame in flight
				frame()
			}
			b.SetBytes(int64(size))
			for b.Loop() {
				frame()
			}
		})
	}
}
