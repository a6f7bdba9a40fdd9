package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
)

// worstGroup begins the names of the scenes that are judged by their worst step. The peers do not have them.
const worstGroup = "worst/"

// worstSteps run only if --scenes asks for them.
var worstSteps = []benchmark{
	{3, worstGroup + "discs", 120, discs3D},
	{3, worstGroup + "mugs", 60, mugs3D},
	{3, worstGroup + "dead_pour", 120, pour3D(0)},
	{3, worstGroup + "bouncy_pour", 120, pour3D(0.3)},
	{2, worstGroup + "driven_discs", 480, drivenDiscs2D},
	{3, worstGroup + "ragdoll", 120, ragdoll3D},
	{3, worstGroup + "big_box", 90, bigBox3D},
	{3, worstGroup + "born", 300, born3D},
	{3, worstGroup + "bouncy_boxes", 120, bouncyBoxes3D(2, 4, 6)},
}

// A jitter gives the same random numbers in every run.
type jitter struct{ *rand.Rand }

func newJitter() jitter { return jitter{rand.New(rand.NewPCG(1, 2))} }

func (j jitter) within(reach float64) float64 { return reach * (2*j.Float64() - 1) }

func (j jitter) vec(reach float64) geom3.Vec {
	return geom3.V(j.within(reach), j.within(reach), j.within(reach))
}

func flooredWorld3D(workers int) *world3D {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
	w.addFloor(geom3.V(100, 2, 100))
	return w
}

// strays reports whether something that was dropped near the origin is in the floor, or has been flung away.
func strays(at geom3.Vec) bool { return at.Y < 0 || at.Len() > 15 }

// discs3D drops eight thin cylinders on each other.
func discs3D(workers int) trial {
	w, random := flooredWorld3D(workers), newJitter()
	for n := range 8 {
		def := phys3.BodyDef{Position: geom3.Vec{Y: 0.8 + 0.7*float64(n)}.Add(random.vec(0.1)), Rotation: geom3.Turn(random.vec(0.5))}
		w.add(def, geom3.Cylinder{Radius: 0.4, Length: 0.03}, 1000)
	}
	return w.contained(strays)
}

// mugs3D drops 27 compounds, each of a base, eight staves and a handle.
func mugs3D(workers int) trial {
	const radius, height, thickness, staves = 0.05, 0.1, 0.008, 8
	w, random := flooredWorld3D(workers), newJitter()
	stave := geom3.Box{Size: geom3.V(thickness, height, 2*radius*math.Tan(math.Pi/staves))}
	for n := range 27 {
		at := geom3.V(float64(n%3), float64(n/9+2), float64(n/3%3)).Scale(0.21).Add(random.vec(0.01))
		mug := w.addBody(phys3.BodyDef{Position: at, Rotation: geom3.Turn(random.vec(2)), Mass: 0.3})
		mug.AddShape(geom3.Cylinder{Radius: radius, Length: thickness}, phys3.ShapeDef{Position: geom3.Vec{Y: -height / 2}})
		mug.AddShape(geom3.Capsule{Radius: thickness, Length: height / 2}, phys3.ShapeDef{Position: geom3.Vec{X: 1.5 * radius}})
		for k := range staves {
			turn := geom3.Turn(geom3.Vec{Y: 2 * math.Pi * float64(k) / staves})
			mug.AddShape(stave, phys3.ShapeDef{Position: turn.Apply(geom3.Vec{X: radius}), Rotation: turn})
		}
	}
	return w.contained(strays)
}

// pour3D drops 2,000 balls into a bin.
func pour3D(restitution float64) func(workers int) trial {
	const half, pitch = 1.2, 0.21
	return func(workers int) trial {
		w, random := flooredWorld3D(workers), newJitter()
		for _, inward := range []geom3.Vec{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
			w.Ground().AddShape(geom3.Plane{Normal: inward}, phys3.ShapeDef{Position: inward.Scale(-half)})
		}
		for n := range 2000 {
			at := geom3.V(float64(n%10)-4.5, float64(n/100+5), float64(n/10%10)-4.5).Scale(pitch).Add(random.vec(0.004))
			w.addBody(phys3.BodyDef{Position: at}).AddShape(geom3.Sphere{Radius: 0.1}, phys3.ShapeDef{Restitution: restitution})
		}
		return w.contained(func(at geom3.Vec) bool { return at.Y < 0 || at.Y > 5.2 || max(math.Abs(at.X), math.Abs(at.Z)) > half })
	}
}

