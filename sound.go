package madang

import "github.com/madang-engine/madang/audio"

// soundFile is a sound that a scene has loaded.
type soundFile struct {
	asset
	sound *audio.Sound
}

// LoadSound reads a WAV, Ogg Vorbis, MP3 or FLAC file, or returns the scene's copy of it.
func (s *Scene) LoadSound(path string) (*audio.Sound, error) {
	f, err := load(s.soundFile(path))
	if err != nil {
		return nil, err
	}
	return f.sound, nil
}

// ReleaseSound undoes one LoadSound. After the last, the scene forgets the sound, whose memory
// comes back once it has stopped playing. For any other sound it does nothing.
func (s *Scene) ReleaseSound(sound *audio.Sound) {
	if f := s.assets.sounds[sound]; f != nil {
		release(f)
	}
}

func (s *Scene) soundFile(path string) *soundFile {
	return &soundFile{asset: s.fileAsset(soundAsset, path, TextureOptions{})}
}

func (f *soundFile) reader() func() reading {
	return readWith(&f.asset, audio.Decode, func(sound *audio.Sound) error {
		switch s := f.scene; {
		case f.sound == nil:
			f.sound, s.assets.sounds[sound] = sound, f
		case s.game.mixer == nil:
			*f.sound = *sound
		default:
			s.game.mixer.Replace(f.sound, sound)
		}
		return nil
	})
}

func (f *soundFile) free() { delete(f.scene.assets.sounds, f.sound) }
