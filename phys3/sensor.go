//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/d3/collide"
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
	// Bodies may have gone where they were not expected.
	w.findPairs()
	w.scratch.judgeFrom = len(w.pairs)
	w.scanPairs()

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
			if inside := collide.Distance(&sensor.form, &sensorPose, &visitor.form, &visitorPose).Distance <= 0; inside != c.touching {
				w.reportFlip(c)
			}
		}
		n++
	}
}
