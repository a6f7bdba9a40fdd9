package kernel

func everyAxis(s Float) Vec { return Vec{s, s} }

// combine applies an operation axis by axis.
func combine(op func(a, b Float) Float, a, b Vec) Vec { return Vec{op(a.X, b.X), op(a.Y, b.Y)} }
