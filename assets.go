package madang

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/internal/render"
)

// assets is all that a scene has loaded or made. It is freed when the scene ends.
type assets struct {
	models    []*Model // by node.model; the first is nil
	materials map[*render.Material]*Material
	shaders   map[Shader]*Shader
	textures  map[*Texture]bool
}

func (s *Scene) startAssets() {
	s.assets = assets{
		models: []*Model{nil}, materials: map[*render.Material]*Material{},
		shaders: map[Shader]*Shader{}, textures: map[*Texture]bool{},
	}
}

// updateAssets runs once a frame, before any Tick.
func (s *Scene) updateAssets() {}

func (s *Scene) closeAssets() {
	for t := range s.assets.textures {
		t.target.release()
	}
}

func (s *Scene) readFile(path string) ([]byte, error) {
	if files := s.game.config.Assets; files != nil {
		return fs.ReadFile(files, path)
	}
	return os.ReadFile(path)
}

// checkOwner panics unless an asset belongs to s.
func (s *Scene) checkOwner(owner *Scene, kind string) {
	if owner != s {
		panic(fmt.Sprintf("madang: this %s has been released, or belongs to another scene", kind))
	}
}

// LoadSound reads a WAV or Ogg Vorbis file.
func (s *Scene) LoadSound(path string) (*audio.Sound, error) {
	file, err := s.readFile(path)
	if err != nil {
		return nil, err
	}
	sound, err := audio.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sound, nil
}
