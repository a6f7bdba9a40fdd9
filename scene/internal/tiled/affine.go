package tiled

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// An affine map takes the x and y axes, and the origin, to these.
type affine struct{ x, y, at geom2.Vec }

func shift(by geom2.Vec) affine   { return affine{geom2.V(1, 0), geom2.V(0, 1), by} }
func stretch(by geom2.Vec) affine { return affine{x: geom2.V(by.X, 0), y: geom2.V(0, by.Y)} }

// placeOf returns the way from an object's own pixels to those of its layer or tile.
func placeOf(object *element) affine {
	x, y := geom2.Turn(turnOf(object)).Axes()
	return affine{x, y, object.vec("x", "y")}
}

// turnOf returns an object's rotation in rad, clockwise.
func turnOf(object *element) float64 { return object.number("rotation", 0) * (math.Pi / 180) }

func (a affine) turn(v geom2.Vec) geom2.Vec  { return a.x.Scale(v.X).AddScaled(a.y, v.Y) }
func (a affine) apply(p geom2.Vec) geom2.Vec { return a.turn(p).Add(a.at) }

// then returns the map that applies a, then b.
func (a affine) then(b affine) affine { return affine{b.turn(a.x), b.turn(a.y), b.apply(a.at)} }

const rounding = 1e-9

// keepsAngles reports whether a right angle between the axes stays one.
func (a affine) keepsAngles() bool { return math.Abs(a.x.Unit().Dot(a.y.Unit())) < rounding }

// keepsForm reports whether a circle stays one.
func (a affine) keepsForm() bool {
	return a.keepsAngles() && math.Abs(a.x.Len()-a.y.Len()) < rounding*a.x.Len()
}
