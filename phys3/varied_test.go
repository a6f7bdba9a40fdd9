//carom:derive

package phys3

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/carom-physics/carom/geom3"
)

// variedWorld returns a small world with something of every kind.
func variedWorld() *World {
	w := flooredWorld()
	grid, err := geom3.NewGrid(xyz(1, 1, 1), []geom3.Cell{{X: -4}, {X: -3}, {X: -4, Y: 1}, {X: 3}})
	if err != nil {
		panic(err)
	}
	w.Ground().AddShape(grid, ShapeDef{Position: xyz(0, 0, -0.5), Tag: gridTag})
	for n, level := range everyFixedGeometry() {
		w.Ground().AddShape(level, ShapeDef{Position: xy(10+5*float64(n), 0.2)})
		addBall(w, xy(10.3+5*float64(n), 1), 0.3)
	}
	w.Ground().AddShape(boxOf(3, 2), ShapeDef{Position: xy(0, 1), Sensor: true})
	addPyramid(w, 2)
	for n, solid := range everySolid(0.8) {
		addSolid(w, solid, BodyDef{Position: xy(1.2*float64(n)-4, 3), AngularVelocity: aboutZ(1)}, ShapeDef{Restitution: 0.4})
	}
	for n := range 3 { // small enough for finer substeps
		addSolid(w, cubeOf(0.01), BodyDef{Position: xy(-8, 0.005+0.01*float64(n)), NoSleep: true}, ShapeDef{})
	}
	addSolid(w, cubeOf(1), BodyDef{Position: xy(-10, 0.5)}, ShapeDef{})

	link := w.Ground()
	for n := range 4 {
		next := addBall(w, xy(-20+float64(n), 6), 0.2)
		addPin(w, link, next, xy(-20.5+float64(n), 6), JointDef{})
		link = next
	}
	w.AddSlider(w.Ground(), addCrate(w, xy(-14, 3)), xy(-14, 3), xy(0, 1), JointDef{Limits: Between(-1, 1), Motor: Motor{Speed: 1, MaxForce: 50}})
	w.AddTarget(link, link.Position(), JointDef{MaxForce: Some(0.1)})
	w.AddCharacter(CharacterDef{Position: xy(5, 0)})

	w.AddField(FieldDef{Type: TurbulenceField, Position: xy(0, 5), Radius: 3, Strength: 2, Size: 2, Frequency: 1, Seed: 5})
	sparks := w.AddParticleSystem(ParticleSystemDef{Capacity: 40, Collide: true, Restitution: 0.5, Sizes: []float64{0.1, 0}, Colors: []color.NRGBA{{R: 255, A: 255}}})
	sparks.AddEmitter(EmitterDef{Body: link, Rate: 50, Burst: 5, Velocity: xy(0, 3), Spread: 1, Life: 0.5, LifeVariation: 0.5})
	return w
}

const gridTag = 1 << 40

// playTurn makes some random changes and takes a step. What it does follows from the world and the seed alone,
// so that a world which was rolled back gets the same turn again.
func playTurn(w *World, seed uint64) {
	m := newMonkey(w, seed<<32|uint64(w.Stats().Steps))
	for b := range w.Bodies() {
		if c, ok := b.Character(); ok {
			c.Move(xy(-2, c.Velocity().Y-earthG*tick), tick)
		} else if b != w.Ground() && b.Position().X > -7 {
			m.bodies = append(m.bodies, b)
		}
	}
	dt := tick
	if m.oneIn(10) {
		dt /= 3
	}
	m.meddleWithAll()
	w.Step(dt)
	m.bodies = slices.DeleteFunc(m.bodies, func(b Body) bool { return !b.Valid() })
	m.meddleWithAll() // so that there are changes which no step has seen
}

func (m *monkey) meddleWithAll() {
	const crowd = 24
	switch choice := m.IntN(8); {
	case choice == 0 && len(m.bodies) > 1:
		m.meddleWithRules()
	case choice < 4:
	case len(m.bodies) > crowd:
		m.remove(m.bodies[m.IntN(len(m.bodies))])
	case len(m.bodies) < 2 || choice < 6:
		m.meddle(crowd)
	case choice == 6:
		m.meddleWithJoints()
	default:
		m.meddleWithAmbient()
	}
}

func (m *monkey) meddleWithRules() {
	a, b := m.bodies[m.IntN(len(m.bodies))], m.bodies[m.IntN(len(m.bodies))]
	switch choice := m.IntN(4); {
	case choice == 0 || a == b:
		changeWorld(m.w, func(def *WorldDef) {
			def.Substeps, def.SubstepLimit, def.NoSleep = 1+m.IntN(6), 8<<m.IntN(5), m.oneIn(4)
		})
	case choice == 1:
		def := a.Def()
		def.CenterOfMass, def.Inertia = SomeVec(m.vec(0.2)), aboutXYZ(0.3, 0.4, 0.5)
		a.SetDef(def)
	case choice == 2:
		for s := range a.Shapes() {
			def := s.Def()
			def.FrictionMix, def.RestitutionMix, def.Kick = MixRule(m.IntN(6)), MixRule(m.IntN(6)), float64(m.IntN(2))
			s.SetDef(def)
		}
	default:
		a.SetIgnored(b, !a.Ignores(b))
	}
}

