//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
)

// beginSensing watches a sensor and a visitor for as long as their boxes overlap.
func (w *World) beginSensing(sensor, visitor int32) {
	c := contact{a: sensor, b: visitor, sensor: true, unchecked: true, sensedAt: int32(len(w.sensed))}
	w.sensed = append(w.sensed, w.newContact(c))
}

// reportVisits looks at the sensors once the bodies have their new poses.
func (w *World) reportVisits() {
	if w.sensors == 0 {
		return
	}
	if len(w.broad.Marked()) > 0 {
		w.findPairs() // blows sent bodies where they were not expected
		w.scanPairs((*World).dropRange)
	}

	for n := 0; n < len(w.sensed); {
		i := w.sensed[n]
		c := &w.contacts[i]
		sensor, visitor := &w.shapes[c.a], &w.shapes[c.b]
		if c.unchecked || w.bodies[sensor.body].awake() || w.bodies[visitor.body].awake() {
			c.unchecked = false
			if !w.broad.Overlap(c.a, c.b) {
				w.endContact(i) // another takes its place in the list
				continue
			}
			sensorPose, visitorPose := w.shapePose(sensor), w.shapePose(visitor)
			if inside := sensor.overlaps(&sensorPose, &visitor.form, &visitorPose); inside != c.touching {
				w.reportFlip(c)
			} else if !inside && w.crossed(sensor, visitor) {
				w.reportFlip(c)
				w.reportFlip(c)
			}
		}
		n++
	}
}

// crossed reports whether two shapes overlapped at any time in the step, on any of their legs.
func (w *World) crossed(a, b *shape) bool {
	if b.form.IsLevel() {
		a, b = b, a
	}
	if b.form.IsLevel() || a.form.IsLevel() && b.form.IsPlane() {
		return false // these are looked at only where they end
	}
	var rooms [2]impact.Sweep
	var room partRoom
	legA, legB, size := w.pass.legOf[a.body], w.pass.legOf[b.body], least(a.size, b.size)
	for end := w.dt; ; {
		moverA, moverB := w.mover(a, w.flight(a.body, legA, &rooms[0])), w.mover(b, w.flight(b.body, legB, &rooms[1]))
		from := most(moverA.Sweep.Start, moverB.Sweep.Start)
		crossed := false
		w.visitPassed(&moverA, &moverB, b.form.CoreReach(moverB.Local.Unapply(geom3.Vec{})), 0, from, end, func(part int64) bool {
			mover := partMover(&moverA, part, &room)
			crossed = impact.Overlaps(&mover, &moverB, size, from, end)
			return !crossed
		})
		if crossed {
			return true
		}
		end = from
		switch {
		case legA > legB:
			legA = w.pass.legs[legA].before
		case legB > 0:
			legB = w.pass.legs[legB].before
		default:
			return false
		}
	}
}
