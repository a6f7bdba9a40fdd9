package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// relative returns the pose of b in the frame of a.
func relative(a, b *geom2.Pose) geom2.Pose {
	return geom2.Pose{Position: a.Unapply(b.Position), Rotation: a.Rotation.Inverse().Mul(b.Rotation)}
}

// ofOutlines finds the facing of any two cores that have faces. If they are more than margin apart it sets only a
// separating axis, and returns false.
func (f *facing) ofOutlines(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64, cache *Cache) bool {
	var roomA, roomB [4]corner
	cornersA, cornersB := a.corners(&roomA), b.corners(&roomB)
	aInB, bInA := relative(poseB, poseA), relative(poseA, poseB)
	radii := a.radius + b.radius

	face := int(cache.face) - 1
	f.onB, f.separation = cache.onB, math.Inf(-1)
	if f.onB && uint(face) < uint(len(cornersB)) {
		f.separation = faceSeparation(&cornersB[face], cornersA, &aInB)
	} else if !f.onB && uint(face) < uint(len(cornersA)) {
		f.separation = faceSeparation(&cornersA[face], cornersB, &bInA)
	}
	if !(f.separation-radii > margin) {
		face, f.separation = bestFace(cornersA, cornersB, &bInA)
		f.onB = false
		if faceB, separation := bestFace(cornersB, cornersA, &aInB); separation > f.separation {
			face, f.separation, f.onB = faceB, separation, true
		}
	}

	own, pose, other, otherPose := cornersA, poseA, cornersB, &bInA
	if f.onB {
		own, pose, other, otherPose = cornersB, poseB, cornersA, &aInB
	}
	normal := own[face].Normal
	f.normal = pose.Rotation.Apply(normal)
	if f.separation-radii > margin {
		*cache = Cache{uint32(face + 1), f.onB}
		return false
	}
	*cache = Cache{}
	next := after(face, own)
	origin := own[next].At
	f.origin = pose.Position.Sub(poseA.Position).Add(pose.Rotation.Apply(origin))
	f.end = max(own[face].At.Sub(origin).Cross(normal), 0)
	f.faceIDs = [2]uint32{uint32(next), uint32(face)}
	f.setSide(normal, origin, other, otherPose)
	return true
}

// ofPlane finds the facing of a plane and a core that has faces. It returns false for two planes.
func (f *facing) ofPlane(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose) bool {
	if a.form != halfPlane {
		f.onB, f.origin = true, poseB.Position.Sub(poseA.Position)
		a, poseA, b, poseB = b, poseB, a, poseA
	}
	f.normal = poseA.Rotation.Apply(a.normal)
	if b.form == halfPlane {
		f.separation = math.Inf(1)
		return false
	}
	var room [4]corner
	pose := relative(poseA, poseB)
	f.setSide(a.normal, geom2.Vec{}, b.corners(&room), &pose)
	f.start, f.end, f.separation = math.Inf(-1), math.Inf(1), min(f.left.Y, f.right.Y)
	return true
}

// setSide finds the side of a core that faces the face. All is given in the frame of the face's shape.
func (f *facing) setSide(normal, origin geom2.Vec, corners []corner, pose *geom2.Pose) {
	up := pose.Rotation.Unapply(normal)
	side, least := 0, math.Inf(1)
	for i := range corners {
		if rise := corners[i].Normal.Dot(up); rise < least {
			side, least = i, rise
		}
	}
	next := after(side, corners)
	f.left = inFrame(normal, pose.Apply(corners[side].At).Sub(origin))
	f.right = inFrame(normal, pose.Apply(corners[next].At).Sub(origin))
	f.sideIDs = [2]uint32{uint32(side), uint32(next)}
}

// faceSeparation returns the height above a face of the lowest corner of another core, at a pose in the face's frame.
func faceSeparation(face *corner, other []corner, pose *geom2.Pose) float64 {
	up := pose.Rotation.Unapply(face.Normal)
	height := other[0].At.Dot(up)
	for i := 1; i < len(other); i++ {
		height = min(height, other[i].At.Dot(up))
	}
	return height + (face.Normal.Dot(pose.Position) - face.Offset)
}

// manyCorners is the size of core from which following its lowest corner round beats testing them all.
const manyCorners = 12

// bestFace returns the face of a core above which another core, at a pose in the first's frame, lies highest.
func bestFace(own, other []corner, pose *geom2.Pose) (face int, separation float64) {
	if len(other) >= manyCorners {
		return bestFaceOfMany(own, other, pose)
	}
	separation = math.Inf(-1)
	for i := range own {
		if s := faceSeparation(&own[i], other, pose); s > separation {
			face, separation = i, s
		}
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
