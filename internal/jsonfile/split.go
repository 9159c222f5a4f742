package jsonfile

import (
	"bytes"
	"slices"

	"github.com/madang-engine/madang/internal/parallel"
)

// Split cuts the elements out of the first list among the file's members, so that they can be decoded
// apart and on all cores. It counts them all, but returns no more than most.
//
// It checks nothing: the file is valid JSON if the rest and each element are. See [File.Blame].
func (f File) Split(most int) (rest []byte, elements [][]byte, count int) {
	text, depth, first, start := f.text, 0, 0, 0 // first and start are where the list's inside and its latest element begin
	cut := func(end int) {
		if count++; count <= most {
			elements = append(elements, text[start:end])
		}
		start = end + 1
	}
	stretches, commas := survey(text), 0
	for i := range stretches {
		commas += len(stretches[i].commas)
	}
	elements = make([][]byte, 0, min(commas, most))
	for i := 0; i < len(text); i++ {
		if len(stretches) > 0 && i >= stretches[0].start {
			s := &stretches[0]
			if stretches = stretches[1:]; i == s.start && s.surveyed && first > 0 && depth+s.lowest >= 2 {
				for j := 0; j < len(s.commas) && depth+s.lowest == 2; j++ {
					cut(s.start + int(s.commas[j]))
				}
				i, depth = s.end-1, depth+s.change
				continue
			}
		}
		switch c := text[i]; c {
		case '"':
			i = closingQuote(text, i)
		case '{', '[':
			if depth++; depth == 2 && c == '[' {
				first, start = i+1, i+1
			}
		case ',':
			if depth == 2 && first > 0 {
				cut(i)
			}
		case '}', ']':
			if depth--; depth == 1 && first > 0 {
				if len(bytes.Trim(text[first:i], " \t\r\n")) > 0 {
					cut(i)
				}
				return slices.Concat(text[:first], text[i:]), elements, count
			}
		}
	}
	return text, nil, 0
}

// stretch is whole lines of a text, and so starts outside any string. Its depths are from that of its start.
type stretch struct {
	start, end     int
	surveyed       bool
	lowest, change int
	commas         []int32 // at the lowest depth, from start
}

const stretchSize = 1 << 18

// survey looks at a long text on all cores, so that Split can step over most of it.
func survey(text []byte) (stretches []stretch) {
	for start := 0; len(text)-start > stretchSize; {
		line := bytes.IndexByte(text[start+stretchSize:], '\n')
		if line < 0 {
			break
		}
		stretches = append(stretches, stretch{start: start, end: start + stretchSize + line, surveyed: line < stretchSize})
		start += stretchSize + line
	}
	parallel.NewLoop(1, func(i, _ int) { stretches[i].survey(text[stretches[i].start:stretches[i].end]) }).Run(len(stretches))
	return stretches
}

func (s *stretch) survey(text []byte) {
	depth := 0
	for i := 0; i < len(text) && s.surveyed; i++ {
		if !marks[text[i]] {
			continue
		}
		switch text[i] {
		case '"':
			if i = closingQuote(text, i); i >= len(text) {
				s.surveyed = false
			}
		case ',':
			if depth == s.lowest {
				s.commas = append(s.commas, int32(i))
			}
		case '{', '[':
			depth++
		default:
			if depth--; depth < s.lowest {
				s.lowest, s.commas = depth, s.commas[:0]
			}
		}
	}
	s.change = depth
}

// Blame is Locate for an error in what Split has returned. Bad syntax anywhere comes first, as it may
// have put the cuts in the wrong places.
func (f File) Blame(err error) error {
	if err == nil {
		return nil
	}
	if syntax := f.Decode(new(struct{})); syntax != nil {
		return syntax
	}
	return f.Locate(err)
}
