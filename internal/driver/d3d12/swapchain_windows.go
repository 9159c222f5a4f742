package d3d12

import "github.com/madang-engine/madang/internal/driver/dxgi"

type swapChain struct {
	*dxgi.SwapChain
	buffers [framesInFlight + 1]*resource // nil until the first frame
	next    *resource                     // the one that has been drawn
}

func (d *device) openSwapChain(adapter *dxgi.Object, window uintptr) (err error) {
	s := &swapChain{}
	if s.SwapChain, err = dxgi.NewSwapChain(&d.Checker, adapter, d.queue, window, uint32(len(s.buffers))); err == nil {
		d.window = s
	}
	return err
}

func (d *device) copyToWindow(t *texture) {
	s := d.window
	if (s.Width != t.Width || s.Height != t.Height) && d.fail(d.resizeSwapChain(t.Width, t.Height)) {
		return
	}
	s.next = s.buffers[s.Current()]
	d.copyLevel(s.next, 0, level{texture: t})
	d.use(s.next, stateCommon)
	d.sync()
}

func (d *device) present(vsync bool) {
	if d.err == nil {
		d.verify.presented(d.window.next.com.Raw())
		d.fail(d.window.Present(vsync))
	}
}

func (d *device) resizeSwapChain(width, height int) error {
	s := d.window
	// Direct3D 12 does not count the GPU's use of a buffer as a reference, so it must have ended.
	if err := d.Wait(); err != nil {
		return err
	}
	d.dropBackBuffers()
	if err := s.Resize(width, height); err != nil {
		return err
	}
	desc := resourceDesc{Dimension: dimensionTexture, Width: uint64(width), Height: uint32(height), DepthOrArraySize: 1, MipLevels: 1}
	for i := range s.buffers {
		com, err := s.Buffer(i, &iidResource)
		if err != nil {
			return err
		}
		s.buffers[i] = d.track(com, heapDefault, &desc, stateCommon)
	}
	return nil
}

func (d *device) dropBackBuffers() {
	for i, r := range d.window.buffers {
		d.free(r)
		d.window.buffers[i] = nil
	}
}
