package d3d12

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

func openDevice(t *testing.T) *device {
	d, err := Open(driver.Options{Debug: func(message string) { t.Error(message) }})
	if errors.Is(err, driver.ErrNoDriver) {
		t.Skip(err)
	}
	check(t, err)
	t.Cleanup(d.Close)
	return d.(*device)
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBuffer(t rapid.TB, d *device, desc driver.BufferDesc) *buffer {
	b, err := d.NewBuffer(desc)
	check(t, err)
	return b.(*buffer)
}

func TestSmallBuffersShareABlockWhichGoesBack(t *testing.T) {
	d := openDevice(t)
	var buffers []*buffer
	for range 2000 {
		buffers = append(buffers, newBuffer(t, d, driver.BufferDesc{Size: 1000, Usage: driver.UseVertex}))
	}
	if len(d.memory.Blocks) != 1 {
		t.Errorf("2,000 small buffers took %d blocks", len(d.memory.Blocks))
	}
	for _, b := range buffers {
		b.Release()
	}
	if check(t, d.Wait()); len(d.memory.Blocks) != 0 {
		t.Errorf("%d blocks are left", len(d.memory.Blocks))
	}
}

func TestSmallBuffersKeepApart(t *testing.T) {
	d := openDevice(t)
	rapid.Check(t, func(t *rapid.T) {
		buffers, want := make([]*buffer, 4), make([][]byte, 4)
		for i := range buffers {
			stride := 4 * rapid.IntRange(0, 512).Draw(t, "words in a structure")
			size := max(stride, 4) * rapid.IntRange(1, 70).Draw(t, "elements")
			buffers[i], want[i] = newBuffer(t, d, driver.BufferDesc{Size: size, Stride: stride, Usage: driver.UseRead}), bytes.Repeat([]byte{byte(i + 1)}, size)
			defer buffers[i].Release()
			if b := buffers[i]; b.offset%16 != 0 || b.offset%max(stride, 1) != 0 || b.offset < b.memory.From || b.offset+size > b.memory.To {
				t.Fatalf("%+v lies at %d in %v", b.BufferDesc, b.offset, b.memory.Span)
			}
			d.Write(driver.Region{Resource: buffers[i]}, want[i])
		}
		d.Copy(driver.Region{Resource: buffers[0]}, driver.Region{Resource: buffers[1]}, copy(want[0], want[1]))
		buffers[2].moveOut()
		for i, b := range buffers {
			got := make([]byte, b.Size)
			if check(t, d.Read(driver.Region{Resource: b}, got)); !bytes.Equal(got, want[i]) {
				t.Fatalf("buffer %d holds %v", i, got)
			}
		}
	})
}

func TestALargeTextureStartsAsZeros(t *testing.T) {
	d := openDevice(t)
	const width, height = 300, 1000 // whose rows are padded, and are more than the zeros hold
	data := make([]byte, 4*width*height)
	desc := driver.TextureDesc{Width: width, Height: height, Layers: 1, Mips: 1, Format: driver.RGBA8}
	_, err := d.NewTexture(desc) // keeps the block
	check(t, err)
	for range 2 {
		picture, err := d.NewTexture(desc)
		check(t, err)
		if check(t, d.Read(driver.Region{Resource: picture}, data)); slices.Max(data) != 0 {
			t.Fatal("it does not")
		}
		d.Write(driver.Region{Resource: picture}, bytes.Repeat([]byte{1}, len(data)))
		picture.Release()
		check(t, d.Wait())
	}
}

func TestTheLargestRootSignatureFits(t *testing.T) {
	var stage driver.Shader
	for kind, slots := range map[driver.Kind]int{driver.Constants: 14, driver.Texture: 128, driver.Sampler: samplerSlots} {
		for slot := range slots {
			stage.Bindings = append(stage.Bindings, driver.Binding{Kind: kind, Slot: slot})
		}
	}
	s, err := openDevice(t).newSignature(&driver.PipelineDesc{Vertex: &stage, Pixel: &stage, Elements: make([]driver.Element, 1)})
	check(t, err)
	defer dxgi.Free(s.root)
	words := 1 // that some GPUs keep for the input assembler
	for _, p := range s.parameters {
		words += 1 + int(dxgi.When(p.holds == holdsConstants, 1))
	}
	if words > maxRootWords || len(s.parameters) > maxParameters {
		t.Errorf("%d parameters take %d words", len(s.parameters), words)
	}
}

func TestARemovedDeviceKeepsSayingSo(t *testing.T) {
	d := openDevice(t)
	b := driver.Region{Resource: newBuffer(t, d, driver.BufferDesc{Size: 16, Usage: driver.UseStorage})}
	desc := driver.TextureDesc{Width: 2, Height: 2, Layers: 1, Mips: 2, Format: driver.RGBA8, Usage: driver.UseTarget}
	picture, err := d.NewTexture(desc)
	check(t, err)
	check(t, d.Submit(driver.Present{}))

	const hung = 0x887a0006
	d.RemovedReason = func() dxgi.Result { return hung }
	data, later := make([]byte, 16), d.NewReadback()
	for range 2 * driver.MaxMarks {
		d.SetTarget(&driver.Target{Colors: [driver.MaxColorTargets]driver.ColorTarget{{Region: driver.Region{Resource: picture}, Clear: true}}})
		d.Write(b, data)
		d.Fill(b.Resource, 1)
		d.GenerateMips(picture)
		d.ReadLater(later, b, 16)
		d.Mark()
		submitted := d.Submit(driver.Present{})
		_, polled := d.Poll(later, data)
		_, made := d.NewTexture(desc)
		for _, err := range []error{submitted, polled, made, d.Read(b, data), d.Wait()} {
			if !errors.Is(err, driver.ErrDeviceLost) || !strings.Contains(err.Error(), "DEVICE_HUNG") {
				t.Fatalf("got %v", err)
			}
		}
	}
	picture.Release()
}

// These are the rules that no missing barrier breaks.
func TestVerifierKnowsPromotionDecayAndLifetimes(t *testing.T) {
	const buffer, texture, target = 1, 2, 3
	transition := func(v *verifier, com uintptr, before, after state) {
		v.barriers([]barrier{{Resource: com, Subresource: allSubresources, Before: before, After: after}})
	}
	for _, c := range []struct {
		complaint string
		commands  func(v *verifier)
	}{
		{"", func(v *verifier) {
			v.use(buffer, 0, stateVertex)
			v.use(buffer, 0, statePixel)
			transition(v, buffer, stateVertex|statePixel, stateStorage)
			v.executed()
			v.use(buffer, 0, stateCopyTo)
		}},
		{"is in the state COMMON, and a barrier takes it for RENDER_TARGET", func(v *verifier) { transition(v, texture, stateColor, statePixel) }},
		{"cannot go from COMMON to", func(v *verifier) { transition(v, buffer, stateCommon, stateCopyTo|stateCopyFrom) }},
		{"is used as COPY_DEST in the state INDEX_BUFFER", func(v *verifier) {
			v.use(buffer, 0, stateIndex)
			v.use(buffer, 0, stateCopyTo)
		}},
		{"is used as UNORDERED_ACCESS in the state COMMON", func(v *verifier) {
			v.use(texture, 0, statePixel)
			v.executed()
			v.use(texture, 0, stateStorage)
		}},
		{"is used as PIXEL_SHADER_RESOURCE in the state COPY_DEST", func(v *verifier) {
			v.use(texture, 0, stateCopyTo)
			v.executed()
			v.use(texture, 0, statePixel)
		}},
		{"before it has been cleared", func(v *verifier) { v.drawnOn(target, 0) }},
		{"cannot hold 1 rows of 256 bytes at offset 256", func(v *verifier) {
			v.location(copyLocation{Resource: buffer, Type: copyFootprint, Place: 256, RowPitch: 256, Height: 1}, stateCopyFrom)
		}},
		{"destroyed while the GPU may be using it", func(v *verifier) {
			v.use(buffer, 0, stateIndex)
			v.executed()
			v.destroyed(buffer)
		}},
		{"has been destroyed", func(v *verifier) {
			v.destroyed(buffer)
			v.use(buffer, 0, stateIndex)
		}},
	} {
		var heard string
		v := newVerifier(func(message string) { heard += message })
		bufferDesc, textureDesc := describeBuffer(1024, 0), resourceDesc{Dimension: dimensionTexture, DepthOrArraySize: 1, MipLevels: 1}
		v.created(buffer, heapDefault, &bufferDesc, stateCommon)
		v.created(texture, heapDefault, &textureDesc, stateCommon)
		textureDesc.Flags = allowColor
		v.created(target, heapDefault, &textureDesc, stateColor)
		if c.commands(v); !strings.Contains(heard, c.complaint) || c.complaint == "" && heard != "" {
			t.Errorf("got %q, want %q", heard, c.complaint)
		}
	}
}
