package scenefile

import (
	"bytes"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Unknown is a component whose type has not been registered. It keeps its data, to be saved again.
type Unknown struct {
	Type    string
	Targets []any    // of its references; exported for Clone
	between [][]byte // the text around them
}

// Inside a string the quote would be escaped, so this matches only the start of a JSON object.
var referenceStart = []byte(`{"$`)

func (u *Unknown) read(data []byte, r *Reader) error {
	u.Targets, u.between, data = nil, nil, bytes.Clone(data)
	if data != nil {
		if err := (*jsontext.Value)(&data).Compact(jsontext.AllowDuplicateNames(false), jsontext.AllowInvalidUTF8(false)); err != nil {
			return err
		}
	}
	for from := 0; ; {
		match := bytes.Index(data[from:], referenceStart)
		if match < 0 {
			u.between = append(u.between, data)
			return nil
		}
		var ref reference
		start := from + match
		d := jsontext.NewDecoder(bytes.NewBuffer(data[start:]))
		err := json.UnmarshalDecode(d, &ref)
		if _, _, strange := r.kinds.assetOf(&ref); err != nil || strange != nil || ref.isNull() {
			from = start + len(referenceStart) // it only looked like one
			continue
		}
		target, object, err := r.resolve(&ref)
		if err != nil {
			return err
		}
		if target == nil {
			handle := reflect.New(r.kinds.object)
			r.setHandle(link{handle.Interface(), object})
			target = handle.Elem().Interface()
		}
		u.between, u.Targets = append(u.between, data[:start]), append(u.Targets, target)
		data, from = data[start+int(d.InputOffset()):], 0
	}
}

func (u *Unknown) write(w *Writer) (data []byte, err error) {
	for i, target := range u.Targets {
		if data, err = w.refer(append(data, u.between[i]...), copyOf(reflect.ValueOf(target)).Addr().Interface()); err != nil {
			return nil, err
		}
	}
	return append(data, u.between[len(u.Targets)]...), nil
}
