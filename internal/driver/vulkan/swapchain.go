package vulkan

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// acquireTimeout bounds the wait for an image, which a hidden window may never give.
const acquireTimeout = time.Second

// swapchain is the window's images.
type swapchain struct {
	handle vk.SwapchainKHR
	images []windowImage
	madeAs swapchainRequest // zero when it must be made again
	raw    *texture         // holds the bytes of an sRGB picture, which a blit would decode

	// Vulkan is given pointers to these.
	index     uint32
	waitStage vk.PipelineStageFlags
	surface   vk.SurfaceCapabilitiesKHR
}

type swapchainRequest struct {
	width, height int
	vsync         bool
}

type windowImage struct {
	texture
	drawn vk.Semaphore
}

// present submits the frame, and shows picture if the window has an image to give.
func (d *device) present(picture *texture, vsync bool) {
	s, f := &d.swapchain, d.frame
	if picture.Format == driver.SRGBA8 {
		picture = d.rawCopy(picture)
	}
	// The frame's own work goes first, so that the GPU is busy while the window keeps us waiting.
	d.submit(vk.SubmitInfo{}, 0)
	d.begin(1)
	if d.err != nil || !d.acquire(swapchainRequest{picture.Width, picture.Height, vsync}) {
		d.submit(vk.SubmitInfo{}, f.done)
		return
	}

	image := &s.images[s.index]
	image.layout = vk.ImageLayoutUndefined
	d.blit(&image.texture, 0, picture, 0, vk.FilterNearest) // which also swaps red and blue if need be
	d.transition(&image.texture, vk.ImageLayoutPresentSrcKHR)
	d.sync()
	s.waitStage = vk.PipelineStageAllCommandsBit
	d.submit(vk.SubmitInfo{
		WaitSemaphoreCount: 1, WaitSemaphores: &f.acquired, WaitDstStageMask: &s.waitStage,
		SignalSemaphoreCount: 1, SignalSemaphores: &image.drawn,
	}, f.done)
	if d.err == nil {
		d.checkWindow(d.vk.QueuePresentKHR(d.queue, vk.PresentInfoKHR{
			WaitSemaphoreCount: 1, WaitSemaphores: &image.drawn,
			SwapchainCount: 1, Swapchains: &s.handle, ImageIndices: &s.index,
		}))
	}
}

// rawCopy returns an RGBA8 texture with the bytes of picture, or fails the device.
func (d *device) rawCopy(picture *texture) *texture {
	s := &d.swapchain
	desc := driver.TextureDesc{Width: picture.Width, Height: picture.Height, Layers: 1, Mips: 1, Format: driver.RGBA8}
	if s.raw == nil || s.raw.TextureDesc != desc {
		if s.raw != nil {
			s.raw.Release()
		}
		raw, err := d.NewTexture(desc)
		if d.fail(err) {
			return nil
		}
		s.raw = raw.(*texture)
	}
	d.Copy(driver.Region{Resource: s.raw}, driver.Region{Resource: picture}, 0)
	return s.raw
}

// acquire says whether the window gave an image.
func (d *device) acquire(request swapchainRequest) bool {
	s := &d.swapchain
	for range 2 { // the second try has a new swapchain
		if s.madeAs != request {
			if d.fail(d.createSwapchain(request)) || s.madeAs != request {
				return false
			}
		}
		result := d.vk.AcquireNextImageKHR(d.handle, s.handle, uint64(acquireTimeout), d.frame.acquired, 0, &s.index)
		d.checkWindow(result)
		if result != vk.ErrorOutOfDateKHR {
			return result == vk.Success || result == vk.SuboptimalKHR
		}
	}
	return false
}

// checkWindow acts on the result of acquiring or presenting.
func (d *device) checkWindow(result vk.Result) {
	if result == vk.SuboptimalKHR || result == vk.ErrorOutOfDateKHR {
		d.swapchain.madeAs = swapchainRequest{}
	} else {
		d.fail(check(result, "showing a frame"))
	}
}

