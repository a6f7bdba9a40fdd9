package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var locks = []doc.Choice[phys3.Locks]{
	{Word: "x", Meaning: phys3.LockX},
	{Word: "y", Meaning: phys3.LockY},
	{Word: "z", Meaning: phys3.LockZ},
	{Word: "rotationX", Meaning: phys3.LockRotationX},
	{Word: "rotationY", Meaning: phys3.LockRotationY},
	{Word: "rotationZ", Meaning: phys3.LockRotationZ},
}

func readVecOf(v doc.Value, read func(doc.Value) float64) geom3.Vec {
	var c [3]float64
	v.Fill(c[:], read)
	return geom3.V(c[0], c[1], c[2])
}

func readAngular(v doc.Value) geom3.Angular { return readVecOf(v, doc.Value.Angle) }

func readRot(v doc.Value) geom3.Rot {
	if v.IsObject() {
		return readAxisAngle(v.Object())
	}
	if v.Len() != 4 {
		v.Want(`a quaternion [x, y, z, w] or {"axis": [x, y, z], "angle": a}`)
	}
	var q [4]float64
	v.Fill(q[:], doc.Value.Number)
	if q == [4]float64{} {
		v.Failf("must not be all zeros: no rotation is [0, 0, 0, 1]")
	}
	return geom3.Quat(q[0], q[1], q[2], q[3])
}

func readAxisAngle(o *doc.Object) geom3.Rot {
	axis, angle := readVec(o.Need("axis")), o.Need("angle").Angle()
	if o.End() && axis == (geom3.Vec{}) && angle != 0 {
		o.Get("axis").Failf("must not be zero")
	}
	return geom3.AxisAngle(axis, angle)
}

func readInertia(v doc.Value) geom3.Angular { return readVecOf(v, readPositive) }
