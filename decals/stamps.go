package decals

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// record is a decal as decals.hlsl and files have it.
type record struct {
	Position vmath.Vec3
	Size     float32
	Normal   vmath.Vec3
	Reach    float32
	Color    vmath.Color
	Angle    float32
	Born     float32 // on its set's clock
}

func recordOf(d *Decal, born float32) record {
	size := cmp.Or(d.Size, 1)
	return record{d.Position, size, cmp.Or(d.Normal, vmath.Up), cmp.Or(d.Reach, size/2), cmp.Or(d.Color, vmath.White), d.Angle, born}
}

// stamps is a queue of decals, from the oldest. The GPU has a copy of it, to which only the new are sent.
type stamps struct {
	all   []record
	first int // that is left
	sent  int
	clock float64
}

func (s *stamps) living() []record { return s.all[s.first:] }

func (s *stamps) clone() stamps { return stamps{all: slices.Clone(s.living()), clock: s.clock} }

func (s *stamps) add(r record, limit int) {
	s.first = max(s.first, len(s.all)+1-limit)
	if s.first > len(s.all)/2 {
		s.all, s.first, s.sent = slices.Delete(s.all, 0, s.first), 0, 0
	}
	s.all = append(s.all, r)
}

func (s *stamps) age(seconds, life float32) {
	s.clock += float64(seconds)
	for life > 0 && s.first < len(s.all) && s.all[s.first].Born+life <= float32(s.clock) {
		s.first++
	}
}

// savedStamps holds the records as little-endian floats, since there may be a million.
type savedStamps struct {
	Clock   float64
	Records []byte
}

func (s stamps) MarshalJSON() ([]byte, error) {
	records, err := binary.Append(nil, binary.LittleEndian, s.living())
	if err != nil {
		return nil, err
	}
	return json.Marshal(savedStamps{s.clock, records})
}

func (s *stamps) UnmarshalJSON(text []byte) error {
	var saved savedStamps
	if err := json.Unmarshal(text, &saved); err != nil {
		return err
	}
	if len(saved.Records)%recordSize != 0 || len(saved.Records) > MaxDecals*recordSize {
		return fmt.Errorf("%d bytes are not up to %d whole decals", len(saved.Records), MaxDecals)
	}
	*s = stamps{all: make([]record, len(saved.Records)/recordSize), clock: saved.Clock}
	_, err := binary.Decode(saved.Records, binary.LittleEndian, s.all)
	return err
}
