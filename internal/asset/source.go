package asset

import (
	"errors"
	"fmt"
	"strings"
)

// A source is how a scene file names an asset: by its path, or by its name after one of these.
const (
	BuiltInPrefix = "builtin:" // every scene can make it for itself
	MadePrefix    = "made:"    // the program makes it before it loads the file
)

// Source returns what Open can find an asset by, in another run.
func (e *Entry) Source() (string, error) {
	if err := e.Usable(); err != nil {
		return "", err
	}
	switch {
	case e.FromFile() && (strings.HasPrefix(e.Name, BuiltInPrefix) || strings.HasPrefix(e.Name, MadePrefix)):
		return "./" + e.Name, nil
	case e.FromFile(), e.builtIn:
		return e.Name, nil
	case e.Name == "":
		return "", fmt.Errorf("its %s needs a name, by which a load can find the one that the program has made", e.Kind.Name)
	case e.Library.named[e.key].Only() != e:
		clash := fmt.Sprintf("more than one %s is named %q, so a load could not tell them apart", e.Kind.Name, e.Name)
		if e.Kind.Rename != "" {
			clash += "; " + e.Kind.Rename
		}
		return "", errors.New(clash)
	}
	return MadePrefix + e.Name, nil
}

// Open returns the asset whose source is a request's path. If that is a file, it adds a hold to held.
func (l *Library) Open(k *Kind, source Request, held *Holdings) (*Entry, error) {
	if source.Path == "" {
		return nil, errors.New("it needs a source")
	}
	if name, made := strings.CutPrefix(source.Path, MadePrefix); made {
		if e := l.Named(k, name).Only(); e != nil {
			return e, nil
		}
		return nil, fmt.Errorf("the program must first make one %s, and no more, named %q", k.Name, name)
	}
	if name, builtIn := strings.CutPrefix(source.Path, BuiltInPrefix); builtIn && k.BuiltIn != nil {
		if e := k.BuiltIn(l, name); e != nil {
			return e, nil
		}
	}
	e, err := l.Load(k, source)
	if err == nil {
		*held = append(*held, e)
	}
	return e, err
}
