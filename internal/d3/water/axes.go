package water

import (
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

// This file holds the small things that differ between the dimensions.

const dimensions = 3

func components(v geom3.Vec) [dimensions]float64 { return [...]float64{v.X, v.Y, v.Z} }

func fromComponents(c [dimensions]float64) geom3.Vec { return geom3.V(c[0], c[1], c[2]) }

func times(a, b geom3.Angular) geom3.Angular { return a.Mul(b) }

func turned(r geom3.Rot, a geom3.Angular) geom3.Angular { return r.Apply(a) }

// gyration returns the moments about the axes of a unit mass that has a variance along each.
func gyration(spread geom3.Vec) geom3.Angular {
	return geom3.V(spread.Y+spread.Z, spread.Z+spread.X, spread.X+spread.Y)
}

func isBall(form *collide.Shape) bool { return form.Kind == collide.Sphere }

// boxOf returns the middle and the half extents of a convex shape's box along its own axes.
func boxOf(form *collide.Shape) (middle, half geom3.Vec) {
	if form.Kind == collide.Hull {
		box := form.Bounds(geom3.Pose{})
		return box.Center(), box.Size().Scale(0.5)
	}
	_, half, radius := form.Core()
	return geom3.Vec{}, half.Add(space.Uniform(radius))
}

// span returns the least and the most that a convex shape's points lie along a direction.
func span(form *collide.Shape, direction geom3.Vec) (low, high float64) {
	if form.Kind == collide.Box {
		_, half, _ := form.Core()
		high = direction.Abs().Dot(half)
		return -high, high
	}
	return form.Support(direction.Neg()).Dot(direction), form.Support(direction).Dot(direction)
}

// appendFlatFaces appends a plane with the normal of each flat face that fenceNormals would miss.
func appendFlatFaces(faces []plane, form *collide.Shape) []plane {
	if poly, _, _ := form.Core(); poly != nil {
		for _, face := range poly.Faces {
			faces = append(faces, plane{normal: geom3.Vec(face.Normal)})
		}
	}
	return faces
}

// fenceNormals are the normals of the planes that fence round water: towards the faces, edges and corners of a cube.
var fenceNormals = sync.OnceValue(func() (all []geom3.Vec) {
	for i := range 27 {
		if v := geom3.V(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)); v != (geom3.Vec{}) {
			all = append(all, v.Unit())
		}
	}
	return all
})
