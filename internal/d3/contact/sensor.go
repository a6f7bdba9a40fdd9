//carom:derive

package contact

import "github.com/carom-physics/carom/internal/d3/store"

// beginSensing watches a sensor and a visitor for as long as their boxes overlap.
func (cs *Set) beginSensing(sensor, visitor int32) int32 {
	i := cs.add(Contact{A: sensor, B: visitor, Sensor: true, unchecked: true, sensedAt: int32(len(cs.sensed))})
	cs.sensed = append(cs.sensed, i)
	return i
}

// ResumeVisit records a visit whose beginning was reported before a snapshot was taken.
func (cs *Set) ResumeVisit(sensor, visitor int32) {
	if cs.between(sensor, visitor) == None {
		i := cs.beginSensing(sensor, visitor)
		cs.All[i].Touching = true
	}
}

// ReportVisits looks at the sensors once the bodies have their new poses. It asks crossed whether two shapes that
// are apart at both ends of the step overlapped in between.
func (cs *Set) ReportVisits(crossed func(a, b *store.Shape) bool) {
	st := cs.st
	if st.Sensors == 0 {
		return
	}
	if len(st.Broad.Marked()) > 0 {
		cs.FindPairs() // impacts sent bodies where they were not expected
		cs.scanPairs((*Set).dropRange)
	}
	for n := 0; n < len(cs.sensed); {
		i := cs.sensed[n]
		c := &cs.All[i]
		sensor, visitor := &st.Shapes[c.A], &st.Shapes[c.B]
		if c.unchecked || st.Bodies[sensor.Body].Awake() || st.Bodies[visitor.Body].Awake() {
			c.unchecked = false
			if !st.Broad.Overlap(c.A, c.B) {
				cs.end(i) // another takes its place in the list
				continue
			}
			sensorPose, visitorPose := st.PoseOf(sensor), st.PoseOf(visitor)
			if inside := sensor.Overlaps(&sensorPose, &visitor.Form, &visitorPose); inside != c.Touching {
				cs.reportFlip(c)
			} else if !inside && crossed(sensor, visitor) {
				cs.reportFlip(c)
				cs.reportFlip(c)
			}
		}
		n++
	}
}
