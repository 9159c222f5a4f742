// Package shader compiles HLSL into bundles that hold SPIR-V, DXBC and one description of both,
// and links a bundle's entry points for a back end.
//
// The compilers disagree in places without a word. Each known disagreement is either corrected in
// the SPIR-V or refused, whichever compiler runs, so that a shader means the same everywhere.
package shader

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// Bundle is one compiled HLSL file.
type Bundle struct {
	Sources []Source // the file itself, then what it includes
	Entries []*Entry // in the order of the source
}

// Source identifies a file that went into a bundle.
type Source struct {
	Name   string // with slashes; relative to the HLSL file's folder, or to the engine's headers
	Header bool   // one of the engine's headers
	Hash   string // see [Hash]
}

// Stage is the part of the pipeline that an entry point runs in.
type Stage string

// The stages.
const (
	Vertex  Stage = "vertex"
	Pixel   Stage = "pixel"
	Compute Stage = "compute"
)

// Entry is one entry point.
type Entry struct {
	Name            string
	Stage           Stage
	Inputs, Outputs []Parameter // as declared, used or not; a matrix gives one for each row
	Resources       []Resource  // those it uses, by name
	Threads         [3]int      // in a compute shader's group
	SPIRV           []byte      `json:"-"` // nil if it was not built
	DXBC            []byte      `json:"-"`
}

// A bundle's file is the signature, a version byte and a zlib stream. The stream holds a line of
// JSON, then each entry's SPIR-V and DXBC.
const (
	signature  = "madang shader\x00"
	version    = 2 // goes up whenever older bytecode must no longer run
	maxDecoded = 64 << 20
)

type contents struct {
	Bundle
	CodeSizes []int
}

func (b *Bundle) codes() (codes []*[]byte) {
	for _, e := range b.Entries {
		codes = append(codes, &e.SPIRV, &e.DXBC)
	}
	return codes
}

// Encode returns the bytes of a .shader file. Equal bundles give equal bytes.
func (b *Bundle) Encode() []byte {
	c := contents{Bundle: *b}
	var code []byte
	for _, p := range b.codes() {
		c.CodeSizes = append(c.CodeSizes, len(*p))
		code = append(code, *p...)
	}
	// Plain data written to memory cannot fail.
	out := bytes.NewBuffer(append([]byte(signature), version))
	z, _ := zlib.NewWriterLevel(out, zlib.BestCompression)
	_ = json.NewEncoder(z).Encode(c)
	_, _ = z.Write(code)
	_ = z.Close()
	return out.Bytes()
}

const rebuild = "build it again with `madang shader build`"

// Decode reads the bytes of a .shader file.
func Decode(file []byte) (*Bundle, error) {
	rest, ok := bytes.CutPrefix(file, []byte(signature))
	if !ok || len(rest) == 0 {
		return nil, errors.New("not a .shader file: make one from HLSL with `madang shader build`")
	}
	if rest[0] != version {
		return nil, fmt.Errorf("the .shader file has version %d and this engine reads version %d: %s", rest[0], version, rebuild)
	}
	b, err := decodeContents(rest[1:])
	if err != nil {
		return nil, fmt.Errorf("the .shader file is damaged (%w): %s", err, rebuild)
	}
	return b, nil
}

func decodeContents(stream []byte) (*Bundle, error) {
	z, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(z, maxDecoded))
	if err != nil {
		return nil, err
	}
	line, code, _ := bytes.Cut(data, []byte("\n"))
	var c contents
	if err := json.Unmarshal(line, &c); err != nil {
		return nil, err
	}
	for _, e := range c.Entries {
		if e == nil {
			return nil, errors.New("an entry point is missing")
		}
	}
	for i, p := range c.codes() {
		if i >= len(c.CodeSizes) || c.CodeSizes[i] < 0 || c.CodeSizes[i] > len(code) {
			return nil, io.ErrUnexpectedEOF
		}
		if n := c.CodeSizes[i]; n > 0 {
			*p, code = code[:n:n], code[n:]
		}
	}
	return &c.Bundle, nil
}

// Entry returns the entry point of that name, or an error that lists those there are.
func (b *Bundle) Entry(name string) (*Entry, error) {
	for _, e := range b.Entries {
		if e.Name == name {
			return e, nil
		}
	}
	var names []string
	for _, e := range b.Entries {
		names = append(names, e.Name)
	}
	return nil, fmt.Errorf("%s has no entry point %s: it has %s", b.Name(), name, strings.Join(names, ", "))
}

// CheckHeaders returns an error if the bundle holds other engine code than is in headers.
func (b *Bundle) CheckHeaders(headers fs.FS) error {
	for _, s := range b.Sources {
		if !s.Header {
			continue
		}
		if text, err := fs.ReadFile(headers, s.Name); err != nil || Hash(text) != s.Hash {
			return fmt.Errorf("the .shader file was built for another version of the engine, whose %s differs: run `madang shader build %s`", s.Name, b.Name())
		}
	}
	return nil
}

// Name returns the name of the HLSL file, without its folder.
func (b *Bundle) Name() string {
	if len(b.Sources) == 0 {
		return "the shader"
	}
	return b.Sources[0].Name
}
