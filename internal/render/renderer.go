// Package render draws a scene's objects, which it knows only by slot number.
//
// It holds what there is to draw: shapes, materials, and the objects that have them, in batches. What
// the GPU knows of those lies in flat arrays to which only changes are sent. An ordered list of passes
// then draws each view. The passes are in the packages below this one, each with its own state and its
// HLSL. docs/architecture.md follows a frame through.
package render

import (
	"fmt"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/world"
)

// Options is what a renderer needs from its scene.
type Options struct {
	Log       func(message string) // the debug log
	Profiler  *Profiler
	World     *world.World
	Animation *anim.State
}

// Renderer is what there is to draw in one scene, and the list of passes that draw it.
type Renderer struct {
	*Objects
	*Shapes
	*Library
	Queues   Queues
	GPU      *gpu.Context
	Profiler *Profiler
	// KeepPoses has each frame keep the poses and the world matrices of the one before, which a view with Motion needs.
	KeepPoses bool
	// FullLighting says that there is a sky's picture, or that lamps may cast shadows. Without it materials run shorter code.
	FullLighting bool

	worldsBefore *gpu.Buffer
	heights      []float32 // see View.Heights
	whole        wholeDrawer
	passes       []*Entry // in the order of their places
}

// New returns a renderer with no objects and no passes.
func New(device *gfx.Device, options Options) (*Renderer, error) {
	c, log := gpu.NewContext(device), &debugLog{write: options.Log}
	shapes, library := newShapes(c, options.Animation), newLibrary(c, log)
	r := &Renderer{
		Objects: newObjects(c, options.World, shapes, library), Shapes: shapes, Library: library,
		Queues: Queues{log: log}, GPU: c, Profiler: options.Profiler, worldsBefore: c.NewBuffer(0),
	}
	if c.Err != nil {
		r.Close()
		return nil, c.Err
	}
	return r, nil
}

// Upload sends the GPU what has changed. It comes before a frame's views, and objects must not change until they are drawn.
func (r *Renderer) Upload() {
	r.Profiler.Begin(StageUpload)
	r.GPU.Sweep()
	r.followWorld()
	r.Animation.Bake()
	r.Queues.update(r.Objects, r.Library)
	r.uploadObjects()
	r.Shapes.upload()
	for _, e := range r.passes {
		if p, ok := e.Pass.(Preparer); ok {
			p.Prepare()
		}
	}
}

// Close frees all that the renderer and its passes made.
func (r *Renderer) Close() {
	r.Shapes.release()
	r.Library.release()
	r.GPU.Close()
}

// debugLog says each thing once.
type debugLog struct {
	write func(message string)
	said  map[string]bool
}

func (l *debugLog) once(format string, arguments ...any) {
	if l.said == nil {
		l.said = map[string]bool{}
	}
	if message := fmt.Sprintf(format, arguments...); !l.said[message] {
		l.said[message] = true
		l.write(message)
	}
}
