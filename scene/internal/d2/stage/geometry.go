package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var geometries = []doc.Choice[geometryReader]{
	{Word: "circle", Meaning: readCircle},
	{Word: "box", Meaning: readBox},
	{Word: "capsule", Meaning: readCapsule},
	{Word: "polygon", Meaning: readPolygon},
	{Word: "outline", Meaning: readOutline},
	{Word: "segment", Meaning: readSegment},
	{Word: "plane", Meaning: readPlane},
	{Word: "chain", Meaning: readChain},
	{Word: "grid", Meaning: readGrid},
}

func readCircle(o *doc.Object) geom2.Geometry {
	return geom2.Circle{Radius: readLength(o.Need("radius"))}
}

func readPolygon(o *doc.Object) geom2.Geometry {
	points, radius := o.Need("points"), readLength(o.Get("radius"))
	polygon, err := geom2.NewPolygon(readPoints(points))
	if checked(points, polygon, err) == nil {
		return nil
	}
	return polygon.Rounded(radius)
}

func readSegment(o *doc.Object) geom2.Geometry {
	points := o.Need("points")
	ends := readPoints(points)
	if len(ends) != 2 {
		points.Want("a list of 2 points")
		return nil
	}
	if ends[0] == ends[1] {
		points.Failf("the two points must differ")
	}
	return geom2.Segment{A: ends[0], B: ends[1]}
}
