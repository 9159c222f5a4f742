package madang

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
)

// model adds m to the file, unless it is there, and returns its key. The key of nil is empty.
func (w *sceneWriter) model(m *Model) (string, error) {
	if m == nil {
		return "", nil
	}
	if key, known := w.Key(m.entry); known {
		return key, nil
	} else if w.Shared {
		return "", scenefile.ErrNotHere
	}
	if m.whole != nil {
		whole, err := w.model(m.whole)
		key := w.NewKey(m.entry, fmt.Sprintf("%s#%d", whole, m.mesh))
		w.File.Models[key] = scenefile.Model{Source: w.File.Models[whole].Source, Clips: m.whole.entry.Request.More, Piece: &m.mesh}
		return key, err
	}
	source, err := w.Source(m.entry)
	key := w.NewKey(m.entry, source)
	w.File.Models[key] = scenefile.Model{
		Source: source, Clips: m.entry.Request.More, Events: reachableEvents(m), Graph: fittingGraph(m),
		Hidden: present(m.Data(), m.parts.hidden), Team: present(m.Data(), m.parts.team), Complete: w.isScene(),
	}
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

// fittingGraph leaves out a graph that names what a reload has removed, which a load would refuse.
func fittingGraph(m *Model) *motion.Graph {
	if m.graph != nil {
		if _, err := m.shape.Rig.NewGraph(m.graph); err == nil {
			return m.graph
		}
	}
	return nil
}

func (m *Model) reaches(event scenefile.Event) bool {
	clip := m.Data().Clip(event.Clip)
	return clip != model.None && event.Time >= 0 && event.Time <= m.Data().Clips[clip].Duration
}

// modelUse is what a file says of a model.
type modelUse struct {
	events   []AnimationEvent
	complete bool
	graph    *motion.Graph // if the model has none of its own
	made     *anim.Graph
	parts    usualParts
}

func checkParts(m *Model, parts []string, member string) error {
	for i, part := range parts {
		if m.Data().Node(part) == model.None {
			return jsonfile.In(fmt.Errorf("%s has no node %q", m.entry.Name, part), member, strconv.Itoa(i))
		}
	}
	return nil
}

// equip gives a model the file's graph and usual parts, unless it has its own.
func (use *modelUse) equip(m *Model) {
	if use.parts.given && !m.parts.given {
		m.parts = use.parts
		m.markParts()
	}
	if use.graph != nil && m.graph == nil {
		if made, err := m.shape.Rig.NewGraph(use.graph); err == nil { // the model may have been reloaded since
			m.setGraph(use.graph, made)
		}
	}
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
		if r.Shared {
			return nil, scenefile.ErrNotHere
		}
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
		if saved.Graph != nil && m.graph == nil {
			if use.made, err = m.shape.Rig.NewGraph(saved.Graph); err != nil {
				return nil, jsonfile.In(err, "graph")
			}
			use.graph = saved.Graph
		}
		if err := cmp.Or(checkParts(m, saved.Hidden, "hidden"), checkParts(m, saved.Team, "team")); err != nil {
			return nil, err
		}
		use.parts = usualParts{saved.Hidden, saved.Team, len(saved.Hidden)+len(saved.Team) > 0}
		use.complete = use.complete || saved.Complete
		r.modelUses[m] = use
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
