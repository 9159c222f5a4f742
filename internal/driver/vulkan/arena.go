package vulkan

import (
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

const texelAlignment = 16 // suits a copy of any format

type (
	arena = gpumem.Arena[*buffer]
	piece = gpumem.Piece[*buffer]
)

// newArena returns an arena of mapped memory.
func (d *device) newArena(usage vk.BufferUsageFlags, p place, align int) arena {
	return arena{
		Align: align, Step: gpumem.MinArena,
		New: func(size int) (*buffer, bool) {
			b, err := d.createBuffer(size, usage, p)
			return b, !d.fail(err)
		},
		Discard: func(outgrown gpumem.Destroyer) { d.frame.garbage.Add(outgrown) },
	}
}
