package model

import (
	"fmt"
	"slices"
	"strings"
)

// readExtensions are those that the engine reads.
var readExtensions = []string{
	"KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp", "EXT_mesh_gpu_instancing", "KHR_lights_punctual",
	"KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen", "KHR_materials_transmission", "KHR_materials_volume",
	dracoExtension, "EXT_meshopt_compression", "KHR_meshopt_compression",
	"KHR_xmp", "KHR_xmp_json_ld", // credits, with nothing to draw
}

// missedExtensions says what is lost of the extensions without which a model is still itself, but
// plainly not as its artist saw it.
var missedExtensions = map[string]string{
	"KHR_materials_clearcoat":            "the clear coat is not drawn",
	"KHR_materials_iridescence":          "iridescence is not drawn",
	"KHR_materials_anisotropy":           "highlights are not stretched",
	"KHR_materials_diffuse_transmission": "no light glows through from behind",
	"KHR_materials_variants":             "the model has its default materials",
	"KHR_animation_pointer":              "clips move only nodes and morph targets",
	"KHR_node_visibility":                "every node is shown",
	"EXT_lights_image_based":             "the scene's own sky lights the model",
}

const nodeJS = "Node.js 20 or later"

// textureCures holds the command that turns each format of texture that is not read into PNG.
var textureCures = map[string]struct{ command, needs string }{
	"KHR_texture_basisu": {"ktxdecompress %s OUT.glb", ", and the ktx program of KTX-Software 4.4 or later (github.com/KhronosGroup/KTX-Software)"},
	"EXT_texture_avif":   {"png %s OUT.glb --formats avif", ""},
}

// neededExtensions adds to those that a file requires the ones that a texture has no fallback for.
func (doc *document) neededExtensions() []string {
	needed := slices.Clone(doc.ExtensionsRequired)
	for _, texture := range doc.Textures {
		if texture.image() == 0 && texture.Extensions.Basis.Source != 0 {
			needed = append(needed, "KHR_texture_basisu")
		} else if texture.image() == 0 && texture.Extensions.AVIF.Source != 0 {
			needed = append(needed, "EXT_texture_avif")
		}
	}
	slices.Sort(needed)
	return slices.Compact(needed)
}

// checkExtensions names all that a file needs and the engine lacks, and one cure for them all.
func checkExtensions(needed []string) error {
	var lacking, unknown, commands []string
	needs, input := nodeJS, "IN.glb"
	if slices.Contains(needed, "KHR_meshopt_compression") { // the commands that follow cannot read it
		commands, input = []string{meshoptCure}, "OUT.glb"
	}
	for _, name := range slices.Backward(needed) { // KTX2 first, as only its own command can read it
		if slices.Contains(readExtensions, name) || loss(name, true) != "" {
			continue
		}
		lacking = append(lacking, name)
		if cure, ok := textureCures[name]; ok {
			commands = append(commands, "npx @gltf-transform/cli "+fmt.Sprintf(cure.command, input))
			needs, input = needs+cure.needs, "OUT.glb"
		} else {
			unknown = append(unknown, name)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	const most = 16
	cure := fmt.Sprintf("install %s, then run: %s", needs, strings.Join(commands, " && "))
	if len(unknown) > 0 {
		cure = "export the model again without them"
	}
	return fmt.Errorf("it requires extensions that are not supported, %.80q; %s", lacking[:min(len(lacking), most)], cure)
}

// loss says what a model loses with an extension, or is empty. Exporters list the subtler finishes in
// most files, so those count only where a file requires them.
func loss(extension string, required bool) string {
	if missed := missedExtensions[extension]; missed != "" || !required || slices.Contains(readExtensions, extension) {
		return missed
	}
	if strings.Contains(extension, "_materials_") {
		return "that finish is not drawn"
	}
	return ""
}

func (d *decoder) warnOfExtensions() {
	for i, name := range slices.Concat(d.doc.ExtensionsRequired, d.doc.ExtensionsUsed) {
		if missed := loss(name, i < len(d.doc.ExtensionsRequired)); missed != "" {
			d.warn(fmt.Sprintf("%.80s is not supported: %s", name, missed))
		}
	}
}

// warn says a thing once, and stops before a damaged file can fill the log.
func (d *decoder) warn(warning string) {
	const most = 100
	if all := &d.model.Warnings; len(*all) < most && !slices.Contains(*all, warning) {
		*all = append(*all, warning)
	}
}
