package main

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
)

// The ragdolls here have as many bodies and joints as the peers', and are of human size, but are not the same.

// A bone is a capsule that hangs from an earlier one at its start.
type bone struct {
	parent    int
	from, to  geom3.Vec // m, from the feet
	radius    float64
	low, high float64 // rad: the limits of a hinge, or of a ball joint's twist
	cone      float64 // rad; zero for a hinge
}

// skeleton returns the bones of a spine with two legs and two arms, which stand out to each side by spread times what a person's do.
func skeleton(vertebrae int, spread float64) []bone {
	var bones []bone
	for n := range vertebrae {
		rise := 0.55 / float64(vertebrae)
		y := 0.9 + rise*float64(n)
		bones = append(bones, bone{n - 1, geom3.Vec{Y: y}, geom3.Vec{Y: y + rise}, 0.095, -0.3, 0.3, 0.4})
	}
	bones = append(bones, bone{vertebrae - 1, geom3.Vec{Y: 1.45}, geom3.Vec{Y: 1.65}, 0.075, -0.6, 0.6, 0.5})
	for _, side := range []float64{-spread, spread} {
		hip, knee, heel := geom3.V(0.09*side, 0.9, 0), geom3.V(0.12*side, 0.5, 0), geom3.V(0.14*side, 0.1, 0)
		shoulder, elbow, hand := geom3.V(0.2*side, 1.35, 0), geom3.V(0.28*side, 1.08, 0), geom3.V(0.34*side, 0.8, 0)
		bones = append(bones, bone{0, hip, knee, 0.06, -0.2, 1.2, 0.8}, bone{len(bones), knee, heel, 0.045, -1.5, 0, 0})
		bones = append(bones, bone{vertebrae - 1, shoulder, elbow, 0.035, -0.3, 2.4, 1.1}, bone{len(bones), elbow, hand, 0.03, -0.6, 1, 0})
	}
	return bones
}

// capsule returns where a bone's body is, and the length of its capsule.
func (b *bone) capsule() (middle geom3.Vec, angle, length float64) {
	along := b.to.Sub(b.from)
	return b.from.Lerp(b.to, 0.5), math.Atan2(-along.X, along.Y), along.Len() - b.radius
}

// rained returns the verdict on some ragdolls: so many bodies are under their floor, and the widest joint has this gap in m.
func rained(lost int, gap float64) verdict {
	return verdict{lost == 0 && gap < 0.05, fmt.Sprintf("%d under the floor, worst gap %.3f m", lost, gap)}
}

func addRagdoll2D(w *phys2.World, feet geom2.Vec, group int32, into []phys2.Body) []phys2.Body {
	first, def := len(into), phys2.ShapeDef{Density: phys2.Some(1), Friction: phys2.Some(0.2), Filter: phys2.Filter{Group: group}}
	for _, b := range skeleton(2, 0) {
		middle, angle, length := b.capsule()
		body := w.AddBody(phys2.BodyDef{Position: feet.Add(geom2.Vec{Y: middle.Y}), Rotation: geom2.Turn(angle)})
		body.AddShape(geom2.Capsule{Radius: b.radius, Length: length}, def)
		if b.to.Y < 0.2 {
			foot := def
			foot.Position = geom2.V(-0.04, length/2)
			body.AddShape(geom2.Box{Size: geom2.V(0.17, 0.06)}, foot)
		}
		if b.parent >= 0 {
			joint := phys2.JointDef{Limits: phys2.Between(b.low, b.high), Motor: phys2.Motor{MaxForce: 0.02}, Spring: phys2.Spring{Hertz: 5, Damping: 0.5}}
			w.AddHinge(into[first+b.parent], body, feet.Add(geom2.Vec{Y: b.from.Y}), joint)
		}
		into = append(into, body)
	}
	return into
}

