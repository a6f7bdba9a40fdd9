package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// setRelative sets pose to that of b in the frame of a.
func setRelative(pose, a, b *geom2.Pose) {
	pose.Position, pose.Rotation = a.Rotation.Unapply(b.Position.Sub(a.Position)), a.Rotation.Inverse().Mul(b.Rotation)
}

// ofOutlines finds the facing of any two cores that have faces. If they are more than margin apart it sets only a
// separating axis, and returns false.
func (f *facing) ofOutlines(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64) bool {
	var roomA, roomB [4]corner
	cores := [2][]corner{a.corners(&roomA), b.corners(&roomB)}
	poses := [2]*geom2.Pose{poseA, poseB}
	var others [2]geom2.Pose // the other's pose, in the frame of each
	setRelative(&others[0], poseA, poseB)
	setRelative(&others[1], poseB, poseA)

	var owner uint32
	face, separation := bestFace(cores[0], cores[1], &others[0])
	if faceB, separationB := bestFace(cores[1], cores[0], &others[1]); separationB > separation {
		face, owner, separation = faceB, 1, separationB
	}
	own, pose := cores[owner], poses[owner]
	normal := own[face].Normal
	f.owner, f.normal, f.separation = owner, pose.Rotation.Apply(normal), separation
	if separation-(a.radius+b.radius) > margin {
		return false
	}
	next := after(face, own)
	origin := own[next].At
	f.origin = pose.Position.Sub(poseA.Position).Add(pose.Rotation.Apply(origin))
	f.end = max(own[face].At.Sub(origin).Cross(normal), 0)
	side, afterSide := f.setSide(normal, origin, cores[owner^1], &others[owner])
	f.setCorners(uint32(face), uint32(next), side, afterSide)
	return true
}

// ofPlane finds the facing of a plane and a core that has faces.
func (f *facing) ofPlane(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose) {
	if a.form != halfPlane {
		f.owner, f.origin = 1, poseB.Position.Sub(poseA.Position)
		a, poseA, b, poseB = b, poseB, a, poseA
	}
	f.normal = poseA.Rotation.Apply(a.normal())
	var room [4]corner
	var pose geom2.Pose
	setRelative(&pose, poseA, poseB)
	side, afterSide := f.setSide(a.normal(), geom2.Vec{}, b.corners(&room), &pose)
	f.setCorners(0, 0, side, afterSide)
	f.start, f.end, f.separation = math.Inf(-1), math.Inf(1), min(f.left.Y, f.right.Y)
}

// setSide finds the side of a core that faces the face, and returns its corners. All is in the frame of the face's shape.
func (f *facing) setSide(normal, origin geom2.Vec, corners []corner, pose *geom2.Pose) (left, right uint32) {
	up := pose.Rotation.Unapply(normal)
	side, least := 0, math.Inf(1)
	for i := range corners {
		rise := corners[i].Normal.Dot(up)
		side += (i - side) * int(bit(rise < least))
		least = min(least, rise)
	}
	next, offset := after(side, corners), pose.Position.Sub(origin)
	f.left = inFrame(normal, pose.Rotation.Apply(corners[side].At).Add(offset))
	f.right = inFrame(normal, pose.Rotation.Apply(corners[next].At).Add(offset))
	return uint32(side), uint32(next)
}

// manyCorners is the number of corners from which tracking the lowest one from face to face is faster than testing them all.
const manyCorners = 12

// bestFace returns the face of a core above which another core, at a pose in the first's frame, lies highest.
func bestFace(own, other []corner, pose *geom2.Pose) (face int, separation float64) {
	if len(other) >= manyCorners {
		return bestFaceOfMany(own, other, pose)
	}
	separation = math.Inf(-1)
	for i := range own {
		normal := own[i].Normal
		s := leastHeight(other, pose.Rotation.Unapply(normal)) + (normal.Dot(pose.Position) - own[i].Offset)
		face += (i - face) * int(bit(s > separation))
		separation = max(separation, s)
	}
	return face, separation
}

// bestFaceOfMany is bestFace in linear time: as the faces turn, the other's lowest corner only moves forward.
func bestFaceOfMany(own, other []corner, pose *geom2.Pose) (face int, separation float64) {
	separation = math.Inf(-1)
	low := 0
	for i := range own {
		normal := own[i].Normal
		up := pose.Rotation.Unapply(normal)
		// After a sharp turn the last lowest corner may be on the level top, where a descent would stall.
		if i == 0 || normal.Dot(own[i-1].Normal) < 0 {
			low, _ = lowest(other, up)
		}
		height := other[low].At.Dot(up)
		for next := after(low, other); other[next].At.Dot(up) < height; next = after(low, other) {
			low, height = next, other[next].At.Dot(up)
		}
		if s := height + (normal.Dot(pose.Position) - own[i].Offset); s > separation {
			face, separation = i, s
		}
	}
	return face, separation
}
