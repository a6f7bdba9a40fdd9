//carom:derive

package impact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A SweptShape is a convex shape on a body's sweep.
type SweptShape struct {
	Sweep *Sweep
	Form  *collide.Shape
	Local geom3.Pose // from the body's centre, along its axes
	Reach float64    // m: an upper bound on the distance from that centre to any point of the shape; may be infinite
	Ball  bool       // it is round about that centre, so turning does not move it
}

// A moment is the state of a swept shape at one time.
type moment struct {
	*SweptShape
	center   geom3.Vec
	path     Motion
	pose     geom3.Pose // of the shape
	spinRate float64    // rad/s
}

// at sets m to the state at a time.
func (m *moment) at(time float64) {
	f := m.Sweep
	m.center, m.path = f.CenterAt(time), Motion{Linear: f.linearAt(time)}
	m.pose = geom3.Pose{Position: m.center, Rotation: f.Rotation}
	if m.Ball {
		return
	}
	if f.Path.Angular != space.Still() {
		m.path.Angular = f.Path.Angular
		if time != f.Start {
			rotation, spin := f.turnedAt(time)
			m.pose.Rotation, m.path.Angular = rotation, space.Add(spin, f.spinLag())
		}
		m.spinRate = space.Len(m.path.Angular)
	}
	if m.Local != (geom3.Pose{}) {
		m.pose = m.pose.Mul(m.Local)
	}
}

// Pose returns the pose of the shape at a time.
func (m *SweptShape) Pose(time float64) geom3.Pose {
	now := moment{SweptShape: m}
	now.at(time)
	return now.pose
}

// lowest returns the arm from the body's centre to the point of the shape that lies farthest against a direction.
func (m *moment) lowest(direction geom3.Vec) geom3.Vec {
	local := m.Form.Support(m.pose.Rotation.Unapply(direction.Neg()))
	return m.pose.Rotation.Apply(local).Add(m.pose.Position.Sub(m.center))
}

// turnAcceleration bounds the acceleration that turning gives a point, for each metre of its arm, in 1/s².
func (m *moment) turnAcceleration() float64 {
	return float64(float64(m.spinRate*m.spinRate) * m.Sweep.Inertia.Wobble())
}
