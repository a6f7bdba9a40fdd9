package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

func packVec(v geom3.Vec) vecValue         { return vecValue{float32(v.X), float32(v.Y), float32(v.Z)} }
func packAngular(w geom3.Angular) vecValue { return packVec(w) }

func packMatrix(v *inertiaValue, m *space.Matrix) {
	v.XX, v.YY, v.ZZ, v.XY, v.XZ, v.YZ = float32(m.XX), float32(m.YY), float32(m.ZZ), float32(m.XY), float32(m.XZ), float32(m.YZ)
}

func unpackMatrix(v *inertiaValue) space.Matrix {
	return space.Matrix{XX: float64(v.XX), YY: float64(v.YY), ZZ: float64(v.ZZ), XY: float64(v.XY), XZ: float64(v.XZ), YZ: float64(v.YZ)}
}

func (v *vecValue) unpack() geom3.Vec { return geom3.V(float64(v.X), float64(v.Y), float64(v.Z)) }

func (v *vecLanes) at(l uint) geom3.Vec {
	return geom3.V(float64(v.X[l]), float64(v.Y[l]), float64(v.Z[l]))
}

func (v *vecLanes) set(l uint, to geom3.Vec) {
	v.X[l], v.Y[l], v.Z[l] = float32(to.X), float32(to.Y), float32(to.Z)
}

// A frame is the axes in the plane of a contact.
type frame struct{ tangent, bitangent geom3.Vec }

// turnTo gives a contact a new normal. If it goes on from an old one, its tangent turns as little as
// it can, so that the friction impulses keep their meaning.
func (f *frameLanes) turnTo(l uint, normal geom3.Vec, goesOn bool) frame {
	tangent := geom3.V(1, 0, 0)
	if goesOn {
		tangent = f.Tangent.at(l)
	} else if math.Abs(normal.X) > 0.7 {
		tangent = geom3.V(0, 1, 0)
	}
	tangent = tangent.AddScaled(normal, -tangent.Dot(normal)).Unit()
	f.Normal.set(l, normal)
	f.Tangent.set(l, tangent)
	return frame{tangent, normal.Cross(tangent)}
}

// setSlide stores the part of v that lies in the plane.
func (a *flatLanes) setSlide(l uint, f *frame, v geom3.Vec) {
	a.U[l], a.V[l] = float32(v.Dot(f.tangent)), float32(v.Dot(f.bitangent))
}

// setTilt stores the lever of a point at this offset from the anchor: the offset crossed with the normal.
func (a *flatLanes) setTilt(l uint, f *frame, offset geom3.Vec) {
	a.U[l], a.V[l] = float32(offset.Dot(f.bitangent)), float32(-offset.Dot(f.tangent))
}
