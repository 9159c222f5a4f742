package render

import "testing"

// Vulkan promises no more pushed descriptors, and few tests draw these rarest of the pipelines.
func TestLargestPipelineHasAtMost32Resources(t *testing.T) {
	for name, program := range materialPrograms {
		if count := len(vertexProgram.Entry("VSSurvivorRich").Resources()) + len(program.Entry("PSMask").Resources()); count > mostResources {
			t.Errorf("%s has %d; let more of its maps share a sampler", name, count)
		}
	}
}

// A software driver runs both sides of a branch, so what a scene does not use must be gone from the code.
func TestPlainLightingReadsNoSkyPictureOrLampShadows(t *testing.T) {
	for _, entry := range []string{"PSOpaque", "PSMask", "PSTransparent"} {
		for _, name := range []string{"SceneSkyMap", "SceneSkySampler", "SceneLightShadowMap"} {
			_, full := materialPrograms["lean"].Entry(entry).Resource(name)
			if _, plain := materialPrograms["lean"].Entry(entry + "Plain").Resource(name); plain || !full {
				t.Errorf("%s reads %s: %v, and its plain form: %v", entry, name, full, plain)
			}
		}
	}
}
