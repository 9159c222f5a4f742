package vulkan

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

const (
	blockSize     = 32 << 20
	dedicatedSize = blockSize / 4 // and above: a block of its own
)

// place is what memory is for, which decides its type.
type place uint8

const (
	forBuffers place = iota
	forImages        // kept apart from buffers, so that bufferImageGranularity never matters
	forStaging
	forConstants
	forReadback
)

// properties returns what the memory must be, and what it had better be as well.
func (p place) properties() (required, preferred vk.MemoryPropertyFlags) {
	const mappable = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit
	switch p {
	case forStaging:
		return mappable, 0
	case forConstants:
		return mappable, vk.MemoryPropertyDeviceLocalBit
	case forReadback:
		return mappable, vk.MemoryPropertyHostCachedBit
	}
	return 0, vk.MemoryPropertyDeviceLocalBit
}

// allocator shares a few large blocks of device memory among many resources.
type allocator struct {
	vk     *vk.Commands
	device vk.Device
	types  vk.PhysicalDeviceMemoryProperties
	taken  [vk.MaxMemoryHeaps]int // bytes in each heap's blocks
	blocks []*block

	software bool
}

type block struct {
	handle    vk.DeviceMemory
	typeIndex uint32
	place     place
	size      int
	mapped    unsafe.Pointer // valid where the host uses it
	free      freeList
}

// allocation is a part of a block. The zero value is none.
type allocation struct {
	block *block
	span
}

func (a allocation) bytes() []byte {
	return unsafe.Slice((*byte)(a.block.mapped), a.block.size)[a.from:a.to]
}

func newAllocator(commands *vk.Commands, a *adapter, device vk.Device) *allocator {
	m := &allocator{vk: commands, device: device, software: a.info.Software}
	m.vk.GetPhysicalDeviceMemoryProperties(a.handle, &m.types)
	return m
}

func (m *allocator) allocate(need vk.MemoryRequirements, p place) (allocation, error) {
	// Padding that was left free would suit nothing, yet every later search would pass over it.
	need.Size = alignUp(need.Size, max(need.Alignment, 256))
	required, preferred := p.properties()
	a, err := m.allocateWith(need, p, required|preferred)
	// The host's side works from any memory that it can map. Buffers and images do not spill out of
	// the GPU's memory, where they would make every frame slow with no word of why.
	if errors.Is(err, errNoMemoryType) || errors.Is(err, driver.ErrOutOfMemory) && required != 0 {
		return m.allocateWith(need, p, required)
	}
	return a, err
}

var errNoMemoryType = errors.New("vulkan: the device has no suitable type of memory")

func (m *allocator) allocateWith(need vk.MemoryRequirements, p place, flags vk.MemoryPropertyFlags) (allocation, error) {
	// Types come plainest first, so the first that suits is the best.
	for i := range m.types.MemoryTypeCount {
		if need.MemoryTypeBits>>i&1 == 0 || m.types.MemoryTypes[i].PropertyFlags&flags != flags {
			continue
		}
		size := need.Size
		if size < dedicatedSize {
			size = blockSize
			for _, b := range m.blocks {
				if b.typeIndex != i || b.place != p {
					continue
				}
				if s, ok := b.free.take(need.Size, need.Alignment); ok {
					return allocation{b, s}, nil
				}
			}
		}
		b, err := m.newBlock(i, p, size)
		if err != nil {
			return allocation{}, err
		}
		s, _ := b.free.take(need.Size, need.Alignment)
		return allocation{b, s}, nil
	}
	return allocation{}, errNoMemoryType
}

func (m *allocator) newBlock(typeIndex uint32, p place, size int) (*block, error) {
	// A driver may promise more than its heap holds, and the system then kills the process that uses it.
	heap := m.types.MemoryTypes[typeIndex].HeapIndex
	if capacity := m.types.MemoryHeaps[heap].Size; size > capacity-m.taken[heap] {
		return nil, fmt.Errorf("vulkan: %w: %d MiB wanted, with %d of %d MiB in use",
			driver.ErrOutOfMemory, size>>20, m.taken[heap]>>20, capacity>>20)
	}
	b := &block{typeIndex: typeIndex, place: p, size: size, free: freeList{{0, size}}}
	info := vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: typeIndex}
	if err := check(m.vk.AllocateMemory(m.device, info, &b.handle), fmt.Sprintf("allocating %d MiB", size>>20)); err != nil {
		return nil, err
	}
	visible := m.types.MemoryTypes[typeIndex].PropertyFlags&vk.MemoryPropertyHostVisibleBit != 0
	if required, _ := p.properties(); required != 0 || m.software && visible {
		result := m.vk.MapMemory(m.device, b.handle, 0, size, 0, &b.mapped)
		// Newer lavapipe reports success when the system refuses it memory. Only the address tells.
		if result == vk.Success && (b.mapped == nil || uintptr(b.mapped) == ^uintptr(0)) {
			result = vk.ErrorMemoryMapFailed
		}
		if err := check(result, "mapping memory"); err != nil {
			m.vk.FreeMemory(m.device, b.handle)
			return nil, err
		}
	}
	m.taken[heap] += size
	m.blocks = append(m.blocks, b)
	return b, nil
}

// free gives a back to its block, and an empty block back to the device.
func (m *allocator) free(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	b.free.give(a.span)
	if b.free[0].size() == b.size {
		m.vk.FreeMemory(m.device, b.handle)
		m.taken[m.types.MemoryTypes[b.typeIndex].HeapIndex] -= b.size
		m.blocks = slices.DeleteFunc(m.blocks, func(other *block) bool { return other == b })
	}
}

// span is the range from one number up to another.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

// freeList is the unused spans of a block, in order, no two touching.
type freeList []span

// take removes the first aligned span of a size.
func (l *freeList) take(size, alignment int) (span, bool) {
	for i, gap := range *l {
		from := alignUp(gap.from, alignment)
		if from+size > gap.to {
			continue
		}
		rest := slices.DeleteFunc([]span{{gap.from, from}, {from + size, gap.to}}, func(s span) bool { return s.size() == 0 })
		*l = slices.Replace(*l, i, i+1, rest...)
		return span{from, from + size}, true
	}
	return span{}, false
}

// give puts s back, joined to its neighbours.
func (l *freeList) give(s span) {
	first, _ := slices.BinarySearchFunc(*l, s.from, func(gap span, at int) int { return gap.from - at })
	end := first
	if end < len(*l) && (*l)[end].from == s.to {
		s.to = (*l)[end].to
		end++
	}
	if first > 0 && (*l)[first-1].to == s.from {
		first--
		s.from = (*l)[first].from
	}
	*l = slices.Replace(*l, first, end, s)
}

// alignUp rounds n up to a multiple of a power of two.
func alignUp(n, alignment int) int { return (n + alignment - 1) &^ (alignment - 1) }
