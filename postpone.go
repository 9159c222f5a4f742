package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
)

// mostRepeats is how many vertices a model's nodes may repeat and still have it prepared on loading.
const mostRepeats = 1 << 18

// prepare makes a model's shape. Drawn as one, a model holds a copy of a mesh for each node, so a
// forest would take minutes, and for nothing if it goes to Instantiate. Its shape is left empty
// until an object asks for it.
func prepare(data *model.Model, cache *lod.Cache) (*render.Shape, error) {
	if repeatedVertices(data) <= mostRepeats {
		return render.NewShape(data, cache)
	}
	shape, err := render.NewShape(hollow(data), nil)
	if err == nil {
		shape.Model, shape.Snug, shape.Postponed = data, data.NewPose().Bounds(), true
	}
	return shape, err
}

func repeatedVertices(data *model.Model) (count int) {
	used := make([]bool, len(data.Meshes))
	for _, node := range data.Nodes {
		if node.Mesh == model.None {
			continue
		}
		if used[node.Mesh] {
			for _, p := range data.Meshes[node.Mesh].Primitives {
				count += len(p.Positions)
			}
		}
		used[node.Mesh] = true
	}
	return count
}

// catchUp gives m the shape that prepare put off, or fails the game.
func (m *Model) catchUp() {
	m.shape.Postponed = false
	shape, err := render.NewShape(m.Data(), m.cache)
	if err == nil {
		err = m.scene.renderer.AddShape(shape)
	}
	if err != nil {
		m.scene.Fail(fmt.Errorf("model %q cannot be one object, so use Instantiate: %w", m.entry.Name, err))
		return
	}
	m.swap(shape, m.materials)
}
