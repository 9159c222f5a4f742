package main

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Lengths in metres.
const (
	spacing       = 1.9 // between men in the ranks
	wallLength    = 16  // of a section
	wallHeight    = 8
	wallWidth     = 6
	garrisonFront = 14 // from the outside of the walls
)

// plan is the layout of a battle, all of which follows from the number of soldiers.
// The attackers face +Z, and the armies meet at a Z of 0.
type plan struct {
	soldiers int
	files    int     // along each side of a regiment
	pitch    float32 // from one regiment to the next
	columns  int     // of regiments in the field
	gap      float32 // from 0 to each front line

	attackers, sally, garrison, sentries int // the men of each force
	across, deep                         int // the fortress, in sections of wall

	bounds   vmath.Box // where soldiers may go
	fortress vmath.Box // along the middle of its walls, at the height of their feet
	flag     vmath.Vec3
	grandeur float32 // the scale of the keep
	dawn     float32 // seconds after the start
}

func newPlan(soldiers int) plan {
	n := float64(soldiers)
	p := plan{soldiers: soldiers, files: int(1.45 * math.Pow(n, 0.225)), attackers: soldiers * 53 / 100, garrison: soldiers / 16}
	p.pitch = float32(p.files)*spacing*1.2 + 2
	p.gap = 36 + p.pitch/2
	p.columns = int(math.Sqrt(4.5*float64(p.regiments(p.attackers))) + 1)

	p.grandeur = vmath.Clamp(p.pitch/20, 1, 3)
	courtyard := 20 + 28*p.grandeur // behind the garrison, for the flag and the keep
	side := vmath.Sqrt(float32(p.regiments(p.garrison))) * p.pitch
	p.across, p.deep = int(1.3*side/wallLength+4)|1, int((0.85*side+p.pitch+courtyard)/wallLength+1)|1
	p.sentries = (p.across - 1) * min(soldiers/75, 24)
	p.sally = soldiers - p.attackers - p.garrison - p.sentries

	front, width, depth := p.gap+p.depth(p.sally)+24, float32(p.across)*wallLength+wallWidth, float32(p.deep)*wallLength+wallWidth
	rise := 4 + min(front/12, 30)
	p.fortress = vmath.Box{Min: v3(-width/2, rise, front), Max: v3(width/2, rise, front+depth)}
	p.flag = v3(0, rise, front+depth-courtyard+4)
	reach := max(float32(p.columns)*p.pitch, width)/2 + p.pitch + 20
	p.bounds = vmath.Box{Min: v3(-reach, 0, -p.gap-p.depth(p.attackers)-20), Max: v3(reach, 0, front+depth+20)}
	p.dawn = 200 + p.bounds.Size().Z/2
	return p
}

// regiments returns how many of those some men make.
func (p *plan) regiments(men int) int { return (men + p.files*p.files - 1) / (p.files * p.files) }

// depth returns that of some men in the field.
func (p *plan) depth(men int) float32 {
	return float32((p.regiments(men)+p.columns-1)/p.columns) * p.pitch
}

func (p *plan) garrisonColumns() int { return int((p.fortress.Size().X - 2*garrisonFront) / p.pitch) }

func (p *plan) bowshot() float32 { return 40 + 2.6*p.pitch }

// outside returns how far a point lies beyond a box, seen from above.
func outside(box vmath.Box, point vmath.Vec3) float32 {
	return level(point.Sub(within(box, point))).Len()
}

// within returns the nearest point of a box.
func within(box vmath.Box, point vmath.Vec3) vmath.Vec3 { return point.Max(box.Min).Min(box.Max) }
