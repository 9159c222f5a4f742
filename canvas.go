package madang

type canvas struct{}

type overlay struct{}

// updateInterface runs once a frame, before any Tick.
func (s *Scene) updateInterface() {}

// drawGizmos runs for each camera, after its transparent queue, with its target and viewport set.
func (s *Scene) drawGizmos(*Camera) {}

// drawInterface runs once a frame, after every camera, unless the window is minimised.
func (g *Game) drawInterface() error { return nil }

func (s *Scene) closeInterface() {}
