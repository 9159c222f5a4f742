package model_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// greyRow is a PNG file of one row.
func greyRow(values ...uint8) string {
	return string(encodePNG(&image.Gray{Pix: values, Stride: len(values), Rect: image.Rect(0, 0, len(values), 1)}))
}

// channelOf lists one channel of a map's pixels.
func channelOf(m model.Map, index int) (values []uint8) {
	for i := index; m.Image != nil && i < len(m.Image.Pixels.Pix); i += 4 {
		values = append(values, m.Image.Pixels.Pix[i])
	}
	return values
}

func loadWithMTL(library string, files map[string]string) *model.Model {
	files["pack/obj/a.obj"], files["pack/obj/a.mtl"] = "mtllib a.mtl\n"+objTriangle, library
	return must(model.LoadFS(texts(files), "pack/obj/a.obj"))
}

func TestOBJWithOneOrThreeTextureCoordinates(t *testing.T) {
	corpus.NeedAssimp(t)
	for statements, want := range map[string][]vmath.Vec2{
		"vt 0 0 0.5\nvt 1  0  0.5\nvt 0 1 0.5": {{Y: 1}, {}, {X: 1, Y: 1}},
		"vt 0\nvt 1\nvt 0.5":                   {{Y: 1}, {X: 0.5, Y: 1}, {X: 1, Y: 1}},
	} {
		obj := "v 0 0 0 1 0 0 1\nv 1 0 0 1 0 0 1\nv 0 1 0 1 0 0 1\n" + statements + "\nf 1/1 2/2 3/3\n"
		same(t, statements, first(must(model.LoadFS(texts(map[string]string{"a.obj": obj}), "a.obj"))).UVs[0], want)
	}
}

func TestOBJAsProgramsReallyWriteIt(t *testing.T) {
	corpus.NeedAssimp(t)
	const corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	for _, obj := range []string{
		corners + "vn 0 0 1\nf 1/1/1 2/2/1 3/3/1\n",
		corners + "vt 0 0\nvn 0 0 1\nf 1/0/1 2/0/1 3/0/1\n",
		corners + "vt 0 0\nf 1/1/1 2/1/2 3/1/3\n",
		corners + "vn -1.#IND00 -1.#IND00 -1.#IND00\nvt 1.#QNAN 0\nf 1/1/1 2/1/1 3/1/1\n",
		"v .0 0. +0# origin\nv 1E0 0 0 # x\nv 0 1 0\nf 1 2 3 # a face\n",
	} {
		m, err := model.LoadFS(texts(map[string]string{"a.obj": obj}), "a.obj")
		if err != nil || len(m.Meshes) == 0 {
			t.Errorf("%q gives no mesh, and %v", obj, err)
			continue
		}
		same(t, obj, m.NewPose().Bounds(), vmath.Box{Min: vmath.V3(-1, 0, 0), Max: vmath.V3(0, 1, 0)})
	}
	material := must(model.LoadFS(texts(map[string]string{
		"a.obj": "mtllib a.mtl\n" + strings.Replace(objTriangle, "skin", "caf\xE9", 1), "a.png": greyRow(9),
		"a.mtl": "newmtl caf\xE9\n\tKd 0.5\n\tmap_Pr a.png # a note\n",
	}), "a.obj")).Materials[0]
	same(t, "colour", material.BaseColor, vmath.RGB(0.5, 0.5, 0.5))
	same(t, "roughness", channelOf(material.MetallicRoughnessMap, 1), []uint8{9})
}

func TestOBJWarnsOfAWhollyClearMaterial(t *testing.T) {
	corpus.NeedAssimp(t)
	for statements, warns := range map[string]bool{"d 0": true, "Tr 1": true, "d 0.5": false, "d 1\nTr 1": false, "Tr 1\nd 1": false} {
		m := loadWithMTL("newmtl skin\n"+statements+"\n", map[string]string{})
		same(t, statements+": warns", strings.Contains(fmt.Sprint(m.Warnings), `"skin" is wholly clear`), warns)
		same(t, statements+": clear", m.Materials[0].BaseColor.A == 0, warns)
	}
}

func TestOBJFindsTexturesWherePacksKeepThem(t *testing.T) {
	corpus.NeedAssimp(t)
	const tga = "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x18\x00"
	for where, named := range map[string]string{
		"pack/texture/skin.png":           "skin.png",
		"pack/obj/Tex/skin.png":           `C:\art\skin.png`,
		"pack/skin.png":                   "skin.png",
		"Textures/skin.png":               "skin.png",
		"pack/Hero Textures/skin.png":     "skin.png",
		"pack/Maps/a/skin.png":            "skin.png",
		"pack/textures/body/skin.png":     `D:\work\body\skin.png`,
		"pack/obj/anything/Skin.png":      `/home/kim/anything/skin.png`,
		"pack/texture/skin.saved.png":     "skin.saved.psd",
		"pack/obj/images/skin of two.tga": `"skin of two.tga"`,
	} {
		content := string(picture())
		if strings.HasSuffix(where, ".tga") {
			content = tga + string([]byte{orange.B, orange.G, orange.R})
		}
		m := loadWithMTL("newmtl skin\nmap_Kd "+named+"\n", map[string]string{where: content, "pack/another model/skin.png": greyRow(0)})
		same(t, where+": warnings", m.Warnings, nil)
		same(t, where+": file", m.Files[len(m.Files)-1], where)
		same(t, where+": green", channelOf(m.Materials[0].BaseColorMap, 1)[:1], []uint8{orange.G})
	}
}

