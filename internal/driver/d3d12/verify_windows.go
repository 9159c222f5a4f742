package d3d12

import (
	"fmt"
	"strings"
)

// verifier holds the command list to Direct3D's rules about states and lifetimes, which Wine does not
// check at all, and Windows' debug layer not for what shaders read. It takes nothing from the code that
// places barriers: it hears of each barrier and command as it is recorded, and works out the states itself.
//
// Outside debug mode it is nil, and its methods do nothing.
type verifier struct {
	report    func(message string)
	resources map[uintptr]*watched // by their COM pointers
	views     map[uintptr]view     // by their descriptors

	batch    uint64 // being recorded
	finished uint64
}

type watched struct {
	desc         resourceDesc
	fixed        bool   // it lies in a heap whose resources never change state
	batch        uint64 // that last used it
	subresources []subresource
}

type subresource struct {
	state     state
	promoted  bool // to that state, with no barrier
	unsettled bool // a shader may still be writing it
	undefined bool // it is a target that has never been cleared
}

type view struct {
	resource    uintptr
	subresource uint32
	writes      bool
}

func newVerifier(report func(string)) *verifier {
	return &verifier{report: report, resources: map[uintptr]*watched{}, views: map[uintptr]view{}, batch: 1}
}

func (v *verifier) created(com uintptr, heap uint32, desc *resourceDesc, first state) {
	if v == nil {
		return
	}
	w := &watched{desc: *desc, fixed: heap != heapDefault, subresources: make([]subresource, int(desc.DepthOrArraySize)*int(desc.MipLevels))}
	for i := range w.subresources {
		w.subresources[i] = subresource{state: first, undefined: desc.Flags&(allowColor|allowDepth) != 0}
	}
	v.resources[com] = w
}

func (v *verifier) destroyed(com uintptr) {
	if v == nil {
		return
	}
	if w := v.resources[com]; w != nil && w.batch > v.finished {
		v.complain(w, "is destroyed while the GPU may be using it")
	}
	delete(v.resources, com)
}

func (v *verifier) viewed(descriptor, com uintptr, subresource uint32, writes bool) {
	if v != nil {
		v.views[descriptor] = view{com, subresource, writes}
	}
}

// executed ends a batch.
func (v *verifier) executed() {
	if v != nil {
		v.batch++
	}
}

// reached takes the fence's value.
func (v *verifier) reached(batch uint64) {
	if v != nil {
		v.finished = batch
	}
}

// touch returns one of a resource's subresources or all, as the batch being recorded finds them.
func (v *verifier) touch(com uintptr, index uint32) (*watched, []subresource) {
	w := v.resources[com]
	if w == nil {
		v.report("d3d12: a command uses a resource that has been destroyed")
		return nil, nil
	}
	if w.batch != v.batch && !w.fixed {
		// The end of a batch finishes all work. Buffers decay, as does whatever was promoted to be read.
		for i := range w.subresources {
			s := &w.subresources[i]
			if w.isBuffer() || s.promoted && s.state.onlyReads() {
				s.state = stateCommon
			}
			s.promoted, s.unsettled = false, false
		}
	}
	w.batch = v.batch
	if index == allSubresources {
		return w, w.subresources
	}
	return w, w.subresources[index:][:1]
}

func (w *watched) isBuffer() bool { return w.desc.Dimension == dimensionBuffer }

// promotes says whether the resource can leave the common state for another with no barrier.
func (w *watched) promotes(to state) bool {
	return w.isBuffer() || to&^(statePixel|stateNonPixel|stateCopyFrom|stateCopyTo) == 0
}

func (s state) onlyReads() bool { return s&^stateAnyRead == 0 }

func (v *verifier) barriers(barriers []barrier) {
	if v == nil {
		return
	}
	for _, b := range barriers {
		if b.Type == barrierStorage {
			_, subresources := v.touch(b.Resource, allSubresources)
			for i := range subresources {
				subresources[i].unsettled = false
			}
			continue
		}
		w, subresources := v.touch(b.Resource, b.Subresource)
		if w != nil && (w.fixed || b.Before == b.After || !b.After.onlyReads() && b.After&(b.After-1) != 0) {
			v.complain(w, "cannot go from %v to %v", b.Before, b.After)
		}
		for i := range subresources {
			s := &subresources[i]
			if s.state != b.Before && (s.state != stateCommon || !w.promotes(b.Before)) {
				v.complain(w, "is in the state %v, and a barrier takes it for %v", s.state, b.Before)
			}
			*s = subresource{state: b.After, undefined: s.undefined}
		}
	}
}

