package main

import (
	"iter"
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

const turn = 2 * math.Pi

var v3 = vmath.V3

// heading returns the level direction at an angle from +Z, towards +X.
func heading(angle float32) vmath.Vec3 { return v3(vmath.Sin(angle), 0, vmath.Cos(angle)) }

// level returns v without its height.
func level(v vmath.Vec3) vmath.Vec3 { return v3(v.X, 0, v.Z) }

func finite(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !vmath.Finite(x) })
}

// dice are random numbers that depend only on their seeds, so each core rolls the same for a soldier.
type dice uint64

func newDice(a, b int) dice { return dice(a)<<32 ^ dice(b) }

// roll returns a number from 0 up to 1.
func (d *dice) roll() float32 {
	*d += 0x9e3779b97f4a7c15
	x := (*d ^ *d>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float32(x>>40) / (1 << 24)
}

func (d *dice) between(low, high float32) float32 { return vmath.Lerp(low, high, d.roll()) }

// scatter returns a level offset of up to a distance along each axis.
func (d *dice) scatter(distance float32) vmath.Vec3 {
	return v3(d.between(-distance, distance), 0, d.between(-distance, distance))
}

// arc is the path of something thrown.
type arc struct{ From, Velocity vmath.Vec3 }

const gravity = 9.8

// throw returns the arc that joins two points in a time.
func throw(from, to vmath.Vec3, seconds float32) arc {
	return arc{from, to.Sub(from).Scale(1 / seconds).Add(v3(0, gravity*seconds/2, 0))}
}

func (a arc) at(seconds float32) vmath.Vec3 {
	return a.From.Add(a.velocityAt(seconds / 2).Scale(seconds))
}

func (a arc) velocityAt(seconds float32) vmath.Vec3 { return a.Velocity.Sub(v3(0, gravity*seconds, 0)) }

// upTo counts from 0, in numbers that are ready to measure with.
func upTo(count int) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		for i := range count {
			if !yield(float32(i)) {
				return
			}
		}
	}
}
