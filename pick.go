package madang

import (
	"cmp"
	"slices"
	"sync"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Pick returns the collider that shows at a pixel, such as the mouse's, among those on some layers
// that c sees. Outside c's viewport, and beyond its far plane, there is none.
func (c *Camera) Pick(pixel vmath.Vec2, layers LayerMask) (_ Hit, found bool) {
	return c.pick(pixel, layers, (*Scene).Raycast)
}

// PickDrawn is Pick for what is drawn, which needs no collider. See [Scene.RaycastDrawn].
func (c *Camera) PickDrawn(pixel vmath.Vec2, layers LayerMask) (_ Hit, found bool) {
	return c.pick(pixel, layers, (*Scene).RaycastDrawn)
}

func (c *Camera) pick(pixel vmath.Vec2, layers LayerMask, cast func(*Scene, vmath.Ray, float32, LayerMask) (Hit, bool)) (Hit, bool) {
	v := c.pixels()
	if x, y := pixel.X-float32(v.X), pixel.Y-float32(v.Y); x < 0 || y < 0 || x >= float32(v.Width) || y >= float32(v.Height) {
		return Hit{}, false
	}
	ray, o := c.Ray(pixel), c.Object()
	return cast(o.Scene(), ray, (c.Far-c.Near)/ray.Direction.Dot(o.Forward()), layers&c.Layers)
}

// RaycastDrawn is Raycast for the triangles of render components, in their present pose and at full
// detail. It passes through what is hidden, and through the back of a face unless its material is
// double-sided. It does not see what a shader cuts out or moves.
//
// It looks at the bounds of every object, on all cores, so it suits a mouse and not a crowd's eyes. It panics inside Parallel.
func (s *Scene) RaycastDrawn(ray vmath.Ray, distance float32, layers LayerMask) (_ Hit, found bool) {
	s.check()
	if ray.Direction = ray.Direction.Normalize(); !(ray.Direction.Len() > 0) {
		return Hit{}, false
	}
	c := SystemOf[collisions](s)
	p := &c.picker
	p.ray, p.first, p.candidates = ray, Hit{Distance: distance}, p.candidates[:0]
	if p.scene, p.layers = s, layers; p.sifting == nil {
		p.sifting = parallel.NewLoop(2048, p.sift)
	}
	s.world.Update() // after which any goroutine may read a matrix
	p.sifting.Run(len(s.world.Nodes))
	slices.SortFunc(p.candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.enter, b.enter), a.object.Compare(b.object)) })
	for _, next := range p.candidates {
		if next.enter > p.first.Distance {
			break
		}
		p.try(next.object, c.solids.of(drawnModel(next.object)))
	}
	if !p.first.Object.Alive() {
		return Hit{}, false
	}
	return p.first, true
}

// picker is one RaycastDrawn, and is kept for its memory.
type picker struct {
	scene   *Scene
	layers  LayerMask
	sifting *parallel.Loop
	lock    sync.Mutex // of candidates

	ray        vmath.Ray
	first      Hit
	candidates []candidate
	vertices   []vmath.Vec3
}

// sift finds the candidates among some slots.
func (p *picker) sift(from, to int) {
	s := p.scene
	var spare vmath.Affine
	for slot := uint32(max(from, 1)); slot < uint32(to); slot++ {
		shape := s.renderer.Shape(slot)
		if shape == nil || !p.layers.Has(Layer(s.world.Layers[slot])) || s.world.Flags[slot].Has(world.Inactive) || !s.renderer.Enabled(slot) {
			continue
		}
		bounds := shape.Bounds
		if s.renderer.Form(slot) == render.Animator {
			bounds = bounds.Union(vmath.BoxAround(vmath.Vec3{}, vmath.One.Scale(s.anim.Reach(slot))))
		}
		if enter, hit := p.ray.HitBox(bounds.Transform(*s.world.Kept(slot, &spare))); hit && enter <= p.first.Distance {
			p.lock.Lock()
			p.candidates = append(p.candidates, candidate{s.object(slot), enter})
			p.lock.Unlock()
		}
	}
}

// candidate is an object whose bounds a ray enters.
type candidate struct {
	object GameObject
	enter  float32
}

// picking is what a picker keeps of a model.
type picking struct {
	pose  *model.Pose
	rigid map[*model.Primitive]*collide.Mesh // nil for one with nothing to hit
}

