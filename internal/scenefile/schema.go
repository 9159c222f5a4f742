package scenefile

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// The formats.
const (
	SceneFormat  = "madang scene"
	PrefabFormat = "madang prefab"
)

const (
	// Version is the one that is written, and the latest that is read.
	Version = 2
	// MaxObjects is the most objects in a file.
	MaxObjects = 1 << 22
	// maxText is the most bytes that a compressed file may stand for.
	maxText = 4 * asset.MaxFileSize
)

// File is a scene or a prefab as docs/saving.md describes it. A zero field is left out.
type File struct {
	Format      string              `json:"format"`
	Version     int                 `json:"version"`
	Layers      map[uint8]string    `json:"layers,omitzero"`
	Environment any                 `json:"environment,omitzero"`
	Models      map[string]Model    `json:"models,omitempty"`
	Textures    map[string]Texture  `json:"textures,omitempty"`
	Materials   map[string]Material `json:"materials,omitempty"`
	Objects     []Object            `json:"objects"` // last, as the writer adds them to the text
}

// Model is an entry in the table of models.
type Model struct {
	Source string        `json:"source"`
	Clips  []string      `json:"clips,omitzero"` // further files
	Piece  *int          `json:"piece,omitzero"` // the mesh, for what Instantiate made
	Events []Event       `json:"events,omitzero"`
	Graph  *motion.Graph `json:"graph,omitzero"`
	Hidden []string      `json:"hidden,omitempty"` // parts
	Team   []string      `json:"team,omitempty"`
	// Complete says that the file lists every change to the model, as one from Save does.
	Complete bool `json:"complete,omitzero"`
}

// Texture has a Source, a Size or a Model.
type Texture struct {
	Source  string          `json:"source,omitzero"`
	Linear  bool            `json:"linear,omitzero"`
	Sampler gfx.SamplerDesc `json:"sampler,omitzero"`

	Size [2]int `json:"size,omitzero"` // of a render texture
	Name string `json:"name,omitzero"` // by which a load finds the scene's

	Model    string `json:"model,omitzero"`
	Material int    `json:"material,omitzero"`
	Map      string `json:"map,omitzero"`
}

// Material has a Model if it came with one, and then no more unless the game has changed it.
type Material struct {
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

// Object is one object. Its fields up to Scale are its outline.
type Object struct {
	ID        int     `json:"id,omitzero"`
	Name      string  `json:"name,omitzero"`
	Parent    int     `json:"parent,omitzero"`
	Bone      *string `json:"bone,omitzero"`
	BoneScale bool    `json:"boneScale,omitzero"` // it takes the scale that the default pose gives the bone
	Tag       string  `json:"tag,omitzero"`
	Layer     uint8   `json:"layer,omitzero"`
	Inactive  bool    `json:"inactive,omitzero"`

	Position vmath.Vec3  `json:"position,omitzero"`
	Rotation *vmath.Quat `json:"rotation,omitzero"`
	Euler    *vmath.Vec3 `json:"euler,omitzero"` // for people to write in place of Rotation
	Scale    *vmath.Vec3 `json:"scale,omitzero"`

	Renderer   jsontext.Value `json:"renderer,omitzero"`
	Collider   jsontext.Value `json:"collider,omitzero"`
	Components []Component    `json:"components,omitempty"`

	// For clones, and what a load has found.
	Node    int  `json:"-"` // the bone's index, as names may repeat
	Unsaved bool `json:"-"`
}

// memberNames are those of the kinds of component that have a key of their own in an object.
var memberNames = [...]string{"renderer", "collider"}

func (o *Object) member(name string) *jsontext.Value {
	if name == memberNames[0] {
		return &o.Renderer
	}
	return &o.Collider
}

// Component is an entry in an object's list.
type Component struct {
	Type string `json:"type"`
	State
	Data jsontext.Value `json:"data,omitzero"`
}

// State is what the scene knows of a component, besides its value.
type State struct {
	Disabled bool `json:"disabled,omitzero"`
	Rank     int  `json:"rank,omitzero"` // among those of a listed kind, from the oldest
	*Hearing      // nil for most
}

// Hearing is how far a listener is through its clips' events.
type Hearing struct {
	Heard  *float64   `json:"heard,omitzero"`  // the phase of the clip up to which it has had them
	Layers []*float64 `json:"layers,omitzero"` // the same, for each layer over the base
	Due    []Event    `json:"due,omitzero"`    // those before that which it was yet to be sent
}

// Hear returns the Hearing to be changed, which it makes if there is none.
func (s *State) Hear() *Hearing {
	if s.Hearing == nil {
		s.Hearing = new(Hearing)
	}
	return s.Hearing
}

// Event is a name at a time in a clip.
type Event struct {
	Name string
	Clip string
	Time float32
}

// Domain is an index of DomainNames.
type Domain uint8

// DomainNames spells a shader's queue.
var DomainNames = []string{"opaque", "mask", "transparent"}

var spelling = jsonfile.Join(
	jsonfile.Numbers[vmath.Vec2](), jsonfile.Numbers[vmath.Vec3](), jsonfile.Numbers[vmath.Vec4](),
	jsonfile.Numbers[vmath.Quat](), jsonfile.Numbers[vmath.Color](),
	jsonfile.Names[Domain](DomainNames...),
	jsonfile.Names[gfx.Filter]("linear", "nearest"),
	jsonfile.Names[gfx.Wrap]("repeat", "clamp", "mirror"),
)

// plainOptions is for what comes before a file's objects.
var plainOptions = jsonfile.Options(spelling)

// UnlessUsual returns nil for the value that a file need not give.
func UnlessUsual[T comparable](value, usual T) *T {
	if value == usual {
		return nil
	}
	return &value
}

// OrUsual undoes UnlessUsual.
func OrUsual[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}
