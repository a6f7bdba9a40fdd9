package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// This file spells out the axes, where a loop over them would be too slow.

// Dimensions is the number of floats in a vector.
const Dimensions = 3

func components(v geom3.Vec) [Dimensions]float64 { return [Dimensions]float64{v.X, v.Y, v.Z} }

func narrow(v geom3.Vec) vecValue { return vecValue{float32(v.X), float32(v.Y), float32(v.Z)} }

func narrowAngular(a geom3.Angular) vecValue { return narrow(a) }

func (v *vecLanes) at(lane uint) geom3.Vec {
	return geom3.Vec{X: float64(v.X[lane]), Y: float64(v.Y[lane]), Z: float64(v.Z[lane])}
}

func (v *vecLanes) set(lane uint, to geom3.Vec) {
	v.X[lane], v.Y[lane], v.Z[lane] = float32(to.X), float32(to.Y), float32(to.Z)
}

func (v *vecLanes) take(lane uint, from *vecLanes, fromLane uint) {
	v.X[lane], v.Y[lane], v.Z[lane] = from.X[fromLane], from.Y[fromLane], from.Z[fromLane]
}

// interleave writes a batch's vectors one after another, each plus an offset.
func (v *vecLanes) interleave(into *[simd.Lanes * Dimensions]float32, offset vecValue) {
	for lane := range simd.Lanes {
		into[3*lane], into[3*lane+1], into[3*lane+2] = v.X[lane]+offset.X, v.Y[lane]+offset.Y, v.Z[lane]+offset.Z
	}
}

func perAxis(v geom3.Vec, change func(float64) float64) geom3.Vec {
	return geom3.V(change(v.X), change(v.Y), change(v.Z))
}

func (s *slabsLanes) span(lane uint) span {
	return span{
		slabOf(s.First.X[lane]), slabOf(s.Last.X[lane]), slabOf(s.First.Y[lane]), slabOf(s.Last.Y[lane]),
		slabOf(s.First.Z[lane]), slabOf(s.Last.Z[lane]),
	}
}

func (p *page) near(s *span) uint64 {
	return p[0][s[0]] & p[1][s[1]] & p[2][s[2]] & p[3][s[3]] & p[4][s[4]] & p[5][s[5]]
}
