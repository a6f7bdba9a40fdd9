// Package ring holds the inside of a convex polygon, so that collision code can read it in place while the public
// type shows only copies. It is generic in the vector type because the package that defines that type imports this one.
package ring

// Corner is a vertex and the face that runs from it to the next vertex, anticlockwise.
type Corner[V any] struct {
	At     V
	Normal V       // of the face: unit, outward
	Offset float64 // of the face from the origin, along Normal
}

// Ring is the corners of a convex polygon and the radius by which it is grown. It never changes.
type Ring[V any] struct {
	corners []Corner[V]
	radius  float64
}

// New returns a ring that keeps the slice.
func New[V any](corners []Corner[V], radius float64) *Ring[V] { return &Ring[V]{corners, radius} }

// Corners returns the corners, which the caller must not change.
func (r *Ring[V]) Corners() []Corner[V] { return r.corners }

// Radius returns the rounding radius.
func (r *Ring[V]) Radius() float64 { return r.radius }
