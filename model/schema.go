package model

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
)

// document is the part of glTF's JSON that the engine reads and writes.
type document struct {
	Asset              gltfAsset       `json:"asset"`
	ExtensionsUsed     []string        `json:"extensionsUsed,omitzero"`
	ExtensionsRequired []string        `json:"extensionsRequired,omitzero"`
	Scene              ref             `json:"scene,omitzero"`
	Scenes             []gltfScene     `json:"scenes,omitzero"`
	Nodes              []gltfNode      `json:"nodes,omitzero"`
	Meshes             []gltfMesh      `json:"meshes,omitzero"`
	Skins              []gltfSkin      `json:"skins,omitzero"`
	Animations         []gltfAnimation `json:"animations,omitzero"`
	Materials          []gltfMaterial  `json:"materials,omitzero"`
	Textures           []gltfTexture   `json:"textures,omitzero"`
	Samplers           []gltfSampler   `json:"samplers,omitzero"`
	Images             []gltfImage     `json:"images,omitzero"`
	Accessors          []gltfAccessor  `json:"accessors,omitzero"`
	BufferViews        []gltfView      `json:"bufferViews,omitzero"`
	Buffers            []gltfBuffer    `json:"buffers,omitzero"`
	Cameras            []gltfCamera    `json:"cameras,omitzero"`
	Extensions         struct {
		Lights struct {
			Lights []gltfLight `json:"lights"`
		} `json:"KHR_lights_punctual,omitzero"`
	} `json:"extensions,omitzero"`
}

// whole is a count, an offset or a code. It is never negative, and a product of two fits an int64.
type whole int32

// UnmarshalJSON also takes 3.0 and 3e0, as glTF demands.
func (w *whole) UnmarshalJSON(text []byte) error {
	if n, err := strconv.Atoi(string(text)); err == nil && n >= 0 && n < math.MaxInt32 {
		*w = whole(n)
		return nil
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil || f < 0 || f >= math.MaxInt32 || f != math.Trunc(f) {
		return fmt.Errorf("%.40s is out of range: want a whole number from 0 up to the limit of %d", string(text), math.MaxInt32-1)
	}
	*w = whole(f)
	return nil
}

// ref is an index into one of the document's lists, plus one, so that zero means absent.
type ref int32

func refTo(index int) ref { return ref(index + 1) }

// index is None for an absent ref.
func (r ref) index() int { return int(r) - 1 }

// UnmarshalJSON reads an index. Some exporters write null or -1 for one that is absent.
func (r *ref) UnmarshalJSON(text []byte) error {
	if string(text) == "null" || string(text) == "-1" {
		return nil
	}
	var index whole
	err := index.UnmarshalJSON(text)
	*r = refTo(int(index))
	return err
}

// MarshalJSON writes the index.
func (r ref) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, int64(r.index()), 10), nil }

// at follows a ref into a list of the named kind.
func at[T any](list []T, r ref, kind string) (*T, error) {
	if r == 0 {
		return nil, fmt.Errorf("the %s is missing", kind)
	}
	if err := checkIndex(r.index(), len(list), kind); err != nil {
		return nil, err
	}
	return &list[r.index()], nil
}

// assign overwrites a default with a value that the file may have given.
func assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

type gltfAsset struct {
	Version   string `json:"version"`
	Generator string `json:"generator,omitzero"`
}

type gltfScene struct {
	Name  string `json:"name,omitzero"`
	Nodes []ref  `json:"nodes,omitzero"`
}

