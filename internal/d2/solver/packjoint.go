package solver

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/space"
)

func (r *rotLanes) set(l uint, to geom2.Rot) {
	cos, sin := to.CosSin()
	r.CosLess1[l], r.Sin[l] = float32(cos-1), float32(sin)
}

func packRot(r geom2.Rot) rotValue {
	cos, sin := r.CosSin()
	return rotValue{float32(cos - 1), float32(sin)}
}

func (v *singleLanes) setMatrix(l uint, to *space.Matrix) { v.set(l, to.ZZ) }
