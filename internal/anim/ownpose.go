package anim

import (
	"math"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// ownBudget is the texels of Tables.Own that fill a buffer.
const ownBudget = 120 << 20 / 16

// SetOwnPose lays a pose over an object's clips until it is cleared: a local transform for every node, and a
// weight for each, or nil for all at 1. It reports false, and changes nothing, if the scene has no room for it.
//
// A node of weight 0 goes on playing, and its transform serves only for the bounds. The pose costs nothing
// while it is left alone. This is not for the goroutines of a shared state.
func (s *State) SetOwnPose(slot uint32, locals []vmath.Transform, weights []float32) bool {
	g := s.rig(slot)
	nodes, pose := g.model.Nodes, g.scratch()
	flags, unit := uint32(ownWhole), float32(1e-30)
	for n, local := range locals {
		unit = max(unit, local.Position.Sub(nodes[n].Local.Position).Abs().Largest())
		if rest := nodes[n].Local.Scale; local.Scale.Distance(rest) > 1e-4*rest.Len() {
			flags |= ownScaled
		}
		if weights != nil && weights[n] < 1 {
			flags &^= ownWhole
		}
	}
	texels := s.takeOwn(slot, g.ownSize(flags))
	if texels == nil {
		return false
	}
	copy(pose.Local, locals)
	pose.Update()
	g.palette = g.Palette(g.palette[:0], pose)
	box := g.Bounds(g.palette)
	*flat.Record[ownRecord](texels) = ownRecord{box.Center(), unit, box.Size().Scale(0.5), flags}
	for n, local := range locals {
		q, p, weight := local.Rotation.Normalize(), local.Position.Sub(nodes[n].Local.Position).Scale(1/unit), float32(1)
		if weights != nil {
			weight = vmath.Clamp(weights[n], 0, 1)
		}
		if texels[ownHead+n] = (Texel{pair(q.X, q.Y), pair(q.Z, q.W), pair(p.X, p.Y), pair(p.Z, weight)}); flags&ownScaled != 0 {
			texels[ownHead+len(nodes)+n] = vectorTexel(local.Scale)
		}
	}
	return true
}

// pair packs two numbers from -1 to 1.
func pair(low, high float32) uint32 {
	pack := func(x float32) uint32 { return uint32(uint16(int16(math.Round(float64(x) * math.MaxInt16)))) }
	return pack(low) | pack(high)<<16
}

func unpair(word uint32) (low, high float32) {
	return float32(int16(word)) / math.MaxInt16, float32(int16(word>>16)) / math.MaxInt16
}

func (g *Rig) ownSize(flags uint32) int {
	return ownHead + len(g.model.Nodes)*int(1+flags&ownScaled)
}

// takeOwn returns texels to write an object's pose in, or nil.
func (s *State) takeOwn(slot uint32, size int) []Texel {
	if len(s.own(slot)) == size {
		return s.Own.EditSpan(flat.Span{Start: s.cast(slot).flags & trackClip, Size: size})
	}
	if !s.Own.Fits(size, ownBudget) {
		return nil
	}
	s.act(slot)
	s.ClearOwnPose(slot)
	span := s.Own.Take(size)
	s.edit(slot).clip |= span.Start
	return s.Own.EditSpan(span)
}

// own returns the texels of an object's pose, if it has one.
func (s *State) own(slot uint32) []Texel {
	flags := s.Tracks.Items[slot].clip
	if flags&trackCast == 0 || flags&trackClip == 0 {
		return nil
	}
	texels := s.Own.Items[flags&trackClip:]
	return texels[:s.rig(slot).ownSize(flat.Record[ownRecord](texels).flags)]
}

// HasOwnPose reports whether SetOwnPose has given an object one.
func (s *State) HasOwnPose(slot uint32) bool { return s.own(slot) != nil }

// ClearOwnPose hands an object back to its clips.
func (s *State) ClearOwnPose(slot uint32) {
	if own := s.own(slot); own != nil {
		t := s.edit(slot)
		s.Own.Give(flat.Span{Start: t.clip & trackClip, Size: len(own)})
		t.clip &^= trackClip
	}
}

// overlay lays one node of an own pose over what the clips give it.
func overlay(own []Texel, nodes []model.Node, n int, below vmath.Transform) vmath.Transform {
	head, t, local := flat.Record[ownRecord](own), own[ownHead+n], nodes[n].Local
	var offset vmath.Vec3
	var weight float32
	local.Rotation.X, local.Rotation.Y = unpair(t[0])
	local.Rotation.Z, local.Rotation.W = unpair(t[1])
	offset.X, offset.Y = unpair(t[2])
	offset.Z, weight = unpair(t[3])
	local.Position, local.Rotation = local.Position.Add(offset.Scale(head.unit)), local.Rotation.Normalize()
	if head.flags&ownScaled != 0 {
		local.Scale = texelVector(own[ownHead+len(nodes)+n])
	}
	return mix(below, local, weight)
}

// Reach returns how far from its origin an object's vertices may be.
func (s *State) Reach(slot uint32) float32 {
	reach := s.rig(slot).reach
	if own := s.own(slot); own != nil {
		head := flat.Record[ownRecord](own)
		reach += head.center.Len() + head.extent.Len()
	}
	return reach
}
