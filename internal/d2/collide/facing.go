package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// facing is the face that separates two cores best, and the side of the other core that faces it most squarely.
//
// Between them these hold the nearest points of the cores, or the deepest: among the sides of a convex polygon, here
// the Minkowski difference, the one whose line is farthest below a point always holds the point's nearest.
type facing struct {
	onB        bool      // whether the face is b's
	normal     geom2.Vec // out of the face, in world axes
	separation float64   // of the cores along normal

	// The rest is in the face's frame, in which y is normal, and x runs along the face, clockwise round its core.
	origin      geom2.Vec // in world axes, relative to a's position
	start, end  float64   // of the face
	left, right geom2.Vec // the ends of the side; left has the lesser x

	faceIDs, sideIDs [2]uint32 // the corners at start and end, and at left and right
}

// inFrame returns a vector in the frame of a face with that normal.
func inFrame(normal, v geom2.Vec) geom2.Vec { return geom2.V(v.Cross(normal), v.Dot(normal)) }

func (f *facing) toWorld(v geom2.Vec) geom2.Vec {
	return geom2.V(f.normal.Y, -f.normal.X).Scale(v.X).AddScaled(f.normal, v.Y)
}

// fromA turns a direction that leads away from the face into one from a to b.
func (f *facing) fromA(dir geom2.Vec) geom2.Vec {
	if f.onB {
		return dir.Neg()
	}
	return dir
}

// id names an end of the contact by the corner of each core at that end. It does not matter which core has the face,
// nor which corner juts past the other, so the flicker of both in a stack keeps the same IDs.
func (f *facing) id(faceEnd, sideEnd int) uint32 {
	if f.onB {
		return f.sideIDs[sideEnd]<<16 ^ f.faceIDs[faceEnd]
	}
	return f.faceIDs[faceEnd]<<16 ^ f.sideIDs[sideEnd]
}

// contact makes the manifold of the cores grown by their radii.
func (f *facing) contact(radiusA, radiusB, margin, slop float64, m *Manifold) {
	radii := radiusA + radiusB
	left, right, overlap := f.clip()
	low, high := min(left.Y, right.Y), max(left.Y, right.Y)
	isWide := right.X-left.X > slop
	// A side that is nearly level keeps both points, though its lower end overhangs the face.
	isFlat := isWide && high-radii <= margin && low-f.separation <= slop
	if !overlap || !isFlat && low > 0 && low > min(f.left.Y, f.right.Y) {
		if end, distance := f.nearerEnd(); !overlap || distance < low {
			f.cornerContact(end, radiusA, radii, margin, slop, m)
			return
		}
	}

	m.Normal, m.Gap, m.Count = f.fromA(f.normal), low-radii, 0
	if left.Y-radii <= margin && (isWide || left.Y == low) {
		f.addPoint(left, radiusA, radii, f.id(0, 0), m)
	}
	if right.Y-radii <= margin && (isWide || left.Y != low) {
		f.addPoint(right, radiusA, radii, f.id(1, 1), m)
	}
}

// clip returns the ends of the part of the side that is over the face, if any is.
func (f *facing) clip() (left, right geom2.Vec, overlap bool) {
	left, right = f.left, f.right
	if left.X > f.end || right.X < f.start {
		return left, right, false
	}
	if left.X < f.start || right.X > f.end {
		slope := (right.Y - left.Y) / (right.X - left.X)
		if left.X < f.start {
			left = geom2.V(f.start, left.Y+float64(slope*(f.start-left.X)))
		}
		if right.X > f.end {
			right = geom2.V(f.end, right.Y+float64(slope*(f.end-right.X)))
		}
	}
	return left, right, true
}

// addPoint adds the contact between a point of the side and the face below it.
func (f *facing) addPoint(at geom2.Vec, radiusA, radii float64, id uint32, m *Manifold) {
	height := radiusA
	if f.onB {
		height = at.Y - radiusA
	}
	m.Points[m.Count] = Point{f.origin.Add(f.toWorld(geom2.V(at.X, height))), at.Y - radii, id}
	m.Count++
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
	tip := [2]geom2.Vec{f.left, f.right}[sideEnd]
	foot := f.below(tip)
	dir, distance := direction(tip.Sub(foot))
	if distance <= slop || tip.Y <= 0 || isNoise(distance, f.origin.Abs().Add(foot.Abs())) {
		dir, distance = geom2.V(0, 1), tip.Y
	}
	faceEnd, core := 0, foot
	if foot.X == f.end {
		faceEnd = 1
	}
	if f.onB {
		core = tip
	}
	m.Normal, m.Gap, m.Count = f.fromA(f.toWorld(dir)), distance-radii, 0
	if m.Gap <= margin {
		m.Points[0] = Point{f.origin.Add(f.toWorld(core)).AddScaled(m.Normal, radiusA), m.Gap, f.id(faceEnd, sideEnd)}
		m.Count = 1
	}
}

// below returns the point of the face that is nearest to p.
func (f *facing) below(p geom2.Vec) geom2.Vec { return geom2.V(min(max(p.X, f.start), f.end), 0) }

// isNoise reports whether a distance between points near at is so short that rounding decides its direction.
func isNoise(distance float64, at geom2.Vec) bool {
	return distance <= (math.Abs(at.X)+math.Abs(at.Y))*0x1p-44
}

// direction splits a vector into a unit vector and a length. One too short to tell points along y.
func direction(v geom2.Vec) (unit geom2.Vec, length float64) {
	if length = v.Len(); length < 0x1p-500 {
		return geom2.V(0, 1), 0
	}
	return v.Scale(1 / length), length
}
