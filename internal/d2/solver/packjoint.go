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

// turnOf returns how a limb has turned since the step began.
func (s *Solver) turnOf(row int32) geom2.Rot { return geom2.Turn(s.travels[row].Angular.unpack()) }

func (v *singleLanes) setMatrix(l uint, to *space.Matrix) { v.set(l, to.ZZ) }

// Nothing swings in the plane.

func (*generalLanes) setSwivel(uint, *Setting)             {}
func (*generalLanes) rewind(uint, *generalStepLanes, uint) {}

// JointSwing returns zero.
func (*Solver) JointSwing(int32) float64 { return 0 }

// SetJointSwing does nothing.
func (*Solver) SetJointSwing(int32, float64) {}
