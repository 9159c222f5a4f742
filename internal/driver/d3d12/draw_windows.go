package d3d12

import "github.com/madang-engine/madang/internal/driver"

func (d *device) Draw(draw *driver.Draw) {
	p := draw.Pipeline.(*pipeline)
	indices, indexed := draw.Indices.(*buffer)
	// Under Wine, an indirect draw on Mesa 22's software driver takes its indices from the start of their resource.
	if indexed && indices.offset != 0 && draw.Indirect.Resource != nil {
		indices.moveOut()
	}
	if !d.makeRoom(p.views, p.samplers) {
		return
	}
	d.useTarget()
	d.useResources(p, draw.Resources)
	for _, slot := range p.slots {
		d.useBuffer(draw.Vertices[slot.number].(*buffer).resource, stateVertex)
	}
	if indexed {
		d.useBuffer(indices.resource, stateIndex)
	}
	d.useArguments(draw.Indirect)
	d.drawOn(&d.target, draw)
}

// drawOn records a draw for which everything has been readied.
func (d *device) drawOn(t *target, draw *driver.Draw) {
	p, indexed := draw.Pipeline.(*pipeline), draw.Indices != nil
	d.sync()
	d.bindTarget(t)
	d.bind(&d.bound.graphics, p, p.forDraw(d.bound.formats, draw.IndexSize), draw.Resources)
	d.bindInputs(p, draw)
	if d.err != nil {
		return
	}
	d.verify.draw(&d.bound, p, indexed)
	switch {
	case draw.Indirect.Resource != nil && indexed:
		d.executeIndirect(indirectDrawIndexed, draw.Indirect, draw.Repeat)
	case draw.Indirect.Resource != nil:
		d.executeIndirect(indirectDraw, draw.Indirect, draw.Repeat)
	case indexed:
		d.record(drawIndexedInstanced, uintptr(draw.Count), uintptr(draw.Instances),
			uintptr(draw.First), uintptr(draw.BaseVertex), uintptr(draw.FirstInstance))
	default:
		d.record(drawInstanced, uintptr(draw.Count), uintptr(draw.Instances), uintptr(draw.First), uintptr(draw.FirstInstance))
	}
}

func (d *device) Dispatch(run *driver.Dispatch) {
	p := run.Pipeline.(*pipeline)
	if !d.makeRoom(p.views, p.samplers) {
		return
	}
	d.useResources(p, run.Resources)
	d.useArguments(run.Indirect)
	d.sync()
	if d.bind(&d.bound.compute, p, p.variants[0].com, run.Resources); d.err != nil {
		return
	}
	d.verify.shaders(&d.bound.compute, p)
	if run.Indirect.Resource != nil {
		d.executeIndirect(indirectDispatch, run.Indirect, 1)
	} else {
		d.record(dispatch, uintptr(run.Groups[0]), uintptr(run.Groups[1]), uintptr(run.Groups[2]))
	}
}

func (d *device) useArguments(indirect driver.Region) {
	if b, ok := indirect.Resource.(*buffer); ok {
		d.useBuffer(b.resource, stateIndirect)
	}
}

func (d *device) executeIndirect(kind int, records driver.Region, count int) {
	b := records.Resource.(*buffer)
	d.verify.use(b.com.Raw(), allSubresources, stateIndirect)
	d.record(executeIndirect, d.indirect[kind].Raw(), uintptr(count), b.com.Raw(), uintptr(b.offset+records.Offset), 0, 0)
}
