package vulkan

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// texture is an image whose mips and layers all share one layout: a shader sees all of them, so
// Direct3D's rules never let one be drawn on while another is read.
type texture struct {
	driver.TextureDesc
	history
	device    *device
	handle    vk.Image
	memory    allocation
	layout    vk.ImageLayout
	displaced int // its place in hazards.displaced, from 1; 0 if it has none

	sampled, storage vk.ImageView
	targets          map[int]vk.ImageView // by subresource
}

func (d *device) NewTexture(desc driver.TextureDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	t := &texture{TextureDesc: desc, device: d, targets: map[int]vk.ImageView{}}
	if err := t.create(); err != nil {
		t.Destroy()
		return nil, err
	}
	d.resources.Adopt(t, t.memory.Size())
	if d.leavePass() {
		d.useTexture(t, vk.ImageLayoutTransferDstOptimal, everything)
		d.sync()
		if whole := []vk.ImageSubresourceRange{t.whole()}; t.Format == driver.Depth32 {
			d.vk.CmdClearDepthStencilImage(d.commands, t.handle, t.layout, vk.ClearDepthStencilValue{Depth: 1}, whole)
		} else {
			d.vk.CmdClearColorImage(d.commands, t.handle, t.layout, vk.ClearColorValue{}, whole)
		}
	}
	return t, nil
}

func (t *texture) create() error {
	const doing = "creating a texture"
	d := t.device
	has := func(u driver.Usage) bool { return t.Usage&u != 0 }
	info := vk.ImageCreateInfo{
		Flags:     flagIf(t.Shape == driver.Cube, vk.ImageCreateCubeCompatibleBit),
		ImageType: vk.ImageType2D, Format: formats[t.Format], Extent: t.extent(0),
		MipLevels: uint32(t.Mips), ArrayLayers: uint32(t.Layers),
		Samples: vk.SampleCount1Bit, Tiling: vk.ImageTilingOptimal,
		Usage: vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit |
			flagIf(has(driver.UseRead), vk.ImageUsageSampledBit) |
			flagIf(has(driver.UseStorage), vk.ImageUsageStorageBit) |
			flagIf(has(driver.UseTarget) && t.Format != driver.Depth32, vk.ImageUsageColorAttachmentBit) |
			flagIf(has(driver.UseTarget) && t.Format == driver.Depth32, vk.ImageUsageDepthStencilAttachmentBit),
	}
	if err := t.checkSupport(&info); err != nil {
		return err
	}
	var handle vk.Image
	err := check(d.vk.CreateImage(d.handle, info, &handle), doing)
	if err != nil {
		return err
	}
	t.handle = handle
	var need vk.MemoryRequirements
	d.vk.GetImageMemoryRequirements(d.handle, t.handle, &need)
	if t.memory, err = d.allocate(need, forImages); err != nil {
		return err
	}
	if err := check(d.vk.BindImageMemory(d.handle, t.handle, t.memory.Block.Memory.handle, t.memory.From), doing); err != nil {
		return err
	}
	if has(driver.UseRead) {
		if t.sampled, err = t.createView(viewTypes[t.Shape], t.whole()); err != nil {
			return err
		}
	}
	if has(driver.UseStorage) {
		top := t.whole()
		top.LevelCount = 1
		t.storage, err = t.createView(viewTypes[min(t.Shape, driver.Array)], top) // HLSL has no RWTextureCube
	}
	return err
}

func (t *texture) checkSupport(info *vk.ImageCreateInfo) error {
	d := t.device
	var most vk.ImageFormatProperties
	if d.vk.GetPhysicalDeviceImageFormatProperties(d.adapter.handle,
		info.Format, info.ImageType, info.Tiling, info.Usage, info.Flags, &most) != vk.Success {
		return fmt.Errorf("vulkan: %s has no textures of this format and usage", d.adapter.info.Name)
	}
	if info.Extent.Width > most.MaxExtent.Width || info.Extent.Height > most.MaxExtent.Height || info.ArrayLayers > most.MaxArrayLayers {
		return fmt.Errorf("vulkan: a texture of %dx%d with %d layers is beyond this device's %dx%d with %d",
			t.Width, t.Height, t.Layers, most.MaxExtent.Width, most.MaxExtent.Height, most.MaxArrayLayers)
	}
	if size := t.Width * t.Height * t.Layers * t.Format.Size(); uint64(size) > uint64(most.MaxResourceSize) {
		return fmt.Errorf("vulkan: %w: a texture of %d MiB is beyond this device's %d MiB",
			driver.ErrOutOfMemory, size>>20, most.MaxResourceSize>>20)
	}
	return nil
}

