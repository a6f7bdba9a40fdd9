//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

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
	if j.Setting.LockSpring.Frequency[l] > 0 {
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
		r.add(i, &j.Held.Locks[i][l], r.pull(stretch), -direct.Endless, direct.Endless)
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
	return float64(stretch * float64(r.linkage.LockSoftness.BiasRate[r.l]))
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
		r.add(row, &e.Limit[l], limit(below, 1), 0, direct.Endless)
	case held < 0 || above < near:
		r.add(row, &e.Limit[l], limit(above, -1), -direct.Endless, 0)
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
			row.Min, row.Max, row.Compliance = -direct.Endless, direct.Endless, 1/excess
			r.Rows, r.held = append(r.Rows, row), append(r.held, nil)
		}
	}
}

func (r *reading) add(i int, held *float32, bias, least, most float64) {
	var row direct.Row
	switch axes := &r.linkage.Axes; {
	case r.pin:
		row = r.along(space.Axes()[i])
	case i < linearRows:
		row = r.along(axes.Linear[i].at(r.l))
	default:
		axis := axes.Angular[i-linearRows].at(r.l)
		row = direct.Row{A: r.a, B: r.b, TurnA: axis, TurnB: axis}
	}
	row.Bias, row.Impulse, row.Min, row.Max = bias, float64(*held), least, most
	if !r.pushes {
		row.Preload = row.Impulse // or a weight that hangs still would report a speed
	}
	r.Rows, r.held = append(r.Rows, row), append(r.held, held)
}

func (r *reading) along(axis geom3.Vec) direct.Row {
	axes := &r.linkage.Axes
	return direct.Row{A: r.a, B: r.b, Linear: axis, TurnA: axes.ArmA.at(r.l).Cross(axis), TurnB: axes.ArmB.at(r.l).Cross(axis)}
}
