package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// outlinePoints bounds the time to split a file's outlines, which grows with the square of their points.
var outlinePoints = doc.Limit{What: "points in outlines", Most: 100_000}

func readOutline(o *doc.Object) geom2.Geometry {
	points := o.Need("points")
	outline := geom2.Outline{Points: readLoop(points)}
	for _, hole := range o.Get("holes").Items() {
		outline.Holes = append(outline.Holes, readLoop(hole))
	}
	if o.Failed() || !points.Given() {
		return nil
	}
	polygons, err := outline.Split()
	if err != nil {
		points.Failf("%v", err)
	}
	if !o.Spend(doc.Parts, len(polygons)) {
		return nil
	}
	parts := make([]compoundPart, len(polygons))
	for i, polygon := range polygons {
		parts[i] = compoundPart{polygon, 1}
	}
	return newCompound(parts)
}

func readLoop(list doc.Value) []geom2.Vec {
	if list.Len() < 3 {
		list.Want("a list of at least 3 points")
	}
	if !list.Spend(outlinePoints, list.Len()) {
		return nil
	}
	return readPoints(list)
}
