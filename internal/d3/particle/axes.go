package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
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

func fromComponents(c [Dimensions]float64) geom3.Vec { return geom3.V(c[0], c[1], c[2]) }

func taxicab(v geom3.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

func blockSolid(b *collide.Block, pose geom3.Pose) solidRow {
	right, up, _ := pose.Rotation.Axes()
	return solidRow{
		Center: narrow(pose.Position), Right: narrow(right), Up: narrow(up), Half: narrow(b.Half), Disc: float32(b.Disc), Radius: float32(b.Radius),
	}
}

// sidesHaveEdges says whether the solid of a side ends where that side does.
const sidesHaveEdges = false

// trimToSide would cut a plane's solid down to a side of a shape, but no solid has the outline of a hull's face.
func (*solidRow) trimToSide(*collide.Shape, int, geom3.Pose) {}