func TestOBJRoughnessAndMetalMaps(t *testing.T) {
	corpus.NeedAssimp(t)
	for library, want := range map[string][2][]uint8{
		"newmtl skin\nmap_Pr a.png\nmap_Pm -bm 1 b.png\n":                 {{10, 200}, {70, 70}},
		"# Blender 4.0\nnewmtl skin\nmap_Ns a.png\nmap_refl b.png\n":      {{10, 200}, {70, 70}},
		"newmtl skin\nmap_Ns a.png\nmap_refl b.png\n":                     {{245, 55}, {255, 255}},
		"newmtl skin\nmap_Pm b.png\n":                                     {{255}, {70}},
		"newmtl skin\nmap_Pr packed.png\nmap_Pm packed.png\n":             {{2}, {3}},
		"newmtl skin\nmap_Pr -imfchan r packed.png\nmap_Pm missing.png\n": {{1}, {255}},
	} {
		packed := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		packed.SetNRGBA(0, 0, color.NRGBA{R: 1, G: 2, B: 3, A: 255})
		m := loadWithMTL(library, map[string]string{"pack/a.png": greyRow(10, 200), "pack/b.png": greyRow(70), "pack/packed.png": string(encodePNG(packed))})
		material := m.Materials[0]
		same(t, library, [2][]uint8{channelOf(material.MetallicRoughnessMap, 1), channelOf(material.MetallicRoughnessMap, 2)}, want)
		same(t, library+"is metal", material.Metallic == 1, want[1][0] != 255)
		same(t, library+"warns", m.Warnings != nil, strings.Contains(library, "missing"))
	}
}

func TestOBJOpacityMap(t *testing.T) {
	corpus.NeedAssimp(t)
	pane := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pane.Pix[3], pane.Pix[7] = 255, 100
	for statements, want := range map[string]struct {
		Mode       model.AlphaMode
		Red, Alpha []uint8
	}{
		"map_Kd flat.png\nmap_d leaf.png":      {model.Mask, []uint8{90, 90}, []uint8{0, 255}},
		"d 0\nmap_d leaf.png":                  {model.Mask, []uint8{255, 255}, []uint8{0, 255}},
		"map_Kd leaf.png\nmap_d flat.png":      {model.Blend, []uint8{0, 255}, []uint8{90, 90}},
		"map_Kd flat.png\nmap_d pane.png":      {model.Blend, []uint8{90, 90}, []uint8{255, 100}},
		"map_Kd pane.png\nmap_d pane.png":      {model.Blend, []uint8{0, 0}, []uint8{255, 100}},
		"map_Kd leaf.png\nmap_d -s 1 leaf.png": {model.Opaque, []uint8{0, 255}, []uint8{255, 255}},
	} {
		m := loadWithMTL("newmtl skin\nKd 1 0 0\n"+statements+"\n", map[string]string{
			"pack/flat.png": greyRow(90), "pack/leaf.png": greyRow(0, 255), "pack/pane.png": string(encodePNG(pane)),
		})
		material, got := m.Materials[0], want
		got.Mode, got.Red, got.Alpha = material.AlphaMode, channelOf(material.BaseColorMap, 0), channelOf(material.BaseColorMap, 3)
		same(t, statements, got, want)
		same(t, statements+": warnings", m.Warnings, nil)
		same(t, statements+": keeps its colour", material.BaseColor.G == 0, !strings.Contains(statements, "map_Kd"))
	}
}

func TestOBJTilesItsMaps(t *testing.T) {
	corpus.NeedAssimp(t)
	m := loadWithMTL("newmtl skin\nmap_Kd -o 0.5 0.25 -s 4 2 1 -clamp on 1 2.png\n", map[string]string{"pack/1 2.png": greyRow(1)})
	got := m.Materials[0].BaseColorMap
	same(t, "transform", got.Transform, [2]vmath.Vec3{{X: 4, Z: 0.5}, {Y: 2, Z: -1.25}})
	same(t, "wrap", got.WrapU, model.Clamp)
}

func TestOBJRenamedWithItsLibrary(t *testing.T) {
	corpus.NeedAssimp(t)
	m := must(model.LoadFS(texts(map[string]string{"new.obj": "mtllib old.mtl\n" + objTriangle, "new.mtl": "newmtl skin\nKd 1 0 0\n"}), "new.obj"))
	same(t, "colour", m.Materials[0].BaseColor, vmath.RGB(1, 0, 0))
}

