package kernel

func everyAxis(s Float) Vec { return Vec{s, s, s} }

// combine applies an operation axis by axis.
func combine(op func(a, b Float) Float, a, b Vec) Vec {
	return Vec{op(a.X, b.X), op(a.Y, b.Y), op(a.Z, b.Z)}
}

// fold applies an operation across the axes.
func fold(op func(a, b Float) Float, v Vec) Float { return op(op(v.X, v.Y), v.Z) }

// A Solid is a box, inflated by a disc perpendicular to its Up and then by a ball. Depth stretches it downwards.
type Solid struct {
	Center, Right, Up, Half Vec
	Depth, Disc, Radius     Float
}

// outside returns the vector to a point from the nearest point of the solid, ignoring its Radius.
func (s *Solid) outside(point Vec) Vec {
	offset, front := point.sub(s.Center), s.Right.cross(s.Up)
	x, y, z := offset.dot(s.Right), offset.dot(s.Up), offset.dot(front)
	x, y, z = x.Sub(clamp(x, s.Half.X)), y.Sub(y.Min(s.Half.Y).Max(s.Half.Y.Neg().Sub(s.Depth))), z.Sub(clamp(z, s.Half.Z))
	beyond := one.Sub(s.Disc.Div(Flat{x, z}.length()).Min(one))
	return s.Right.scale(x.Mul(beyond)).add(s.Up.scale(y)).add(front.scale(z.Mul(beyond)))
}
