package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

func (r *rotLanes) set(l uint, to geom3.Rot) {
	x, y, z, w := to.Quat()
	r.V.set(l, geom3.V(x, y, z))
	r.WLess1[l] = float32(w - 1)
}

func unpackMatrix(m *inertiaValue) space.Matrix {
	return space.Matrix{XX: float64(m.XX), YY: float64(m.YY), ZZ: float64(m.ZZ), XY: float64(m.XY), XZ: float64(m.XZ), YZ: float64(m.YZ)}
}

func packRot(r geom3.Rot) rotValue {
	x, y, z, w := r.Quat()
	return rotValue{packVec(geom3.V(x, y, z)), float32(w - 1)}
}
