package vulkan

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

func (d *device) Write(to driver.Region, data []byte) {
	if c, ok := to.Resource.(*constantBuffer); ok {
		c.Write(data)
		return
	}
	for _, ok := to.Resource.(*buffer); ok && len(data) > gpumem.MaxStaged; data = data[gpumem.MaxStaged:] {
		d.upload(to, data[:gpumem.MaxStaged])
		to.Offset += gpumem.MaxStaged
	}
	d.upload(to, data)
}

func (d *device) upload(to driver.Region, data []byte) {
	if d.frame.staging.Exceeds(gpumem.MaxStaged, len(data)) {
		d.fail(d.Wait())
	}
	if len(data) == 0 || !d.leavePass(to.Resource) {
		return
	}
	staged, ok := d.frame.staging.Take(len(data))
	if !ok {
		return
	}
	d.copier.Copy(gpumem.Bytes(staged), data)
	switch r := to.Resource.(type) {
	case *buffer:
		d.use(&r.history, span{to.Offset, to.Offset + len(data)})
		d.sync()
		d.vk.CmdCopyBuffer(d.commands, staged.Buffer.handle, r.handle,
			[]vk.BufferCopy{{SrcOffset: staged.Offset, DstOffset: to.Offset, Size: len(data)}})
	case *texture:
		d.useTexture(r, vk.ImageLayoutTransferDstOptimal, r.subresource(to))
		d.sync()
		d.vk.CmdCopyBufferToImage(d.commands, staged.Buffer.handle, r.handle, r.layout,
			[]vk.BufferImageCopy{r.copyRegion(to, staged.Offset)})
	}
}

func (d *device) Copy(to, from driver.Region, size int) {
	if !d.leavePass(to.Resource, from.Resource) {
		return
	}
	switch target := to.Resource.(type) {
	case *buffer:
		if size == 0 {
			return
		}
		source := from.Resource.(*buffer)
		d.use(&source.history, nothing)
		d.use(&target.history, span{to.Offset, to.Offset + size})
		d.sync()
		d.vk.CmdCopyBuffer(d.commands, source.handle, target.handle,
			[]vk.BufferCopy{{SrcOffset: from.Offset, DstOffset: to.Offset, Size: size}})
	case *texture:
		source := from.Resource.(*texture)
		d.syncTransfer(target, source, target.subresource(to))
		d.vk.CmdCopyImage(d.commands, source.handle, source.layout, target.handle, target.layout,
			[]vk.ImageCopy{{SrcSubresource: source.layer(from), DstSubresource: target.layer(to), Extent: source.extent(from.Mip)}})
	}
}

// syncTransfer readies two textures, which may be the same one, for a copy or a blit.
func (d *device) syncTransfer(target, source *texture, writes span) {
	reading, writing := vk.ImageLayoutTransferSrcOptimal, vk.ImageLayoutTransferDstOptimal
	if source == target {
		reading, writing = vk.ImageLayoutGeneral, vk.ImageLayoutGeneral
	}
	d.useTexture(source, reading, nothing)
	d.useTexture(target, writing, writes)
	d.sync()
}

func (d *device) Fill(resource driver.Resource, word uint32) {
	if b := resource.(*buffer); d.leavePass() {
		d.use(&b.history, everything)
		d.sync()
		d.vk.CmdFillBuffer(d.commands, b.handle, 0, gpumem.AlignUp(b.size, texelAlignment), word)
	}
}

func (d *device) GenerateMips(resource driver.Resource) {
	if t := resource.(*texture); d.leavePass(t) {
		filter := vk.FilterLinear
		if isInteger(t.Format) {
			filter = vk.FilterNearest
		}
		for mip := 1; mip < t.Mips; mip++ {
			d.blit(t, mip, t, mip-1, filter)
		}
	}
}

// blit stretches one mip of every layer over another.
func (d *device) blit(target *texture, targetMip int, source *texture, sourceMip int, filter vk.Filter) {
	side := func(t *texture, mip int) (vk.ImageSubresourceLayers, [2]vk.Offset3D) {
		layers, size := t.layer(driver.Region{Mip: mip}), t.extent(mip)
		layers.LayerCount = uint32(target.Layers)
		return layers, [2]vk.Offset3D{1: {X: int32(size.Width), Y: int32(size.Height), Z: 1}}
	}
	var region vk.ImageBlit
	region.SrcSubresource, region.SrcOffsets = side(source, sourceMip)
	region.DstSubresource, region.DstOffsets = side(target, targetMip)
	d.syncTransfer(target, source, everything)
	d.vk.CmdBlitImage(d.commands, source.handle, source.layout, target.handle, target.layout, []vk.ImageBlit{region}, filter)
}
