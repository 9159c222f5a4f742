package vulkan

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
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
	gpumem.Pool[kind, memory]

	software bool
}

// kind is what the resources of one block have in common.
type kind struct {
	typeIndex uint32
	place     place
}

type memory struct {
	handle vk.DeviceMemory
	mapped unsafe.Pointer // valid where the host uses it
}

type allocation = gpumem.Allocation[kind, memory]

func newAllocator(commands *vk.Commands, a *adapter, device vk.Device) *allocator {
	m := &allocator{vk: commands, device: device, software: a.info.Software}
	m.New, m.Free = m.newBlock, m.freeBlock
	m.vk.GetPhysicalDeviceMemoryProperties(a.handle, &m.types)
	return m
}

func (m *allocator) allocate(need vk.MemoryRequirements, p place) (allocation, error) {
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
		if need.MemoryTypeBits>>i&1 != 0 && m.types.MemoryTypes[i].PropertyFlags&flags == flags {
			return m.Take(kind{i, p}, need.Size, need.Alignment)
		}
	}
	return allocation{}, errNoMemoryType
}

func (m *allocator) newBlock(k kind, size int) (memory, error) {
	// A driver may promise more than its heap holds, and the system then kills the process that uses it.
	heap := m.types.MemoryTypes[k.typeIndex].HeapIndex
	if capacity := m.types.MemoryHeaps[heap].Size; size > capacity-m.taken[heap] {
		return memory{}, fmt.Errorf("vulkan: %w: %d MiB wanted, with %d of %d MiB in use",
			driver.ErrOutOfMemory, size>>20, m.taken[heap]>>20, capacity>>20)
	}
	var b memory
	info := vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: k.typeIndex}
	if err := check(m.vk.AllocateMemory(m.device, info, &b.handle), fmt.Sprintf("allocating %d MiB", size>>20)); err != nil {
		return memory{}, err
	}
	visible := m.types.MemoryTypes[k.typeIndex].PropertyFlags&vk.MemoryPropertyHostVisibleBit != 0
	if required, _ := k.place.properties(); required != 0 || m.software && visible {
		result := m.vk.MapMemory(m.device, b.handle, 0, size, 0, &b.mapped)
		// Newer lavapipe reports success when the system refuses it memory. Only the address tells.
		if result == vk.Success && (b.mapped == nil || uintptr(b.mapped) == ^uintptr(0)) {
			result = vk.ErrorMemoryMapFailed
		}
		if err := check(result, "mapping memory"); err != nil {
			m.vk.FreeMemory(m.device, b.handle)
			return memory{}, err
		}
	}
	m.taken[heap] += size
	return b, nil
}

func (m *allocator) freeBlock(b *gpumem.Block[kind, memory]) {
	m.vk.FreeMemory(m.device, b.Memory.handle)
	m.taken[m.types.MemoryTypes[b.Kind.typeIndex].HeapIndex] -= b.Size
}
