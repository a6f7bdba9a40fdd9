package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// ofRectangles finds the facing of two boxes or capsules in closed form. If they are more than margin apart it sets
// only the separating axis, and returns false.
//
// Which axis wins cannot be predicted, so it is chosen by indexing instead of branching. Axes 0 and 1 are a's x and y,
// and 2 and 3 are b's.
func (f *facing) ofRectangles(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64) bool {
	var axes [4]geom2.Vec
	var along, gaps [4]float64
	ax, ay := poseA.Rotation.Axes()
	bx, by := poseB.Rotation.Axes()
	offset := poseB.Position.Sub(poseA.Position)
	axes[0], axes[1], axes[2], axes[3] = ax, ay, bx, by
	along[0], along[1], along[2], along[3] = ax.Dot(offset), ay.Dot(offset), bx.Dot(offset), by.Dot(offset)
	cos, sin := math.Abs(ax.Dot(bx)), math.Abs(ay.Dot(bx))
	gaps[0] = math.Abs(along[0]) - a.half.X - b.half.Dot(geom2.V(cos, sin))
	gaps[1] = math.Abs(along[1]) - a.half.Y - b.half.Dot(geom2.V(sin, cos))
	gaps[2] = math.Abs(along[2]) - b.half.X - a.half.Dot(geom2.V(cos, sin))
	gaps[3] = math.Abs(along[3]) - b.half.Y - a.half.Dot(geom2.V(sin, cos))
	ofA, ofB := bit(gaps[1] >= gaps[0]), 2+bit(gaps[3] >= gaps[2])
	f.owner = bit(gaps[ofB] > gaps[ofA])
	best := (ofA + f.owner*(ofB-ofA)) % 4
	backward := signBit(along[best]) ^ f.owner
	normal := axes[best].Scale(signs[backward%2])
	f.normal, f.separation = normal, gaps[best]
	if f.separation-(a.radius+b.radius) > margin {
		return false
	}

	var half [4]float64
	half[0], half[1], half[2], half[3] = a.half.X, a.half.Y, b.half.X, b.half.Y
	f.origin = offset.Scale(shares[f.owner]).AddScaled(normal, half[best])
	f.start, f.end = -half[best^1], half[best^1]

	// The side is perpendicular to the other's axis that is most nearly along the normal.
	other := best&2 ^ 2
	other |= bit((cos > sin) == (best&1 == 1))
	axis := inFrame(normal, axes[other%4])
	turned := signBit(axis.Y) ^ 1
	down := axis.Scale(signs[turned%2])
	middle := inFrame(normal, offset).Scale(signs[f.owner%2]).AddScaled(down, half[other%4])
	middle.Y -= half[best]
	reach := down.Perp().Scale(half[other%4^1])
	f.left, f.right = middle.Sub(reach), middle.Add(reach)

	face, side := best&1|backward<<1, other&1|turned<<1 // numbered as in Shape.corners
	f.setCorners(face, (face+1)%4, side, (side+1)%4)
	return true
}

// These tables stand in for branches.
var (
	signs  = [2]float64{1, -1}
	shares = [2]float64{0, 1}
)

func signBit(x float64) uint32 { return uint32(math.Float64bits(x) >> 63) }

// bit compiles to no branch.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
