package crowd

import (
	"maps"
	"testing"
)

// Vulkan promises no more pushed descriptors, and few tests run the largest of these.
func TestShadingKernelsHaveAtMost32Resources(t *testing.T) {
	programs := maps.Clone(shadePrograms)
	programs["bundle"] = bundleProgram
	for name, program := range programs {
		if count := len(program.Entry("CSShadeRichMoving").Resources()); count > 32 {
			t.Errorf("%s has %d", name, count)
		}
	}
}
