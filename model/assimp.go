package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/url"
	"regexp"
	"slices"

	"github.com/madang-engine/madang/internal/picture"
	"github.com/madang-engine/madang/vmath"
)

var assimp = converter{
	program: "assimp",
	install: "FBX and OBJ files need the assimp program: install assimp-utils (Debian, Ubuntu) " +
		"or assimp (Homebrew, vcpkg), or ship the .glb that madang import makes",
	cause: func(log []byte) []byte {
		_, reported, _ := bytes.Cut(log, []byte("ERROR: "))
		reported, _, _ = bytes.Cut(reported, []byte("\n"))
		return bytes.TrimPrefix(reported, []byte("Failed to load file: "))
	},
}

// convertWithAssimp turns input, one of the staged files, into glTF. The program opens no texture.
func convertWithAssimp(source *files, input string, staged map[string][]byte) (*decoder, error) {
	// assimp writes four joints a vertex; --limit-bone-weights makes them the four strongest.
	const output = "converted.glb"
	data, log, err := assimp.run(staged, output, "export", input, output, "-fglb2", "--triangulate", "--limit-bone-weights", "--show-log")
	if err != nil {
		return nil, err
	}
	d, err := newDecoder(source, data)
	if err != nil {
		return nil, fmt.Errorf("assimp's output: %w", err)
	}
	if skipped := regexp.MustCompile(`Error, T\d+: (FBX-(?:Parser|DOM).+)`).FindSubmatch(log); skipped != nil {
		d.model.Warnings = append(d.model.Warnings, fmt.Sprintf("assimp left out a damaged part: %.300q", bytes.TrimSpace(skipped[1])))
	}
	return d, d.findTextures()
}

// findTextures points each image at its file.
func (d *decoder) findTextures() error {
	absent := map[ref]bool{}
	for i := range d.doc.Images {
		from := &d.doc.Images[i]
		var data []byte
		var err error
		if from.URI == "" {
			if data, _, err = d.view(from.BufferView); err != nil {
				return fmt.Errorf("texture %w", err)
			}
		}
		if from.Name, data, err = d.findTexture(cmp.Or(from.URI, from.Name), data); err != nil {
			return err
		}
		if absent[refTo(i)] = data == nil; from.URI != "" {
			from.URI = url.PathEscape(from.Name)
		}
	}
	for i := range d.doc.Textures {
		if absent[d.doc.Textures[i].Source] {
			d.doc.Textures[i].Source = 0
		}
	}
	return nil
}

// findTexture returns a picture that is embedded or else named. FBX and OBJ files are often passed
// around without theirs, so for one that is missing or in an unknown format it gives a warning and no data.
func (d *decoder) findTexture(named string, embedded []byte) (name string, data []byte, err error) {
	if name, data = named, embedded; len(embedded) == 0 {
		name, data, err = d.files.find(named)
	}
	if _, unknown := picture.Measure(data); err == nil && errors.Is(unknown, picture.ErrFormat) {
		err = fmt.Errorf("%q: %w", name, unknown)
	}
	switch {
	case err == nil:
		return name, data, nil
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, picture.ErrFormat):
		return "", nil, fmt.Errorf("texture %w", err)
	case len(embedded) == 0:
		name, data = d.files.findInOtherFormat(named)
		if _, unknown := picture.Measure(data); unknown == nil {
			return name, data, nil
		}
	}
	if warning := fmt.Sprint("texture ", err); !slices.Contains(d.model.Warnings, warning) {
		d.model.Warnings = append(d.model.Warnings, warning)
	}
	return "", nil, nil
}

// decodeConverted finishes what convertWithAssimp began.
func (d *decoder) decodeConverted(inFile []*sourceMaterial, options []Option) (*Model, error) {
	m, err := d.decode(options)
	if err != nil {
		return nil, err
	}
	byName, sources := sourceMaterials{}, make([]*sourceMaterial, len(m.Materials))
	for _, s := range inFile {
		name := string([]rune(s.name)) // as JSON has it, if it is not UTF-8
		byName[name] = append(byName[name], s)
	}
	for i := range m.Materials {
		sources[i] = byName.take(&m.Materials[i])
	}
	grey, err := d.readGreyMaps(sources)
	if err != nil {
		return nil, err
	}
	for i, source := range sources {
		material := &m.Materials[i]
		adaptMaterial(material, source)
		if err := cmp.Or(grey.addRoughnessAndMetal(material, source), grey.addOpacity(material, source)); err != nil {
			return nil, err
		}
		if material.BaseColor.A <= 0 {
			m.Warnings = append(m.Warnings, fmt.Sprintf("material %.80q is wholly clear, so nothing of it shows: "+
				"its opacity is 0 (in an MTL file, d 0 or Tr 1; d 1 is solid)", material.Name))
		}
	}
	return m, nil
}

// adaptMaterial restores what assimp drops. In FBX and OBJ a texture replaces its colour, where in
// glTF it would be tinted by it, and the holes in a texture of leaves or hair are cut out.
func adaptMaterial(m *Material, source *sourceMaterial) {
	source.color.place(&m.BaseColorMap)
	source.normal.place(&m.NormalMap)
	source.emissive.place(&m.EmissiveMap)
	if m.EmissiveMap.Image != nil {
		m.Emissive = vmath.White
	}
	if base := m.BaseColorMap.Image; base != nil {
		m.BaseColor = vmath.White.WithAlpha(m.BaseColor.A)
		if m.AlphaMode == Opaque && hasHoles(base.Pixels) {
			m.AlphaMode = Mask
		}
	}
}

// hasHoles reports whether some pixels are wholly clear and some wholly solid. Other alpha, such
// as gloss, is seldom both.
func hasHoles(pixels *image.NRGBA) bool {
	var hole, solid bool
	for i := 3; i < len(pixels.Pix) && (!hole || !solid); i += 4 {
		hole, solid = hole || pixels.Pix[i] == 0, solid || pixels.Pix[i] == 255
	}
	return hole && solid
}