// use checks one use by a command.
func (v *verifier) use(com uintptr, index uint32, needed state) {
	if v == nil {
		return
	}
	w, subresources := v.touch(com, index)
	for i := range subresources {
		s := &subresources[i]
		switch {
		case s.undefined:
			v.complain(w, "is used before it has been cleared")
		case s.state&needed == needed:
		case (s.state == stateCommon || s.promoted && (s.state|needed).onlyReads()) && w.promotes(needed):
			s.state, s.promoted = s.state|needed, true
		default:
			v.complain(w, "is used as %v in the state %v", needed, s.state)
		}
		if s.unsettled {
			v.complain(w, "is used as %v with no barrier since it was last written so", needed)
		}
		s.unsettled = needed == stateStorage
	}
}

func (v *verifier) cleared(com uintptr, index uint32) {
	if v == nil {
		return
	}
	if w, subresources := v.touch(com, index); w != nil {
		subresources[0].undefined = false
		v.drawnOn(com, index)
	}
}

func (v *verifier) drawnOn(com uintptr, index uint32) {
	if w := v.resources[com]; w != nil && w.desc.Flags&allowDepth != 0 {
		v.use(com, index, stateDepth)
	} else {
		v.use(com, index, stateColor)
	}
}

// location checks one end of a copy of texels.
func (v *verifier) location(l copyLocation, needed state) {
	if v == nil {
		return
	}
	if l.Type == copySubresource {
		v.use(l.Resource, uint32(l.Place), needed)
		return
	}
	v.use(l.Resource, allSubresources, needed)
	end := l.Place + uint64(l.RowPitch)*uint64(l.Height)
	if w := v.resources[l.Resource]; w != nil && (l.Place%rowsAlignment != 0 || l.RowPitch%rowAlignment != 0 || end > w.desc.Width) {
		v.complain(w, "cannot hold %d rows of %d bytes at offset %d", l.Height, l.RowPitch, l.Place)
	}
}

// table checks the views that one stage is given.
func (v *verifier) table(descriptors []uintptr, visibility uint32) {
	if v == nil {
		return
	}
	for _, descriptor := range descriptors {
		switch view := v.views[descriptor]; {
		case view.writes:
			v.use(view.resource, view.subresource, stateStorage)
		case visibility == visibleToPixel:
			v.use(view.resource, view.subresource, statePixel)
		default:
			v.use(view.resource, view.subresource, stateNonPixel)
		}
	}
}

// shaders checks the tables that are bound for a draw or a dispatch.
func (v *verifier) shaders(r *root, p *pipeline) {
	if v == nil {
		return
	}
	for i := range p.parameters {
		if table := &p.parameters[i]; table.holds == holdsViews {
			v.table(*r.viewsOf(table), table.visibility)
		}
	}
}

// draw checks all that is bound for one.
func (v *verifier) draw(b *bound, p *pipeline, indexed bool) {
	if v == nil {
		return
	}
	v.shaders(&b.graphics, p)
	for _, slot := range p.slots {
		v.use(b.vertices[slot.number].buffer.com.Raw(), allSubresources, stateVertex)
	}
	if indexed {
		v.use(b.indices.buffer.com.Raw(), allSubresources, stateIndex)
	}
	for _, l := range b.target {
		if l.texture != nil {
			v.drawnOn(l.com.Raw(), l.subresource())
		}
	}
}

func (v *verifier) presented(com uintptr) {
	if v == nil {
		return
	}
	if w := v.resources[com]; w.subresources[0].state != stateCommon {
		v.complain(w, "is presented in the state %v", w.subresources[0].state)
	}
}

func (v *verifier) complain(w *watched, format string, args ...any) {
	what := fmt.Sprintf("a %dx%d texture", w.desc.Width, w.desc.Height)
	if w.isBuffer() {
		what = fmt.Sprintf("a buffer of %d bytes", w.desc.Width)
	}
	v.report("d3d12: " + what + " " + fmt.Sprintf(format, args...))
}

// String gives the state's name in Direct3D's documents.
func (s state) String() string {
	var names []string
	for _, bit := range []struct {
		state
		name string
	}{
		{stateVertex, "VERTEX_AND_CONSTANT_BUFFER"}, {stateIndex, "INDEX_BUFFER"}, {stateColor, "RENDER_TARGET"},
		{stateStorage, "UNORDERED_ACCESS"}, {stateDepth, "DEPTH_WRITE"}, {stateNonPixel, "NON_PIXEL_SHADER_RESOURCE"},
		{statePixel, "PIXEL_SHADER_RESOURCE"}, {stateIndirect, "INDIRECT_ARGUMENT"}, {stateCopyTo, "COPY_DEST"}, {stateCopyFrom, "COPY_SOURCE"},
	} {
		if s&bit.state != 0 {
			names = append(names, bit.name)
		}
	}
	if names == nil {
		return "COMMON"
	}
	return strings.Join(names, "|")
}
