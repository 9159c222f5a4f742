package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

func (d *decoder) buffer(r ref) ([]byte, error) {
	buffer, err := at(d.doc.Buffers, r, "buffer")
	if err != nil {
		return nil, err
	}
	if data := d.buffers[r.index()]; data != nil {
		return data, nil
	}
	data := d.bin
	if buffer.URI != "" {
		data, err = d.files.readURI(buffer.URI)
	} else if r.index() != 0 || data == nil {
		err = errors.New("it is missing: it has no URI and no binary chunk")
	}
	if err == nil && len(data) < int(buffer.ByteLength) {
		err = fmt.Errorf("%.60q is truncated: it has %d of its %d bytes", buffer.URI, len(data), buffer.ByteLength)
	}
	if err != nil {
		return nil, fmt.Errorf("buffer %d: %w", r.index(), err)
	}
	d.buffers[r.index()] = data
	return data, nil
}

func (d *decoder) view(r ref) (data []byte, stride int, err error) {
	view, err := at(d.doc.BufferViews, r, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	data, err = d.bytesOf(view.Buffer, view.ByteOffset, view.ByteLength)
	if err != nil && view.packed() != nil { // a compressed view seldom has a plain copy
		data, err = d.unpackView(view.packed())
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer view %d: %w", r.index(), err)
	}
	return data, int(view.ByteStride), nil
}

func (d *decoder) bytesOf(buffer ref, offset, length whole) ([]byte, error) {
	data, err := d.buffer(buffer)
	if err != nil {
		return nil, err
	}
	end := int64(offset) + int64(length)
	if end > int64(len(data)) {
		return nil, fmt.Errorf("it is out of range: it ends at byte %d of %d", end, len(data))
	}
	return data[offset:end], nil
}

func componentSize(componentType whole) int {
	switch componentType {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeUint32, typeFloat:
		return 4
	}
	return 0
}

// component is what an accessor unpacks to.
type component interface{ float32 | uint32 }

// readAccessor unpacks an accessor whose elements have width components. If subset is not nil,
// it unpacks only those elements, which the caller has checked are in range.
func readAccessor[T component](d *decoder, r ref, width int, subset []uint32) ([]T, error) {
	a, err := at(d.doc.Accessors, r, "accessor")
	if err != nil {
		return nil, err
	}
	var values []T
	switch {
	case a.Type != elementTypes[width]:
		err = fmt.Errorf("its type is %.20q, not %s", a.Type, elementTypes[width])
	case a.Sparse != nil:
		values, err = unpackSparse[T](d, a, width, subset)
	default:
		values, err = unpack[T](d, a, width, subset)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", r.index(), err)
	}
	return values, nil
}

func unpack[T component](d *decoder, a *gltfAccessor, width int, subset []uint32) ([]T, error) {
	size, count := componentSize(a.ComponentType)*width, int(a.Count)
	if size == 0 {
		return nil, fmt.Errorf("component type %d is unknown", a.ComponentType)
	}
	var data []byte
	var stride int
	if a.BufferView != 0 && count > 0 {
		var err error
		if data, stride, err = d.view(a.BufferView); err != nil {
			return nil, err
		}
		if stride == 0 {
			stride = size
		} else if stride < size {
			return nil, fmt.Errorf("its stride of %d bytes is less than an element's %d", stride, size)
		}
		if end := int64(a.ByteOffset) + int64(count-1)*int64(stride) + int64(size); end > int64(len(data)) {
			return nil, fmt.Errorf("its count of %d is out of range: it ends at byte %d of a view of %d", count, end, len(data))
		}
		data = data[a.ByteOffset:]
	}
	if subset != nil {
		count = len(subset)
	}
	if err := d.memory.spend(count, 4*width); err != nil {
		return nil, err
	}
	if data == nil && count > maxUnstored {
		return nil, fmt.Errorf("its count of %d passes the limit of %d for one with no buffer view", count, maxUnstored)
	}
	values := make([]T, count*width)
	switch {
	case data == nil: // an accessor with no view is all zeros
	case subset == nil && stride == size:
		convert(values, data, a)
	default:
		for i := range count {
			element := i
			if subset != nil {
				element = int(subset[i])
			}
			convert(values[i*width:][:width], data[element*stride:], a)
		}
	}
	return values, nil
}

func unpackSparse[T component](d *decoder, a *gltfAccessor, width int, subset []uint32) ([]T, error) {
	values, err := unpack[T](d, a, width, nil)
	if err != nil {
		return nil, err
	}
	where, what := a.Sparse.Indices, a.Sparse.Values
	where.Count, what.Count = a.Sparse.Count, a.Sparse.Count
	what.ComponentType, what.Normalized = a.ComponentType, a.Normalized
	indices, err := unpack[uint32](d, &where, 1, nil)
	if err != nil {
		return nil, fmt.Errorf("sparse indices: %w", err)
	}
	changes, err := unpack[T](d, &what, width, nil)
	if err != nil {
		return nil, fmt.Errorf("sparse values: %w", err)
	}
	for i, index := range indices {
		if index >= uint32(a.Count) {
			return nil, outOfRange("sparse index", int(index), int(a.Count))
		}
		copy(values[int(index)*width:], changes[i*width:][:width])
	}
	if subset == nil {
		return values, nil
	}
	picked := make([]T, 0, len(subset)*width)
	for _, element := range subset {
		picked = append(picked, values[int(element)*width:][:width]...)
	}
	return picked, nil
}

// convert fills out from tightly packed components.
func convert[T component](out []T, data []byte, a *gltfAccessor) {
	var one float32 // what a normalised component stores for 1
	switch a.ComponentType {
	case typeFloat:
		for i := range out {
			out[i] = T(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
		}
	case typeUint32:
		for i := range out {
			out[i] = T(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case typeUint16:
		one = math.MaxUint16
		for i := range out {
			out[i] = T(binary.LittleEndian.Uint16(data[2*i:]))
		}
	case typeInt16:
		one = math.MaxInt16
		for i := range out {
			out[i] = T(int16(binary.LittleEndian.Uint16(data[2*i:])))
		}
	case typeUint8:
		one = math.MaxUint8
		for i := range out {
			out[i] = T(data[i])
		}
	case typeInt8:
		one = math.MaxInt8
		for i := range out {
			out[i] = T(int8(data[i]))
		}
	}
	if a.Normalized && one != 0 {
		for i, value := range out {
			out[i] = T(max(float32(value)/one, -1))
		}
	}
}
