package solver

import "github.com/carom-physics/carom/geom3"

func (r *rotLanes) set(l uint, to geom3.Rot) {
	x, y, z, w := to.Quat()
	r.V.set(l, geom3.V(x, y, z))
	r.WLess1[l] = float32(w - 1)
}
