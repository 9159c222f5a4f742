package jsonfile

import (
	"bytes"
	"slices"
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
	for i := 0; i < len(text); i++ {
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
