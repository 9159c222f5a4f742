package anim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
)

// Layers counts the base, which is layer 0, and those of a graph.
const Layers = 1 + motion.MaxLayers

// Graph is a motion.Graph with its names looked up in a model. The zero one has nothing.
type Graph struct {
	parameters []string
	blends     []blend
	layers     []layer // after the base
	machine
	record flat.Span // of its cells and layers, in Tables.Clips
}

// layer is one over the base.
type layer struct {
	name      string
	mask      []float32 // by node
	additive  bool
	reference *clip // nil if each clip is its own
}

// NewGraph checks a graph against a rig's model.
func (g *Rig) NewGraph(source *motion.Graph) (*Graph, error) {
	graph := &Graph{parameters: slices.Clone(source.Parameters)}
	err := cmp.Or(
		checkNames("parameter", motion.MaxParameters, source.Parameters, func(name string) string { return name }),
		checkNames("blend", math.MaxUint16, source.Blends, func(b motion.Blend) string { return b.Name }),
		checkNames("layer", motion.MaxLayers, source.Layers, func(l motion.Layer) string { return l.Name }),
		checkNames("state", motion.MaxStates, source.States, func(s motion.State) string { return s.Name }),
	)
	if err != nil {
		return nil, err
	}
	for _, b := range source.Blends {
		made, err := g.newBlend(graph, &b)
		if err != nil {
			return nil, fmt.Errorf("blend %q: %w", b.Name, err)
		}
		graph.blends = append(graph.blends, made)
	}
	for _, l := range source.Layers {
		made, err := g.newLayer(&l)
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
		graph.layers = append(graph.layers, made)
	}
	if err := g.addMachine(graph, source); err != nil {
		return nil, err
	}
	return graph, nil
}

func checkNames[T any](kind string, most int, items []T, name func(T) string) error {
	if len(items) > most {
		return fmt.Errorf("there are %d %ss, and the most is %d", len(items), kind, most)
	}
	taken := map[string]bool{"": true}
	for _, item := range items {
		if taken[name(item)] {
			return fmt.Errorf("each %s needs a name of its own, which %q is not", kind, name(item))
		}
		taken[name(item)] = true
	}
	return nil
}

// find returns the index of the item with a name, or an error that lists the names.
func find[T any](kind, wanted string, items []T, name func(*T) string) (int, error) {
	for i := range items {
		if name(&items[i]) == wanted {
			return i, nil
		}
	}
	names := make([]string, len(items))
	for i := range items {
		names[i] = name(&items[i])
	}
	return 0, fmt.Errorf("has no %s %q; it has %q", kind, wanted, names)
}

func itself(name *string) string { return *name }

// Parameter returns the index of a parameter. Its error, like those of the other look-ups, reads on from the model's name.
func (graph *Graph) Parameter(name string) (int, error) {
	return find("parameter", name, graph.parameters, itself)
}

// Layer returns the number of a layer. The base has no name.
func (graph *Graph) Layer(name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	i, err := find("layer", name, graph.layers, func(l *layer) string { return l.name })
	return i + 1, err
}

// LayerCount includes the base.
func (graph *Graph) LayerCount() int { return 1 + len(graph.layers) }

// Motion returns the index of a clip or, counting on from the clips, of a blend.
func (g *Rig) Motion(name string) (int, error) { return g.motionIn(g.graph, name) }

func (g *Rig) motionIn(graph *Graph, name string) (int, error) {
	for i := range graph.blends {
		if graph.blends[i].name == name {
			return len(g.model.Clips) + i, nil
		}
	}
	return g.clipNamed(name)
}

func (g *Rig) clipNamed(name string) (int, error) {
	return find("clip", name, g.model.Clips, func(c *model.Clip) string { return c.Name })
}

// Graph returns what SetGraph has set.
func (g *Rig) Graph() *Graph { return g.graph }

// ofModel completes the error of a look-up.
func ofModel(err error) error {
	if err != nil {
		return fmt.Errorf("the model %w", err)
	}
	return nil
}

func (g *Rig) newLayer(source *motion.Layer) (layer, error) {
	l, nodes := layer{name: source.Name, additive: source.Additive}, g.model.Nodes
	for _, name := range slices.Sorted(maps.Keys(source.Bones)) {
		if _, err := find("node", name, nodes, func(n *model.Node) string { return n.Name }); err != nil {
			return l, ofModel(err)
		}
		if weight := source.Bones[name]; !(0 <= weight && weight <= 1) {
			return l, fmt.Errorf("the weight of %q is %v, and must be from 0 to 1", name, weight)
		}
	}
	for _, node := range nodes {
		weight, named := source.Bones[node.Name]
		if len(source.Bones) == 0 {
			weight = 1
		} else if !named && node.Parent != model.None {
			weight = l.mask[node.Parent]
		}
		l.mask = append(l.mask, weight)
	}
	if source.Reference == "" {
		return l, nil
	}
	if !source.Additive {
		return l, errors.New("only an additive layer takes a Reference")
	}
	reference, err := g.clipNamed(source.Reference)
	if err == nil {
		l.reference = &g.clips[reference+1]
	}
	return l, ofModel(err)
}

// SetGraph gives an added rig one of its graphs. No object may be bound to it meanwhile.
func (s *State) SetGraph(g *Rig, graph *Graph) {
	s.Clips.Give(g.graph.record)
	g.graph = graph
	size := len(graph.layers) * (1 + g.maskSize())
	for _, b := range graph.blends {
		size += cellTexels * len(b.cells)
	}
	graph.record = s.Clips.Take(size)
	at := graph.record.Start + uint32(len(graph.layers)) // the layers come first, then their masks, then the cells
	for i, l := range graph.layers {
		record := layerRecord{mask: at}
		if l.additive {
			record.additive = 1
		}
		if l.reference != nil {
			record.reference = uint32(l.reference.number)
			s.want(&s.pagesOf(g, l.reference)[0])
		}
		*flat.Record[layerRecord](s.Clips.Items[graph.record.Start+uint32(i):]) = record
		g.writeMask(s.Clips.Items[at:], l.mask)
		at += uint32(g.maskSize())
	}
	for i := range graph.blends {
		b := &graph.blends[i]
		b.record, at = at, at+uint32(cellTexels*len(b.cells))
		b.writeCells(s.Clips.Items[b.record:], i)
	}
	s.touch(g)
}

func (g *Rig) maskSize() int { return (len(g.limbs)+3)/4 + g.MorphTexels() }

func (g *Rig) writeMask(texels []Texel, mask []float32) {
	morphs := texels[(len(mask)+3)/4:]
	for n, weight := range mask {
		texels[n/4][n%4] = math.Float32bits(weight)
		for k := range g.model.Nodes[n].Weights {
			i := g.FirstMorph[n] + k
			morphs[i/4][i%4] = math.Float32bits(weight)
		}
	}
}
