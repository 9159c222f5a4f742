package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/internal/world"
)

// Prefab is a file with one object and its descendants, from which any number can be spawned.
type Prefab struct {
	resource
	plan *sceneReader
}

func prefabKind() AssetKind[Prefab, *scenefile.Reader] {
	return AssetKind[Prefab, *scenefile.Reader]{
		Name: "prefab", Install: installPrefab, Free: func(_ *Scene, p *Prefab) { p.plan = nil },
		Read: func(f AssetFile) (*scenefile.Reader, error) {
			text, err := f.Bytes()
			if err != nil {
				return nil, err
			}
			plan, err := scenefile.Parse(f.Path(), text, scenefile.PrefabFormat, nil)
			return plan, asset.Placed(err)
		},
	}
}

// SavePrefab writes o and its descendants as [Scene.Save] writes a scene, with the same errors.
func (o GameObject) SavePrefab(path string) error {
	o.change()
	return save(o.scene, path, scenefile.File{Format: scenefile.PrefabFormat}, []world.ID{o.id()})
}

// LoadPrefab reads a file from SavePrefab and loads its assets, or returns the scene's copy of it.
// Register its components first. When the file changes, later spawns follow it.
func (s *Scene) LoadPrefab(path string) (*Prefab, error) { return LoadAsset[Prefab](s, path) }

func installPrefab(s *Scene, p *Prefab, parsed *scenefile.Reader) error {
	plan := &sceneReader{sceneParts: sceneParts{s}, Reader: parsed, fileOwned: asset.Set{}}
	if err := plan.check(); err != nil {
		return asset.Placed(err)
	}
	for _, fill := range plan.fills {
		fill.material.restore(fill.state)
	}
	// What earlier versions of the file brought stays, as their objects live on.
	p.plan, p.entry.Held = plan, append(p.entry.Held, plan.Held...)
	p.addEvents()
	return nil
}

func (p *Prefab) addEvents() {
	for m, use := range p.plan.modelUses {
		use.equip(m)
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
	plan := p.plan // which an Attach may release
	return plan.object(plan.build()[0])
}

// Release undoes one LoadPrefab. The last releases the prefab's assets, and objects that have one that
// nothing else holds are skipped. It does nothing after that.
func (p *Prefab) Release() { release(p) }
