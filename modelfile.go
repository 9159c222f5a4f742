package madang

import (
	"fmt"
	"strconv"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/model"
)

// model adds m to the file, unless it is there, and returns its key. The key of nil is empty.
func (w *sceneWriter) model(m *Model) (string, error) {
	if m == nil {
		return "", nil
	}
	if key, known := w.Key(m.entry); known {
		return key, nil
	}
	if m.whole != nil {
		whole, err := w.model(m.whole)
		key := w.NewKey(m.entry, fmt.Sprintf("%s#%d", whole, m.mesh))
		w.File.Models[key] = scenefile.Model{Source: w.File.Models[whole].Source, Clips: m.whole.entry.Request.More, Piece: &m.mesh}
		return key, err
	}
	source, err := w.Source(m.entry)
	key := w.NewKey(m.entry, source)
	w.File.Models[key] = scenefile.Model{Source: source, Clips: m.entry.Request.More, Events: reachableEvents(m), Complete: w.isScene()}
	for _, material := range m.materials {
		if err == nil && material.edited() {
			_, err = w.material(material)
		}
	}
	return key, err
}

// reachableEvents leaves out those whose clip a reload has removed or cut short, which a load would refuse.
func reachableEvents(m *Model) (events []scenefile.Event) {
	for _, event := range m.Events() {
		if m.reaches(scenefile.Event(event)) {
			events = append(events, scenefile.Event(event))
		}
	}
	return events
}

func (m *Model) reaches(event scenefile.Event) bool {
	clip := m.Data().Clip(event.Clip)
	return clip != model.None && event.Time >= 0 && event.Time <= m.Data().Clips[clip].Duration
}

// modelUse is what a file says of a model.
type modelUse struct {
	events   []AnimationEvent
	complete bool
}

// model takes a key in the file's table or, failing that, a source.
func (r *sceneReader) model(key string) (*Model, error) {
	if m, listed := r.models[key]; listed {
		return m, nil
	}
	return r.findModel(key, nil)
}

func (r *sceneReader) findModel(source string, clipFiles []string) (*Model, error) {
	m, err := find[Model](r, asset.Request{Path: source, More: clipFiles})
	if _, used := r.modelUses[m]; err == nil && !used {
		r.modelUses[m] = modelUse{}
	}
	return m, err
}

func (r *sceneReader) loadModel(_ string, saved scenefile.Model) (*Model, error) {
	m, err := r.findModel(saved.Source, saved.Clips)
	if err != nil {
		return nil, jsonfile.In(err, "source")
	}
	if mesh := saved.Piece; mesh != nil {
		if *mesh < 0 || *mesh >= len(m.Data().Meshes) {
			return nil, jsonfile.In(fmt.Errorf("%s has %d meshes, and so none at index %d", m.entry.Name, len(m.Data().Meshes), *mesh), "piece")
		}
		if err := m.cut(*mesh); err != nil {
			return nil, err
		}
		m = m.pieces[*mesh]
	}
	for i, event := range saved.Events {
		if !m.reaches(event) {
			return nil, jsonfile.In(fmt.Errorf("%s has no clip %q that reaches %v s", m.entry.Name, event.Clip, event.Time), "events", strconv.Itoa(i))
		}
	}
	if use := r.modelUses[m]; saved.Piece == nil {
		for _, event := range saved.Events {
			use.events = append(use.events, AnimationEvent(event))
		}
		r.modelUses[m] = modelUse{use.events, use.complete || saved.Complete}
	}
	return m, nil
}

func (r *sceneReader) materialOf(key string, index int) (*Material, error) {
	m, err := r.model(key)
	if err != nil {
		return nil, jsonfile.In(err, "model")
	}
	if index < 0 || index >= len(m.materials) {
		return nil, fmt.Errorf("%s has %d materials, and so none at index %d", m.entry.Name, len(m.materials), index)
	}
	return m.materials[index], nil
}
