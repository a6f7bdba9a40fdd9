package space

// MostInverse returns the inverse of the moment: zero if the body cannot be turned.
func (i *Inertia) MostInverse() float64 { return i.inverse }
