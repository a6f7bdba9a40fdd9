package water

import (
	"math"
	"sync"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/ring"
)

// This file holds the small things that differ between the dimensions.

type corner = ring.Corner[geom2.Vec]

const dimensions = 2

func components(v geom2.Vec) [dimensions]float64 { return [...]float64{v.X, v.Y} }

func fromComponents(c [dimensions]float64) geom2.Vec { return geom2.V(c[0], c[1]) }

func times(a, b geom2.Angular) geom2.Angular { return float64(a * b) }

func turned(_ geom2.Rot, a geom2.Angular) geom2.Angular { return a }

// gyration returns the moment of a unit mass that has a variance along each axis.
func gyration(spread geom2.Vec) geom2.Angular { return spread.X + spread.Y }

func isBall(form *collide.Shape) bool { return form.Kind == collide.Circle }

// boxOf returns the middle and the half extents of a convex shape's box along its own axes.
func boxOf(form *collide.Shape) (middle, half geom2.Vec) {
	if form.Kind == collide.Box {
		return middle, form.Half()
	}
	low, high := form.Extents(geom2.Rot{})
	return low.Add(high).Scale(0.5), high.Sub(low).Scale(0.5)
}

// span returns the least and the most that a convex shape's points lie along a direction.
func span(form *collide.Shape, direction geom2.Vec) (low, high float64) {
	if form.Kind == collide.Box {
		high = direction.Abs().Dot(form.Half())
		return -high, high
	}
	return form.Support(direction.Neg()).Dot(direction), form.Support(direction).Dot(direction)
}

// appendFlatFaces appends a plane with the normal of each flat face.
func appendFlatFaces(faces []plane, form *collide.Shape) []plane {
	var room [4]corner
	corners, _ := form.Core(&room)
	for _, c := range corners {
		faces = append(faces, plane{normal: c.Normal})
	}
	return faces
}

// fenceNormals are the normals of the planes that fence round water.
var fenceNormals = sync.OnceValue(func() []geom2.Vec {
	all := make([]geom2.Vec, 16)
	for i := range all {
		all[i].Y, all[i].X = fmath.Sincos(float64(2 * math.Pi * float64(i) / float64(len(all))))
	}
	return all
})
