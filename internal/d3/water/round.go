package water

import (
	"math"
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
)

// A round shape is cut as a polytope of the same volume, with this many sides, and so many rings from its rod to each pole.
const roundSides, roundRings = 16, 4

// A lathe holds the unit measures of that polytope.
type lathe struct {
	circle  [roundSides]geom3.Vec     // of area π, across y
	profile [roundRings + 1]geom3.Vec // radius in X and height in Y, from the equator to the pole
}

var unitLathe = sync.OnceValue(func() (l lathe) {
	sin, _ := fmath.Sincos(2 * math.Pi / roundSides)
	radius := math.Sqrt(2 * math.Pi / (roundSides * sin))
	for i := range l.circle {
		sin, cos := fmath.Sincos(float64(2 * math.Pi / roundSides * float64(i)))
		l.circle[i] = geom3.V(cos, 0, sin).Scale(radius)
	}
	// Each chord cuts off as much as its ends stick out. The equator must fit the rod, and the pole lies on the axis.
	var volume float64 // over that of half a ball
	l.profile[0].X = 1
	for i := 1; i <= roundRings; i++ {
		sin, cos := fmath.Sincos(float64(math.Pi / 2 / roundRings * float64(i)))
		if i == roundRings {
			cos = 0
		}
		a, b := l.profile[i-1], geom3.V(cos, sin, 0).Scale(radius)
		l.profile[i], volume = b, volume+float64((b.Y-a.Y)*(float64(a.X*(a.X+b.X))+float64(b.X*b.X))/2)
	}
	for i := range l.profile {
		l.profile[i].Y /= volume
	}
	return l
})

// addRound adds the faces of a cylinder with half extents, or of a capsule or a ball with a radius. They lie evenly about
// the vertical plane through the axis, so that the facets give it no side to roll to.
func (ss *solids) addRound(half geom3.Vec, radius float64, up geom3.Vec) {
	l, across := unitLathe(), geom3.V(up.X, 0, up.Z).Unit()
	if across == (geom3.Vec{}) {
		across.X = 1
	}
	var circle [roundSides + 1]geom3.Vec
	for i := range circle {
		c := l.circle[i%roundSides]
		circle[i] = across.Scale(c.X).AddScaled(geom3.V(across.Z, 0, -across.X), c.Z)
	}
	if half.Y > 0 {
		ss.addBand(&circle, geom3.V(half.X+radius, -half.Y, 0), geom3.V(half.X+radius, half.Y, 0))
	}
	if radius == 0 {
		ss.addDiscs(&circle, half)
		return
	}
	for i := range roundRings {
		low, high := half.AddScaled(l.profile[i], radius), half.AddScaled(l.profile[i+1], radius)
		ss.addBand(&circle, low, high)
		ss.addBand(&circle, geom3.V(high.X, -high.Y, 0), geom3.V(low.X, -low.Y, 0))
	}
}

// onRing returns a point of the ring that has its radius in X and its height in Y.
func onRing(ring, direction geom3.Vec) geom3.Vec {
	return geom3.V(float64(direction.X*ring.X), ring.Y, float64(direction.Z*ring.X))
}

// addBand adds the faces between two rings.
func (ss *solids) addBand(circle *[roundSides + 1]geom3.Vec, low, high geom3.Vec) {
	apothem := float64(circle[0].Add(circle[1]).Len() / 2)
	slant := geom3.V(high.Y-low.Y, float64((low.X-high.X)*apothem), 0).Unit()
	slant.X /= 2 * apothem
	for i := range roundSides {
		a, b, c, d := onRing(low, circle[i]), onRing(low, circle[i+1]), onRing(high, circle[i+1]), onRing(high, circle[i])
		ss.edges = append(ss.edges, edge{a, b}, edge{b, c}, edge{c, d}, edge{d, a})
		ss.endFace(onRing(slant, circle[i].Add(circle[i+1])), len(ss.edges)-4, false)
	}
}

// addDiscs adds the ends of a cylinder.
func (ss *solids) addDiscs(circle *[roundSides + 1]geom3.Vec, half geom3.Vec) {
	for i := range roundSides {
		ss.edges = append(ss.edges, edge{onRing(half, circle[i]), onRing(half, circle[i+1])})
	}
	ss.endFace(geom3.Vec{Y: 1}, len(ss.edges)-roundSides, false)
	half.Y = -half.Y
	for i := range roundSides {
		ss.edges = append(ss.edges, edge{onRing(half, circle[i+1]), onRing(half, circle[i])})
	}
	ss.endFace(geom3.Vec{Y: -1}, len(ss.edges)-roundSides, false)
}
