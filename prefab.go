package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/asset"
)

// Prefab is a file with one object and its descendants, from which any number can be spawned.
type Prefab struct {
	resource
	plan *sceneReader
}

func prefabKind() AssetKind[Prefab, *sceneReader] {
	return AssetKind[Prefab, *sceneReader]{
		Name: "prefab", Install: installPrefab, Free: func(_ *Scene, p *Prefab) { p.plan = nil },
		Read: func(f AssetFile) (*sceneReader, error) {
			text, err := f.Bytes()
			if err != nil {
				return nil, err
			}
			plan, err := parseScene(f.Path(), text, prefabFormat)
			return plan, asset.Placed(err)
		},
	}
}

// SavePrefab writes o and its descendants as [Scene.Save] writes a scene, with the same errors.
func (o GameObject) SavePrefab(path string) error {
	o.change()
	return o.scene.write(path, sceneFile{Format: prefabFormat}, []GameObject{o})
}

// LoadPrefab reads a file from SavePrefab and loads its assets, or returns the scene's copy of it.
// Register its components first. When the file changes, later spawns follow it.
func (s *Scene) LoadPrefab(path string) (*Prefab, error) { return LoadAsset[Prefab](s, path) }

func installPrefab(s *Scene, p *Prefab, plan *sceneReader) error {
	plan.fileOwned = asset.Set{}
	if err := plan.prepare(s); err != nil {
		return asset.Placed(err)
	}
	for _, fill := range plan.fills {
		fill.material.restore(fill.state)
	}
	// What earlier versions of the file brought stays, as their objects live on.
	p.plan, p.entry.Held = plan, append(p.entry.Held, plan.held...)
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
func addPrefabEvents(s *Scene) {
	for _, e := range s.assets.Loaded(kindOf[Prefab](s)) {
		e.Value.(*Prefab).addEvents()
	}
}

// Spawn adds the prefab's objects to the scene and returns their root. All that one prefab spawns
// share its assets and materials. Spawn panics after the last Release.
func (p *Prefab) Spawn() GameObject {
	if given(p, "prefab").scene.check(); p.entry.Released {
		panic(fmt.Sprintf("madang: prefab %q has been released", p.entry.Name))
	}
	p.plan.build()
	return p.plan.objects[0]
}

// Release undoes one LoadPrefab. The last releases the prefab's assets, and objects that have one that
// nothing else holds are skipped. It does nothing after that.
func (p *Prefab) Release() { release(p) }
