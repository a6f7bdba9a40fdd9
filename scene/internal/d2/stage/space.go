package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var locks = []doc.Choice[phys2.Locks]{
	{Word: "x", Meaning: phys2.LockX},
	{Word: "y", Meaning: phys2.LockY},
}

func readVecOf(v doc.Value, read func(doc.Value) float64) geom2.Vec {
	var c [2]float64
	v.Fill(c[:], read)
	return geom2.V(c[0], c[1])
}

func readAngular(v doc.Value) geom2.Angular { return v.Angle() }

func readRot(v doc.Value) geom2.Rot { return geom2.Turn(v.Angle()) }

func readInertia(v doc.Value) geom2.Angular { return readPositive(v) }
