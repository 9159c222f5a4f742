package d3d11

import "github.com/madang-engine/madang/internal/driver"

func (d *device) SetTarget(to *driver.Target) {
	var t target
	if t.color, _ = to.Color.Resource.(*texture); t.color != nil {
		t.colorView = t.color.targetView(to.Color.Layer, to.Color.Mip)
	}
	if t.depth, _ = to.Depth.Resource.(*texture); t.depth != nil {
		t.depthView = t.depth.targetView(to.Depth.Layer, to.Depth.Mip)
	}
	if d.err != nil {
		return
	}
	d.target = t
	if to.ClearColor && t.color != nil {
		d.arg.color = to.ClearTo
		d.context.call(clearRenderTargetView, t.colorView.raw(), address(&d.arg.color))
	}
	if to.ClearDepth && t.depth != nil {
		d.clearDepthView(t.depthView)
	}
}

func (d *device) Draw(draw *driver.Draw) {
	if d.err != nil {
		return
	}
	p := draw.Pipeline.(*pipeline)
	d.bindTarget(d.target) // first, since the shaders may read the last one
	d.bindShader(pixelStage, p, d.bindShader(vertexStage, p, draw.Resources))
	d.bindFixedState(&p.fixedState)
	d.bindViewport(draw.Viewport)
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
			d.context.call(call, records.raw(), uintptr(draw.Indirect.Offset+i*recordSize))
		}
	case indexed:
		d.context.call(drawIndexedInstanced, uintptr(draw.Count), uintptr(draw.Instances),
			uintptr(draw.First), uintptr(draw.BaseVertex), uintptr(draw.FirstInstance))
	default:
		d.context.call(drawInstanced, uintptr(draw.Count), uintptr(draw.Instances),
			uintptr(draw.First), uintptr(draw.FirstInstance))
	}
}

func (d *device) Dispatch(run *driver.Dispatch) {
	if d.err != nil {
		return
	}
	p := run.Pipeline.(*pipeline)
	var outputs [storageSlots]*object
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
		d.context.call(dispatchIndirect, arguments.com.raw(), uintptr(run.Indirect.Offset))
	} else {
		d.context.call(dispatch, uintptr(run.Groups[0]), uintptr(run.Groups[1]), uintptr(run.Groups[2]))
	}
	clear(outputs[:])
	d.bindStorage(outputs[:slots])
}

func (d *device) bindStorage(views []*object) {
	count := copy(d.arg.objects[:], views)
	d.context.call(csSetUnorderedAccessViews, 0, uintptr(count), address(&d.arg.objects), 0)
}
