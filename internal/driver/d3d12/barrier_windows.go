package d3d12

import "github.com/madang-engine/madang/internal/driver/dxgi"

// A command names the state in which it needs each resource, calls sync, and is then recorded.
// Copies wait for each other, as do draws on one target, so neither needs more than its state.

// resource is a Direct3D resource and its state. A texture's mips and layers all share one: a shader
// sees all of them, so none is drawn on while another is read. Only GenerateMips parts them, for a moment.
type resource struct {
	com     *dxgi.Object
	address uintptr // of a buffer, on the GPU
	state   state
	batch   uint64 // that last used a buffer
}

// stateSampled lets every kind of shader read a texture.
const stateSampled = statePixel | stateNonPixel

// useBuffer readies a buffer. At the end of each batch every buffer decays to the common state, from
// which its first use promotes it for free. After that, one barrier serves all ways of reading.
func (d *device) useBuffer(r *resource, wanted state) {
	switch {
	case r.batch != d.batch:
		r.batch, r.state = d.batch, wanted
	case wanted&stateAnyRead != 0 && r.state != wanted:
		d.use(r, stateAnyRead)
	default:
		d.use(r, wanted)
	}
}

// use readies a texture. None is ever left to be promoted, so none decays.
func (d *device) use(r *resource, wanted state) {
	if r.state != wanted {
		d.transition(r, allSubresources, r.state, wanted)
		r.state = wanted
	} else if wanted == stateStorage {
		d.barriers = append(d.barriers, barrier{Type: barrierStorage, Resource: r.com.Raw()})
	}
}

func (d *device) transition(r *resource, subresource uint32, before, after state) {
	d.barriers = append(d.barriers, barrier{Type: barrierTransition, Resource: r.com.Raw(), Subresource: subresource, Before: before, After: after})
}

// omitBarriers lets tests see that each kind of barrier is missed.
var omitBarriers bool

// sync records the barriers that the next command needs, if any.
func (d *device) sync() {
	if len(d.barriers) > 0 && !omitBarriers {
		d.verify.barriers(d.barriers)
		d.record(resourceBarrier, uintptr(len(d.barriers)), dxgi.Address(&d.barriers[0]))
	}
	d.barriers = d.barriers[:0]
}
