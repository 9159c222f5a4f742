package crowd

import "testing"

// Vulkan promises no more pushed descriptors, and few tests run the largest of these.
func TestShadingKernelsHaveAtMost32Resources(t *testing.T) {
	for name, program := range shadePrograms {
		if count := len(program.Entry("CSShadeRichMoving").Resources()); count > 32 {
			t.Errorf("%s has %d", name, count)
		}
	}
}
