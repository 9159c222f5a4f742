package madang

import "github.com/madang-engine/madang/audio"

func soundKind() AssetKind[audio.Sound, *audio.Sound] {
	return AssetKind[audio.Sound, *audio.Sound]{
		Name: "sound", Read: decoding(audio.Decode),
		Install: func(s *Scene, sound, fresh *audio.Sound) error {
			if s.game.mixer == nil {
				*sound = *fresh
			} else {
				s.game.mixer.Replace(sound, fresh)
			}
			return nil
		},
	}
}

// LoadSound reads a WAV, Ogg Vorbis, MP3 or FLAC file, or returns the scene's copy of it.
func (s *Scene) LoadSound(path string) (*audio.Sound, error) { return LoadAsset[audio.Sound](s, path) }

// ReleaseSound undoes one LoadSound. After the last, the scene forgets the sound, whose memory
// comes back once it has stopped playing. For any other sound it does nothing.
func (s *Scene) ReleaseSound(sound *audio.Sound) { ReleaseAsset(s, sound) }
