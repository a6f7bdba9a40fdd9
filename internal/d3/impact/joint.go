//carom:derive

package impact

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Joint is a joint as an impact sees it. Springs take time to act, so they are no part of it.
type Joint struct {
	A, B         int32         // indices of the articulation's sweeps
	Frames       [2]geom3.Pose // in each body's axes, from its centre of mass
	Setting      solver.Setting
	Twist        float64 // rad, within half a turn of the present one
	Swing        float64 // likewise, about its pivot if it has one
	Transmission int32   // that of a gear or a pulley: its place in the articulation's, plus one
	Play         float64 // m that it may open between two projections
	ByArmA       bool    // of the dynamic bodies, A has the longer arm
	Borne        Motion  // the impulse that it has given B in this step so far

	// Load is the impulse that the last impact or projection asked of it. If that was too much, it is Broken and gave none.
	Load   Motion
	Broken bool

	usual, present float64 // its position error, in plays: without the impact, and in the running projection
}

// A jointRow is one Jacobian row of a joint: a lock, a limit that has been reached, or a motor.
type jointRow struct {
	direct.Row
	joint         int32
	stretch, play float64 // m or rad
	motor         bool
}

// A rowBuilder lists the rows of a joint whose bodies are in some poses.
type rowBuilder struct {
	*Joint
	rows       []jointRow
	index      int32
	step       float64 // s
	armA, armB geom3.Vec
}

// appendRows appends the rows of the joint with this index. The poses are those of the centres of mass.
func (r *Articulation) appendRows(index int, pose func(body int32) geom3.Pose, rows []jointRow) []jointRow {
	t := &r.Joints[index]
	if t.Broken || t.Setting.LockSpring.Hertz > 0 {
		return rows
	}
	m := rowBuilder{Joint: t, rows: rows, index: int32(index), step: r.end}
	if t.Transmission != 0 {
		m.addTransmission(&r.Transmissions[t.Transmission-1], pose)
		return m.rows
	}
	a, b := pose(t.A), pose(t.B)
	m.armA, m.armB = a.Rotation.Apply(t.Frames[0].Position), b.Rotation.Apply(t.Frames[1].Position)
	frameA, frameB := a.Rotation.Mul(t.Frames[0].Rotation), b.Rotation.Mul(t.Frames[1].Rotation)
	m.addLinearRows(b.Position.Sub(a.Position).Add(m.armB.Sub(m.armA)), frameA)
	if set := &t.Setting; set.Locked&solver.Angular != 0 || set.General || set.Drives[solver.TwistRow].Holds() || set.Cone < math.Pi {
		m.addAngularRows(frameA, frameB)
	}
	return m.rows
}

func (m *rowBuilder) addLinearRows(gap geom3.Vec, frameA geom3.Rot) {
	set := &m.Setting
	switch {
	case set.Spans:
		if length := gap.Len(); length > 0 {
			m.add(solver.SlideRow, m.along(gap.Scale(1/length)), length)
		}
	case set.Slides:
		m.armA = m.armA.Add(gap)
		for i, axis := range space.Axes() {
			axis = frameA.Apply(axis)
			m.add(i, m.along(axis), gap.Dot(axis))
		}
	default:
		// A row's compliance is a share of its inverse effective mass. Along a long arm that is small, so one row must
		// lie there.
		arm := m.armB
		if m.ByArmA {
			arm = m.armA
		}
		arm = cmp.Or(arm, geom3.Vec{Y: 1}).Unit()
		m.lock(m.along(arm), gap.Dot(arm))
		for _, axis := range space.Across(arm) {
			m.lock(m.along(axis), gap.Dot(axis))
		}
	}
}

func (m *rowBuilder) addAngularRows(frameA, frameB geom3.Rot) {
	set := &m.Setting
	angles, axes := space.Angles(frameA, frameB, set.Locked.Pivot(), set.General)
	if set.Winds {
		angles[0] = Wound(angles[0], m.Twist)
	}
	if pivot := set.Locked.Pivot(); pivot != 0 {
		angles[pivot] = Wound(angles[pivot], m.Swing)
	}
	for i, axis := range axes {
		if i == 0 || set.General || set.Locked&(solver.Twist<<i) != 0 {
			m.add(solver.TwistRow+i, m.about(axis), angles[i])
		}
	}
	if math.IsInf(set.Cone, 1) {
		return
	}
	if past, out, swung := space.PastCone(&angles, &axes, set.Cone, set.ConeZ); swung {
		m.limit(m.about(out), past, math.Inf(-1), 0)
	}
}

// Wound unwraps an angle: it adds the whole turns that bring it nearest to another.
func Wound(angle, near float64) float64 {
	return angle + float64(2*math.Pi*math.Round((near-angle)/(2*math.Pi)))
}

func (m *rowBuilder) along(axis geom3.Vec) jointRow {
	row := direct.Row{Jacobian: direct.Jacobian{A: m.A, B: m.B, Linear: axis, TurnA: m.armA.Cross(axis), TurnB: m.armB.Cross(axis)}}
	return jointRow{Row: row, joint: m.index, play: m.Play}
}

func (m *rowBuilder) about(axis geom3.Angular) jointRow {
	return jointRow{Row: direct.Row{Jacobian: direct.Jacobian{A: m.A, B: m.B, TurnA: axis, TurnB: axis}}, joint: m.index, play: tuning.PlayAngle}
}

// add appends the row with this number, if it is locked, at a limit or has a motor.
func (m *rowBuilder) add(row int, b jointRow, value float64) {
	drive := &m.Setting.Drives[row]
	if m.Setting.Locked&(1<<row) != 0 {
		m.lock(b, value-drive.Rest)
		return
	}
	m.limit(b, value, drive.Min, drive.Max)
	if strength := float64(drive.MaxForce * m.step); strength > 0 {
		b.Min, b.Max, b.motor = -strength, strength, true
		m.rows = append(m.rows, b)
	}
}

func (m *rowBuilder) lock(b jointRow, stretch float64) {
	b.Min, b.Max, b.stretch = -direct.Endless, direct.Endless, stretch
	m.rows = append(m.rows, b)
}

func (m *rowBuilder) limit(b jointRow, value, low, high float64) {
	near := float64(b.play * tuning.TautPerPlay)
	if value < low+near {
		b.Max = direct.Endless
	}
	if value > high-near {
		b.Min = -direct.Endless
	}
	b.stretch = value - min(max(value, low), high)
	if b.Min != b.Max {
		m.rows = append(m.rows, b)
	}
}

// looseness returns the largest position error of some rows, as a multiple of their play.
func looseness(rows []jointRow) (most float64) {
	for i := range rows {
		most = max(most, math.Abs(rows[i].stretch)/rows[i].play)
	}
	return most
}

// overload returns the joint's load in this step over the load that breaks it.
func (t *Joint) overload(step float64) float64 {
	total := t.Borne.add(t.Load)
	over := func(impulse, strength float64) float64 {
		if impulse > strength*step {
			return impulse / (strength * step)
		}
		return 0
	}
	return max(over(total.Linear.Len(), t.Setting.BreakForce), over(space.Len(total.Angular), t.Setting.BreakTorque))
}
