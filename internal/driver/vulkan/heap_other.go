//go:build !linux

package vulkan

func keepHeap() {}
