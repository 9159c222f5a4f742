package model_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
)

// FuzzDecode damages a valid file three ways. Changing bytes of JSON mostly gives syntax errors, so
// edits is a program that changes the tree's values; numbers overwrites the buffer; and raw, when
// not empty, is decoded as it is.
func FuzzDecode(f *testing.F) {
	f.Add([]byte{}, []byte{}, triangle().glb())
	f.Add([]byte{}, []byte{}, []byte(`{"asset":{"version":"2.0"},"nodes":[{"children":[1]},{}]}`))
	f.Add([]byte{0, 40, 0, 3, 1, 7, 1, 9}, []byte{0, 3, 2}, []byte{})
	f.Fuzz(func(t *testing.T, edits, numbers, raw []byte) {
		if len(raw) == 0 {
			raw = damaged(edits, numbers)
		}
		exercise(t, raw)
	})
}

func TestDamagedFilesLoadOrFailCleanly(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	loaded := 0
	for i := range 600 {
		edits, numbers := make([]byte, 4*(i%3)), make([]byte, 3*(i%4))
		must(random.Read(edits))
		must(random.Read(numbers))
		if exercise(t, damaged(edits, numbers)) {
			loaded++
		}
	}
	if loaded < 60 || loaded > 540 {
		t.Errorf("%d of 600 loaded: the damage should leave a fair share of each outcome", loaded)
	}
}

// exercise reports whether data loads. If so, it must also pose, be made ready to draw, save and load again.
func exercise(t *testing.T, data []byte) bool {
	m, err := model.Decode(data)
	if err != nil {
		return false
	}
	pose, other := m.NewPose(), m.NewPose()
	for clip := range min(len(m.Clips), 4) {
		other.Sample(clip, m.Clips[clip].Duration*0.7)
		pose.Blend(other, 0.5)
	}
	pose.Update()
	pose.Bounds()
	_, _ = render.NewShape(m, nil) // it may refuse, but not panic
	var saved bytes.Buffer
	if err := m.WriteGLB(&saved); err != nil && !strings.Contains(err.Error(), "sheared") {
		t.Fatalf("saving: %v", err)
	} else if err == nil {
		if _, err := model.Decode(saved.Bytes()); err != nil {
			t.Fatalf("loading what was saved: %v", err)
		}
	}
	return true
}

var (
	hostileValues = array{
		-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 36, 255, 256, 65535, 65536, 1<<31 - 2, int64(1) << 31, int64(1) << 62,
		0.5, 1e-40, 3e38, -3e38, 1e300, 5120, 5121, 5122, 5123, 5125, 5126, 9728, 33071, true, false, nil,
		"", "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "STEP", "LINEAR", "CUBICSPLINE", "translation", "rotation",
		"scale", "weights", "BLEND", "data:,", "data:;base64,AAAA", "missing.bin",
	}
	hostileNumbers = []float32{0, 1, -1, 0.5, 1e-30, 1e-45, 1e20, 3e38, -3e38, float32(math.Inf(1)), float32(math.NaN())}
	fuzzSource     = everything()
	fuzzText       = fuzzSource.gltf("")
)

// damaged applies edits of four bytes (place, place, action, value) and three (place, place, value).
func damaged(edits, numbers []byte) []byte {
	f := &file{bin: slices.Clone(fuzzSource.bin)}
	if err := json.Unmarshal(fuzzText, &f.root); err != nil {
		panic(err)
	}
	for edits = edits[:min(len(edits), 64)]; len(edits) >= 4; edits = edits[4:] {
		places := appendPlaces(nil, f.root)
		if len(places) == 0 {
			break
		}
		index, value := int(binary.BigEndian.Uint16(edits)), int(edits[3])
		target := places[index%len(places)]
		switch list, _ := target.value.(array); edits[2] % 8 {
		case 0:
			target.remove()
		case 1:
			target.set(deepCopy(places[(index+value)%len(places)].value))
		case 2:
			if len(list) > 0 {
				target.set(append(list, deepCopy(list[value%len(list)])))
			}
		case 3, 4:
			target.set(value % 24) // a plausible index
		default:
			target.set(hostileValues[value%len(hostileValues)])
		}
	}
	for ; len(numbers) >= 3; numbers = numbers[3:] {
		bits := math.Float32bits(hostileNumbers[int(numbers[2])%len(hostileNumbers)])
		if numbers[2] >= 128 {
			bits = uint32(numbers[2]-128) * 0x00010001
		}
		binary.LittleEndian.PutUint32(f.bin[int(binary.BigEndian.Uint16(numbers))%(len(f.bin)/4)*4:], bits)
	}
	return f.glb()
}

// place is a value in a JSON tree.
type place struct {
	value  any
	set    func(any)
	remove func()
}

func appendPlaces(places []place, parent any) []place {
	switch parent := parent.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(parent)) {
			here := place{parent[key], func(v any) { parent[key] = v }, func() { delete(parent, key) }}
			places = appendPlaces(append(places, here), here.value)
		}
	case array:
		for i := range parent {
			here := place{parent[i], func(v any) { parent[i] = v }, func() { parent[i] = object{} }}
			places = appendPlaces(append(places, here), here.value)
		}
	}
	return places
}

func deepCopy(value any) (copied any) {
	if err := json.Unmarshal(must(json.Marshal(value)), &copied); err != nil {
		panic(err)
	}
	return copied
}
