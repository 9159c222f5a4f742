package d3d11

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

func (d *device) SetTarget(to *driver.Target) {
	d.target = target{}
	for i := range to.Colors {
		if color := &to.Colors[i]; d.attach(i, &color.Region) && color.Clear {
			d.arg.color = color.ClearTo
			d.context.Call(clearRenderTargetView, d.target.views[i].Raw(), dxgi.Address(&d.arg.color))
		}
	}
	if d.attach(depthTarget, &to.Depth) && to.ClearDepth {
		d.clearDepthView(d.target.views[depthTarget])
	}
}

// attach puts a region in the target, and reports whether there was one to put.
func (d *device) attach(i int, r *driver.Region) bool {
	t, ok := r.Resource.(*texture)
	if ok {
		d.target.textures[i], d.target.views[i] = t, t.targetView(r.Layer, r.Mip)
	}
	return ok && d.err == nil
}

func (d *device) Draw(draw *driver.Draw) {
	if d.err != nil {
		return
	}
	p := draw.Pipeline.(*pipeline)
	d.bindTarget(&d.target) // first, since the shaders may read the last one
	d.bindShader(pixelStage, p, d.bindShader(vertexStage, p, draw.Resources))
	d.bindFixedState(&p.fixedState)
	d.bindViewport(draw.Viewport)
	d.bindScissor(draw.Scissor)
	for slot, r := range draw.Vertices {
		if r != nil {
			d.bindVertices(slot, input{r.(*buffer), p.strides[slot]})
		}
	}
	indexed := draw.Indices != nil
	if indexed {
		d.bindIndices(input{draw.Indices.(*buffer), uint32(draw.IndexSize)})
	}

	switch {
	case d.err != nil:
	case draw.Indirect.Resource != nil:
		call, recordSize := drawInstancedIndirect, 4*4
		if indexed {
			call, recordSize = drawIndexedInstancedIndirect, 5*4
		}
		records := draw.Indirect.Resource.(*buffer).com
		for i := range draw.Repeat {
			d.context.Call(call, records.Raw(), uintptr(draw.Indirect.Offset+i*recordSize))
		}
	case indexed:
		d.context.Call(drawIndexedInstanced, uintptr(draw.Count), uintptr(draw.Instances),
			uintptr(draw.First), uintptr(draw.BaseVertex), uintptr(draw.FirstInstance))
	default:
		d.context.Call(drawInstanced, uintptr(draw.Count), uintptr(draw.Instances),
			uintptr(draw.First), uintptr(draw.FirstInstance))
	}
}

func (d *device) Dispatch(run *driver.Dispatch) {
	if d.err != nil {
		return
	}
	p := run.Pipeline.(*pipeline)
	var outputs [storageSlots]*dxgi.Object
	slots := 0
	for i, b := range p.shaders[computeStage].bindings {
		switch b.Kind {
		case driver.Texture:
			d.unbindTarget(asViewable(run.Resources[i]))
		case driver.RWTexture, driver.RWTypedBuffer, driver.RWStructuredBuffer:
			r := asViewable(run.Resources[i])
			d.unbindTarget(r)
			d.unbindInputs(r)
			outputs[b.Slot], slots = r.storageView(b.Format), max(slots, b.Slot+1)
		}
	}
	d.bindShader(computeStage, p, run.Resources)
	if d.err != nil {
		return
	}

	d.bindStorage(outputs[:slots])
	if arguments, ok := run.Indirect.Resource.(*buffer); ok {
		d.context.Call(dispatchIndirect, arguments.com.Raw(), uintptr(run.Indirect.Offset))
	} else {
		d.context.Call(dispatch, uintptr(run.Groups[0]), uintptr(run.Groups[1]), uintptr(run.Groups[2]))
	}
	clear(outputs[:])
	d.bindStorage(outputs[:slots])
}

func (d *device) bindStorage(views []*dxgi.Object) {
	count := copy(d.arg.objects[:], views)
	d.context.Call(csSetUnorderedAccessViews, 0, uintptr(count), dxgi.Address(&d.arg.objects), 0)
}
