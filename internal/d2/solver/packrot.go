package solver

import "github.com/carom-physics/carom/geom2"

func (r *rotLanes) set(l uint, to geom2.Rot) {
	cos, sin := to.CosSin()
	r.CosLess1[l], r.Sin[l] = float32(cos-1), float32(sin)
}
