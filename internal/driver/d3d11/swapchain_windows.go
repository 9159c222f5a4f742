package d3d11

import "unsafe"

// swapChain is a flip-model swap chain. It takes the size of the texture that it shows, and Windows
// stretches it over the window for the moment in which the two differ.
type swapChain struct {
	com           *object
	back          *object // nil until the first frame
	backView      *object
	width, height int
	tearing       bool
}

func (s *swapChain) flags() uint32 { return when(s.tearing, swapAllowTearing) }

func (d *device) openSwapChain(adapter *object, window uintptr) error {
	var factory *object
	r := adapter.callEscaping(getParent, uintptr(unsafe.Pointer(&iidFactory2)), uintptr(unsafe.Pointer(&factory)))
	if err := d.check(r, "finding DXGI 1.2"); err != nil {
		return err
	}
	defer free(factory)

	s := &swapChain{tearing: allowsTearing(factory)}
	// With no size given it takes the window's. Flipping allows no sRGB format, but a copy from one
	// to its linear twin keeps the bytes.
	desc := swapChainDesc{
		Format: formatRGBA8, Samples: 1, BufferUsage: swapUsageTarget, BufferCount: framesInFlight + 1,
		SwapEffect: swapFlipDiscard, AlphaMode: swapIgnoreAlpha, Flags: s.flags(),
	}
	r = factory.callEscaping(createSwapChainForHwnd, d.com.raw(), window,
		uintptr(unsafe.Pointer(&desc)), 0, 0, uintptr(unsafe.Pointer(&s.com)))
	if err := d.check(r, "creating the swap chain"); err != nil {
		return err
	}
	d.window = s
	// Full screen is the window's business: it goes borderless, and the display keeps its mode.
	factory.call(makeWindowAssociation, window, noAltEnter)
	return nil
}

func allowsTearing(factory *object) bool {
	factory5 := factory.as(&iidFactory5)
	if factory5 == nil {
		return false
	}
	defer free(factory5)
	var allowed uint32
	r := factory5.callEscaping(checkFeatureSupport, featureTearing, uintptr(unsafe.Pointer(&allowed)), unsafe.Sizeof(allowed))
	return !r.failed() && allowed != 0
}

// present shows a texture. While the window is minimised or hidden, DXGI drops the frame and
// reports a kind of success.
func (d *device) present(t *texture, vsync bool) error {
	s := d.window
	if s.width != t.Width || s.height != t.Height {
		if err := d.resizeSwapChain(t.Width, t.Height); err != nil {
			return err
		}
	}
	// Without this clear, Wine 8 is still set to encode sRGB for the last target, and does so again on the way to the window.
	d.context.call(clearRenderTargetView, s.backView.raw(), address(&d.arg.color))
	d.copySubresource(s.back, 0, t.com, 0)
	interval, flags := when(vsync, 1), when(!vsync && s.tearing, presentTearing)
	return d.check(s.com.call(present, uintptr(interval), uintptr(flags)), "presenting")
}

func (d *device) resizeSwapChain(width, height int) error {
	s := d.window
	free(s.backView, s.back) // ResizeBuffers fails while a buffer has any reference
	s.backView, s.back = nil, nil
	d.context.call(flush)
	const keepCount, keepFormat = 0, 0
	r := s.com.call(resizeBuffers, keepCount, uintptr(width), uintptr(height), keepFormat, uintptr(s.flags()))
	if err := d.check(r, "resizing the swap chain"); err != nil {
		return err
	}
	s.width, s.height = width, height
	r = s.com.callEscaping(getBuffer, 0, uintptr(unsafe.Pointer(&iidTexture2D)), uintptr(unsafe.Pointer(&s.back)))
	if err := d.check(r, "finding the back buffer"); err != nil {
		return err
	}
	s.backView = newView(d, createRenderTargetView, s.back, layerViewDesc{Format: formatRGBA8, ViewDimension: colorFlat})
	return d.err
}
