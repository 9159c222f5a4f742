package main

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/madang-engine/madang/vmath"
)

// writeMarch writes, into the working folder, a floor that lies at positive X in glTF's axes, and two who change places on it.
func writeMarch(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSquares(t, ".", 1)
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 40, 40, 0, 0})
	text := `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],` +
		`"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}`
	text += strings.Repeat(" ", -len(text)&3)
	numbers := func(n ...uint32) string {
		bytes, _ := binary.Append(nil, binary.LittleEndian, n)
		return string(bytes)
	}
	writeFile(t, "level.glb", "glTF"+numbers(2, uint32(28+len(text)+36), uint32(len(text)))+"JSON"+text+numbers(36)+"BIN\x00"+string(corners))
	writeFile(t, "people.txt", "3 0 4 9 0 4\r\n9 0 4 3 0 4\n\n")
}

func TestMarch(t *testing.T) {
	writeMarch(t)
	line, err := runCommand("bench", "march", ".", "--seconds", "7", "--trace", "trace")
	var result marchResult
	if err != nil || json.Unmarshal([]byte(line), &result) != nil || result.Count != 2 || result.Seconds != 7 || result.PerSecond <= 0 {
		t.Fatalf("it prints %q, with %v", line, err)
	}
	trace, _ := os.ReadFile("trace")
	var samples [7*4 + 1][2]vmath.Vec3
	if read, err := binary.Decode(trace, binary.LittleEndian, &samples); err != nil || read != len(trace) {
		t.Fatalf("the trace has %d bytes", len(trace))
	}
	if first, last := samples[0], samples[len(samples)-1]; first[0] != vmath.V3(3, 0, 4) || last[0].Distance(first[1]) > 0.1 || last[1].Distance(first[0]) > 0.1 {
		t.Errorf("they go from %v to %v", first, last)
	}

	line, err = runCommand(strings.Fields("bench march . --seconds 0.5 --model squares.gltf squares.gltf --size 64x48 --png march.png")...)
	if err != nil || !strings.Contains(line, "ms_median") || readPicture(t, "march.png").Bounds().Dx() != 64 {
		t.Errorf("drawn, it prints %q, with %v", line, err)
	}
}

func TestMarchRefusesBadInput(t *testing.T) {
	writeMarch(t)
	for _, c := range []struct{ flags, people, says string }{
		{"--seconds 0", "", "--seconds"},
		{"--seconds 1 --png a.png", "", "--model"},
		{"--seconds 1 squares.gltf", "", "--model"},
		{"--seconds 1 --model level.glb", "3 0 4 9 0 4", "no clip"},
		{"--seconds 1", "", "0 people"},
		{"--seconds 1", "3 0 4 9 0 4\n1 2 3", "people.txt:2"},
		{"--seconds 1", "3 0 4 9 NaN 4", "NaN"},
	} {
		writeFile(t, "people.txt", c.people)
		if _, err := runCommand(strings.Fields("bench march . " + c.flags)...); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s with %q gives %v, which should mention %q", c.flags, c.people, err, c.says)
		}
	}
}
