package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// facing is the face that separates two cores best (the reference face), and the side of the other core that faces it
// most squarely (the incident face).
//
// Between them these hold the nearest points of the cores, or the deepest: among the sides of a convex polygon, here
// the Minkowski difference, the one whose line is farthest below a point always holds the point's nearest.
type facing struct {
	owner      uint32    // of the face: 0 for a, 1 for b
	normal     geom2.Vec // out of the face, in world axes
	separation float64   // of the cores along normal

	// The rest is in the face's frame, in which y is normal, and x runs along the face, clockwise round its core.
	origin      geom2.Vec // in world axes, relative to a's position
	start, end  float64   // of the face
	left, right geom2.Vec // the ends of the side; left has the lesser x

	faceIDs, sideIDs [2]uint32 // each core's half of an ID, at start and end, and at left and right
}

// inFrame returns a vector in the frame of a face with that normal.
func inFrame(normal, v geom2.Vec) geom2.Vec { return geom2.V(v.Cross(normal), v.Dot(normal)) }

func (f *facing) toWorld(v geom2.Vec) geom2.Vec {
	return geom2.V(f.normal.Y, -f.normal.X).Scale(v.X).AddScaled(f.normal, v.Y)
}

// fromA turns a direction that leads away from the face into one from a to b.
func (f *facing) fromA(dir geom2.Vec) geom2.Vec { return dir.Scale(signs[f.owner%2]) }

// setCorners takes the corners of the face and of the side, each in anticlockwise order.
//
// The ID of an end of the contact is made from the corner of each core at that end. It does not depend on which core
// has the face, nor on which corner juts past the other, so IDs stay the same when those flicker in a stack.
func (f *facing) setCorners(face, afterFace, side, afterSide uint32) {
	faceShift := f.owner % 2 * 16
	sideShift := faceShift ^ 16
	f.faceIDs[0], f.faceIDs[1] = afterFace<<faceShift, face<<faceShift
	f.sideIDs[0], f.sideIDs[1] = side<<sideShift, afterSide<<sideShift
}

// contact makes the manifold of the cores grown by their radii.
func (f *facing) contact(radiusA, radiusB, margin, slop float64, m *Manifold) {
	radii := radiusA + radiusB
	left, right := f.clip()
	low, overlap, isWide := min(left.Y, right.Y), right.X >= left.X, right.X-left.X > slop
	if !overlap || low > min(f.left.Y, f.right.Y) && low > 0 {
		// A side that is nearly level keeps both points, though its lower end overhangs the face.
		if isFlat := isWide && max(left.Y, right.Y)-radii <= margin && low-f.separation <= slop; !isFlat {
			if end, distance := f.nearerEnd(); !overlap || distance < low {
				f.cornerContact(end, radiusA, radii, margin, slop, m)
				return
			}
		}
	}
	hasLeft, hasRight := bit(left.Y-radii <= margin), bit(right.Y-radii <= margin)
	if !isWide {
		hasLeft, hasRight = hasLeft&bit(left.Y == low), hasRight&bit(left.Y != low)
	}
	m.Normal, m.Gap, m.Count = f.fromA(f.normal), low-radii, int(hasLeft+hasRight)
	base, share := f.origin.AddScaled(m.Normal, radiusA), shares[f.owner%2]
	m.Points[0].set(base.Add(f.toWorld(geom2.V(left.X, left.Y*share))), left.Y-radii, f.faceIDs[0]^f.sideIDs[0])
	m.Points[hasLeft].set(base.Add(f.toWorld(geom2.V(right.X, right.Y*share))), right.Y-radii, f.faceIDs[1]^f.sideIDs[1])
}

// clip returns the ends of the part of the side that is over the face. If none is, they are the wrong way round.
func (f *facing) clip() (left, right geom2.Vec) {
	var slope float64
	if run := f.right.X - f.left.X; run > 0 {
		slope = (f.right.Y - f.left.Y) / run
	}
	from, to := max(f.left.X, f.start), min(f.right.X, f.end)
	return geom2.Vec{X: from, Y: f.left.Y + float64(slope*(from-f.left.X))},
		geom2.Vec{X: to, Y: f.right.Y + float64(slope*(to-f.right.X))}
}

// nearerEnd returns the end of the side, 0 for left, that is nearer to the face or to the solid beneath it.
func (f *facing) nearerEnd() (end int, distance float64) {
	left := f.left.Sub(f.below(f.left))
	right := f.right.Sub(f.below(f.right))
	toLeft, toRight := geom2.V(left.X, max(left.Y, 0)).Len(), geom2.V(right.X, max(right.Y, 0)).Len()
	if toRight < toLeft {
		return 1, toRight
	}
	return 0, toLeft
}

// cornerContact makes the manifold between an end of the side and the corner of the face that it overhangs.
func (f *facing) cornerContact(sideEnd int, radiusA, radii, margin, slop float64, m *Manifold) {
	tip := f.left
	if sideEnd == 1 {
		tip = f.right
	}
	foot := f.below(tip)
	dir, distance := direction(tip.Sub(foot))
	if distance <= slop || tip.Y <= 0 || isNoise(distance, f.origin.Abs().Add(foot.Abs())) {
		dir, distance = geom2.V(0, 1), tip.Y
	}
	faceEnd, core := 0, foot
	if foot.X == f.end {
		faceEnd = 1
	}
	if f.owner == 1 {
		core = tip
	}
	m.Normal, m.Gap, m.Count = f.fromA(f.toWorld(dir)), distance-radii, 0
	if m.Gap <= margin {
		m.Points[0].set(f.origin.Add(f.toWorld(core)).AddScaled(m.Normal, radiusA), m.Gap, f.faceIDs[faceEnd]^f.sideIDs[sideEnd])
		m.Count = 1
	}
}

// below returns the point of the face that is nearest to p.
func (f *facing) below(p geom2.Vec) geom2.Vec { return geom2.V(min(max(p.X, f.start), f.end), 0) }

// isNoise reports whether a distance between points near at is so short that rounding decides its direction.
func isNoise(distance float64, at geom2.Vec) bool {
	return distance <= (math.Abs(at.X)+math.Abs(at.Y))*0x1p-44
}

// direction splits a vector into a unit vector and a length. A vector too short to have a direction gives the y axis.
func direction(v geom2.Vec) (unit geom2.Vec, length float64) {
	length = v.Len()
	if length < 0x1p-500 {
		return geom2.V(0, 1), 0
	}
	return v.Scale(1 / length), length
}
