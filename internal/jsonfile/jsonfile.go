// Package jsonfile reads and writes JSON that people edit: it is laid out to be read, and a mistake
// is reported with its line.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
)

// File is a JSON text and the name that errors give it.
type File struct {
	Name string
	text []byte
}

// New drops the byte-order mark that some editors write, and converts a text that it marks as UTF-16.
func New(name string, text []byte) File {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(text) // bad text is replaced, not refused
	}
	return File{name, bytes.TrimPrefix(text, []byte("\ufeff"))}
}

// Decode fills the value that into points to.
func (f File) Decode(into any, options ...json.Options) error {
	err := json.Unmarshal(f.text, into, options...)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		_, cause := Explain(syntax)
		return fmt.Errorf("%s:%d: %w", f.Name, f.line(syntax.ByteOffset), cause)
	}
	return f.Locate(err)
}

// Locate puts the file, line and path in front of an error from In or from package json. It leaves nil as it is.
func (f File) Locate(err error) error {
	if err == nil {
		return nil
	}
	path, cause := Explain(err)
	if path != "" {
		cause = fmt.Errorf("%s: %w", path[1:], cause)
	}
	return fmt.Errorf("%s:%d: %w", f.Name, f.line(f.offset(path)), cause)
}

func (f File) line(offset int64) int { return 1 + bytes.Count(f.text[:offset], []byte("\n")) }

// offset follows a path for as far as the text has it.
func (f File) offset(path jsontext.Pointer) (found int64) {
	d := jsontext.NewDecoder(bytes.NewBuffer(f.text))
	inside, _ := d.ReadToken()
	kind := inside.Kind()
	for step := range path.Tokens() {
		for i := 0; ; i++ {
			if kind != '{' && kind != '[' || d.PeekKind() == '}' || d.PeekKind() == ']' {
				return found
			}
			name := strconv.Itoa(i)
			if kind == '{' {
				token, _ := d.ReadToken() // an error comes again with the value
				name = token.String()
			}
			if strings.EqualFold(name, step) {
				break
			}
			if d.SkipValue() != nil {
				return found
			}
		}
		inside, _ = d.ReadToken()
		kind, found = inside.Kind(), d.InputOffset()
	}
	return found
}

// nested is an error in a member or an element.
type nested struct {
	step string
	err  error
}

func (n *nested) Error() string { return n.step + ": " + n.err.Error() }

// In says that an error lies down a path of members and elements. It leaves nil as it is.
func In(err error, path ...string) error {
	for i := len(path) - 1; i >= 0 && err != nil; i-- {
		err = &nested{path[i], err}
	}
	return err
}

// Explain splits an error from In or from package json into its path and its cause, in plain words.
func Explain(err error) (path jsontext.Pointer, cause error) {
	for {
		//nolint:errorlint // only the outermost errors are of this file; one further in may be of a file that it names
		switch e := err.(type) {
		case *nested:
			path, err = path.AppendToken(e.step), e.err
		case *jsontext.SyntacticError:
			return path + e.JSONPointer, badSyntax(e)
		case *json.SemanticError:
			return path + e.JSONPointer, plainly(e)
		default:
			return path, err
		}
	}
}

func badSyntax(e *jsontext.SyntacticError) error {
	switch {
	case errors.Is(e.Err, io.ErrUnexpectedEOF):
		return errors.New("the file ends too soon")
	case errors.Is(e.Err, jsontext.ErrDuplicateName):
		return fmt.Errorf("%q is there twice", e.JSONPointer.LastToken())
	}
	return e.Err
}

func plainly(e *json.SemanticError) error {
	switch {
	case errors.Is(e.Err, json.ErrUnknownName):
		return fmt.Errorf("there is no field %q", e.JSONPointer.LastToken())
	case errors.Is(e.Err, strconv.ErrRange), errors.Is(e.Err, strconv.ErrSyntax):
		return fmt.Errorf("%.40s does not fit in %v", string(e.JSONValue), e.GoType.Kind())
	case e.Err != nil:
		return e.Err
	case e.GoType == nil:
		return e
	}
	switch e.GoType.Kind() {
	case reflect.Bool:
		return errors.New("it must be true or false")
	case reflect.String:
		return errors.New("it must be text in quotes")
	case reflect.Slice, reflect.Array:
		return errors.New("it must be a list in [ ]")
	case reflect.Struct, reflect.Map:
		return errors.New("it must be fields in { }")
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.Complex64, reflect.Complex128:
		return e
	default:
		return errors.New("it must be a number")
	}
}
