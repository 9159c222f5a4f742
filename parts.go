package madang

import (
	"reflect"

	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Clone copies o and its descendants, and returns the copy of o, which has the same parent.
// The copies share o's assets. Their components need not be registered, and get their own Start.
//
// A component is copied as by assignment. Then, in its exported fields, slices and maps are copied
// too, and what refers to one of the objects or their components is turned to the copy. Other
// pointers, and all unexported fields, are left as they were.
// A kind's Clone then runs on the copy.
func (o GameObject) Clone() GameObject {
	o.change()
	p := sceneParts{o.scene}
	return p.object(scenefile.Clone(p, o.scene.game.kinds.Kinds, o.id()))
}

// sceneParts is a scene as package scenefile takes it apart and puts it together, and as package inspect reads it.
type sceneParts struct{ scene *Scene }

func (o GameObject) id() world.ID { return world.ID{Slot: o.slot, Generation: o.generation} }

func (p sceneParts) object(id world.ID) GameObject {
	return GameObject{p.scene, id.Slot, id.Generation}
}

func (p sceneParts) roots() (roots []world.ID) {
	for _, first := range p.scene.world.Roots {
		for slot := range p.scene.world.Ring(first) {
			roots = append(roots, p.World().ID(slot))
		}
	}
	return roots
}

func (p sceneParts) World() *world.World { return &p.scene.world }

func (p sceneParts) Outline(id world.ID) scenefile.Object {
	o := p.object(id)
	t := o.Transform()
	outline := scenefile.Object{
		Name: o.Name(), Tag: o.Tag(), Layer: uint8(o.Layer()), Inactive: !o.ActiveSelf(), Unsaved: !o.Saved(), Position: t.Position,
		Rotation: scenefile.UnlessUsual(t.Rotation, vmath.NoRotation), Scale: scenefile.UnlessUsual(t.Scale, vmath.One),
	}
	if socket, attached := p.World().Bone(id.Slot); attached {
		bone, _ := o.AttachedTo()
		outline.Bone, outline.Node, outline.BoneScale = &bone, socket.Node, socket.Scaled
	}
	return outline
}

func (p sceneParts) Create(outline *scenefile.Object, parent world.ID) world.ID {
	o := p.scene.New(outline.Name)
	o.SetTag(outline.Tag)
	o.SetLayer(Layer(outline.Layer))
	o.SetSaved(!outline.Unsaved)
	o.SetTransform(vmath.Transform{
		Position: outline.Position, Rotation: scenefile.OrUsual(outline.Rotation, vmath.NoRotation), Scale: scenefile.OrUsual(outline.Scale, vmath.One),
	})
	if parent.Slot != 0 {
		p.scene.move(o.slot, parent.Slot)
	}
	if outline.Inactive {
		o.SetActive(false)
	}
	return o.id()
}

// JoinBone does nothing if the bone has gone: by a reload since a prefab was checked, or by an Attach.
func (p sceneParts) JoinBone(id world.ID, outline *scenefile.Object) {
	m := p.scene.modelOf(p.object(id).Parent().slot)
	if m == nil {
		return
	}
	data, node := m.Data(), outline.Node
	if node >= len(data.Nodes) || data.Nodes[node].Name != *outline.Bone {
		node = data.Node(*outline.Bone)
	}
	if node != model.None {
		p.World().JoinBone(id.Slot, world.Socket{Node: node, Scaled: outline.BoneScale})
	}
}

func (p sceneParts) Pointers(components []any, id world.ID) []any {
	for _, sc := range p.object(id).scripts() {
		components = append(components, sc.component)
	}
	return components
}

func (p sceneParts) Parts(parts []scenefile.Part, id world.ID) []scenefile.Part {
	o, kinds := p.object(id), p.scene.game.kinds
	for _, sc := range o.scripts() {
		part := scenefile.Part{Value: sc.component, State: scenefile.State{Disabled: sc.disabled}}
		if k := kinds.byType[reflect.TypeOf(sc.component)]; k != nil {
			part.Kind = &k.Kind
		}
		sc.heard.save(&part.State)
		parts = append(parts, part)
	}
	for _, k := range kinds.stored {
		if value := k.read(o); value != nil {
			parts = append(parts, scenefile.Part{Value: value, Kind: &k.Kind, State: scenefile.State{Disabled: k.enabled != nil && !k.enabled(o)}})
		}
	}
	return parts
}

func (p sceneParts) Attach(id world.ID, part *scenefile.Part) {
	if sc := p.attach(id, part); sc != nil {
		sc.heard.restore(&part.State)
	}
}

// attach returns nil for a stored component, and for one that its own Attach has taken away.
func (p sceneParts) attach(id world.ID, part *scenefile.Part) *script {
	o, like := p.object(id), script{component: part.Value, disabled: part.Disabled}
	if o.change(); part.Kind != nil {
		like.kind = p.scene.game.kinds.byType[part.Kind.Type]
	}
	sc := o.attach(like)
	if !o.Alive() || sc != nil && sc.removed {
		return nil
	}
	if sc == nil && part.Disabled && like.kind.setEnabled != nil {
		like.kind.setEnabled(o, false)
	}
	return sc
}

func (p sceneParts) Referent(handle any) (_ world.ID, name string, alive bool) {
	var o GameObject
	if plain, isObject := handle.(*GameObject); isObject {
		o = *plain
	} else {
		o = handle.(interface{ Object() GameObject }).Object()
	}
	switch {
	case !o.Alive():
		return world.ID{}, "", false
	case o.scene != p.scene:
		return world.ID{}, o.Name(), true
	}
	return o.id(), o.Name(), true
}

func (p sceneParts) SetHandle(handle any, id world.ID) {
	if plain, isObject := handle.(*GameObject); isObject {
		*plain = p.object(id)
		return
	}
	field := reflect.ValueOf(handle).Elem()
	for _, h := range p.scene.game.kinds.byType[field.Type()].shown {
		if h.field.Type == field.Type() {
			value, _ := h.boxed(p.object(id))
			field.Set(reflect.ValueOf(value))
		}
	}
}
