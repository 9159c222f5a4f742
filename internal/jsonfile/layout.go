package jsonfile

const (
	// lineWidth is the longest that an object or a list can be, without spaces, and stay on one line.
	lineWidth = 100
	// maxIndent keeps the size of the layout linear, however deep the text.
	maxIndent = 16
)

// Layout indents valid JSON that has no white space. What is short stays on one line.
func Layout(compact []byte) []byte {
	return append(AppendLayout(make([]byte, 0, len(compact)*3/2), compact, 0), '\n')
}

// AppendLayout is Layout for a value that lies so many levels deep, and adds no line end.
func AppendLayout(out, compact []byte, depth int) []byte {
	broken := depth // the outer so many levels have a line for each member
	newLine := func() {
		out = append(out, '\n')
		for range min(broken, maxIndent) {
			out = append(out, "  "...)
		}
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			end := closingQuote(compact, i)
			out, i = append(out, compact[i:end+1]...), end
		case '{', '[':
			out = append(out, c)
			if depth++; depth == 1 || depth == broken+1 && !closes(compact[i:min(i+lineWidth, len(compact))]) {
				broken++
				newLine()
			}
		case '}', ']':
			if depth--; depth < broken {
				broken--
				newLine()
			}
			out = append(out, c)
		case ',', ':':
			if out = append(out, c); c == ',' && depth == broken {
				newLine()
			} else {
				out = append(out, ' ')
			}
		default:
			out = append(out, c)
		}
	}
	return out
}

// closes reports whether the bracket that a text starts with is closed in it.
func closes(text []byte) bool {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}

func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
