package scenefile

import (
	"fmt"
	"reflect"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
)

// Kind is what files and clones need to know of a type of component. Its functions take pointers of its
// Type, and all but New may be nil. New may run on any core, and so may the others of a stored kind, and its type's methods.
type Kind struct {
	// Name is its type in an object's list of components, and Member is the key that it has in the object
	// instead. With neither it cannot be saved.
	Name, Member string
	Type         reflect.Type
	Stored       bool

	New      func() any
	Validate func(c any, beside []any) error
	Clone    func(c any)

	// ToFile returns what to write in place of the component. If that is of another type, NewForm makes
	// one to read into, and FromFile fills the component from it.
	ToFile   func(w *Writer, c any) (form any, err error)
	NewForm  func() any
	FromFile func(r *Reader, form, c any) error

	custom bool // the game's methods or tags have a say in how it is spelled
}

// AssetKind is a kind of asset. A reference to one holds its source, unless Key and Find say otherwise.
type AssetKind struct {
	asset.Kind
	Key  func(w *Writer, value any) (string, error)
	Find func(r *Reader, key string) (any, error)
}

// Kinds is the kinds of component and of asset that a game knows.
type Kinds struct {
	spelling jsonfile.Spelling
	object   reflect.Type

	components     map[reflect.Type]*Kind
	named, members map[string]*Kind
	assets         map[reflect.Type]*AssetKind
	assetsByName   map[string]*AssetKind
	fields         []Field
	sorts          map[reflect.Type]sort // of those
}

// sort says what the values of a type refer to.
type sort uint8

const (
	toNothing sort = iota
	toObject
	toComponent
	toAsset
)

// Field is a type that a component's field may have, and that refers to something.
type Field struct {
	reflect.Type
	// spell gives the type alone to two functions. Package json needs that type at compile time, or it would offer them every value.
	spell func(write referenceWriter, read referenceReader) jsonfile.Spelling
}

// Each takes a pointer to a field that refers to something.
type (
	referenceWriter = func(text []byte, field any) ([]byte, error)
	referenceReader = func(text []byte, field any) error
)

// FieldOf describes a field of type T.
func FieldOf[T any]() Field { return Field{reflect.TypeFor[T](), jsonfile.Custom[T]} }

// NewKinds takes the type that stands for an object, and the spelling of types that this package does not know.
func NewKinds(object Field, more ...jsonfile.Spelling) *Kinds {
	return &Kinds{
		spelling: jsonfile.Join(append(more, spelling)...), object: object.Type, fields: []Field{object}, sorts: map[reflect.Type]sort{object.Type: toObject},
		components: map[reflect.Type]*Kind{}, named: map[string]*Kind{}, members: map[string]*Kind{},
		assets: map[reflect.Type]*AssetKind{}, assetsByName: map[string]*AssetKind{},
	}
}

// Define adds a kind of component, given the field that points to one and those that are its handles.
// A repeat does nothing, and is not added. An error is a programmer's mistake.
func (all *Kinds) Define(k *Kind, pointer Field, handles ...Field) (added bool, _ error) {
	k.Type = pointer.Type
	switch known := all.components[k.Type]; {
	case known != nil && known.Name == k.Name:
		return false, nil
	case known != nil:
		return false, fmt.Errorf("%v is registered already, as %q", k.Type, known.Name)
	case all.assets[k.Type] != nil:
		return false, fmt.Errorf("%v is an asset, and so cannot be a component", k.Type)
	case all.named[k.Name] != nil:
		return false, fmt.Errorf("%v needs a name that no other component has, not %q", k.Type, k.Name)
	case k.Type.Elem().Kind() == reflect.Pointer:
		return false, fmt.Errorf("a component is registered by the type that it points to, not %v", k.Type.Elem())
	}
	if k.Member != "" {
		all.members[k.Member] = k
	} else if k.Name != "" {
		check := typeCheck{Kinds: all, seen: map[reflect.Type]bool{}}
		if err := check.savable(k.Type.Elem()); err != nil {
			return false, fmt.Errorf("%v cannot be registered: %w; tag the field `json:\"-\"` to leave it out of files", k.Type, err)
		}
		if k.custom, all.named[k.Name] = check.own, k; !k.Stored {
			all.refers(pointer, toComponent)
		}
	}
	all.components[k.Type] = k
	for _, handle := range handles {
		if handle.Kind() == reflect.Struct {
			all.refers(handle, toObject)
		}
	}
	return true, nil
}

// DefineAsset adds a kind of asset. A repeat does nothing, and an error is a programmer's mistake.
func (all *Kinds) DefineAsset(k *AssetKind, pointer Field) error {
	k.Type = pointer.Type
	switch known := all.assets[k.Type]; {
	case known != nil && known.Name == k.Name:
		return nil
	case known != nil:
		return fmt.Errorf("%v is defined already, as %q", k.Type, known.Name)
	case all.components[k.Type] != nil:
		return fmt.Errorf("%v is a component, and so cannot be an asset", k.Type)
	case k.Name == "" || k.Name == "object" || k.Name == "component" || all.assetsByName[k.Name] != nil:
		return fmt.Errorf("%v needs a name that no other kind of asset has, not %q", k.Type, k.Name)
	case k.Type.Elem().Size() == 0:
		return fmt.Errorf("%v needs a field, or its assets could not be told apart", k.Type.Elem())
	}
	all.assets[k.Type], all.assetsByName[k.Name] = k, k
	all.refers(pointer, toAsset)
	return nil
}

// Asset returns the kind of asset whose values are pointers of a type, or nil.
func (all *Kinds) Asset(pointer reflect.Type) *AssetKind { return all.assets[pointer] }

func (all *Kinds) sortOf(t reflect.Type) sort {
	if kind := t.Kind(); kind != reflect.Pointer && kind != reflect.Struct {
		return toNothing
	}
	return all.sorts[t]
}

func (all *Kinds) isReference(t reflect.Type) bool { return all.sortOf(t) != toNothing }

func (all *Kinds) refers(field Field, to sort) {
	all.fields, all.sorts[field.Type] = append(all.fields, field), to
}

// coder returns one for objects and their components' data. A function that is not needed may be nil.
func (all *Kinds) coder(write referenceWriter, read referenceReader) *jsonfile.Coder {
	spellings := []jsonfile.Spelling{all.spelling}
	for _, field := range all.fields {
		spellings = append(spellings, field.spell(write, read))
	}
	return jsonfile.NewCoder(jsonfile.Join(spellings...))
}
