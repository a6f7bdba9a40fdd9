//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// Particles lists the kernels of package particle.
var Particles = lane.Package{Name: "particle", Kernels: []lane.Kernel{
	{Name: "fall", Source: fall, Prefetch: true},
	{Name: "orbit", Source: orbit, Prefetch: true},
	{Name: "orbitClosely", Source: orbitClosely},
	{Name: "beginSample", Source: beginSample},
	{Name: "addPoint", Source: addPoint},
	{Name: "addUniform", Source: addUniform},
	{Name: "addVortex", Source: addVortex},
	{Name: "addTurbulence", Source: addTurbulence},
	{Name: "addWind", Source: addWind},
	{Name: "integrateSampled", Source: integrateSampled},
	{Name: "auditPoint", Source: auditPoint},
	{Name: "repayEnergy", Source: repayEnergy},
	{Name: "growOlder", Source: growOlder, Prefetch: true},
	{Name: "findStrays", Source: findStrays},
	{Name: "remember", Source: remember, Prefetch: true},
	{Name: "findCells", Source: findCells},
	{Name: "readCells", Source: readCells},
	{Name: "readCrowdedCells", Source: readCrowdedCells},
	{Name: "beginSideSearch", Source: beginSideSearch},
	{Name: "measureSides", Source: measureSides, Paired: true},
	{Name: "chooseSide", Source: chooseSide},
	{Name: "probeFirst", Source: probeFirst, Paired: true},
	{Name: "probeSecond", Source: probeSecond, Paired: true},
	{Name: "probeNext", Source: probeNext, Paired: true},
	{Name: "sift", Source: sift},
	{Name: "glide", Source: glide, Paired: true},
	{Name: "aimFlight", Source: aimFlight},
	{Name: "closeIn", Source: closeIn},
	{Name: "turn", Source: turn},
}}

// A Particle is a particle's motion, relative to its anchor.
type Particle struct{ Position, Velocity Vec }

// A ParticleAnchor is relative to the origin of a particle's system, and zero near that.
type ParticleAnchor struct{ At Vec }

func remember(m, before *Particle) { *before = *m }

// A Hop solves motion with drag over some time, under a steady acceleration a:
// v becomes Keep*v + Once*a, and the particle travels Once*v + Twice*a.
type Hop struct {
	Keep, Once, Twice Float
	Lead              Float // half of Once: fields are sampled this far ahead, or orbits would spiral out
	Limit             Float // 1/s²: the square of the fastest rate at which a source's acceleration may change
	Steady            Vec   // the acceleration that is the same everywhere
}

// A Sample is what the fields do to a particle in one hop. Acceleration is sampled at Place.
type Sample struct {
	Anchor              Vec
	Place, Acceleration Vec
	Slack               Float // the squared speed up to which the hop is short enough
	Start               Vec
	Travel              Vec   // before it is rounded into the position
	Owed                Float // J/kg: the work that sampling has missed
}

// flushed rounds to multiples of 1e-16. Drag would otherwise leave denormal numbers, which are slow.
func flushed(v Vec) Vec {
	bias := everyAxis(lane.Const(0x1p-30))
	return v.add(bias).sub(bias)
}

func (m *Particle) integrate(acceleration Vec, keep, once, twice Float) (travel Vec) {
	travel = m.Velocity.scale(once).add(acceleration.scale(twice))
	m.Position, m.Velocity = flushed(m.Position.add(travel)), flushed(m.Velocity.scale(keep).add(acceleration.scale(once)))
	return travel
}

// fall moves particles that feel the same acceleration everywhere.
func fall(m *Particle, t Hop) { m.integrate(t.Steady, t.Keep, t.Once, t.Twice) }

func beginSample(m *Particle, a *ParticleAnchor, s *Sample, t Hop) {
	s.Anchor = a.At
	s.Place, s.Acceleration, s.Slack = m.Position.add(m.Velocity.scale(t.Lead)), t.Steady, lane.Const(3e38)
}

// integrateSampled moves the particles for which the hop is short enough. It marks the others, and does not move them.
func integrateSampled(m *Particle, s *Sample, tooFast lane.Bits, t Hop) {
	stays := s.Slack.Less(m.Velocity.dot(m.Velocity))
	tooFast.Set(stays)
	s.Start, s.Owed = m.Position, zero
	s.Travel = m.integrate(s.Acceleration, stays.Select(one, t.Keep), stays.Select(zero, t.Once), stays.Select(zero, t.Twice))
}

// repayEnergy changes a particle's speed to make up for the work that sampling has missed.
func repayEnergy(m *Particle, s *Sample) {
	change := s.Owed.Add(s.Owed).Div(m.Velocity.dot(m.Velocity).Max(lane.Const(1e-30)))
	m.Velocity = m.Velocity.scale(one.Add(change.Min(one).Max(half.Neg())).Sqrt())
}

// orbit is a whole hop under one point field. It is one kernel, so that the arithmetic overlaps the wait for memory.
func orbit(m *Particle, a *ParticleAnchor, tooFast lane.Bits, t Hop, f Source) {
	m.orbit(a, tooFast, t, f)
}

func (m *Particle) orbit(a *ParticleAnchor, tooFast lane.Bits, t Hop, f Source) (s Sample) {
	beginSample(m, a, &s, t)
	addPoint(&s, t, f)
	integrateSampled(m, &s, tooFast, t)
	return s
}

// orbitClosely is orbit that also keeps the energy exact.
func orbitClosely(m *Particle, a *ParticleAnchor, tooFast lane.Bits, t Hop, f Source) {
	s := m.orbit(a, tooFast, t, f)
	auditPoint(m, &s, f)
	repayEnergy(m, &s)
}

// A Lifetime is a particle's age as a share of its life, and how fast that grows, in 1/s.
type Lifetime struct{ Age, Rate Float }

// An Aging is the time that passes, in s.
type Aging struct{ Seconds Float }

func growOlder(life *Lifetime, dead lane.Bits, t Aging) {
	life.Age = life.Age.Add(life.Rate.Mul(t.Seconds))
	dead.Set(one.AtMost(life.Age))
}

// A Horizon is the squared distance from its anchor at which a particle has strayed.
type Horizon struct{ DistanceSq Float }

func findStrays(m *Particle, strays lane.Bits, h Horizon) {
	strays.Set(h.DistanceSq.AtMost(m.Position.dot(m.Position).Min(h.DistanceSq))) // Min drops a NaN
}
