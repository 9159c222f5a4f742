package madang

type physics struct{}

// forgetCollider runs when an object's slot is freed.
func (s *Scene) forgetCollider(uint32) {}

// colliderChanged runs when an object changes its layer or becomes active or inactive.
func (s *Scene) colliderChanged(uint32) {}

// updateTriggers runs once a frame, after every Tick and before any FinalTick.
func (s *Scene) updateTriggers() {}
