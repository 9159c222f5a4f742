package gpu

import "github.com/madang-engine/madang/gfx"

// Scratch is a texture for one purpose, in each size and format that a frame asks for.
type Scratch struct {
	context  *Context
	textures []scratchTexture
}

type scratchTexture struct {
	*gfx.Texture
	used bool // since the last sweep
}

// NewScratch returns one that lasts as long as c, and holds nothing yet.
func (c *Context) NewScratch() *Scratch {
	s := &Scratch{context: c}
	c.scratches = append(c.scratches, s)
	return s
}

// Texture returns the one with a description, complete as from Desc, or nil if it cannot be made.
func (s *Scratch) Texture(desc gfx.TextureDesc) *gfx.Texture {
	for i := range s.textures {
		if t := &s.textures[i]; t.Desc() == desc {
			t.used = true
			return t.Texture
		}
	}
	made, err := s.context.Device.NewTexture(desc)
	if s.context.Fail(err); err == nil {
		s.textures = append(s.textures, scratchTexture{made, true})
	}
	return made
}

// Copy returns a copy of a texture, or nil, and leaves no target set.
func (s *Scratch) Copy(source *gfx.Texture) *gfx.Texture {
	s.context.Device.SetTarget(gfx.Target{})
	t := s.Texture(source.Desc())
	if t != nil {
		t.CopyFrom(source, gfx.Level{}, gfx.Level{})
	}
	return t
}

// Sweep frees the scratch textures that have not been asked for since the last call. It comes once a frame.
func (c *Context) Sweep() {
	for _, s := range c.scratches {
		kept := s.textures[:0]
		for _, t := range s.textures {
			if t.used {
				kept = append(kept, scratchTexture{Texture: t.Texture})
			} else {
				t.Release()
			}
		}
		s.textures = kept
	}
}
