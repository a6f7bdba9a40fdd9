//carom:derive

package phys3

import (
	"math/rand/v2"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A monkey makes valid calls at random on a small, crowded world.
type monkey struct {
	*rand.Rand
	w      *World
	bodies []Body // those that it added and has not removed
	solids []geom3.Geometry
	tags   uint64
}

func newMonkey(w *World, seed uint64) *monkey {
	return &monkey{Rand: rand.New(rand.NewPCG(seed, 1)), w: w, solids: slices.Concat(everySolid(0.4), everySolid(1), everySolid(1.7))}
}

func (m *monkey) oneIn(n int) bool             { return m.IntN(n) == 0 }
func (m *monkey) within(limit float64) float64 { return limit * (2*m.Float64() - 1) }
func (m *monkey) solid() geom3.Geometry        { return m.solids[m.IntN(len(m.solids))] }
func (m *monkey) place() geom3.Vec             { return xyz(m.within(5), 2+m.within(2), m.within(1)) }
func (m *monkey) pose() geom3.Pose {
	return geom3.Pose{Position: m.place(), Rotation: geom3.Turn(m.spin(2))}
}

func (m *monkey) vec(limit float64) geom3.Vec {
	return xyz(m.within(limit), m.within(limit), m.within(limit))
}

func (m *monkey) spin(limit float64) geom3.Angular {
	return aboutXYZ(m.within(limit), m.within(limit), m.within(limit))
}

func (m *monkey) filter() Filter {
	if !m.oneIn(3) {
		return Filter{}
	}
	return Filter{Layers: Layers(m.IntN(8)), Ignores: Layers(m.IntN(4) * 2), Group: m.Int32N(3) - 1}
}

func (m *monkey) bodyType() BodyType {
	return []BodyType{Dynamic, Dynamic, Dynamic, Dynamic, Static, Kinematic}[m.IntN(6)]
}

func (m *monkey) bodyDef() BodyDef {
	pose := m.pose()
	def := BodyDef{
		Type: m.bodyType(), Position: pose.Position, Rotation: pose.Rotation, LinearDamping: m.Float64(), AngularDamping: 3 * m.Float64(),
		FixedRotation: m.oneIn(8), Asleep: m.oneIn(8), NoSleep: m.oneIn(40), Disabled: m.oneIn(12),
	}
	if def.Type == Dynamic && m.oneIn(2) {
		def.Velocity, def.AngularVelocity = m.vec(3), m.spin(3)
	}
	if m.oneIn(8) {
		def.Mass, def.Locks, def.GravityScale = 2*m.Float64(), Locks(m.IntN(64))&allLocks, Some(2*m.Float64())
	}
	return def
}

func (m *monkey) shapeDef() ShapeDef {
	def := ShapeDef{Filter: m.filter(), Sensor: m.oneIn(6), Disabled: m.oneIn(12), RollingResistance: 0.2}
	if m.oneIn(3) {
		def.Position, def.Rotation = m.vec(0.5), geom3.Turn(m.spin(2))
	}
	if m.oneIn(4) {
		def.Density, def.Friction, def.Restitution = Some(float64(m.IntN(4))), Some(m.Float64()), 0.8*m.Float64()
	}
	if m.oneIn(20) {
		def.Conveyor = m.vec(1)
	}
	if m.oneIn(20) {
		def.OneWay = xy(0, 1)
	}
	return def
}

func (m *monkey) addShape(b Body) {
	def := m.shapeDef()
	m.tags++
	def.Tag = m.tags
	b.AddShape(m.solid(), def)
}

func (m *monkey) addBody() {
	b := m.w.AddBody(m.bodyDef())
	m.bodies = append(m.bodies, b)
	for range []int{0, 1, 1, 1, 1, 2, 3}[m.IntN(7)] {
		m.addShape(b)
	}
}

func (m *monkey) remove(b Body) {
	b.Remove()
	b.Remove()
	m.bodies = slices.DeleteFunc(m.bodies, func(other Body) bool { return other == b })
}

// meddle makes one change, and keeps the number of bodies near crowd.
func (m *monkey) meddle(crowd int) {
	if m.IntN(crowd) >= len(m.bodies) {
		m.addBody()
		return
	}
	b := m.bodies[m.IntN(len(m.bodies))]
	if shapes := slices.Collect(b.Shapes()); len(shapes) > 0 && m.oneIn(3) {
		m.changeShape(shapes[m.IntN(len(shapes))])
	} else if m.oneIn(2) {
		m.changeBody(b)
	} else {
		m.push(b)
	}
}

func (m *monkey) changeShape(s Shape) {
	switch m.IntN(5) {
	case 0:
		s.Remove()
		s.Remove()
	case 1:
		s.SetGeometry(m.solid())
	case 2:
		def := m.shapeDef()
		def.Tag = s.Tag()
		s.SetDef(def)
	case 3:
		s.SetFilter(m.filter())
	case 4:
		s.SetEnabled(!m.oneIn(3))
	}
}

func (m *monkey) changeBody(b Body) {
	switch m.IntN(9) {
	case 0:
		m.remove(b)
	case 1:
		m.addShape(b)
	case 2:
		b.SetDef(m.bodyDef())
	case 3:
		b.SetType(m.bodyType())
	case 4:
		b.SetEnabled(!m.oneIn(3))
	case 5:
		b.SetPose(m.pose())
	case 6:
		b.SetPosition(b.Position().Add(m.vec(0.02)))
	case 7:
		b.Wake()
	case 8:
		if m.oneIn(4) {
			m.w.SetGravity(xy(m.within(0.5), -earthG))
		}
	}
}

func (m *monkey) push(b Body) {
	switch kind := b.Type(); {
	case kind == Kinematic:
		b.MoveTo(m.pose(), 0.5+m.Float64())
	case kind == Dynamic && m.oneIn(3):
		b.SetVelocity(m.vec(8))
		b.SetAngularVelocity(m.spin(5))
	case m.oneIn(2):
		b.ApplyImpulseAt(m.vec(b.Mass()), b.CenterOfMass().Add(m.vec(0.1)))
	default:
		b.ApplyForce(m.vec(50 * b.Mass()))
		b.ApplyTorque(space.Scale(m.spin(1), b.Mass()))
	}
}

// inPlayShapes lists the shapes that anything can meet or find.
func inPlayShapes(w *World) (shapes []Shape) {
	for b := range w.Bodies() {
		for s := range b.Shapes() {
			if b.Enabled() && !s.Def().Disabled {
				shapes = append(shapes, s)
			}
		}
	}
	return shapes
}