type gltfNode struct {
	Name        string       `json:"name,omitzero"`
	Children    []ref        `json:"children,omitzero"`
	Mesh        ref          `json:"mesh,omitzero"`
	Skin        ref          `json:"skin,omitzero"`
	Matrix      *[16]float32 `json:"matrix,omitzero"`
	Translation [3]float32   `json:"translation,omitzero"`
	Rotation    [4]float32   `json:"rotation,omitzero"`
	Scale       *[3]float32  `json:"scale,omitzero"`
	Weights     []float32    `json:"weights,omitzero"`
	Camera      ref          `json:"camera,omitzero"`
	Extensions  struct {
		Light struct {
			Light ref `json:"light"`
		} `json:"KHR_lights_punctual,omitzero"`
		Instancing struct {
			Attributes map[string]ref `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
	} `json:"extensions,omitzero"`
}

type gltfMesh struct {
	Name       string          `json:"name,omitzero"`
	Primitives []gltfPrimitive `json:"primitives"`
	Weights    []float32       `json:"weights,omitzero"`
	Extras     meshExtras      `json:"extras,omitzero"`
}

// meshExtras holds the names of morph targets, where exporters have agreed to put them.
type meshExtras struct {
	TargetNames []string `json:"targetNames"`
}

// UnmarshalJSON ignores extras of another shape: they may be any JSON at all.
func (e *meshExtras) UnmarshalJSON(text []byte) error {
	type plain meshExtras
	if unmarshal(text, (*plain)(e)) != nil {
		e.TargetNames = nil
	}
	return nil
}

type gltfPrimitive struct {
	Attributes map[string]ref `json:"attributes"`
	Indices    ref            `json:"indices,omitzero"`
	Material   ref            `json:"material,omitzero"`
	Mode       *whole         `json:"mode,omitzero"`
	Targets    []gltfTarget   `json:"targets,omitzero"`
	Extensions struct {
		Draco *gltfDraco `json:"KHR_draco_mesh_compression"`
	} `json:"extensions,omitzero"`
}

type gltfTarget struct {
	Position ref `json:"POSITION,omitzero"`
	Normal   ref `json:"NORMAL,omitzero"`
}

// The values of gltfPrimitive.Mode.
const (
	modePoints whole = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

type gltfSkin struct {
	Joints              []ref `json:"joints"`
	InverseBindMatrices ref   `json:"inverseBindMatrices,omitzero"`
}

type gltfAnimation struct {
	Name     string        `json:"name,omitzero"`
	Channels []gltfChannel `json:"channels"`
	Samplers []gltfCurve   `json:"samplers"`
}

type gltfChannel struct {
	Sampler ref `json:"sampler"`
	Target  struct {
		Node ref    `json:"node,omitzero"`
		Path string `json:"path"`
	} `json:"target"`
}

// gltfCurve is an animation's sampler.
type gltfCurve struct {
	Input         ref    `json:"input"`
	Output        ref    `json:"output"`
	Interpolation string `json:"interpolation,omitzero"`
}

// glTF's words and codes, by the value of the engine's constant.
var (
	propertyNames      = []string{Position: "translation", Rotation: "rotation", Scale: "scale", Weights: "weights"}
	interpolationNames = []string{Linear: "LINEAR", Step: "STEP", CubicSpline: "CUBICSPLINE"}
	alphaModeNames     = []string{Opaque: "OPAQUE", Mask: "MASK", Blend: "BLEND"}
	wrapCodes          = []whole{Repeat: 10497, Clamp: 33071, Mirror: 33648}
)

type gltfMaterial struct {
	Name string `json:"name,omitzero"`
	PBR  struct {
		BaseColorFactor          *[4]float32 `json:"baseColorFactor,omitzero"`
		MetallicFactor           *float32    `json:"metallicFactor,omitzero"`
		RoughnessFactor          *float32    `json:"roughnessFactor,omitzero"`
		BaseColorTexture         *gltfMap    `json:"baseColorTexture,omitzero"`
		MetallicRoughnessTexture *gltfMap    `json:"metallicRoughnessTexture,omitzero"`
	} `json:"pbrMetallicRoughness"`
	NormalTexture    *gltfMap           `json:"normalTexture,omitzero"`
	OcclusionTexture *gltfMap           `json:"occlusionTexture,omitzero"`
	EmissiveTexture  *gltfMap           `json:"emissiveTexture,omitzero"`
	EmissiveFactor   [3]float32         `json:"emissiveFactor,omitzero"`
	AlphaMode        string             `json:"alphaMode,omitzero"`
	AlphaCutoff      *float32           `json:"alphaCutoff,omitzero"`
	DoubleSided      bool               `json:"doubleSided,omitzero"`
	Extensions       materialExtensions `json:"extensions,omitzero"`
}

type materialExtensions struct {
	Unlit    *struct{} `json:"KHR_materials_unlit,omitzero"`
	Emissive struct {
		Strength *float32 `json:"emissiveStrength,omitzero"`
	} `json:"KHR_materials_emissive_strength,omitzero"`
	Sheen struct {
		Color     [3]float32 `json:"sheenColorFactor"`
		Texture   *gltfMap   `json:"sheenColorTexture,omitzero"`
		Roughness float32    `json:"sheenRoughnessFactor"`
	} `json:"KHR_materials_sheen,omitzero"`
	Transmission struct {
		Factor  float32  `json:"transmissionFactor"`
		Texture *gltfMap `json:"transmissionTexture,omitzero"`
	} `json:"KHR_materials_transmission,omitzero"`
	Volume struct {
		Thickness float32     `json:"thicknessFactor"`
		Distance  float32     `json:"attenuationDistance"`
		Color     *[3]float32 `json:"attenuationColor"`
	} `json:"KHR_materials_volume,omitzero"`
	Glossiness *struct {
		Diffuse         *[4]float32 `json:"diffuseFactor"`
		DiffuseTexture  *gltfMap    `json:"diffuseTexture"`
		Specular        *[3]float32 `json:"specularFactor"`
		Glossiness      *float32    `json:"glossinessFactor"`
		SpecularTexture *gltfMap    `json:"specularGlossinessTexture"`
	} `json:"KHR_materials_pbrSpecularGlossiness,omitzero"`
}

// maps is in the order of Material.Maps.
func (m *gltfMaterial) maps() [7]**gltfMap {
	return [...]**gltfMap{
		&m.PBR.BaseColorTexture, &m.PBR.MetallicRoughnessTexture,
		&m.NormalTexture, &m.OcclusionTexture, &m.EmissiveTexture,
		&m.Extensions.Sheen.Texture, &m.Extensions.Transmission.Texture,
	}
}

type gltfMap struct {
	Index      ref      `json:"index"`
	TexCoord   whole    `json:"texCoord,omitzero"`
	Scale      *float32 `json:"scale,omitzero"`
	Strength   *float32 `json:"strength,omitzero"`
	Extensions struct {
		Transform gltfMapTransform `json:"KHR_texture_transform,omitzero"`
	} `json:"extensions,omitzero"`
}

type gltfMapTransform struct {
	Offset   [2]float32  `json:"offset,omitzero"`
	Rotation float32     `json:"rotation,omitzero"`
	Scale    *[2]float32 `json:"scale,omitzero"`
	TexCoord *whole      `json:"texCoord,omitzero"`
}

type gltfTexture struct {
	Source     ref `json:"source,omitzero"`
	Sampler    ref `json:"sampler,omitzero"`
	Extensions struct {
		WebP  gltfSource `json:"EXT_texture_webp"`
		Basis gltfSource `json:"KHR_texture_basisu"`
		AVIF  gltfSource `json:"EXT_texture_avif"`
	} `json:"extensions,omitzero"`
}

// image refers to the first of a texture's images that the engine can read.
func (t *gltfTexture) image() ref { return cmp.Or(t.Source, t.Extensions.WebP.Source) }

type gltfSource struct {
	Source ref `json:"source"`
}

type gltfSampler struct {
	MagFilter whole `json:"magFilter,omitzero"`
	MinFilter whole `json:"minFilter,omitzero"`
	WrapS     whole `json:"wrapS,omitzero"`
	WrapT     whole `json:"wrapT,omitzero"`
}

// Values of a sampler's filters.
const (
	filterNearest   whole = 9728
	filterLinear    whole = 9729
	filterTrilinear whole = 9987
)

type gltfImage struct {
	Name       string `json:"name,omitzero"`
	URI        string `json:"uri,omitzero"`
	MimeType   string `json:"mimeType,omitzero"`
	BufferView ref    `json:"bufferView,omitzero"`
}

type gltfAccessor struct {
	BufferView    ref         `json:"bufferView,omitzero"`
	ByteOffset    whole       `json:"byteOffset,omitzero"`
	ComponentType whole       `json:"componentType"`
	Count         whole       `json:"count"`
	Type          string      `json:"type"`
	Normalized    bool        `json:"normalized,omitzero"`
	Sparse        *gltfSparse `json:"sparse,omitzero"`
}

// The values of gltfAccessor.ComponentType.
const (
	typeInt8   whole = 5120
	typeUint8  whole = 5121
	typeInt16  whole = 5122
	typeUint16 whole = 5123
	typeUint32 whole = 5125
	typeFloat  whole = 5126
)

// elementTypes is the gltfAccessor.Type of each number of components.
var elementTypes = []string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

// gltfSparse has two parts, each of which is the start of an accessor.
type gltfSparse struct {
	Count   whole        `json:"count"`
	Indices gltfAccessor `json:"indices"`
	Values  gltfAccessor `json:"values"`
}

type gltfView struct {
	Buffer     ref   `json:"buffer"`
	ByteOffset whole `json:"byteOffset,omitzero"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride,omitzero"`
	Extensions struct {
		Meshopt      *gltfPackedView `json:"KHR_meshopt_compression"`
		OlderMeshopt *gltfPackedView `json:"EXT_meshopt_compression"`
	} `json:"extensions,omitzero"`
}

type gltfBuffer struct {
	URI        string `json:"uri,omitzero"`
	ByteLength whole  `json:"byteLength"`
}
