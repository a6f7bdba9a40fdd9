package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var geometries = []doc.Choice[geometryReader]{
	{Word: "sphere", Meaning: readSphere},
	{Word: "box", Meaning: readBox},
	{Word: "capsule", Meaning: readCapsule},
	{Word: "cylinder", Meaning: readCylinder},
	{Word: "hull", Meaning: readHull},
	{Word: "concave", Meaning: readConcave},
	{Word: "plane", Meaning: readPlane},
	{Word: "mesh", Meaning: readMesh},
	{Word: "heightfield", Meaning: readHeightField},
	{Word: "grid", Meaning: readGrid},
}

func readSphere(o *doc.Object) geom3.Geometry {
	return geom3.Sphere{Radius: readLength(o.Need("radius"))}
}

func readCylinder(o *doc.Object) geom3.Geometry {
	return geom3.Cylinder{Radius: readLength(o.Need("radius")), Length: readLength(o.Need("length"))}
}
