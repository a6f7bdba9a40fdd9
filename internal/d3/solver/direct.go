//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An assembly is connected joints that bear too much for the lanes alone. After each of their passes it is
// solved whole, from the axes and impulses that the lanes hold.
type assembly struct {
	direct.System
	links []link
	rows  []int32    // of its bodies
	held  []*float32 // where the lanes keep each row's impulse, or nil for a damper
	stays []stay
}

// A link is a joint of an assembly, with the places of its bodies there.
type link struct {
	id, a, b int32
	lastRow  int // plus one
}

// A stay is an impulse that a damper gave in this substep.
type stay struct {
	id  int32
	row direct.Row
}

// AddAssembly has some placed joints solved whole in the next Solve. They are all that their dynamic bodies
// have, in an order that keeps those of one body near each other.
func (s *Solver) AddAssembly(ids []int32) {
	j := &s.joints
	j.assemblies = slot.Grow(j.assemblies, int32(j.assemblyCount))
	as := &j.assemblies[j.assemblyCount]
	j.assemblyCount++
	as.Reset()
	as.links, as.rows = as.links[:0], as.rows[:0]
	for _, id := range ids {
		batch, l := j.lane(id)
		linkage, _ := j.linkage(id)
		linkage.Start.Taut[l] = 1
		as.links = append(as.links, link{id: id, a: s.enrol(as, batch.A[l]), b: s.enrol(as, batch.B[l])})
	}
	for _, row := range as.rows {
		j.places[row] = 0
	}
}

// enrol returns the place of a body in an assembly, and gives it one if it has none.
func (s *Solver) enrol(as *assembly, index uint32) int32 {
	row := int32(index &^ simd.Writable)
	if s.joints.places[row] == 0 {
		m := &s.masses[row]
		as.Bodies = append(as.Bodies, direct.Body{InverseMass: m.Linear.unpack(), InverseInertia: unpackMatrix(&m.Angular), Fixed: index&simd.Writable == 0})
		as.rows, s.joints.places[row] = append(as.rows, row), int32(len(as.Bodies))
	}
	return s.joints.places[row] - 1
}

func (s *Solver) pushAssemblies(from, to int) {
	for i := from; i < to; i++ {
		as := &s.joints.assemblies[i]
		s.solveAssembly(as, true)
		as.stays = as.stays[:0]
		for link, first := 0, 0; link < len(as.links); link, first = link+1, as.links[link].lastRow {
			for n := first; n < as.links[link].lastRow; n++ {
				if as.held[n] == nil {
					as.stays = append(as.stays, stay{as.links[link].id, as.Rows[n]})
				}
			}
		}
	}
}

func (s *Solver) relaxAssemblies(from, to int) {
	for i := from; i < to; i++ {
		as := &s.joints.assemblies[i]
		s.solveAssembly(as, false)
		// The lanes do not know of a damper's impulse, so the warm start must not repeat it.
		for n := range as.stays {
			linkage, l := s.joints.linkage(as.stays[n].id)
			r, owed := &as.stays[n].row, &linkage.Owed
			owed.Force.set(l, owed.Force.at(l).AddScaled(r.Linear, -r.Impulse))
			owed.TorqueA.set(l, space.Sub(owed.TorqueA.at(l), space.Scale(r.TurnA, r.Impulse)))
			owed.TorqueB.set(l, space.Sub(owed.TorqueB.at(l), space.Scale(r.TurnB, r.Impulse)))
		}
	}
}

func (s *Solver) solveAssembly(as *assembly, pushes bool) {
	for n, row := range as.rows {
		v := s.Velocity(row)
		as.Bodies[n].Velocity, as.Bodies[n].Spin = v.Linear, v.Angular
	}
	as.Rows, as.held = as.Rows[:0], as.held[:0]
	for n := range as.links {
		r := reading{assembly: as, link: &as.links[n], pushes: pushes, duration: float64(s.substep.Duration), pin: s.joints.isPin(as.links[n].id)}
		r.joint, r.l = s.joints.lane(r.id)
		r.linkage, _ = s.joints.linkage(r.id)
		r.read()
		r.lastRow = len(as.Rows)
	}
	as.Solve()
	if pushes {
		s.curveAssembly(as)
		as.Amend()
	}

	for n, held := range as.held {
		if held != nil {
			*held = float32(as.Rows[n].Impulse)
		}
	}
	for n, row := range as.rows {
		if b, v := &as.Bodies[n], &s.velocities[row]; !b.Fixed {
			v.Linear, v.Angular = packVec(b.Velocity), packAngular(b.Spin)
		}
	}
}

// curveAssembly is the kernels' curve for the linear rows of an assembly. Theirs is of no use here,
// as a light link has no sensible velocity until all its joints are solved.
func (s *Solver) curveAssembly(as *assembly) {
	duration, first := float64(s.substep.Duration), 0
	bend := func(squaredRate float64) float64 {
		const full, none = tuning.CurveTurn * tuning.CurveTurn, tuning.CoarseTurn * tuning.CoarseTurn
		return float64(min(max((none-float64(squaredRate*duration*duration))/(none-full), 0), 1) * duration / 2)
	}
	for _, link := range as.links {
		j, l := s.joints.lane(link.id)
		linkage, _ := s.joints.linkage(link.id)
		a, b, armA, armB := &as.Bodies[link.a], &as.Bodies[link.b], linkage.Axes.ArmA.at(l), linkage.Axes.ArmB.at(l)
		swungA, swungB := space.Swing(a.Spin, armA), space.Swing(b.Spin, armB)
		ofA, ofB := bend(space.Dot(a.Spin, a.Spin)), bend(space.Dot(b.Spin, b.Spin))
		curve := space.Swing(b.Spin, swungB).Scale(ofB).AddScaled(space.Swing(a.Spin, swungA), -ofA)
		if j.Setting.Slides[l] != 0 {
			sliding := b.Velocity.Add(swungB).Sub(a.Velocity.Add(swungA))
			curve = curve.AddScaled(space.Swing(a.Spin, sliding), -(ofA + ofA))
			if axis, length := linkage.Axes.Linear[slideRow].at(l), float64(linkage.Values[slideRow][l]); j.Setting.Spans[l] != 0 && length > 0 {
				whirl := sliding.AddScaled(axis, -sliding.Dot(axis)).LenSq() / length
				curve = curve.AddScaled(axis, float64(whirl*bend(whirl/length)))
			}
		}
		for ; first < link.lastRow; first++ {
			if as.held[first] != nil && as.held[first] != &j.Held.Slide.Motor[l] {
				as.Rows[first].Bias += curve.Dot(as.Rows[first].Linear)
			}
		}
	}
}
