//carom:derive

package phys3

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

const (
	// maxShrapnel bounds a blast's fragments: they all start in one place, which costs the square of their number.
	maxShrapnel = 4096

	defaultShrapnelMass        = 0.01 // kg
	defaultShrapnelRadius      = 0.02 // m
	defaultShrapnelLife        = 1    // s
	defaultShrapnelRestitution = 0.8
	shrapnelGroup              = math.MinInt32
)

// A ShrapnelDef describes the fragments that a blast throws evenly in all directions. They are small round
// bodies without friction, so they bounce round corners, push what they strike, and show in [World.Impacts].
type ShrapnelDef struct {
	// Count is the number of fragments, at most 4096.
	Count int
	// Speed, in m/s, is that of each as it starts.
	Speed float64
	// Mass, in kg, and Radius, in m, are those of each. Zero means 0.01 and 0.02.
	Mass, Radius float64
	// Life, in s, is how long they stay in the world; zero means 1.
	Life float64
	// Restitution is that of their shapes. Unset, it is 0.8.
	Restitution Optional
	// Filter says which shapes they meet. Unless it has a Group, they get a negative one, and pass through each other.
	Filter Filter
	// Tag is given to their bodies and shapes, so that you can tell their impacts.
	Tag uint64
}

// Validate returns an error that names a field which [World.Explode] would refuse.
func (d ShrapnelDef) Validate() error {
	return cmp.Or(
		checkRange("Count", float64(d.Count), 0, maxShrapnel),
		checkRange("Speed", d.Speed, 0, tuning.MaxSpeed),
		checkRange("Mass", d.Mass, 0, tuning.MaxMass),
		checkRange("Radius", cmp.Or(d.Radius, 1), tuning.LeastSoftening, tuning.MaxLength),
		checkLife(d.Life),
		checkRange("Restitution", d.Restitution.value, 0, 1),
	)
}

// A fragment is a body that is removed when its time is up.
type fragment struct {
	body handle
	left float64 // s
}

func (w *World) throwShrapnel(blast *BlastDef) {
	d := &blast.Shrapnel
	radius := cmp.Or(d.Radius, defaultShrapnelRadius)
	shape := ShapeDef{Friction: Some(0), Restitution: d.Restitution.Or(defaultShrapnelRestitution), Filter: d.Filter, Tag: d.Tag}
	shape.Filter.Group = cmp.Or(d.Filter.Group, shrapnelGroup)

	// All places are found first, or one fragment would be in the way of the next.
	starts := w.ambient.blasting.starts[:0]
	for i := range d.Count {
		starts = append(starts, w.outsideBomb(blast, scatter.Evenly(i, d.Count), radius))
	}
	w.ambient.blasting.starts = starts
	for i, start := range starts {
		body := w.AddBody(BodyDef{
			Position: start, Velocity: capped(scatter.Evenly(i, d.Count).Scale(d.Speed)),
			Mass: cmp.Or(d.Mass, defaultShrapnelMass), FixedRotation: true, Tag: d.Tag,
		})
		body.AddShape(scatter.Ball(radius), shape)
		w.ambient.shrapnel = append(w.ambient.shrapnel, fragment{body.handle, cmp.Or(d.Life, defaultShrapnelLife)})
	}
}

// outsideBomb returns where a fragment starts: at the centre, or just outside the body that the blast skips,
// which may stay in the world. It never starts beyond another shape.
func (w *World) outsideBomb(blast *BlastDef, direction geom3.Vec, radius float64) geom3.Vec {
	distance := 0.0
	if bomb := blast.Skip; bomb.world == w && bomb.Valid() {
		for i := range w.shapesOf.All(bomb.index) {
			s := &w.shapes[i]
			if pose := w.shapePose(s); s.inPlay && !s.form.IsPlane() && s.contains(&pose, blast.Center) {
				distance = max(distance, s.form.Reach(pose.Unapply(blast.Center))+radius+radius)
			}
		}
	}
	if distance > 0 {
		walls := BlastDef{Center: blast.Center, Skip: blast.Skip, Ignores: blast.Shrapnel.Filter.Ignores}
		if hit, found := w.blastCover(&walls, direction.Scale(distance+radius)); found {
			distance = max(hit.Distance-radius, 0)
		}
	}
	limit := space.Uniform(tuning.MaxLength)
	return blast.Center.AddScaled(direction, distance).Min(limit).Max(limit.Neg())
}

// ageShrapnel removes the fragments whose time is up, and counts a step against the others.
func (w *World) ageShrapnel(dt float64) {
	const rounding = 1e-6 // of a step
	a := &w.ambient
	for i := range a.shrapnel {
		if f := &a.shrapnel[i]; f.left > dt*rounding {
			f.left -= dt
		} else {
			Body{w, f.body}.Remove()
		}
	}
	a.shrapnel = slices.DeleteFunc(a.shrapnel, func(f fragment) bool { return !Body{w, f.body}.Valid() })
}
