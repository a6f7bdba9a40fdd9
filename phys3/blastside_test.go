//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A sidedShell is a bumpy shell, 40 m wide, that is to be hit from one side.
type sidedShell struct {
	*World
	*testing.T
	body   Body
	shape  Shape
	side   float64 // 1 for above, and -1 for below
	random *rand.Rand
}

// onEachSideOfAShell runs a test many times on each side of shells that lie anywhere.
func onEachSideOfAShell(t *testing.T, test func(s *sidedShell)) {
	bumps := func(x, z float64) float64 { return 0.7*math.Sin(x) + 0.4*math.Cos(1.3*z) }
	var path []geom3.Vec
	for x := range 41 {
		path = append(path, xy(float64(x), bumps(float64(x), 0)))
	}
	shells := append([]geom3.Geometry{terrainOf(40, 1, bumps), shellOf(40, path...)}, sheetsOf(40)...)
	for i, geometry := range shells {
		t.Run(fmt.Sprintf("%d %T", i, geometry), func(t *testing.T) {
			r := rand.New(rand.NewPCG(7, uint64(i)))
			for trial := 0; trial < 24 && !t.Failed(); trial++ {
				w, frame := NewWorld(WorldDef{}), anyFrame(r)
				body := w.AddBody(BodyDef{Type: Kinematic, Position: frame.Position, Rotation: frame.Rotation})
				test(&sidedShell{w, t, body, body.AddShape(geometry, ShapeDef{}), float64(1 - trial%2*2), r})
			}
		})
	}
}

// shot returns a way from the shell's chosen side to its middle. One in three runs straight at a vertex.
func (s *sidedShell) shot() (from, to geom3.Vec) {
	r := s.random
	at, slant := xyz(18+4*r.Float64(), 0, 18+4*r.Float64()), xyz(r.Float64()-0.5, 0, r.Float64()-0.5).Scale(3)
	if r.IntN(3) == 0 {
		at, slant = xyz(float64(18+r.IntN(4)), 0, 20), geom3.Vec{}
	}
	way := slant.Add(xy(0, 3*s.side))
	return s.body.Pose().Apply(at.Add(way)), s.body.Pose().Apply(at.Sub(way))
}

// requireSide fails unless a point is on the chosen side.
func (s *sidedShell) requireSide(what string, point geom3.Vec) {
	s.Helper()
	away := point.Add(s.body.Rotation().Apply(xy(0, 50*s.side)))
	if _, crossed := s.CastRay(point, away, QueryFilter{}.Where(func(o Shape) bool { return o == s.shape })); crossed {
		s.Fatalf("%s is on the far side, at %v; the near side is %v", what, s.body.Pose().Unapply(point), s.side)
	}
}

// requireBlastOnSide sets off a blast, and fails if anything of it gets to the far side.
func (s *sidedShell) requireBlastOnSide(center geom3.Vec) {
	s.Helper()
	up := s.body.Rotation().Apply(xy(0, 2*s.side))
	nearBall, farBall := addBall(s.World, center.Add(up), 0.3), addBall(s.World, center.Sub(up), 0.3)
	s.Explode(BlastDef{Center: center, Radius: 5, Impulse: 10})
	if nearBall.Velocity().Dot(up) <= 0 || farBall.Velocity().Len() > 1e-6*nearBall.Velocity().Len() {
		s.Fatalf("from side %v the near ball gets %v and the far one %v", s.side, nearBall.Velocity(), farBall.Velocity())
	}
	s.Explode(BlastDef{Center: center, Shrapnel: ShrapnelDef{Count: 16, Speed: 50, Tag: 1}})
	for _, radius := range []float64{0, 0.05} {
		sparks := s.AddParticleSystem(ParticleSystemDef{Collide: true, Radius: radius, Restitution: 0.5})
		if s.random.IntN(2) == 0 {
			sparks.Add(Particle{Position: center.Add(up.Scale(100))}) // the system's origin is then elsewhere
		}
		sparks.Add(Particle{Position: center, Velocity: up.Neg()})
		sparks.Emit(EmitterDef{Position: center, Velocity: xy(9, 0), Spread: math.Pi, Burst: 150 + s.random.IntN(300)})
		sparks.AddEmitter(EmitterDef{Position: center, Velocity: xy(9, 0), Spread: math.Pi, Rate: 600})
	}
	runFor(s.World, 3*tick)
	for b := range s.Bodies() {
		if b.Tag() == 1 {
			s.requireSide("a fragment", b.Position())
		}
	}
	for sparks := range s.ParticleSystems() {
		for i, p := range particlesOf(sparks) {
			s.requireSide(fmt.Sprintf("spark %d of radius %v", i, sparks.Def().Radius), p.Position)
		}
	}
}

func TestABlastWhereAQueryHitAShellGoesOffOnThatSide(t *testing.T) {
	onEachSideOfAShell(t, func(s *sidedShell) {
		from, to := s.shot()
		hit, _ := s.CastRay(from, to, QueryFilter{})
		switch s.random.IntN(4) {
		case 0:
			hit, _ = s.CastShape(cubeOf(0.3), geom3.Pose{Position: from}, to, QueryFilter{})
		case 1:
			hit, _ = s.ClosestPoint(from, 10, QueryFilter{})
		}
		s.requireBlastOnSide(hit.Point)
	})
}

func TestABlastWhereABodyHitAShellGoesOffOnThatSide(t *testing.T) {
	onEachSideOfAShell(t, func(s *sidedShell) {
		r, solids := s.random, everySolid(0.4)
		from, to := s.shot()
		if r.IntN(4) == 0 {
			s.body.SetVelocity(from.Sub(to).Unit())
		}
		velocity := to.Sub(from).Unit().Scale([]float64{2, 20, 300}[r.IntN(3)])
		rocket := addSolid(s.World, solids[r.IntN(len(solids))], BodyDef{Position: from, Velocity: velocity}, ShapeDef{Restitution: float64(r.IntN(2)) / 2})
		var impacts []Impact
		for step := 0; step < 300 && impacts == nil; step++ {
			s.Step(tick)
			impacts = slices.Collect(s.Impacts())
		}
		rocket.Remove()
		s.body.SetVelocity(geom3.Vec{})
		for _, impact := range impacts {
			s.requireSide("the point of an impact", impact.Point)
		}
		s.requireBlastOnSide(impacts[0].Point)
	})
}

func TestARayFromWhereAnotherHitAShellStartsOnThatSide(t *testing.T) {
	onEachSideOfAShell(t, func(s *sidedShell) {
		from, to := s.shot()
		hit, _ := s.CastRay(from, to, QueryFilter{})
		if back, ok := s.CastRay(hit.Point, from, QueryFilter{}); ok {
			t.Errorf("the way back meets %+v", back)
		}
		on, ok := s.CastRay(hit.Point, to, QueryFilter{})
		if !ok || on.Distance > 1e-7 {
			t.Errorf("the way on gives %+v, %v", on, ok)
		}
	})
}

func TestABlastUnderACrateOnAShellIsNotLiftedThroughTheShell(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.Ground().AddShape(shellOf(5, xy(-5, 0), xy(5, 0)), ShapeDef{})
	hit, _ := w.CastRay(xy(0, 1), xy(0, -1), QueryFilter{})
	addCrate(w, xy(0, 0.499))
	below := addBall(w, xy(0, -2), 0.5)
	w.Explode(BlastDef{Center: hit.Point, Radius: 5, Impulse: 10})
	nearVec(t, "the velocity below", below.Velocity(), geom3.Vec{}, 0)
}
