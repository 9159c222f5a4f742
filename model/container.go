package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The layout of a .glb file: a header, then chunks that each start with a length and a type.
const (
	glbMagic        = "glTF"
	glbHeaderSize   = 12
	chunkHeaderSize = 8
	chunkJSON       = "JSON"
	chunkBinary     = "BIN\x00"
)

// parse reads a .glb or .gltf file into its JSON and, if it has one, its binary chunk.
func parse(data []byte) (doc *document, bin []byte, err error) {
	var text []byte
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		if text, bin, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	} else if text, err = withoutBOM(data); err != nil {
		return nil, nil, err
	}
	text = bytes.Trim(text, " \t\r\n\x00")
	if !bytes.HasPrefix(text, []byte("{")) {
		return nil, nil, errors.New("not a model: want glTF 2.0 (.glb, .gltf), .fbx or .obj")
	}
	// Three bytes of JSON can become a struct of a hundred, so they are counted before they are parsed.
	objects := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("null"))
	if objects > maxJSONObjects || bytes.Count(text, []byte(",")) > maxJSONValues {
		return nil, nil, fmt.Errorf("the JSON passes the limit of %d objects or %d values", maxJSONObjects, maxJSONValues)
	}
	doc = new(document)
	if err := unmarshal(text, doc); err != nil {
		var header struct {
			Asset gltfAsset `json:"asset"`
		}
		if unmarshal(text, &header) == nil && strings.HasPrefix(header.Asset.Version, "1") {
			return nil, nil, wrongVersion(header.Asset.Version)
		}
		return nil, nil, explainJSON(err)
	}
	if !strings.HasPrefix(doc.Asset.Version, "2") {
		return nil, nil, wrongVersion(doc.Asset.Version)
	}
	return doc, bin, checkExtensions(doc.neededExtensions())
}

// unmarshal lets through names in a legacy encoding, which older exporters write.
func unmarshal[T any](text []byte, into *T) error {
	return json.Unmarshal(text, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// explainJSON says where the fault is in the file's terms, where the library speaks of Go's types.
func explainJSON(err error) error {
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return fmt.Errorf("the JSON is truncated or invalid: %w", err)
	}
	return fmt.Errorf("the JSON at %.200q: %w", wrong.JSONPointer, cmp.Or(wrong.Err, errors.New("the value is of the wrong type")))
}

// withoutBOM returns text as UTF-8 with no byte-order mark.
func withoutBOM(text []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return text, err
}

func wrongVersion(version string) error {
	return fmt.Errorf("the glTF version is %.20q, not 2.0; export the model again as glTF 2.0", version)
}

func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < glbHeaderSize {
		return nil, nil, errors.New("the file is truncated inside its header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, wrongVersion(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is truncated: it has %d of its %d bytes", len(data), length)
	}
	for rest := data[glbHeaderSize:max(length, glbHeaderSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderSize])
		rest = rest[chunkHeaderSize:]
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("chunk %q is truncated: it has %d of its %d bytes", kind, len(rest), size)
		}
		if kind == chunkJSON && text == nil {
			text = bytes.TrimPrefix(rest[:size], []byte("\ufeff"))
		} else if kind == chunkBinary && bin == nil {
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the file has no JSON chunk")
	}
	return text, bin, nil
}
