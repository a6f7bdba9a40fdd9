//carom:derive

package replica

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// An Interest says which bodies a replica is to have. The public type documents its fields.
type Interest struct {
	Focus  slot.Handle
	Center geom3.Vec
	Radius float64
	Where  func(body int32) bool
}

// lingering times the radius is where a body leaves the area. One that moves along its edge would otherwise be born again and again.
const lingering = 1.125

// holds reports whether a replica is to have a body, which it may have already.
func (in *Interest) holds(st *store.Store, i int32, has bool) bool {
	b, center, radius := &st.Bodies[i], in.Center, in.Radius
	if i == store.Ground || in.Focus == st.BodySlots.Handle(i) {
		return true
	}
	if st.BodySlots.Holds(in.Focus) {
		center = st.Bodies[in.Focus.Index].Pose.Position
	}
	if has {
		radius *= lingering
	}
	return (radius == 0 || b.Type == store.Static || reaches(st, i, center, radius)) && (in.Where == nil || in.Where(i))
}

// reaches reports whether a body's origin, or a ball round one of its shapes, is within a radius of a point.
func reaches(st *store.Store, body int32, center geom3.Vec, radius float64) bool {
	distance := st.Bodies[body].Pose.Position.Dist(center)
	for i := range st.ShapesOf.All(body) {
		if s := &st.Shapes[i]; distance <= radius+s.Def.Pose.Position.Len()+s.Form.Reach(geom3.Vec{}) {
			return true
		}
	}
	return distance <= radius
}