// rain2D drops up to 1,000 ragdolls on five floors of tiles, and replaces 25 of them every eighth step.
func rain2D(workers int) trial {
	const floors, storey = 5, 45
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, Workers: workers})
	for n := range floors * 501 {
		w.Ground().AddShape(square(0.5), phys2.ShapeDef{Position: geom2.V(0.5*float64(n%501)-125, float64(n/501*storey))})
	}
	var columns [40][]phys2.Body
	t := w.trial(func() verdict {
		lost, gap := 0, 0.0
		for _, column := range columns {
			for n, body := range column {
				if at := body.Position(); !(at.Y > float64(n*floors/len(column)*storey)) && math.Abs(at.X) < 120 {
					lost++
				}
			}
		}
		for j := range w.Joints() {
			gap = max(gap, j.Travel())
		}
		return rained(lost, gap)
	})
	step := t.step
	t.bodies = len(columns) * floors * 5 * 11
	t.step = func() {
		if steps := w.Stats().Steps; steps%8 == 0 {
			c := steps / 8 % len(columns)
			for _, body := range columns[c] {
				body.Remove()
			}
			columns[c] = columns[c][:0]
			for n := range floors * 5 {
				feet := geom2.V(6.25*(float64(c)+0.5)-125+0.5*float64(n%5), float64(n/5*storey+40))
				columns[c] = addRagdoll2D(w.World, feet, int32(-1-c*floors*5-n), columns[c])
			}
		}
		step()
	}
	return t
}

func addRagdoll3D(w *phys3.World, feet geom3.Vec, group int32, into []phys3.Body) []phys3.Body {
	first := len(into)
	for _, b := range skeleton(5, 1) {
		middle, angle, length := b.capsule()
		body := w.AddBody(phys3.BodyDef{Position: feet.Add(middle), Rotation: geom3.Turn(geom3.Vec{Z: angle})})
		def := phys3.ShapeDef{Density: phys3.Some(1000), RollingResistance: 0.2}
		if b.cone > 0 && b.radius > 0.05 {
			def.Filter.Group = group // the trunk and thighs overlap
		}
		body.AddShape(geom3.Capsule{Radius: b.radius, Length: length}, def)
		joint := phys3.JointDef{Limits: phys3.Between(b.low, b.high), Motor: phys3.Motor{MaxForce: 5}, Spring: phys3.Spring{Hertz: 1, Damping: 0.7}}
		switch {
		case b.parent < 0:
		case b.cone > 0:
			joint.Cone = phys3.Some(b.cone)
			w.AddBall(into[first+b.parent], body, feet.Add(b.from), geom3.Vec{}, joint)
		default:
			w.AddHinge(into[first+b.parent], body, feet.Add(b.from), geom3.Vec{X: 1}, joint)
		}
		into = append(into, body)
	}
	return into
}

// rain3D drops up to 300 ragdolls on 100 tiles, each of a flat mesh and a torus, and adds or replaces 30 every 48th step.
func rain3D(workers int) trial {
	const side, tile = 10, 15
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
	flat := sheet(8, 8, func(column, row float64) geom3.Vec { return geom3.V(column-4, 0, row-4).Scale(tile / 8.0) })
	torus := sheet(16, 16, func(column, row float64) geom3.Vec {
		tube := geom3.Turn(geom3.Vec{Y: column * math.Pi / 8}).Apply(geom3.Vec{X: 1})
		return geom3.Turn(geom3.Vec{Z: row * math.Pi / 8}).Apply(tube.Add(geom3.Vec{X: 3.75}))
	})
	place := func(column, row int) geom3.Vec { return geom3.V(float64(column)-4.5, 0, float64(row)-4.5).Scale(tile) }
	for n := range side * side {
		body := w.AddBody(phys3.BodyDef{Type: phys3.Static, Position: place(n/side, n%side)})
		body.AddShape(flat, phys3.ShapeDef{})
		body.AddShape(torus, phys3.ShapeDef{})
	}
	var columns [side][]phys3.Body
	t := w.trial(func() verdict {
		lost, gap := 0, 0.0
		for _, column := range columns {
			for _, body := range column {
				if at := body.Position(); !(at.Y > 0) && max(math.Abs(at.X), math.Abs(at.Z)) < side*tile/2-5 {
					lost++
				}
			}
		}
		for j := range w.Joints() {
			gap = max(gap, j.Travel())
		}
		return rained(lost, gap)
	})
	step := t.step
	t.bodies = side * side * 3 * 14
	t.step = func() {
		if steps := w.Stats().Steps; steps%48 == 0 {
			c := steps / 48 % side
			for _, body := range columns[c] {
				body.Remove()
			}
			columns[c] = columns[c][:0]
			for n := range side * 3 {
				feet := place(c, n/3).Add(geom3.V(0.75*float64(n%3), 20, 0))
				columns[c] = addRagdoll3D(w.World, feet, int32(-1-c*side*3-n), columns[c])
			}
		}
		step()
	}
	return t
}
