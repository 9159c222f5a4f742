package render

import "testing"

// Vulkan promises no more pushed descriptors, and few tests draw this rarest of the pipelines.
func TestLargestPipelineHasAtMost32Resources(t *testing.T) {
	if count := len(vertexProgram.Entry("VSSurvivorRich").Resources()) + len(materialPrograms["lit"].Entry("PSMask").Resources()); count > 32 {
		t.Errorf("it has %d; let more maps of lit.hlsl share a sampler", count)
	}
}
