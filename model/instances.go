package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/madang-engine/madang/vmath"
)

// readInstances gives each node that has EXT_mesh_gpu_instancing a child of the same name for each
// copy, and hands its mesh down to them. It runs last, so that they can take over its morph channels.
func (d *decoder) readInstances() error {
	m, copies := d.model, map[int][2]int{} // the range of new nodes, by the node that they replace
	original := len(m.Nodes)
	for i, index := range d.nodeIndex {
		attributes := d.doc.Nodes[i].Extensions.Instancing.Attributes
		if index == None || m.Nodes[index].Mesh == None || len(attributes) == 0 {
			continue
		}
		node, first := m.Nodes[index], len(m.Nodes)
		places, err := d.readPlaces(attributes, maxInstances-(first-original))
		if err = cmp.Or(err, d.memory.spend(len(places), 4*len(node.Weights))); err != nil {
			return fmt.Errorf("%s, instances: %w", label("node", i, node.Name), err)
		}
		if attributes["_COLOR_0"] != 0 {
			d.warn("the colours of single instances are left out")
		}
		for _, place := range places {
			m.Nodes = append(m.Nodes, Node{
				Name: node.Name, Parent: index, Local: place, Mesh: node.Mesh, Skin: node.Skin, Weights: resized(node.Weights, len(node.Weights)),
			})
		}
		node.Mesh, node.Skin, node.Weights = None, None, nil
		m.Nodes[index], copies[index] = node, [2]int{first, len(m.Nodes)}
	}
	if len(copies) == 0 {
		return nil
	}
	return d.handDownMorphs(copies)
}

func (d *decoder) readPlaces(attributes map[string]ref, most int) ([]vmath.Transform, error) {
	count := None
	for _, r := range attributes {
		a, err := at(d.doc.Accessors, r, "accessor")
		if err != nil {
			return nil, err
		}
		if count != None && count != int(a.Count) {
			return nil, errors.New("their attributes differ in count")
		}
		count = int(a.Count)
	}
	if count > most {
		return nil, fmt.Errorf("they pass the limit of %d in one file", maxInstances)
	}
	places := make([]vmath.Transform, count)
	for i := range places {
		places[i] = vmath.NoTransform
	}
	for property, name := range []string{Position: "TRANSLATION", Rotation: "ROTATION", Scale: "SCALE"} {
		if attributes[name] == 0 {
			continue
		}
		width := Property(property).width(new(Node))
		values, err := readAccessor[float32](d, attributes[name], width, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for i := range places {
			copy(Property(property).of(&places[i]), values[i*width:])
		}
	}
	for i, place := range places {
		place.Rotation = unitRotation(place.Rotation)
		places[i] = mirrorTransform(place)
	}
	return places, nil
}

func (d *decoder) handDownMorphs(copies map[int][2]int) error {
	for i := range d.model.Clips {
		var channels []Channel
		for _, c := range d.model.Clips[i].Channels {
			nodes, copied := copies[c.Node]
			if !copied || c.Property != Weights {
				channels = append(channels, c)
				continue
			}
			if err := d.memory.spend(nodes[1]-nodes[0], 64+4*(len(c.Times)+len(c.Values))); err != nil {
				return err
			}
			for c.Node = nodes[0]; c.Node < nodes[1]; c.Node++ {
				channels = append(channels, c)
			}
		}
		d.model.Clips[i].Channels = channels
	}
	return nil
}
