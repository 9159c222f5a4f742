// Package motion describes, as plain data, how a model's clips combine: blends, layers and states.
//
// A [Graph] is given to a model once, with Model.SetGraph. Each object then has its own parameters,
// and its own clip or state on each layer. docs/animation.md shows it in use.
package motion

import (
	"maps"
	"slices"
)

// The limits of one graph.
const (
	MaxParameters = 12
	MaxLayers     = 4
	MaxTriggers   = 32
	MaxPoints     = 64 // in one blend
	MaxStates     = 1024
)

// Graph is all that a model can do beyond playing one clip at a time. Any part may be empty.
type Graph struct {
	// Parameters names the numbers that blends and transitions read. Each object has its own, 0 at first.
	Parameters  []string     `json:"parameters,omitempty"`
	Blends      []Blend      `json:"blends,omitempty"`
	Layers      []Layer      `json:"layers,omitempty"` // each over those before it, and all over the base
	States      []State      `json:"states,omitempty"` // an object starts in the first of each layer
	Transitions []Transition `json:"transitions,omitempty"`
}

// Clone returns a copy that shares no memory with g.
func (g Graph) Clone() Graph {
	g = Graph{slices.Clone(g.Parameters), slices.Clone(g.Blends), slices.Clone(g.Layers), slices.Clone(g.States), slices.Clone(g.Transitions)}
	for i := range g.Blends {
		g.Blends[i].Points = slices.Clone(g.Blends[i].Points)
	}
	for i := range g.Layers {
		g.Layers[i].Bones = maps.Clone(g.Layers[i].Bones)
	}
	return g
}

// Blend mixes the clips that lie around the value of a parameter, or of two. It is played by its name, as a clip is.
//
// Its clips share one phase, and so take their steps together. Where the points are the speeds at which
// the clips' feet do not slide, they do not slide in between. Beyond the points it shows the nearest mix.
type Blend struct {
	Name   string  `json:"name"`
	X      string  `json:"x"`          // a parameter
	Y      string  `json:"y,omitzero"` // another, for a blend in two dimensions
	Points []Point `json:"points"`
}

// Point is a clip's place in a blend.
type Point struct {
	Clip string  `json:"clip"`
	X    float32 `json:"x,omitzero"`
	Y    float32 `json:"y,omitzero"`
	// Offset is how far into the clip, from 0 to 1, a looping blend starts. It lines up a clip that begins on the other foot.
	Offset float32 `json:"offset,omitzero"`
}

// Layer plays a clip of its own on some of the bones.
type Layer struct {
	Name string `json:"name"`
	// Bones gives a weight, from 0 to 1, to each named node and to those below it that are not named.
	// Without any, the layer has the whole model.
	Bones map[string]float32 `json:"bones,omitempty"`
	// Additive adds to the pose how the layer's clip differs from its first frame, in place of replacing it.
	Additive bool `json:"additive,omitzero"`
	// Reference names a clip whose first frame an additive layer measures from instead, as a blend of aiming poses needs.
	Reference string `json:"reference,omitzero"`
}

// State is something that a layer plays until a transition leads on.
type State struct {
	Name  string `json:"name"`
	Layer string `json:"layer,omitzero"` // empty for the base
	Clip  string `json:"clip,omitzero"`  // or a blend; empty for the default pose, or on a layer for nothing
	Once  bool   `json:"once,omitzero"`  // it holds its last key instead of looping
}

// Transition leads from one state to another of the same layer, when all that it asks for holds.
// Of several that could, the first in the list does.
type Transition struct {
	From string `json:"from,omitzero"` // empty for any other state, or with a Trigger for any at all
	To   string `json:"to"`
	// When compares parameters with numbers, as in "speed > 0.1 && crouch == 0". It takes < <= == != >= and >.
	When    string  `json:"when,omitzero"`
	Trigger string  `json:"trigger,omitzero"` // a name that ModelAnimator.Trigger has been given
	AtEnd   bool    `json:"atEnd,omitzero"`   // the clip has finished, or has just ended a lap
	Fade    float32 `json:"fade,omitzero"`    // in seconds
}
