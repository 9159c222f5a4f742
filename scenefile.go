package madang

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/vmath"
)

const (
	sceneFormat  = "madang scene"
	prefabFormat = "madang prefab"
	// fileVersion is the one that is written, and the latest that is read.
	fileVersion = 2
	// maxSavedObjects is the most objects in a file.
	maxSavedObjects = 1 << 21
)

// sceneFile is a scene or a prefab as docs/saving.md describes it. A zero field is left out.
type sceneFile struct {
	Format      string                   `json:"format"`
	Version     int                      `json:"version"`
	Layers      map[Layer]string         `json:"layers,omitzero"`
	Environment *savedEnvironment        `json:"environment,omitzero"`
	Models      map[string]savedModel    `json:"models,omitempty"`
	Textures    map[string]savedTexture  `json:"textures,omitempty"`
	Materials   map[string]savedMaterial `json:"materials,omitempty"`
	Objects     []savedObject            `json:"objects"`
}

// savedEnvironment hides the quality settings behind fields that only version 1 fills.
type savedEnvironment struct {
	Environment
	Shadows      *bool `json:",omitzero"`
	ShadowSize   *int  `json:",omitzero"`
	AntiAliasing *bool `json:",omitzero"`
}

type savedModel struct {
	Source string           `json:"source"`
	Clips  []string         `json:"clips,omitzero"` // further files
	Piece  *int             `json:"piece,omitzero"` // the mesh, for what Instantiate made
	Events []AnimationEvent `json:"events,omitzero"`
	// Complete says that the file lists every change to the model, as one from Save does.
	Complete bool `json:"complete,omitzero"`
}

// savedTexture has a Source, a Size or a Model.
type savedTexture struct {
	Source  string          `json:"source,omitzero"`
	Linear  bool            `json:"linear,omitzero"`
	Sampler gfx.SamplerDesc `json:"sampler,omitzero"`

	Size [2]int `json:"size,omitzero"` // of a render texture
	Name string `json:"name,omitzero"` // by which a load finds the scene's

	Model    string `json:"model,omitzero"`
	Material int    `json:"material,omitzero"`
	Map      string `json:"map,omitzero"`
}

// savedMaterial has a Model if it came with one, and then no more unless the game has changed it.
type savedMaterial struct {
	Name    *string `json:"name,omitzero"`    // if it is not the key
	Private bool    `json:"private,omitzero"` // it does not fill the scene's material of that name
	Model   string  `json:"model,omitzero"`
	Index   int     `json:"index,omitzero"`

	Shader      *string              `json:"shader,omitzero"`
	Domain      Domain               `json:"domain,omitzero"`
	DoubleSided bool                 `json:"doubleSided,omitzero"`
	Values      map[string][]float32 `json:"values,omitempty"`
	Textures    map[string]string    `json:"textures,omitempty"`
}

type savedObject struct {
	ID        int     `json:"id,omitzero"`
	Name      string  `json:"name,omitzero"`
	Parent    int     `json:"parent,omitzero"`
	Bone      *string `json:"bone,omitzero"`
	BoneScale bool    `json:"boneScale,omitzero"` // it takes the scale that the default pose gives the bone
	Tag       string  `json:"tag,omitzero"`
	Layer     Layer   `json:"layer,omitzero"`
	Inactive  bool    `json:"inactive,omitzero"`

	Position vmath.Vec3  `json:"position,omitzero"`
	Rotation *vmath.Quat `json:"rotation,omitzero"`
	Euler    *vmath.Vec3 `json:"euler,omitzero"` // for people to write in place of Rotation
	Scale    *vmath.Vec3 `json:"scale,omitzero"`

	Renderer   *savedRenderer   `json:"renderer,omitzero"`
	Collider   *savedCollider   `json:"collider,omitzero"`
	Components []savedComponent `json:"components,omitzero"`
}

// savedRenderer has a Mesh or a Model, which is empty for nil.
type savedRenderer struct {
	Mesh     *string `json:"mesh,omitzero"`
	Material string  `json:"material,omitzero"`

	Model     *string            `json:"model,omitzero"`
	Materials map[int]string     `json:"materials,omitempty"` // in place of the model's
	Hidden    []string           `json:"hidden,omitempty"`
	Morphs    map[string]float32 `json:"morphs,omitempty"`
	Animator  *savedAnimator     `json:"animator,omitzero"`

	Color    *vmath.Color `json:"color,omitzero"`
	Data     vmath.Vec4   `json:"data,omitzero"`
	Disabled bool         `json:"disabled,omitzero"`
	NoShadow bool         `json:"noShadow,omitzero"`
}

// savedCollider names its source as a savedRenderer does.
type savedCollider struct {
	Collider
	Model string `json:"model,omitzero"`
	Mesh  string `json:"mesh,omitzero"`
}

type savedAnimator struct {
	Clip   *string  `json:"clip,omitzero"`
	Time   float32  `json:"time,omitzero"`
	Speed  *float32 `json:"speed,omitzero"`
	Once   bool     `json:"once,omitzero"`
	Paused bool     `json:"paused,omitzero"`
}

type savedComponent struct {
	Type     string           `json:"type"`
	Disabled bool             `json:"disabled,omitzero"`
	Rank     int              `json:"rank,omitzero"`  // among the scene's cameras or lights, from the oldest
	Heard    *float64         `json:"heard,omitzero"` // the phase of the clip up to which a listener has had its events
	Due      []AnimationEvent `json:"due,omitzero"`   // those before that which it was yet to be sent
	Data     jsontext.Value   `json:"data,omitzero"`
}

var domainNames = []string{"opaque", "mask", "transparent"}

var fileSpelling = jsonfile.Join(
	jsonfile.Numbers[vmath.Vec2](), jsonfile.Numbers[vmath.Vec3](), jsonfile.Numbers[vmath.Vec4](),
	jsonfile.Numbers[vmath.Quat](), jsonfile.Numbers[vmath.Color](),
	jsonfile.Names[Clear]("sky", "color", "depth", "nothing"),
	jsonfile.Names[LightKind]("directional", "point", "spot"),
	jsonfile.Names[Domain](domainNames...),
	jsonfile.Names[gfx.Filter]("linear", "nearest"),
	jsonfile.Names[gfx.Wrap]("repeat", "clamp", "mirror"),
)

func fileOptions(spelling jsonfile.Spelling) json.Options {
	return json.JoinOptions(json.WithMarshalers(spelling.Write), json.WithUnmarshalers(spelling.Read), json.Deterministic(true),
		json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
}

// unlessUsual returns nil for the value that a file need not give.
func unlessUsual[T comparable](value, usual T) *T {
	if value == usual {
		return nil
	}
	return &value
}

func orUsual[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}
