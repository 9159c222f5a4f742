package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// readClips keeps every clip, so that indices are the file's, but only the channels of kept nodes.
func (d *decoder) readClips() error {
	for i := range d.doc.Animations {
		from := &d.doc.Animations[i]
		clip := Clip{Name: from.Name, Channels: make([]Channel, 0, len(from.Channels))}
		for j := range from.Channels {
			if err := d.readChannel(&clip, from.Samplers, &from.Channels[j]); err != nil {
				return fmt.Errorf("%s, channel %d: %w", label("clip", i, from.Name), j, err)
			}
		}
		if len(clip.Channels) == 0 {
			clip.Channels = nil
		}
		d.model.Clips = append(d.model.Clips, clip)
	}
	return nil
}

func (d *decoder) readChannel(clip *Clip, curves []gltfCurve, from *gltfChannel) error {
	curve, err := at(curves, from.Sampler, "sampler")
	if err != nil {
		return err
	}
	times, err := d.readTimes(curve.Input)
	if err != nil || len(times) == 0 {
		return err
	}
	clip.Duration = max(clip.Duration, times[len(times)-1])
	property := slices.Index(propertyNames, from.Target.Path)
	if from.Target.Node == 0 || property < 0 {
		return nil // an extension's channel
	}
	node, err := at(d.nodeIndex, from.Target.Node, "node")
	if err != nil || *node == None {
		return err
	}
	interpolation := slices.Index(interpolationNames, cmp.Or(curve.Interpolation, interpolationNames[Linear]))
	if interpolation < 0 {
		return fmt.Errorf("interpolation %.20q is unknown", curve.Interpolation)
	}
	c := Channel{Node: *node, Property: Property(property), Interpolation: Interpolation(interpolation), Times: times}
	width := c.Property.width(&d.model.Nodes[c.Node])
	if width == 0 {
		return nil // weights, for a node with no morph targets
	} else if c.Property == Weights {
		width = 1
	}
	if c.Values, err = readAccessor[float32](d, curve.Output, width, nil); err != nil {
		return err
	}
	mirrorKeys(c.Property, c.Values)
	if c.Property == Rotation && c.Interpolation != CubicSpline { // a spline is normalised after sampling
		rotations := grouped[vmath.Quat](c.Values)
		for i, q := range rotations {
			rotations[i] = unitRotation(q)
		}
	}
	clip.Channels = append(clip.Channels, c)
	return nil
}

func (d *decoder) readTimes(r ref) ([]float32, error) {
	times, err := at(d.times, r, "accessor")
	if err != nil {
		return nil, err
	}
	if *times != nil {
		return *times, d.memory.spend(len(*times), 4)
	}
	*times, err = readAccessor[float32](d, r, 1, nil)
	return *times, err
}