func (t *texture) createView(viewType vk.ImageViewType, part vk.ImageSubresourceRange) (vk.ImageView, error) {
	d := t.device
	var view vk.ImageView
	info := vk.ImageViewCreateInfo{Image: t.handle, ViewType: viewType, Format: formats[t.Format], SubresourceRange: part}
	if err := check(d.vk.CreateImageView(d.handle, info, &view), "creating a texture's view"); err != nil {
		return 0, err
	}
	return view, nil
}

// targetView returns the view of one mip of one layer, or fails the device.
func (t *texture) targetView(r driver.Region) vk.ImageView {
	index := t.subresource(r).from
	view, ok := t.targets[index]
	if !ok {
		var err error
		view, err = t.createView(vk.ImageViewType2D, vk.ImageSubresourceRange{
			AspectMask: t.aspect(), BaseMipLevel: uint32(r.Mip), LevelCount: 1, BaseArrayLayer: uint32(r.Layer), LayerCount: 1,
		})
		t.device.fail(err)
		t.targets[index] = view
	}
	return view
}

func (t *texture) aspect() vk.ImageAspectFlags {
	if t.Format == driver.Depth32 {
		return vk.ImageAspectDepthBit
	}
	return vk.ImageAspectColorBit
}

func (t *texture) whole() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: t.aspect(), LevelCount: uint32(t.Mips), LayerCount: uint32(t.Layers)}
}

// subresource numbers a region among the texture's mips and layers.
func (t *texture) subresource(r driver.Region) span {
	index := r.Layer*t.Mips + r.Mip
	return span{index, index + 1}
}

func (t *texture) layer(r driver.Region) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: t.aspect(), MipLevel: uint32(r.Mip), BaseArrayLayer: uint32(r.Layer), LayerCount: 1}
}

// copyRegion describes a copy between a region and the rows that lie at an offset in a buffer.
func (t *texture) copyRegion(r driver.Region, offset int) vk.BufferImageCopy {
	area := r.AreaIn(&t.TextureDesc)
	return vk.BufferImageCopy{
		BufferOffset: offset, ImageSubresource: t.layer(r),
		ImageOffset: vk.Offset3D{X: int32(area.Min.X), Y: int32(area.Min.Y)},
		ImageExtent: vk.Extent3D{Width: uint32(area.Dx()), Height: uint32(area.Dy()), Depth: 1},
	}
}

func (t *texture) extent(mip int) vk.Extent3D {
	return vk.Extent3D{Width: uint32(max(1, t.Width>>mip)), Height: uint32(max(1, t.Height>>mip)), Depth: 1}
}

func (t *texture) Release() {
	d := t.device
	if d.pass.drawsOn(t) {
		d.SetTarget(&driver.Target{})
	}
	if all := d.hazards.displaced; t.displaced != 0 {
		last := all[len(all)-1]
		all[t.displaced-1], last.displaced = last, t.displaced
		d.hazards.displaced = slices.Delete(all, len(all)-1, len(all))
	}
	d.release(t)
}

func (t *texture) Destroy() {
	d := t.device
	for _, view := range t.targets {
		d.destroyFramebuffers(view)
		d.vk.DestroyImageView(d.handle, view)
	}
	d.vk.DestroyImageView(d.handle, t.sampled)
	d.vk.DestroyImageView(d.handle, t.storage)
	d.vk.DestroyImage(d.handle, t.handle)
	d.memory.Give(t.memory)
}

type sampler struct {
	device *device
	handle vk.Sampler
}

func (d *device) NewSampler(desc driver.SamplerDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	info := vk.SamplerCreateInfo{
		MinFilter: filters[desc.Min], MagFilter: filters[desc.Mag], MipmapMode: mipFilters[desc.Mip],
		AddressModeU: wraps[desc.WrapU], AddressModeV: wraps[desc.WrapV], AddressModeW: wraps[driver.Clamp],
		AnisotropyEnable: vk.BoolOf(desc.Anisotropy > 1) & d.adapter.features.SamplerAnisotropy,
		MaxAnisotropy:    min(float32(desc.Anisotropy), d.adapter.limits.MaxSamplerAnisotropy),
		CompareEnable:    vk.BoolOf(desc.Comparison), CompareOp: comparisons[desc.Compare],
		MaxLod: vk.LodClampNone,
	}
	if p := d.adapter.portability; p == nil || p.SamplerMipLodBias != 0 {
		info.MipLodBias = desc.MipBias
	}
	if desc.NoMips {
		// A limit of 0 would make every sample a magnification, and Min would never apply.
		info.MipmapMode, info.MaxLod = vk.SamplerMipmapModeNearest, 0.25
	}
	s := &sampler{device: d}
	if err := check(d.vk.CreateSampler(d.handle, info, &s.handle), "creating a sampler"); err != nil {
		return nil, err
	}
	d.resources.Adopt(s, 0)
	return s, nil
}

func (s *sampler) Release() { s.device.release(s) }
func (s *sampler) Destroy() { s.device.vk.DestroySampler(s.device.handle, s.handle) }
