package space

// MostInverse returns the inverse of the least principal moment: zero if the body cannot be turned.
func (i *Inertia) MostInverse() float64 { return i.inverse.X }
