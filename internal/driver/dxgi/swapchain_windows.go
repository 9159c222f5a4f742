package dxgi

import "unsafe"

// SwapChain is a flip-model swap chain. It takes the size of the texture that it shows, and Windows
// stretches it over the window for the moment in which the two differ.
type SwapChain struct {
	Width, Height int // 0 until the first Resize

	com     *Object
	checker *Checker
	tearing bool
}

func (s *SwapChain) flags() uint32 { return When(s.tearing, swapAllowTearing) }

// NewSwapChain gives a window that many buffers. The presenter is a device of Direct3D 11, or a
// command queue of Direct3D 12.
func NewSwapChain(c *Checker, adapter, presenter *Object, window uintptr, buffers uint32) (*SwapChain, error) {
	var factory *Object
	r := adapter.CallEscaping(getParent, uintptr(unsafe.Pointer(&iidFactory2)), uintptr(unsafe.Pointer(&factory)))
	if err := c.Check(r, "finding DXGI 1.2"); err != nil {
		return nil, err
	}
	defer Free(factory)

	s := &SwapChain{checker: c, tearing: allowsTearing(factory)}
	// With no size given it takes the window's. Flipping allows no sRGB format, but a copy from one
	// to its linear twin keeps the bytes.
	desc := swapChainDesc{
		Format: FormatRGBA8, Samples: 1, BufferUsage: swapUsageTarget, BufferCount: buffers,
		SwapEffect: swapFlipDiscard, AlphaMode: swapIgnoreAlpha, Flags: s.flags(),
	}
	r = factory.CallEscaping(createSwapChainForHwnd, presenter.Raw(), window,
		uintptr(unsafe.Pointer(&desc)), 0, 0, uintptr(unsafe.Pointer(&s.com)))
	if err := c.Check(r, "creating the swap chain"); err != nil {
		return nil, err
	}
	if newer := s.com.As(&iidSwapChain3); newer != nil {
		Free(s.com)
		s.com = newer
	}
	// Full screen is the window's business: it goes borderless, and the display keeps its mode.
	factory.Call(makeWindowAssociation, window, noAltEnter)
	return s, nil
}

func allowsTearing(factory *Object) bool {
	factory5 := factory.As(&iidFactory5)
	if factory5 == nil {
		return false
	}
	defer Free(factory5)
	var allowed uint32
	r := factory5.CallEscaping(checkFeatureSupport, featureTearing, uintptr(unsafe.Pointer(&allowed)), unsafe.Sizeof(allowed))
	return !r.Failed() && allowed != 0
}

// Resize replaces the buffers. It fails while anything refers to one of them.
func (s *SwapChain) Resize(width, height int) error {
	const keepCount, keepFormat = 0, 0
	r := s.com.Call(resizeBuffers, keepCount, uintptr(width), uintptr(height), keepFormat, uintptr(s.flags()))
	if err := s.checker.Check(r, "resizing the swap chain"); err != nil {
		return err
	}
	s.Width, s.Height = width, height
	return nil
}

// Buffer returns a new reference to an interface of one of the buffers.
func (s *SwapChain) Buffer(index int, iid *GUID) (buffer *Object, _ error) {
	r := s.com.CallEscaping(getBuffer, uintptr(index), uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&buffer)))
	return buffer, s.checker.Check(r, "finding the back buffer")
}

// Current returns the index of the buffer that Present shows next. It needs DXGI 1.4, and is for
// Direct3D 12: version 11 renames the buffers, so that it is always the first.
func (s *SwapChain) Current() int { return int(s.com.Call(getCurrentBackBufferIndex)) }

// Present shows a buffer. While the window is minimised or hidden, DXGI drops the frame and
// reports a kind of success.
func (s *SwapChain) Present(vsync bool) error {
	interval, flags := When(vsync, 1), When(!vsync && s.tearing, presentTearing)
	return s.checker.Check(s.com.Call(present, uintptr(interval), uintptr(flags)), "presenting")
}

// Close frees the swap chain.
func (s *SwapChain) Close() { Free(s.com) }
