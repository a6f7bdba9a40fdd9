//carom:derive

package phys3

// settleJoints passes a blow along the joints of the bodies whose legs start at first.
func (w *World) settleJoints(first int32, time float64) {}
