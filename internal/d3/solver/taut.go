//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/truss"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An assembly is connected joints that bear too much for the lanes alone. After each of their passes it is
// solved whole, from the axes and impulses that the lanes hold.
type assembly struct {
	truss.System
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
	row truss.Row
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
		as.Bodies = append(as.Bodies, truss.Body{InverseMass: m.Linear.unpack(), InverseInertia: unpackMatrix(&m.Angular), Fixed: index&simd.Writable == 0})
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
	if as.Solve(); pushes {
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

// A reading turns one joint's lane into rows of its assembly.
type reading struct {
	*assembly
	*link
	joint       *jointLanes
	linkage     *linkageLanes
	l           uint
	duration    float64
	pushes, pin bool
}

func (r *reading) read() {
	j, l := r.joint, r.l
	if j.Setting.Give.Frequency[l] > 0 {
		return // a spring, which the lanes solve well
	}
	for i := range rowCount {
		if j.Setting.Locked[i][l] == 0 {
			continue
		}
		stretch := float64(r.linkage.Values[i][l])
		if i == slideRow {
			stretch -= float64(j.Setting.Slide.Rest[l])
		}
		r.add(i, &j.Held.Locks[i][l], r.pull(stretch), -truss.Endless, truss.Endless)
	}
	if r.pin {
		return
	}
	r.drive(slideRow, &j.Setting.Slide, &j.Held.Slide, float64(r.linkage.Start.Sag[l]))
	r.drive(twistRow, &j.Setting.Twist, &j.Held.Twist, 0)
	if r.pushes && j.Setting.Spans[l] != 0 {
		r.damp()
	}
}

// pull returns the bias that holds a row, and draws it back from some stretch.
func (r *reading) pull(stretch float64) float64 {
	if !r.pushes {
		return 0
	}
	return float64(stretch * float64(r.linkage.Give.Pull[r.l]))
}

// drive adds a limit that holds or is this near, or else a motor that has strength to spare.
func (r *reading) drive(row int, d *driveLanes, e *effortLanes, near float64) {
	l, value := r.l, float64(r.linkage.Values[row][r.l])
	if r.linkage.RowMass[row][l] == 0 {
		return
	}
	limit := func(gap, side float64) float64 {
		return r.pull(float64(side*min(gap, 0))) + side*max(gap, 0)/r.duration
	}
	below, above, strength := value-float64(d.Min[l]), float64(d.Max[l])-value, float64(float64(d.MaxForce[l])*r.duration)
	switch held := e.Limit[l]; {
	case held > 0 || held == 0 && below < near:
		r.add(row, &e.Limit[l], limit(below, 1), 0, truss.Endless)
	case held < 0 || above < near:
		r.add(row, &e.Limit[l], limit(above, -1), -truss.Endless, 0)
	case math.Abs(float64(e.Motor[l])) < strength*(1-tuning.JointPivot):
		r.add(row, &e.Motor[l], -float64(d.Speed[l]), -strength, strength)
	}
}

// damp stills the beads of a rope where its tension would shake them faster than substeps can follow.
// It is to a distance joint what bracing is to a link.
func (r *reading) damp() {
	l, held := r.l, &r.joint.Held
	tension, length := -float64(held.Locks[slideRow][l]+held.Slide.Limit[l]), float64(r.linkage.Values[slideRow][l])
	mobility := -space.Least(r.Bodies[r.a].InverseMass.Add(r.Bodies[r.b].InverseMass).Neg())
	if excess := tension*r.duration/length - tuning.RopeMassShare/mobility; excess > 0 && length > 0 {
		for _, axis := range space.Across(r.linkage.Axes.Linear[slideRow].at(l)) {
			row := r.along(axis)
			row.Min, row.Max, row.Give = -truss.Endless, truss.Endless, 1/excess
			r.Rows, r.held = append(r.Rows, row), append(r.held, nil)
		}
	}
}

func (r *reading) add(i int, held *float32, bias, least, most float64) {
	var row truss.Row
	switch axes := &r.linkage.Axes; {
	case r.pin:
		row = r.along(space.Axes()[i])
	case i < linearRows:
		row = r.along(axes.Linear[i].at(r.l))
	default:
		axis := axes.Angular[i-linearRows].at(r.l)
		row = truss.Row{A: r.a, B: r.b, TurnA: axis, TurnB: axis}
	}
	row.Bias, row.Impulse, row.Min, row.Max = bias, float64(*held), least, most
	if !r.pushes {
		row.Preload = row.Impulse // or a weight that hangs still would report a speed
	}
	r.Rows, r.held = append(r.Rows, row), append(r.held, held)
}

func (r *reading) along(axis geom3.Vec) truss.Row {
	axes := &r.linkage.Axes
	return truss.Row{A: r.a, B: r.b, Linear: axis, TurnA: axes.ArmA.at(r.l).Cross(axis), TurnB: axes.ArmB.at(r.l).Cross(axis)}
}