func (m *monkey) meddleWithJoints() {
	a, b := m.bodies[m.IntN(len(m.bodies))], m.bodies[m.IntN(len(m.bodies))]
	def := JointDef{Collide: m.oneIn(2), BreakForce: Some(200 * m.Float64()), Tag: m.Uint64()}
	switch joints := slices.Collect(a.Joints()); {
	case len(joints) > 0:
		joints[0].Remove()
	case a == b:
		m.w.AddTarget(a, a.Position(), def).SetTargetPose(m.pose())
	case m.oneIn(3):
		addPin(m.w, a, b, a.Position(), def)
	case m.oneIn(2):
		m.w.AddDistance(a, b, a.Position(), b.Position(), def)
	default:
		m.w.AddWeld(a, b, b.Position(), def)
	}
}

func (m *monkey) meddleWithAmbient() {
	w := m.w
	fields, systems := slices.Collect(w.Fields()), slices.Collect(w.ParticleSystems())
	switch choice := m.IntN(6); {
	case choice == 0 && len(fields) > 2:
		fields[1+m.IntN(2)].Remove()
	case choice == 0:
		w.AddField(FieldDef{Type: TurbulenceField, Position: m.place(), Radius: 2, Strength: 5, Size: 1, Frequency: 2})
	case choice == 1 && len(systems) > 2:
		systems[1+m.IntN(2)].Remove()
	case choice == 1:
		w.AddParticleSystem(ParticleSystemDef{Drag: 0.5}).Emit(EmitterDef{Position: m.place(), Radius: 1, Burst: 20})
	case choice == 2:
		system := systems[m.IntN(len(systems))]
		if emitters := slices.Collect(system.Emitters()); len(emitters) > 2 {
			emitters[2].Remove()
		}
		system.AddEmitter(EmitterDef{Body: m.bodies[m.IntN(len(m.bodies))], Rate: 20, Burst: 3, Radius: 0.5, Life: 0.3})
	case choice == 3:
		w.Explode(BlastDef{Center: m.place(), Radius: 2, Impulse: 0.5, Skip: m.bodies[0], Shrapnel: ShrapnelDef{Count: 3, Speed: 20, Life: 0.2}})
	default:
		for s := range w.Ground().Shapes() {
			if s.Tag() == gridTag {
				s.SetCell(geom3.Cell{X: m.IntN(10) - 5, Y: m.IntN(2)}, m.oneIn(2))
			}
		}
	}
}

// told returns the world's hash, and all that a user can learn of it that the hash leaves out.
func told(w *World) string {
	var text strings.Builder
	say := func(values ...any) { fmt.Fprintln(&text, values...) }
	stats := w.Stats()
	say(w.Hash(), stats.Steps, stats.Bodies, stats.AwakeBodies, stats.Shapes, stats.Contacts, stats.Joints, stats.Particles)
	for e := range w.Touches() {
		say("touch", e.A.ID(), e.B.ID(), e.Began, e.A.Tag(), e.B.Body().Tag(), e.A.world == w && e.B.world == w)
	}
	for e := range w.Visits() {
		say("visit", e.Sensor.ID(), e.Visitor.ID(), e.Entered, e.Visitor.Tag(), e.Sensor.Body().Tag())
	}
	for e := range w.Impacts() {
		say("impact", e.A.ID(), e.B.ID(), e.Point, e.Speed, e.Impulse, e.Time, e.Cell, e.A.Tag(), e.B.Tag())
	}
	for e := range w.Breaks() {
		a, b := e.Joint.Bodies()
		say("break", e.Joint.ID(), e.Joint.Tag(), a.ID(), b.ID(), e.Force)
	}
	for e := range w.Blasts() {
		say("blast", e.Center, e.Skip.ID())
	}
	for b := range w.Moved() {
		say("moved", b.ID(), b.InterpolatedPose(0.5).Position.X)
		for c := range b.Contacts() {
			say("contact", c.Other.ID(), c.Force, c.Part, c.Cell)
		}
	}
	for b := range w.FellAsleep() {
		say("slept", b.ID())
	}
	hit, _ := w.CastRay(xy(-9, 0.7), xy(18, 0.5), QueryFilter{})
	say("ray", hit.Shape.ID(), hit.Distance)
	return text.String()
}
