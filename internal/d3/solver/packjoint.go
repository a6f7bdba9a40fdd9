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
	v := packMatrix(to)
	m.XX[l], m.YY[l], m.ZZ[l], m.XY[l], m.XZ[l], m.YZ[l] = v.XX, v.YY, v.ZZ, v.XY, v.XZ, v.YZ
}
