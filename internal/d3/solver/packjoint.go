package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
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

// turnOf returns how a limb has turned since the step began.
func (s *Solver) turnOf(row int32) geom3.Rot {
	r := &s.joints.strides[row].Turn
	return geom3.Quat(float64(r.V.X), float64(r.V.Y), float64(r.V.Z), float64(r.WLess1)+1)
}

func (m *inertiaLanes) setMatrix(l uint, to *space.Matrix) {
	m.XX[l], m.YY[l], m.ZZ[l] = float32(to.XX), float32(to.YY), float32(to.ZZ)
	m.XY[l], m.XZ[l], m.YZ[l] = float32(to.XY), float32(to.XZ), float32(to.YZ)
}

func (g *generalLanes) setSwivel(l uint, to *Setting) {
	g.Swivel.Target.set(l, to.Target)
	g.Swivel.ConeZ[l] = bound(to.ConeZ)
}

// JointSwing returns the angle of a joint about its [Rows.Pivot] as the solver last saw it, whole turns included.
func (s *Solver) JointSwing(id int32) float64 {
	if g := s.joints.general(id); g != nil {
		return float64(g.Swivel.Wound[s.joints.entries[id].lane%simd.Lanes])
	}
	return 0
}

// SetJointSwing undoes JointSwing.
func (s *Solver) SetJointSwing(id int32, swing float64) {
	if g := s.joints.general(id); g != nil {
		g.Swivel.Wound[s.joints.entries[id].lane%simd.Lanes] = float32(swing)
	}
}

// rewind gives a joint the swing with which it began the step.
func (g *generalLanes) rewind(l uint, step *generalStepLanes, from uint) {
	g.Swivel.Wound[l] = step.Swivel.Wound[from]
}
