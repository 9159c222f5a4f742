package d3d12

// WithoutBarriers takes every barrier out of the commands that f gives.
func WithoutBarriers(f func()) {
	omitBarriers = true
	defer func() { omitBarriers = false }()
	f()
}
