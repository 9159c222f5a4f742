package text

import (
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/image/math/fixed"
)

// Letter is what a reader takes for one character, and a caret steps over.
type Letter struct {
	Start, End int     // in bytes
	From, To   float32 // in ems from the left of the line; To is the lesser in right-to-left text
}

// Letters appends the letters of one line, in the order of its bytes, as Layout places them.
func (s *Setter) Letters(letters []Letter, f *Font, line string) (_ []Letter, err error) {
	defer blameFont(&err)
	s.font, line = *f, line[:min(len(line), maxBytes)]
	runes, offsets := s.decode(line)
	edges := make([][2]float32, len(runes))
	var pen fixed.Int26_6
	for _, run := range s.wrap(runes, unlimited)[0] {
		for i := 0; i < len(run.Glyphs); {
			first, count, from := run.Glyphs[i].TextIndex(), run.Glyphs[i].RunesCount(), ems(pen)
			for ; i < len(run.Glyphs) && run.Glyphs[i].TextIndex() == first; i++ {
				pen += run.Glyphs[i].Advance
			}
			to := ems(pen)
			if run.Direction == di.DirectionRTL {
				from, to = to, from
			}
			each := (to - from) / float32(count) // a ligature is shared out evenly
			for j := range min(count, len(edges)-first) {
				edges[first+j] = [2]float32{from + each*float32(j), from + each*float32(j+1)}
			}
		}
	}
	var breaker segmenter.Segmenter
	breaker.Init(runes)
	start := 0
	for graphemes := breaker.GraphemeIterator(); graphemes.Next(); {
		g, end := graphemes.Grapheme(), len(line)
		next := g.Offset + len(g.Text)
		if next < len(runes) {
			end = min(offsets[next], end)
		}
		if end > start && (end == len(line) || utf8.RuneStart(line[end])) {
			letters, start = append(letters, Letter{start, end, edges[g.Offset][0], edges[next-1][1]}), end
		}
	}
	return letters, nil
}
