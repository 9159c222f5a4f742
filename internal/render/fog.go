package render

// BindEnvironment binds what environment.hlsli reads, so that others can fog what they draw in the last view.
func (r *Renderer) BindEnvironment() {
	r.device.Bind("Camera", r.camera)
	r.device.Bind("SceneEnvironment", r.environment)
}
