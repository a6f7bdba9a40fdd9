package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// ofRectangles finds the facing of two boxes or capsules in closed form. If they are more than margin apart it sets
// only the separating axis, and returns false.
func (f *facing) ofRectangles(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64) bool {
	axisA, _ := poseA.Rotation.Axes()
	axisB, _ := poseB.Rotation.Axes()
	offset := poseB.Position.Sub(poseA.Position)
	turn := geom2.V(axisA.Dot(axisB), axisA.Cross(axisB)).Abs()
	faceA, separationA := partingFace(axisA, a.half, b.half, offset, turn)
	faceB, separationB := partingFace(axisB, b.half, a.half, offset.Neg(), turn)

	face, axis, half, otherAxis, otherHalf := faceA, axisA, a.half, axisB, b.half
	f.separation = separationA
	if separationB > separationA {
		face, axis, half, otherAxis, otherHalf = faceB, axisB, b.half, axisA, a.half
		f.onB, f.separation, f.origin, offset = true, separationB, offset, offset.Neg()
	}
	normal, depth, reach := rectangleFace(face, axis, half)
	f.normal = normal
	if f.separation-(a.radius+b.radius) > margin {
		return false
	}
	f.origin = f.origin.AddScaled(normal, depth)
	f.start, f.end = -reach, reach
	f.faceIDs = [2]uint32{(face + 1) % 4, face}

	otherAxis = inFrame(normal, otherAxis)
	side := lowestFace(otherAxis)
	down, otherDepth, otherReach := rectangleFace(side, otherAxis, otherHalf)
	middle := inFrame(normal, offset).AddScaled(down, otherDepth)
	middle.Y -= depth
	along := down.Perp().Scale(otherReach)
	f.left, f.right = middle.Sub(along), middle.Add(along)
	f.sideIDs = [2]uint32{side, (side + 1) % 4}
	return true
}

// partingFace returns the face of a rectangle that separates it best from another at an offset. Turn holds the sizes
// of the cosine and sine of the angle between them.
func partingFace(axis, half, other, offset, turn geom2.Vec) (face uint32, separation float64) {
	x, y := axis.Dot(offset), axis.Cross(offset)
	alongX := math.Abs(x) - half.X - other.Dot(turn)
	alongY := math.Abs(y) - half.Y - other.Dot(geom2.V(turn.Y, turn.X))
	if alongX > alongY {
		return 2 * signBit(x), alongX
	}
	return 1 + 2*signBit(y), alongY
}

// rectangleFace returns the normal of a face, numbered as in Shape.corners, its distance from the centre and half its
// length. Axis is the rectangle's x axis.
func rectangleFace(face uint32, axis, half geom2.Vec) (normal geom2.Vec, depth, reach float64) {
	if face&1 != 0 {
		axis, half = axis.Perp(), geom2.V(half.Y, half.X)
	}
	return axis.Scale(float64(1 - int(face&2))), half.X, half.Y
}

// lowestFace returns the face whose normal has the least y, on a rectangle with that x axis.
func lowestFace(axis geom2.Vec) uint32 {
	if math.Abs(axis.Y) > math.Abs(axis.X) {
		return 2 - 2*signBit(axis.Y)
	}
	return 3 - 2*signBit(axis.X)
}

func signBit(x float64) uint32 { return uint32(math.Float64bits(x) >> 63) }
