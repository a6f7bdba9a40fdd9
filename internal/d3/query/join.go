//carom:derive

package query

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A ray that lies in a face misses that shape, so one along the join of two flush solids would miss both. It hits a
// solid that it grazes if, just past where it reaches that solid, there are solids all round it.

// joinRing is the radius of the ring of points that are tested round a ray, in widths of a join.
const joinRing = 4

// mayJoin reports whether a shape is a solid with a face that the ray may lie in.
func (c *Cast) mayJoin(s *store.Shape, pose *geom3.Pose) bool {
	parallel := s.Form.IsLevel() || !s.Form.IsPlane() && s.Form.RunsAlongFace(pose, c.Delta)
	return parallel && !s.Form.IsShell() && !s.Def.Sensor && c.Delta != geom3.Vec{}
}

// alongJoin returns where the ray first enters a join between a solid and its neighbours.
func (c *Cast) alongJoin(st *store.Store, filter *Filter, s *store.Shape, pose *geom3.Pose) (mouth collide.Hit, found bool) {
	from := c.Start.Position
	width := float64(s.Size*tuning.JoinPerSize) + float64(pose.Position.Len()*tuning.RoundingPerDistance)
	isJoin := func(hit *collide.Hit) bool {
		direction := c.Delta.Unit()
		at := hit.Point.AddScaled(direction, float64(tuning.JoinDepth*width))
		_, _, beside := s.Closest(pose, at, width)
		return beside && encloses(st, filter, at, direction, width)
	}
	if !s.Form.IsLevel() {
		mouth, found = s.Form.Graze(pose, from, c.Delta, min(joinRing*width/s.Size, 0.5))
		return mouth, found && isJoin(&mouth)
	}
	if !s.Form.RunsBetweenCells(pose, from, c.Delta, width) {
		return mouth, false
	}
	for _, aside := range space.Across(c.Delta.Unit()) {
		for _, shift := range [...]float64{-joinRing * width, joinRing * width} {
			hit, ok := s.CastRay(pose, from.AddScaled(aside, shift), c.Delta)
			hit.Point = from.AddScaled(c.Delta, hit.Fraction)
			if ok && (!found || hit.Fraction < mouth.Fraction) && isJoin(&hit) {
				mouth, found = hit, true
			}
		}
	}
	return mouth, found
}

// encloses reports whether solids fill a ring round a point, across a direction, but for gaps of some width.
func encloses(st *store.Store, filter *Filter, at, direction geom3.Vec, width float64) bool {
	solids := *filter
	solids.Sensors = false
	filled := func(toward geom3.Vec) bool {
		_, ahead := Closest(st, at.AddScaled(toward, joinRing*width), width, &solids)
		_, behind := Closest(st, at.AddScaled(toward, -joinRing*width), width, &solids)
		return ahead && behind
	}
	across := space.Across(direction)
	for i, a := range across {
		if !filled(a) {
			return false
		}
		for _, b := range across[:i] {
			if !filled(a.Add(b).Unit()) || !filled(a.Sub(b).Unit()) {
				return false
			}
		}
	}
	return true
}
