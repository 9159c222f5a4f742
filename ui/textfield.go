package ui

import "image"

// SetTextField says where text is typed, so that an input method puts its list of candidates beside that place.
func (c *Canvas) SetTextField(r Rect) {
	if c.frame.Input != nil {
		edges := c.pixels(r)
		c.frame.Input.SetTextField(image.Rect(int(edges.X), int(edges.Y), int(edges.Z), int(edges.W)))
	}
}
