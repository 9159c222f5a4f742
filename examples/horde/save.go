package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// A saved game is a prefab: the battle's root and all that is under it, with the exported fields of
// their components. Unlike a whole scene, it can be spawned and checked beside the battle that it replaces.

func registerComponents(s *madang.Scene) {
	madang.Register[battle](s, "Battle")
	madang.Register[hero](s, "Hero")
	madang.Register[foe](s, "Foe")
	madang.Register[persimmon](s, "Persimmon")
}

func (b *battle) save() error {
	path, err := b.options.savePath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return b.root.SavePrefab(path)
}

// load adds the saved battle to the scene. After an error the scene is as it was.
func (w *world) load() (*battle, error) {
	path, err := w.options.savePath()
	if err != nil {
		return nil, err
	}
	saved, err := w.scene.LoadPrefab(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no saved game yet")
	} else if err != nil {
		return nil, err
	}
	defer saved.Release() // so that the next load reads the file again
	root := saved.Spawn()
	b, err := w.join(root)
	if err != nil {
		root.Destroy()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// join ties the components under a root, new or loaded, to each other and to the world. The engine has
// checked that a file is sound; join checks that it is a battle, since it may have been edited.
func (w *world) join(root madang.GameObject) (*battle, error) {
	b, found := madang.Get[*battle](root)
	if !found {
		return nil, errors.New("it holds no battle")
	}
	b.world, b.root = w, root
	root.SetTransform(vmath.NoTransform)
	fighting := 0
	for _, o := range root.Children(nil) {
		o.SetPosition(w.yard.inside(o.Position(), 0))
		var err error
		if h, is := madang.Get[*hero](o); is && b.hero == nil {
			h.actor, err = b.cast(o, w.dancer, h.Rise, h.Thunder)
			b.hero = h
			o.SetScale(vmath.One)
			o.SetCollider(heroCollider)
			w.crowd.Add(o, nav.Walker{Radius: heroRadius, Fixed: true})
		} else if f, is := madang.Get[*foe](o); is {
			f.actor, err = b.cast(o, w.dokkaebi, f.Zeal, f.Speed, f.Push.Len())
			if err != nil {
				return nil, err
			}
			f.enlist()
			o.SetCollider(foeCollider)
			o.SetColliderEnabled(f.State != dying)
			if b.foes = append(b.foes, f); o.ActiveSelf() && f.State != dying {
				fighting++
			}
		} else if p, is := madang.Get[*persimmon](o); is {
			p.grow(b, o)
		} else {
			err = fmt.Errorf("%q has no part in a battle", o.Name())
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case b.hero == nil || b.hero.Health < 1 || len(b.foes) == 0:
		return nil, errors.New("it needs a living hero, and foes")
	case b.Wave < 1 || b.Wave > b.Waves || b.Waves > b.Horde || b.Horde > maxHorde:
		return nil, fmt.Errorf("there is no wave %d of %d in a horde of %d", b.Wave, b.Waves, b.Horde)
	case b.Risen != b.Kills+fighting || b.Risen > b.through(b.Wave):
		return nil, fmt.Errorf("%d foes defeated and %d in the yard do not fit %d risen by wave %d", b.Kills, fighting, b.Risen, b.Wave)
	}
	b.near = make([]madang.GameObject, 0, len(b.foes))
	return b, nil
}

// actor is what the hero and a foe have that is not saved.
type actor struct {
	*battle
	body madang.ModelAnimator
}

// cast checks that an object can play a part. Its rates must be such that no frame overflows.
func (b *battle) cast(o madang.GameObject, as *madang.Model, rates ...float32) (actor, error) {
	for _, rate := range rates {
		if vmath.Abs(rate) > 1000 {
			return actor{}, fmt.Errorf("%q cannot move at a rate of %g", o.Name(), rate)
		}
	}
	body, animated := madang.Get[madang.ModelAnimator](o)
	if !animated || body.Model() != as {
		return actor{}, fmt.Errorf("%q must be an animated %s", o.Name(), as.Data().Name)
	}
	return actor{b, body}, nil
}
