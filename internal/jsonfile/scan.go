package jsonfile

import (
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// peek moves on over white space, and returns the byte after that, or 0 at the end. The other methods
// begin after white space, and those that take a mark or a word end after it too.
func (c *Coder) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		if b := c.text[c.at]; b > ' ' || !isSpace(b) {
			return b
		}
	}
	return 0
}

func (c *Coder) take(mark byte) bool {
	if c.peek() != mark {
		return false
	}
	c.at++
	c.peek()
	return true
}

func (c *Coder) takeWord(word string) bool {
	end := c.at + len(word)
	if end > len(c.text) || string(c.text[c.at:end]) != word {
		return false
	}
	c.at = end
	c.peek()
	return true
}

// number returns the text of one, or nothing if that is not what JSON allows.
func (c *Coder) number() string {
	text, i := c.text, c.at
	accept := func(one, other byte) bool {
		found := i < len(text) && (text[i] == one || text[i] == other)
		if found {
			i++
		}
		return found
	}
	digits := func() bool {
		first := i
		for i < len(text) && text[i]-'0' <= 9 {
			i++
		}
		return i > first
	}
	if accept('-', '-'); !accept('0', '0') && !digits() || accept('.', '.') && !digits() {
		return ""
	}
	if accept('e', 'E') {
		if accept('-', '+'); !digits() {
			return ""
		}
	}
	start := c.at
	c.at = i
	return unsafe.String(&text[start], i-start)
}

// quoted returns the inside of a string that has no escapes.
func (c *Coder) quoted() (_ []byte, ok bool) {
	if c.peek() != '"' {
		return nil, false
	}
	var all byte
	for i := c.at + 1; i < len(c.text) && c.text[i] >= ' ' && c.text[i] != '\\'; i++ {
		if all |= c.text[i]; c.text[i] == '"' {
			inside := c.text[c.at+1 : i : i]
			c.at = i + 1
			return inside, all < utf8.RuneSelf || utf8.Valid(inside)
		}
	}
	return nil, false
}

func (c *Coder) quote(text string) bool {
	var err error
	c.text, err = jsontext.AppendQuote(c.text, text)
	return err == nil
}

func (c *Coder) intern(text []byte) string {
	var hash uint32
	for _, b := range text {
		hash = (hash ^ uint32(b)) * 16777619
	}
	known := &c.names[uint8(hash^hash>>16)]
	if *known != string(text) {
		*known = string(text)
	}
	return *known
}

// value returns the text up to the end of the next value, going only by its brackets and quotes.
func (c *Coder) value() []byte {
	start := c.at
	c.at, _ = endOfValue(c.text, start)
	end := c.at
	for end > start && isSpace(c.text[end-1]) {
		end--
	}
	return c.text[start:end:end]
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

// countElements returns how many the list or the object that comes next seems to have.
func (c *Coder) countElements() int {
	start := c.at
	defer func() { c.at = start }()
	if !c.take('[') && !c.take('{') || c.peek() == ']' || c.peek() == '}' {
		return 0
	}
	for count := 1; ; count++ {
		end, more := endOfValue(c.text, c.at)
		if end == c.at {
			return 0 // so that bare commas take no memory
		} else if c.at = end + 1; !more {
			return count
		}
	}
}

// marks holds the bytes that give a text its structure.
var marks = [256]bool{'"': true, ',': true, '{': true, '[': true, '}': true, ']': true}

// endOfValue finds the comma or the bracket after a value, and reports whether it is a comma.
func endOfValue(text []byte, i int) (end int, more bool) {
	for depth := 0; i < len(text); i++ {
		if !marks[text[i]] {
			continue
		}
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case ',':
			if depth == 0 {
				return i, true
			}
		case '{', '[':
			depth++
		default:
			if depth--; depth < 0 {
				return i, false
			}
		}
	}
	return len(text), false
}