// binaryFBX rewrites the text files of these tests.
func binaryFBX(text string, version uint32) string {
	le, width := binary.LittleEndian, 4
	if version >= 7500 {
		width = 8
	}
	file := le.AppendUint32([]byte("Kaydara FBX Binary  \x00\x1A\x00"), version)
	text = regexp.MustCompile(`\*\d+ \{\s*a: (.*)\s*\}`).ReplaceAllString(text, "[$1]")
	sized := func(kind byte, s string) { file = append(le.AppendUint32(append(file, kind), uint32(len(s))), s...) }
	var open []int
	for line := range strings.Lines(text) {
		name, rest, isRecord := strings.Cut(strings.TrimSpace(line), ":")
		if name == "}" {
			file = append(file, make([]byte, 3*width+1)...)
			le.PutUint32(file[open[len(open)-1]:], uint32(len(file)))
			open = open[:len(open)-1]
		}
		if !isRecord {
			continue
		}
		start := len(file)
		file = append(append(append(file, make([]byte, 3*width)...), byte(len(name))), name...)
		valuesAt, values := len(file), regexp.MustCompile(`"[^"]*"|\[.*\]|-?\d+`).FindAllString(rest, -1)
		for _, value := range values {
			number, _ := strconv.Atoi(value)
			switch inner := strings.Trim(value, `"[]`); {
			case name == "Content":
				sized('R', string(must(base64.StdEncoding.DecodeString(inner))))
			case value[0] == '"':
				sized('S', regexp.MustCompile(`(.*)::(.*)`).ReplaceAllString(inner, "$2\x00\x01$1"))
			case value[0] == '[':
				var data []byte
				kind, items := byte('i'), strings.Split(inner, ",")
				for _, item := range items {
					if name == "Vertices" {
						kind, data = 'd', must(binary.Append(data, le, float64(must(strconv.Atoi(item)))))
					} else {
						data = le.AppendUint32(data, uint32(must(strconv.Atoi(item))))
					}
				}
				file = append(must(binary.Append(append(file, kind), le, []uint32{uint32(len(items)), 0, uint32(len(data))})), data...)
			case name == "P":
				file = must(binary.Append(append(file, 'D'), le, float64(number)))
			case name == "C" || strings.Contains(rest, "::"):
				file = le.AppendUint64(append(file, 'L'), uint64(number))
			default:
				file = le.AppendUint32(append(file, 'I'), uint32(number))
			}
		}
		for i, field := range []int{len(file), len(values), len(file) - valuesAt} {
			le.PutUint32(file[start+i*width:], uint32(field))
		}
		if strings.HasSuffix(rest, "{") {
			open = append(open, start)
		}
	}
	return string(append(file, make([]byte, 3*width+1)...))
}

func TestFBXRoughnessMetalAndOpacityMaps(t *testing.T) {
	corpus.NeedAssimp(t)
	for _, c := range []struct {
		creator, roughness, metal, opacity string
		wantRoughness                      uint8
	}{
		{"Blender (stable FBX IO)", "ShininessExponent", "ReflectionFactor", "TransparencyFactor", 10},
		{"FBX SDK", "Maya|specularRoughness", "Maya|metalness", "TransparentColor", 10},
		{"FBX SDK", "3dsMax|Parameters|roughness_map", "3dsMax|Parameters|metalness_map", "3dsMax|Parameters|cutout_map", 10},
		{"FBX SDK", "ShininessExponent", "Maya|TEX_metallic_map", "TransparentColor", 245},
	} {
		text := strings.NewReplacer("FBXVersion: 7400", "FBXVersion: 7400\n}\nCreator: \""+c.creator+"\"\nUnused: {", "Objects: {", `Objects: {
	Texture: 20, "Texture::a", "" {
		FileName: "C:\art\a.png"
	}
	Texture: 21, "Texture::b", "" {
		RelativeFilename: "..\b.png"
	}
	Video: 22, "Video::b", "Clip" {
		RelativeFilename: "..\b.png"
		Content: , "`+base64.StdEncoding.EncodeToString([]byte(greyRow(70)))+`"
	}
	Texture: 23, "Texture::c", "" {
		RelativeFilename: "c.png"
	}`, "Connections: {", fmt.Sprintf(`Connections: {
	C: "OP",20,4, %q
	C: "OP",21,4, %q
	C: "OO",22,21
	C: "OP",23,4, %q`, c.roughness, c.metal, c.opacity)).Replace(fbxCharacter("", "skin.png"))
		for kind, file := range map[string]string{"text": text, "7.4": binaryFBX(text, 7400), "7.5": binaryFBX(text, 7500)} {
			what := fmt.Sprint(kind, c)
			m := must(model.LoadFS(texts(map[string]string{"a.fbx": file, "a.png": greyRow(10), "c.png": greyRow(0, 255), "skin.png": greyRow(90)}), "a.fbx"))
			material := m.Materials[0]
			same(t, what+": warnings", m.Warnings, nil)
			same(t, what+": channels",
				[][]uint8{channelOf(material.MetallicRoughnessMap, 1), channelOf(material.MetallicRoughnessMap, 2), channelOf(material.BaseColorMap, 3)},
				[][]uint8{{c.wantRoughness}, {70}, {0, 255}})
			same(t, what+": factors", []float32{material.Roughness, material.Metallic}, []float32{1, 1})
			same(t, what+": mode", material.AlphaMode, model.Mask)
		}
	}
}
