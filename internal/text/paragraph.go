package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// decode returns the characters of a paragraph that show, and the offset of each. Those that make up
// one letter, such as Hangul's jamo, are composed first, as fonts are chosen and lines are broken by letters.
func (s *Setter) decode(paragraph string) (runes []rune, offsets []int) {
	for start := 0; start < len(paragraph); {
		end := start + letterLength(paragraph[start:])
		letter := paragraph[start:end]
		if utf8.RuneCountInString(letter) > 1 {
			if composed := norm.NFC.String(letter); s.covers(composed) || !s.covers(letter) {
				letter = composed
			}
		}
		for offset, r := range letter {
			switch {
			case r == '\t' || r == '\u0085' || r == '\u2029':
				r = ' '
			case r < ' ' || r == '\uFEFF':
				continue
			}
			runes, offsets = append(runes, r), append(offsets, start+offset)
		}
		start = end
	}
	return runes, offsets
}

// letterLength returns the bytes of the first character and of those that combine with it.
func letterLength(text string) int {
	if len(text) > 1 && text[0] < utf8.RuneSelf && text[1] < utf8.RuneSelf { // ASCII never combines
		return 1
	}
	return norm.NFC.NextBoundaryInString(text, true)
}

// covers reports whether the font of the text in hand has all of some characters.
func (s *Setter) covers(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		_, has := s.ResolveFace(r).NominalGlyph(r)
		return !has
	})
}

// wrap shapes a paragraph and breaks it into lines, of which there is at least one.
// A line's runs go from left to right.
func (s *Setter) wrap(paragraph []rune, width fixed.Int26_6) []shaping.Line {
	if len(paragraph) == 0 {
		return []shaping.Line{nil}
	}
	whole := shaping.Input{Text: paragraph, RunEnd: len(paragraph), Direction: direction(paragraph), Size: em}
	parts := s.segmenter.Split(whole, s)
	levels := nesting(paragraph, parts, whole.Direction)
	var runs []shaping.Output
	for _, part := range parts {
		for end := part.RunEnd; part.RunStart < end; part.RunStart = part.RunEnd {
			for part.RunEnd = part.RunStart; part.RunEnd < end && levels[part.RunEnd] == levels[part.RunStart]; {
				part.RunEnd++
			}
			runs = append(runs, s.shaper.Shape(part))
		}
	}
	// The wrapper's time grows with the square of the runs in a line.
	lines := []shaping.Line{runs}
	if width != unlimited {
		config := shaping.WrapConfig{Direction: whole.Direction}
		lines, _ = s.wrapper.WrapParagraphF(config, width, keepKoreanWords(paragraph), shaping.NewSliceIterator(runs))
	}
	for _, line := range lines {
		reorder(line, levels)
	}
	return lines
}

// keepKoreanWords returns the paragraph as the line breaker is to see it. Unicode's default breaks
// between any two Hangul syllables; as letters, they break at spaces.
func keepKoreanWords(paragraph []rune) []rune {
	seen := slices.Clone(paragraph)
	for i, r := range seen {
		if '가' <= r && r <= '힣' {
			seen[i] = 'a'
		}
	}
	return seen
}

func class(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// direction is that of the first letter that has one.
func direction(paragraph []rune) di.Direction {
	for _, r := range paragraph {
		switch class(r) {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// nesting returns each character's level in Unicode's bidirectional algorithm. The segmenter tells only
// directions, which would part a number from the right-to-left phrase that it belongs to.
func nesting(paragraph []rune, parts []shaping.Input, base di.Direction) []uint8 {
	levels, numberEnd := make([]uint8, len(paragraph)), 0
	for _, part := range parts {
		if part.Direction == di.DirectionLTR && part.RunStart > 0 && levels[part.RunStart-1] == 1 {
			numberEnd = part.RunStart + numberLength(paragraph[part.RunStart:])
		}
		for i := part.RunStart; i < part.RunEnd; i++ {
			if part.Direction == di.DirectionRTL {
				levels[i] = 1
			} else if base == di.DirectionRTL || i < numberEnd {
				levels[i] = 2
			}
		}
	}
	return levels
}

// numberLength returns the length of the number, such as $1,200.50 or 75%, that text starts with.
func numberLength(text []rune) (length int) {
	for i, r := range text {
		switch c := class(r); {
		case c == bidi.EN || c == bidi.AN || c == bidi.ET && length > 0 && length == i:
			length = i + 1
		case c == bidi.ET && length == 0, (c == bidi.CS || c == bidi.ES) && length > 0 && length == i:
		default:
			return length
		}
	}
	return length
}

// reorder turns each stretch of runs round once for every level that it is nested.
func reorder(line shaping.Line, levels []uint8) {
	for level := uint8(2); level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && levels[line[end].Runes.Offset] >= level {
				end++
			}
			slices.Reverse(line[start:end])
			start = end
		}
	}
}
