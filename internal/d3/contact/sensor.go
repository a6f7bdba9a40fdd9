//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/d3/store"
)

// notices reports whether a shape is a sensor that reports the visits of another.
func notices(sensor, visitor *store.Shape) bool {
	return sensor.Def.Notices(visitor.Def) && sensor.Body != visitor.Body && sensor.Def.Filter.Meets(&visitor.Def.Filter)
}

// isFiltered reports whether the settings of a contact's shapes no longer allow it.
func (cs *Set) isFiltered(c *Contact) bool {
	a, b := &cs.st.Shapes[c.A], &cs.st.Shapes[c.B]
	if cs.st.Ignored.Has(a.Body, b.Body) {
		return true
	}
	if c.Sensor {
		return !notices(a, b)
	}
	return !a.Def.Filter.Meets(&b.Def.Filter)
}

// beginSensing watches two shapes for as long as their boxes overlap. Sensors that notice each other get a contact each.
func (cs *Set) beginSensing(a, b int32) {
	for _, pair := range [...][2]int32{{a, b}, {b, a}} {
		if notices(&cs.st.Shapes[pair[0]], &cs.st.Shapes[pair[1]]) {
			cs.sense(pair[0], pair[1])
		}
	}
}

// sense returns the contact by which a sensor watches a visitor, and adds it if there is none.
func (cs *Set) sense(sensor, visitor int32) int32 {
	for i := range cs.allBetween(sensor, visitor) {
		if cs.All[i].A == sensor {
			return i
		}
	}
	i := cs.add(Contact{A: sensor, B: visitor, Sensor: true, unchecked: true, sensedAt: int32(len(cs.sensed))})
	cs.sensed = append(cs.sensed, i)
	return i
}

// ResumeVisit records a visit whose beginning was reported before a snapshot was taken.
func (cs *Set) ResumeVisit(sensor, visitor int32) {
	i := cs.sense(sensor, visitor)
	cs.All[i].Touching = true
}

// A Crossing reports whether a sensor and a visitor that end a step apart met in it, given whether a visit was under way.
// It also reports whether a character's next move takes them back together. The visit then goes on, or one blow would count twice.
type Crossing func(sensor, visitor *store.Shape, visiting bool) (met, stays bool)

// ReportVisits looks at the sensors once the bodies have their new poses.
func (cs *Set) ReportVisits(crossed Crossing) {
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
			met, stays := true, true
			if !sensor.Overlaps(&sensorPose, &visitor.Form, &visitorPose) {
				met, stays = crossed(sensor, visitor, c.Touching)
			}
			if met && !c.Touching {
				cs.reportFlip(c)
			}
			if !stays && c.Touching {
				cs.reportFlip(c)
			}
		}
		n++
	}
}