// drivenDiscs2D steers 2,000 slippery discs towards one point, as a game does a horde.
func drivenDiscs2D(workers int) trial {
	const radius, speed, response = 0.4, 4, 3 // m, m/s, 1/s
	w, random := newWorld2D(phys2.WorldDef{Workers: workers}), newJitter()
	var discs []phys2.Body
	for n := range 2000 {
		at := geom2.V(float64(n%50)-24.5+random.within(0.05), float64(n/50)-19.5+random.within(0.05))
		disc := w.addBody(phys2.BodyDef{Position: at})
		disc.AddShape(geom2.Circle{Radius: radius}, phys2.ShapeDef{Friction: phys2.Some(0), Restitution: 0.1})
		discs = append(discs, disc)
	}
	t := w.trial(func() verdict {
		nearest, farthest := math.Inf(1), 0.0
		for n, a := range discs {
			farthest = max(farthest, a.Position().Len())
			for _, b := range discs[:n] {
				nearest = min(nearest, a.Position().Dist(b.Position()))
			}
		}
		return verdict{nearest > 1.5*radius && farthest < 32, fmt.Sprintf("nearest pair %.2f m, farthest disc %.1f m", nearest, farthest)}
	})
	step := t.step
	t.step = func() {
		for _, disc := range discs {
			disc.ApplyForce(disc.Position().Unit().Scale(-speed).Sub(disc.Velocity()).Scale(response * disc.Mass()))
		}
		step()
	}
	return t
}

// ragdoll3D drops a ragdoll so that one side of it brushes a standing character.
func ragdoll3D(workers int) trial {
	w, hips := flooredWorld3D(workers), geom3.V(0.45, 3.5, 0.05)
	character := w.AddCharacter(phys3.CharacterDef{Mass: 80})
	limb := func(parent phys3.Body, from, to geom3.Vec, radius, mass float64) phys3.Body {
		along := to.Sub(from)
		turn := geom3.Turn(geom3.Vec{Z: math.Atan2(-along.X, along.Y)})
		part := w.addBody(phys3.BodyDef{Position: hips.Add(from.Lerp(to, 0.5)), Rotation: turn, Mass: mass})
		part.AddShape(geom3.Capsule{Radius: radius, Length: along.Len() - radius}, phys3.ShapeDef{})
		if parent.Valid() {
			w.AddBall(parent, part, hips.Add(from), along.Unit(), phys3.JointDef{Cone: phys3.Some(1.2), Limits: phys3.Between(-0.5, 0.5)})
		}
		return part
	}
	trunk := limb(phys3.Body{}, geom3.Vec{}, geom3.Vec{Y: 0.5}, 0.1, 30)
	limb(trunk, geom3.Vec{Y: 0.55}, geom3.Vec{Y: 0.75}, 0.1, 5)
	for _, side := range []float64{-1, 1} {
		for _, l := range [][2]geom3.Vec{{{X: 0.12 * side, Y: 0.45}, {X: 0.3 * side}}, {{X: 0.09 * side}, {X: 0.05 * side, Y: -0.4}}} {
			middle := l[0].Add(l[1])
			limb(limb(trunk, l[0], middle, 0.05, 4), middle, middle.Add(l[1]), 0.05, 2)
		}
	}
	t := w.contained(func(at geom3.Vec) bool { return strays(at) || at.Dist(trunk.Position()) > 1.1 })
	step, check, brushes := t.step, t.check, 0
	t.step = func() {
		character.Move(geom3.Vec{Y: -1}, dt)
		step()
		for hit := range w.Impacts() {
			if hit.A.Body() == character.Body() || hit.B.Body() == character.Body() {
				brushes++
			}
		}
	}
	t.check = func() verdict {
		v := check()
		v.detail += fmt.Sprintf(", %d impacts on the character", brushes)
		return v
	}
	return t
}

// bigBox3D lands a box 20 m wide on bumpy terrain of 0.25 m cells.
func bigBox3D(workers int) trial {
	const cells, cell, bump = 112, 0.25, 0.05
	w, random := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers}), newJitter()
	heights := make([][]float64, cells+1)
	for z := range heights {
		for range cells + 1 {
			heights[z] = append(heights[z], random.within(bump))
		}
	}
	terrain := must(geom3.NewHeightField(heights, cell, cell))
	w.Ground().AddShape(terrain, phys3.ShapeDef{Position: geom3.V(-cells*cell/2, 0, -cells*cell/2)})
	w.add(phys3.BodyDef{Position: geom3.Vec{Y: 2}, Rotation: geom3.Turn(geom3.V(0.01, 0.3, 0.02))}, geom3.Box{Size: geom3.V(20, 2, 20)}, 100)
	return w.contained(func(at geom3.Vec) bool { return at.Y < 1-bump || at.Len() > 2 })
}

// born3D adds 1,000 balls at one point over a floor. Once it has run, they must have parted.
func born3D(workers int) trial {
	const radius = 0.25
	w := flooredWorld3D(workers)
	for range 1000 {
		w.addBody(phys3.BodyDef{Position: geom3.Vec{Y: 1}}).AddShape(geom3.Sphere{Radius: radius}, phys3.ShapeDef{RollingResistance: 0.1})
	}
	var near []phys3.Shape
	return w.contained(func(at geom3.Vec) bool {
		near = w.OverlapShape(geom3.Sphere{Radius: 0.8 * radius}, geom3.Pose{Position: at}, phys3.QueryFilter{}, near[:0])
		return at.Y < 0 || at.Len() > 45 || len(near) > 1 && w.Stats().Steps > 1
	})
}
