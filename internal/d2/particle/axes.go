package particle

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/simd"
)

// This file spells out the axes, where a loop over them would be too slow.

// Dimensions is the number of floats in a vector.
const Dimensions = 2

func components(v geom2.Vec) [Dimensions]float64 { return [Dimensions]float64{v.X, v.Y} }

func narrow(v geom2.Vec) vecValue { return vecValue{float32(v.X), float32(v.Y)} }

func narrowAngular(a geom2.Angular) singleValue { return singleValue{float32(a)} }

func (v *vecLanes) at(lane uint) geom2.Vec {
	return geom2.Vec{X: float64(v.X[lane]), Y: float64(v.Y[lane])}
}

func (v *vecLanes) set(lane uint, to geom2.Vec) { v.X[lane], v.Y[lane] = float32(to.X), float32(to.Y) }

func (v *vecLanes) take(lane uint, from *vecLanes, fromLane uint) {
	v.X[lane], v.Y[lane] = from.X[fromLane], from.Y[fromLane]
}

// interleave writes a batch's vectors one after another, each plus an offset.
func (v *vecLanes) interleave(into *[simd.Lanes * Dimensions]float32, offset vecValue) {
	for lane := range simd.Lanes {
		into[2*lane], into[2*lane+1] = v.X[lane]+offset.X, v.Y[lane]+offset.Y
	}
}

func perAxis(v geom2.Vec, change func(float64) float64) geom2.Vec {
	return geom2.V(change(v.X), change(v.Y))
}

func fromComponents(c [Dimensions]float64) geom2.Vec { return geom2.V(c[0], c[1]) }

func taxicab(v geom2.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

func blockSolid(b *collide.Block, pose geom2.Pose) solidRow {
	_, up := pose.Rotation.Axes()
	return solidRow{Center: narrow(pose.Position), Up: narrow(up), Half: narrow(b.Half), Radius: float32(b.Radius)}
}

// sidesHaveEdges says whether the solid of a side ends where that side does.
const sidesHaveEdges = true

// trimToSide cuts a line's solid down to a side of a polygon.
func (s *solidRow) trimToSide(form *collide.Shape, side int, pose geom2.Pose) {
	from, to := form.Edge(side)
	s.Center, s.Half.X = narrow(pose.Apply(from.Lerp(to, 0.5))), float32(from.Dist(to)/2)
}
