//carom:derive

package impact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A Transmission is a gear or a pulley.
type Transmission struct {
	Legs   [2]direct.Leg
	Length float64 // m of a pulley's rope
}

// addTransmission appends the row of a gear, or of a rope that is taut. Paths that agree with a gear keep it in mesh, so
// it has no stretch.
func (m *rowBuilder) addTransmission(t *Transmission, pose func(body int32) geom3.Pose) {
	first, second := &t.Legs[0], &t.Legs[1]
	jacobian, value := second.Jacobian(pose(second.A), pose(second.B))
	b := jointRow{Row: direct.Row{Jacobian: jacobian, Second: m.Transmission}, joint: m.index, play: m.Play}
	if second.Along != direct.Spanning {
		m.lock(b, 0)
		return
	}
	_, other := first.Jacobian(pose(first.A), pose(first.B))
	m.limit(b, t.Length+other+value, 0, math.Inf(1))
}

// Overturn returns by how much the last impact or projection has changed the angle at which a joint ends the step, in rad,
// if the joint must be told. A gear can spin a wheel up by many turns a step, and would come out of mesh if those were not
// counted. Past a limit they are not, as later impacts would see it reached too soon.
func (r *Articulation) Overturn(n int) float64 {
	t := &r.Joints[n]
	if len(r.Transmissions) == 0 || !t.Setting.Winds {
		return 0
	}
	a, b, twist := &r.Sweeps[t.A], &r.Sweeps[t.B], &t.Setting.Drives[solver.TwistRow]
	gained := space.Sub(space.Sub(b.Path.Angular, r.before[t.B].Path.Angular), space.Sub(a.Path.Angular, r.before[t.A].Path.Angular))
	turn := float64(space.Dot(gained, space.TurnAxes(a.Rotation.Mul(t.Frames[0].Rotation))[0]) * (r.end - a.Start))
	if t.Twist+turn < twist.Min || t.Twist+turn > twist.Max {
		return 0
	}
	return turn
}
