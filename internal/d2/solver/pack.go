package solver

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/space"
)

func packVec(v geom2.Vec) vecValue               { return vecValue{float32(v.X), float32(v.Y)} }
func packAngular(w geom2.Angular) singleValue    { return singleValue{float32(w)} }
func packMatrix(v *singleValue, m *space.Matrix) { v.Value = float32(m.ZZ) }
func unpackMatrix(v *singleValue) space.Matrix   { return space.Matrix{ZZ: float64(v.Value)} }

func (v *vecValue) unpack() geom2.Vec  { return geom2.V(float64(v.X), float64(v.Y)) }
func (v *singleValue) unpack() float64 { return float64(v.Value) }

func (v *vecLanes) at(l uint) geom2.Vec  { return geom2.V(float64(v.X[l]), float64(v.Y[l])) }
func (v *singleLanes) at(l uint) float64 { return float64(v.Value[l]) }

func (v *vecLanes) set(l uint, to geom2.Vec)  { v.X[l], v.Y[l] = float32(to.X), float32(to.Y) }
func (v *singleLanes) set(l uint, to float64) { v.Value[l] = float32(to) }

// A frame is the axes of a contact.
type frame struct{ normal geom2.Vec }

// turnTo gives a contact a new normal.
func (f *frameLanes) turnTo(l uint, normal geom2.Vec, _ bool) frame {
	f.Normal.set(l, normal)
	return frame{normal}
}

// setSlide stores the part of velocity along the tangent.
func (v *singleLanes) setSlide(l uint, f *frame, velocity geom2.Vec) {
	v.set(l, f.normal.Cross(velocity))
}

// setTilt stores the lever of a point at this offset from the anchor: the offset crossed with the normal.
func (v *singleLanes) setTilt(l uint, f *frame, offset geom2.Vec) { v.set(l, offset.Cross(f.normal)) }