// createSwapchain replaces the swapchain. It makes none while the window has no area.
func (d *device) createSwapchain(request swapchainRequest) error {
	const doing = "creating a swapchain"
	s := &d.swapchain
	s.madeAs = swapchainRequest{}
	if err := check(d.vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(d.adapter.handle, d.surface, &s.surface), doing); err != nil {
		return err
	}
	window := &s.surface
	extent := window.CurrentExtent
	if extent.Width == math.MaxUint32 { // the window takes the swapchain's size
		extent.Width = min(max(uint32(request.width), window.MinImageExtent.Width), window.MaxImageExtent.Width)
		extent.Height = min(max(uint32(request.height), window.MinImageExtent.Height), window.MaxImageExtent.Height)
	}
	if extent.Width == 0 || extent.Height == 0 {
		return nil
	}
	format, ok := d.windowFormat()
	if !ok || window.SupportedUsageFlags&vk.ImageUsageTransferDstBit == 0 {
		return errors.New("vulkan: the window takes no copies of pictures with 8 bits a channel")
	}
	count := max(window.MinImageCount, framesInFlight+1)
	if window.MaxImageCount != 0 {
		count = min(count, window.MaxImageCount)
	}
	if err := check(d.vk.QueueWaitIdle(d.queue), doing); err != nil {
		return err
	}

	var handle vk.SwapchainKHR
	result := d.vk.CreateSwapchainKHR(d.handle, vk.SwapchainCreateInfoKHR{
		Surface: d.surface, MinImageCount: count,
		ImageFormat: format.Format, ImageColorSpace: format.ColorSpace,
		ImageExtent: extent, ImageArrayLayers: 1, ImageUsage: vk.ImageUsageTransferDstBit,
		PreTransform:   window.CurrentTransform,
		CompositeAlpha: window.SupportedCompositeAlpha & -window.SupportedCompositeAlpha, // the lowest bit is "opaque"
		PresentMode:    d.presentMode(request.vsync), Clipped: 1, OldSwapchain: s.handle,
	}, &handle)
	d.destroySwapchain()
	if result == vk.ErrorOutOfDateKHR {
		return nil // the window changed again meanwhile
	}
	if err := check(result, doing); err != nil {
		return err
	}
	s.handle = handle
	desc := driver.TextureDesc{Width: int(extent.Width), Height: int(extent.Height), Layers: 1, Mips: 1, Format: driver.RGBA8}
	for _, image := range enumerate(func(count *uint32, items *vk.Image) vk.Result {
		result = d.vk.GetSwapchainImagesKHR(d.handle, s.handle, count, items)
		return result
	}) {
		var drawn vk.Semaphore
		if err := check(d.vk.CreateSemaphore(d.handle, vk.SemaphoreCreateInfo{}, &drawn), doing); err != nil {
			return err
		}
		s.images = append(s.images, windowImage{texture{TextureDesc: desc, handle: image}, drawn})
	}
	s.madeAs = request
	return check(result, doing)
}

// windowFormat returns a format that shows bytes as they are.
func (d *device) windowFormat() (vk.SurfaceFormatKHR, bool) {
	offered := enumerate(func(count *uint32, items *vk.SurfaceFormatKHR) vk.Result {
		return d.vk.GetPhysicalDeviceSurfaceFormatsKHR(d.adapter.handle, d.surface, count, items)
	})
	for _, format := range []vk.Format{
		vk.FormatR8G8B8A8Unorm, vk.FormatB8G8R8A8Unorm, vk.FormatA2R10G10B10UnormPack32, vk.FormatA2B10G10R10UnormPack32,
	} {
		if f := (vk.SurfaceFormatKHR{Format: format, ColorSpace: vk.ColorSpaceSrgbNonlinearKHR}); slices.Contains(offered, f) {
			return f, true
		}
	}
	return vk.SurfaceFormatKHR{}, false
}

func (d *device) presentMode(vsync bool) vk.PresentModeKHR {
	offered := enumerate(func(count *uint32, items *vk.PresentModeKHR) vk.Result {
		return d.vk.GetPhysicalDeviceSurfacePresentModesKHR(d.adapter.handle, d.surface, count, items)
	})
	for _, mode := range []vk.PresentModeKHR{vk.PresentModeImmediateKHR, vk.PresentModeMailboxKHR} {
		if !vsync && slices.Contains(offered, mode) {
			return mode
		}
	}
	return vk.PresentModeFifoKHR
}

func (d *device) destroySwapchain() {
	s := &d.swapchain
	if s.handle == 0 {
		return
	}
	d.vk.DestroySwapchainKHR(d.handle, s.handle)
	for i := range s.images {
		d.vk.DestroySemaphore(d.handle, s.images[i].drawn)
	}
	s.handle, s.images = 0, nil
}
