package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// frame is a pose as a matrix, which is quicker to apply many times.
type frame struct{ x, y, z, origin vec }

// setRelative makes f the frame of b as seen from a.
func (f *frame) setRelative(a, b *geom3.Pose) {
	f.x, f.y, f.z = a.Rotation.Inverse().Mul(b.Rotation).Axes()
	f.origin = a.Rotation.Unapply(b.Position.Sub(a.Position))
}

func (f *frame) invert() {
	f.origin = f.unrotate(f.origin).Neg()
	f.x.Y, f.y.X = f.y.X, f.x.Y
	f.x.Z, f.z.X = f.z.X, f.x.Z
	f.y.Z, f.z.Y = f.z.Y, f.y.Z
}

func (f *frame) rotate(v vec) vec {
	return vec{
		X: float64(f.x.X*v.X) + float64(f.y.X*v.Y) + float64(f.z.X*v.Z),
		Y: float64(f.x.Y*v.X) + float64(f.y.Y*v.Y) + float64(f.z.Y*v.Z),
		Z: float64(f.x.Z*v.X) + float64(f.y.Z*v.Y) + float64(f.z.Z*v.Z),
	}
}

func (f *frame) unrotate(v vec) vec {
	return vec{
		X: float64(f.x.X*v.X) + float64(f.x.Y*v.Y) + float64(f.x.Z*v.Z),
		Y: float64(f.y.X*v.X) + float64(f.y.Y*v.Y) + float64(f.y.Z*v.Z),
		Z: float64(f.z.X*v.X) + float64(f.z.Y*v.Y) + float64(f.z.Z*v.Z),
	}
}

func (f *frame) apply(point vec) vec { return f.rotate(point).Add(f.origin) }

func (f *frame) unapply(point vec) vec { return f.unrotate(point.Sub(f.origin)) }

// cycled renames the axes so that the given one becomes x. It keeps their handedness.
func cycled(v vec, axis int) vec {
	switch axis {
	case 1:
		return vec{X: v.Y, Y: v.Z, Z: v.X}
	case 2:
		return vec{X: v.Z, Y: v.X, Z: v.Y}
	}
	return v
}

// largest returns the greatest component of v and its axis, the first of any that tie.
func largest(v vec) (value float64, axis int) {
	value = v.X
	if v.Y > value {
		value, axis = v.Y, 1
	}
	if v.Z > value {
		value, axis = v.Z, 2
	}
	return value, axis
}

func signBit(x float64) int32 { return int32(math.Float64bits(x) >> 63) }

func withSigns(v, signs vec) vec {
	return vec{X: math.Copysign(v.X, signs.X), Y: math.Copysign(v.Y, signs.Y), Z: math.Copysign(v.Z, signs.Z)}
}

// radial returns the unit direction of v away from the y axis, or x if v lies on it.
func radial(v vec) vec {
	v.Y = 0
	square := v.LenSq()
	if square < 0x1p-1000 {
		return vec{X: 1}
	}
	length := math.Sqrt(square)
	return vec{X: v.X / length, Z: v.Z / length}
}

// perpendicular returns some vector at a right angle to v, of a similar length.
func perpendicular(v vec) vec {
	if math.Abs(v.X) > math.Abs(v.Z) {
		return vec{X: -v.Y, Y: v.X}
	}
	return vec{Y: -v.Z, Z: v.Y}
}

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
