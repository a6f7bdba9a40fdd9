//carom:derive

package ccd

// Merge puts a body in the zone of another, at some time in the last step.
func (p *Pass) Merge(heavy, light int32, time float64) { p.merge(heavy, light, time) }
