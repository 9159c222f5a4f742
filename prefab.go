package madang

import (
	"cmp"
	"fmt"
	"slices"
)

// Prefab is a file with one object and its descendants, from which any number can be spawned.
type Prefab struct {
	asset
	plan *sceneReader
	held holdings // by every version of the file, since objects of an earlier one live on
}

// SavePrefab writes o and its descendants as [Scene.Save] writes a scene, with the same errors.
func (o GameObject) SavePrefab(path string) error {
	o.change()
	return o.scene.write(path, sceneFile{Format: prefabFormat}, []GameObject{o})
}

// LoadPrefab reads a file from SavePrefab and loads its assets, or returns the scene's copy of it.
// Register its components first. When the file changes, later spawns follow it.
func (s *Scene) LoadPrefab(path string) (*Prefab, error) {
	defer s.take().End()
	p := &Prefab{asset: s.fileAsset(prefabAsset, path, TextureOptions{})}
	if slices.Contains(s.assets.nesting, p.key) {
		return nil, fmt.Errorf("%s refers to itself, which a prefab may not do", p.name)
	}
	s.assets.nesting = append(s.assets.nesting, p.key)
	defer func() { s.assets.nesting = s.assets.nesting[:len(s.assets.nesting)-1] }()
	return load(p)
}

func (p *Prefab) reader() func() reading {
	files, name := p.scene.assets.files, p.name
	return func() reading {
		text, err := files.read(name)
		if err != nil {
			return reading{err: err}
		}
		plan, err := parseScene(name, text, prefabFormat)
		return reading{func() error { return p.install(plan) }, files.onDisk(name), err}
	}
}

func (p *Prefab) install(plan *sceneReader) error {
	plan.fileOwned = assetSet{}
	if err := plan.prepare(p.scene); err != nil {
		return err
	}
	for _, fill := range plan.fills {
		fill.material.restore(fill.state)
	}
	p.plan, p.held = plan, append(p.held, plan.held...)
	p.addEvents()
	return nil
}

func (p *Prefab) addEvents() {
	for m, use := range p.plan.models {
		for _, event := range use.events {
			m.addEvent(event, fromFile)
		}
	}
}

// addPrefabEvents puts back the events of the prefabs that have lived through a load.
func (s *Scene) addPrefabEvents() {
	var prefabs []*Prefab
	for _, a := range s.assets.loaded {
		if p, isPrefab := a.(*Prefab); isPrefab {
			prefabs = append(prefabs, p)
		}
	}
	slices.SortFunc(prefabs, func(a, b *Prefab) int { return cmp.Compare(a.name, b.name) })
	for _, p := range prefabs {
		p.addEvents()
	}
}

// Spawn adds the prefab's objects to the scene and returns their root. All that one prefab spawns
// share its assets and materials. Spawn panics after the last Release.
func (p *Prefab) Spawn() GameObject {
	if given(p, "prefab").scene.check(); p.released {
		panic(fmt.Sprintf("madang: prefab %q has been released", p.name))
	}
	p.plan.build()
	return p.plan.objects[0]
}

// Release undoes one LoadPrefab. The last releases the prefab's assets, and objects that have one that
// nothing else holds are skipped. It does nothing after that.
func (p *Prefab) Release() { release(p) }

func (p *Prefab) free() {
	p.plan = nil
	p.held.release()
}
