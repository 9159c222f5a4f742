package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/render"
)

// Reach is a promise about a material that moves vertices: how far outside its mesh's box one may go.
// That is Metres in the world, in any direction, on top of Local, which is along the object's own axes
// and is scaled with it.
//
// Simplify promises too that the material treats neighbouring vertices much alike, as wind does a
// tree, so that the mesh's levels of detail will do. It is wrong for waves on a flat plane.
type Reach = render.Reach

// Reach returns what SetReach set. Its Metres are infinite at first.
func (m *Material) Reach() Reach { return m.read().material.Reach() }

// SetReach lets the engine cull the objects of a material that has a vertex function or a vertex
// shader of its own. Until then they could be anywhere, so every camera and shadow draws them all.
// It makes no difference to other materials. It panics for a distance that is negative or not a number.
func (m *Material) SetReach(reach Reach) {
	defer m.edit().End()
	if l := reach.Local; !(min(reach.Metres, l.X, l.Y, l.Z) >= 0) {
		panic(fmt.Sprintf("madang: the distances of a Reach must be 0 or more, not %+v", reach))
	}
	m.material.SetReach(reach)
}
