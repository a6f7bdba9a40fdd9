package kernel

func everyAxis(s Float) Vec { return Vec{s, s} }

// combine applies an operation axis by axis.
func combine(op func(a, b Float) Float, a, b Vec) Vec { return Vec{op(a.X, b.X), op(a.Y, b.Y)} }

// fold applies an operation across the axes.
func fold(op func(a, b Float) Float, v Vec) Float { return op(v.X, v.Y) }

// A Solid is a rectangle, inflated by a circle. Depth stretches it downwards.
type Solid struct {
	Center, Up, Half Vec
	Depth, Radius    Float
}

// outside returns the vector to a point from the nearest point of the solid, ignoring its Radius.
func (s *Solid) outside(point Vec) Vec {
	offset, right := point.sub(s.Center), Vec{s.Up.Y, s.Up.X.Neg()}
	x, y := offset.dot(right), offset.dot(s.Up)
	return right.scale(x.Sub(clamp(x, s.Half.X))).add(s.Up.scale(y.Sub(y.Min(s.Half.Y).Max(s.Half.Y.Neg().Sub(s.Depth)))))
}