func (p *picker) try(o GameObject, solid *solid) {
	s, data := o.scene, solid.data
	if solid.pose == nil {
		solid.pose, solid.rigid = data.NewPose(), map[*model.Primitive]*collide.Mesh{}
	}
	pose, world := solid.pose, o.World()
	s.poseAsDrawn(o.slot, data, pose)
	for n := range data.Nodes {
		node := &data.Nodes[n]
		if node.Mesh == model.None {
			continue
		}
		if hidden, _ := s.renderer.Hidden(o.slot, n); hidden {
			continue
		}
		for i := range data.Meshes[node.Mesh].Primitives {
			primitive := &data.Meshes[node.Mesh].Primitives[i]
			if primitive.Mode != model.Triangles {
				continue
			}
			material := Renderer{o}.material(materialIndex(data, primitive))
			if material == nil {
				continue
			}
			// The sign of a front face's normal along the ray, or 0 if both sides show.
			space := pose.World[n].Mul(world)
			skinned := node.Skin != model.None && len(primitive.Influences) > 0
			if skinned {
				space = world
			}
			front := -vmath.Sign(space.Determinant())
			if material.DoubleSided() {
				front = 0
			}
			morphed := slices.ContainsFunc(pose.Weights[n], func(weight float32) bool { return weight != 0 })
			if skinned || morphed || !p.tryRigid(o, solid.mesh(primitive), primitive, &space, front) {
				p.vertices = pose.Vertices(p.vertices[:0], n, i)
				p.tryEach(o, primitive.Indices, &world, front)
			}
		}
	}
}

func materialIndex(data *model.Model, p *model.Primitive) int {
	if p.Material == model.None {
		return len(data.Materials)
	}
	return p.Material
}

// poseAsDrawn fills a pose's matrices and weights with those of an object.
func (s *Scene) poseAsDrawn(slot uint32, data *model.Model, pose *model.Pose) {
	if s.renderer.Form(slot) == render.Mesh {
		return
	}
	playback, seconds := s.anim.Playback(slot, 0), float32(0)
	if playback.Clip != model.None {
		seconds = float32(playback.Phase) * data.Clips[playback.Clip].Duration
	}
	pose.Sample(playback.Clip, seconds)
	pose.Update()
	for node, weights := range pose.Weights {
		if playback.Weight < 1 || s.anim.Acts(slot) { // more than one clip shows
			pose.World[node] = s.anim.NodeTransform(slot, node)
		}
		for target := range weights {
			if weight, fixed := s.renderer.Morph(slot, node, target); fixed {
				weights[target] = weight
			}
		}
	}
}

func (p *picking) mesh(primitive *model.Primitive) *collide.Mesh {
	mesh, tried := p.rigid[primitive]
	if !tried && len(primitive.Indices) > 0 {
		mesh, _ = collide.NewMesh(primitive.Positions, primitive.Indices)
		p.rigid[primitive] = mesh
	}
	return mesh
}

// tryRigid reports whether it has settled the matter, which it has not if it meets the back of a face.
func (p *picker) tryRigid(o GameObject, mesh *collide.Mesh, primitive *model.Primitive, space *vmath.Affine, front float32) bool {
	if mesh == nil {
		return true
	}
	point, shape := collide.Sphere(p.ray.Origin, 0), collide.Place(space, mesh)
	_, contact, hit := point.Cast(p.ray.Direction, p.first.Distance, &shape)
	if !hit {
		return true
	}
	var triangle collide.Triangle
	for i, index := range primitive.Indices[3*contact.Piece:][:3] {
		triangle.Corners[i] = space.Point(primitive.Positions[index])
	}
	return p.tryTriangle(o, &triangle, front)
}

// tryEach goes through the triangles of the picker's vertices.
func (p *picker) tryEach(o GameObject, indices []uint32, world *vmath.Affine, front float32) {
	// Most lie wholly to one side of one of two planes through the ray.
	turn := vmath.LookRotation(p.ray.Direction, vmath.Up)
	right, up := turn.Rotate(vmath.Right), turn.Rotate(vmath.Up)
	sides := func(v vmath.Vec3) (bits int) {
		v = v.Sub(p.ray.Origin)
		if x := v.Dot(right); x > 1e-3 {
			bits = 1
		} else if x < -1e-3 {
			bits = 2
		}
		if y := v.Dot(up); y > 1e-3 {
			bits |= 4
		} else if y < -1e-3 {
			bits |= 8
		}
		return bits
	}
	for i, vertex := range p.vertices {
		p.vertices[i] = world.Point(vertex)
	}
	for ; len(indices) >= 3; indices = indices[3:] {
		if a, b, c := p.vertices[indices[0]], p.vertices[indices[1]], p.vertices[indices[2]]; sides(a)&sides(b)&sides(c) == 0 {
			p.tryTriangle(o, &collide.Triangle{Corners: [3]vmath.Vec3{a, b, c}}, front)
		}
	}
}

func (p *picker) tryTriangle(o GameObject, triangle *collide.Triangle, front float32) (hit bool) {
	point, shape := collide.Sphere(p.ray.Origin, 0), triangle.Shape()
	distance, contact, hit := point.Cast(p.ray.Direction, p.first.Distance, &shape)
	if hit = hit && front*triangle.Normal().Dot(p.ray.Direction) >= 0; hit {
		p.first = Hit{o, contact.Point, contact.Normal, distance}
	}
	return hit
}
