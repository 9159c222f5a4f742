package d3d11

import "github.com/madang-engine/madang/internal/driver/dxgi"

type swapChain struct {
	*dxgi.SwapChain
	back     *dxgi.Object // nil until the first frame
	backView *dxgi.Object
}

func (d *device) openSwapChain(adapter *dxgi.Object, window uintptr) error {
	s, err := dxgi.NewSwapChain(&d.Checker, adapter, d.com, window, framesInFlight+1)
	if err == nil {
		d.window = &swapChain{SwapChain: s}
	}
	return err
}

func (d *device) present(t *texture, vsync bool) error {
	s := d.window
	if s.Width != t.Width || s.Height != t.Height {
		if err := d.resizeSwapChain(t.Width, t.Height); err != nil {
			return err
		}
	}
	// Without this clear, Wine is still set to encode sRGB for the last target, and does so again on the way to the window.
	d.context.Call(clearRenderTargetView, s.backView.Raw(), dxgi.Address(&d.arg.color))
	d.copySubresource(s.back, 0, t.com, 0)
	return s.Present(vsync)
}

func (d *device) resizeSwapChain(width, height int) (err error) {
	s := d.window
	dxgi.Free(s.backView, s.back)
	s.backView, s.back = nil, nil
	d.context.Call(flush)
	if err := s.Resize(width, height); err != nil {
		return err
	}
	if s.back, err = s.Buffer(0, &iidTexture2D); err != nil {
		return err
	}
	s.backView = newView(d, createRenderTargetView, s.back, layerViewDesc{Format: dxgi.FormatRGBA8, ViewDimension: colorFlat})
	return d.err
}
