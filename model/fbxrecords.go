package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"regexp"
	"strconv"
)

// fbxRecord is a line of a text FBX file, or its like in a binary one. Whole numbers are in decimal.
type fbxRecord struct {
	name   string
	values [][]byte
}

func (r fbxRecord) text(index int) string {
	if index >= len(r.values) {
		return ""
	}
	return string(r.values[index])
}

var fbxMaterialRecords = map[string]bool{
	"Creator": true, "Material": true, "Texture": true, "Video": true, "FileName": true, "RelativeFilename": true, "Content": true, "C": true,
}

// fbxRecords returns, in the file's order, the records that tie materials to pictures. It stops at
// damage without a word, because assimp has read the file first.
func fbxRecords(data []byte) (records []fbxRecord) {
	const headerSize, firstWideVersion = 27, 7500
	if !bytes.HasPrefix(data, []byte("Kaydara FBX Binary")) || len(data) < headerSize {
		return textFBXRecords(data)
	}
	width := uint64(4)
	if binary.LittleEndian.Uint32(data[headerSize-4:]) >= firstWideVersion {
		width = 8
	}
	// A record holds where it ends, the count and size of its values, its name, the values and its children.
	size := uint64(len(data))
	for at := uint64(headerSize); at+3*width < size; {
		end, valuesSize := uint64(binary.LittleEndian.Uint32(data[at:])), uint64(binary.LittleEndian.Uint32(data[at+2*width:]))
		nameAt := at + 3*width + 1
		valuesAt := nameAt + uint64(data[nameAt-1])
		if at = valuesAt + valuesSize; at > size || end != 0 && end < at {
			break
		}
		name := string(data[nameAt:valuesAt])
		if fbxMaterialRecords[name] {
			records = append(records, fbxRecord{name, binaryFBXValues(data[valuesAt:at])})
		} else if name != "Objects" && name != "Connections" {
			at = max(at, end) // an empty record, which ends a list of children, has no end
		}
	}
	return records
}

func binaryFBXValues(data []byte) (values [][]byte) {
	for {
		switch {
		case len(data) >= 9 && data[0] == 'L':
			values, data = append(values, strconv.AppendInt(nil, int64(binary.LittleEndian.Uint64(data[1:])), 10)), data[9:]
		case len(data) >= 5 && (data[0] == 'S' || data[0] == 'R'):
			end := min(5+int64(binary.LittleEndian.Uint32(data[1:])), int64(len(data)))
			values, data = append(values, data[5:end]), data[end:]
		default:
			return values
		}
	}
}

func textFBXRecords(data []byte) (records []fbxRecord) {
	value := regexp.MustCompile(`"[^"]*"|-?\d+`)
	for len(data) > 0 {
		line, following, _ := bytes.Cut(data, []byte("\n"))
		name, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(":"))
		if string(name) == "Content" { // base64, in quoted pieces that run on to the end of the object
			_, rest, _ = bytes.Cut(data, []byte(":"))
			rest, following, _ = bytes.Cut(rest, []byte("}"))
			var content []byte
			for piece := range bytes.FieldsFuncSeq(rest, func(c rune) bool { return c <= ' ' || c == ',' || c == '"' }) {
				content, _ = base64.StdEncoding.AppendDecode(content, piece)
			}
			records = append(records, fbxRecord{"Content", [][]byte{content}})
		} else if fbxMaterialRecords[string(name)] {
			values := value.FindAll(rest, 4)
			for i := range values {
				values[i] = bytes.Trim(values[i], `"`)
			}
			records = append(records, fbxRecord{string(name), values})
		}
		data = following
	}
	return records
}
