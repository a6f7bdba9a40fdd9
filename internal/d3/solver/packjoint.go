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

func packRot(r geom3.Rot) rotValue {
	x, y, z, w := r.Quat()
	return rotValue{packVec(geom3.V(x, y, z)), float32(w - 1)}
}

func (m *inertiaLanes) setMatrix(l uint, to *space.Matrix) {
	m.XX[l], m.YY[l], m.ZZ[l] = float32(to.XX), float32(to.YY), float32(to.ZZ)
	m.XY[l], m.XZ[l], m.YZ[l] = float32(to.XY), float32(to.XZ), float32(to.YZ)
}
