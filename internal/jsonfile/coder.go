package jsonfile

import (
	"reflect"
	"unsafe"

	"github.com/go-json-experiment/json"
)

// Coder does for very many small values what package json does, several times as fast. It is for one goroutine at a time.
//
// It knows only plain types and text as it writes that itself. At anything else it gives up, and leaves the value to
// package json, which so has the last word on what is valid and words every error.
type Coder struct {
	spelling Spelling
	options  json.Options
	codecs   map[reflect.Type]*codec

	text  []byte // that is being read or written
	at    int    // in what is being read
	depth int
	names [256]string // that have been read, by a hash, so that each is allocated once
}

// codec writes and reads the values of one type. Each function reports whether it could.
type codec struct {
	write, read func(*Coder, unsafe.Pointer) bool
}

// maxDepth is where a Coder gives up, and so leaves cycles to package json.
const maxDepth = 32

// NewCoder returns a coder that writes a nil slice or map as null, and refuses unknown members.
func NewCoder(spelling Spelling) *Coder {
	options := json.JoinOptions(json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true), Options(spelling))
	return &Coder{spelling: spelling, options: options, codecs: map[reflect.Type]*codec{}}
}

// Options returns those for package json with which a file is read and written.
func Options(spelling Spelling) json.Options {
	return json.JoinOptions(json.WithMarshalers(spelling.write), json.WithUnmarshalers(spelling.read), json.Deterministic(true),
		json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
}

// Append adds the compact text of what a pointer points to. If that is plain, it is sure to be read back.
func (c *Coder) Append(text []byte, pointer any) (_ []byte, plain bool, err error) {
	v := reflect.ValueOf(pointer)
	c.text, c.depth = text, 0
	if c.codecOf(v.Type().Elem()).write(c, v.UnsafePointer()) {
		return c.text, true, nil
	}
	data, err := json.Marshal(pointer, c.options)
	return append(text, data...), false, err
}

// ReadPlain fills what a pointer points to, unless it gives up, which leaves that partly filled. It moves nothing that
// it has filled. A jsontext.Value gets its part of the text itself, which has not been checked.
func (c *Coder) ReadPlain(text []byte, pointer any) (ok bool) {
	v := reflect.ValueOf(pointer)
	c.text, c.at, c.depth = text, 0, 0
	c.peek()
	return c.codecOf(v.Type().Elem()).read(c, v.UnsafePointer()) && c.peek() == 0 && c.at == len(text)
}

// Read is for what ReadPlain has given up on.
func (c *Coder) Read(text []byte, pointer any) error { return json.Unmarshal(text, pointer, c.options) }
