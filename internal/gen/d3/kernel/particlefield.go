//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A Source is a field as it acts on one system of particles. Package field has the same formulas for bodies.
type Source struct {
	Position    Vec
	Remainder   Vec // what float32 has rounded off the position
	RangeSq     Float
	Strength    Float
	SofteningSq Float
	Falloff     [3]Float // one for the falloff in use, and zero for the others
	Vector      Vec      // a uniform acceleration, or a wind's velocity
	Axis        Angular  // of a vortex; unit
}

// seenBy returns the source's position relative to a particle's anchor.
func (f *Source) seenBy(s *Sample) Vec { return f.Position.sub(s.Anchor).add(f.Remainder) }

func (f *Source) reaches(offset Vec) lane.Mask { return offset.dot(offset).AtMost(f.RangeSq) }

// stiffness returns the acceleration for each metre of an offset from the source, and the softened square of that offset.
func (f *Source) stiffness(offset Vec) (stiffness, square Float) {
	square = offset.dot(offset).Add(f.SofteningSq)
	power := square.Sqrt().Mul(f.Falloff[0].Add(f.Falloff[2].Mul(square))).Add(f.Falloff[1].Mul(square))
	return f.Strength.Div(power), square
}

// limitSpeed lowers Slack to the squared speed up to which the hop can resolve a pass by a source.
func (s *Sample) limitSpeed(stiffness, square Float, t Hop) {
	s.Slack = t.Limit.Sub(stiffness.Abs()).Mul(square).Min(s.Slack)
}

func addPoint(s *Sample, t Hop, f Source) {
	toward := f.seenBy(s).sub(s.Place)
	stiffness, square := f.stiffness(toward)
	stiffness = f.reaches(toward).Select(stiffness, zero)
	s.Acceleration = s.Acceleration.add(toward.scale(stiffness))
	s.limitSpeed(stiffness, square, t)
}

// auditPoint adds to Owed the difference between the fall in a point field's potential and the work of its sample.
func auditPoint(m *Particle, s *Sample, f Source) {
	toward, before, after := f.seenBy(s).sub(s.Place), f.seenBy(s).sub(s.Start), f.seenBy(s).sub(m.Position)
	stiffness, _ := f.stiffness(toward)
	sampled := toward.dot(s.Travel).Mul(stiffness)

	// This form of the difference of two potentials avoids cancellation. The mean is the logarithmic one, to fourth order.
	a, b := before.dot(before).Add(f.SofteningSq).Sqrt(), after.dot(after).Add(f.SofteningSq).Sqrt()
	sum, product := a.Add(b), a.Mul(b)
	mean := product.Sqrt().Mul(lane.Const(2.0 / 3)).Add(sum.Mul(lane.Const(1.0 / 6)))
	power := sum.Mul(f.Falloff[0].Add(f.Falloff[1].Mul(mean)).Add(f.Falloff[2].Mul(product)))
	exact := before.add(after).dot(m.Position.sub(s.Start)).Mul(f.Strength.Div(power))

	s.Owed = s.Owed.Add(f.reaches(before).And(f.reaches(after)).Select(exact.Sub(sampled), zero))
}

func addUniform(s *Sample, f Source) {
	s.Acceleration = s.Acceleration.add(f.Vector.scale(f.reaches(s.Place.sub(f.seenBy(s))).Select(one, zero)))
}

func addVortex(s *Sample, t Hop, f Source) {
	offset := s.Place.sub(f.seenBy(s))
	around := swing(f.Axis, offset)
	stiffness, square := f.stiffness(around)
	stiffness = f.reaches(offset).Select(stiffness, zero)
	s.Acceleration = s.Acceleration.add(around.scale(stiffness))
	s.limitSpeed(stiffness, square, t)
}

// Eddies are the waves whose sum is turbulence.
type Eddies struct{ Waves [6]Wave }

// A Wave pushes at right angles to its direction of travel, so that it neither gathers particles nor thins them.
type Wave struct {
	Number Vec   // cycles a metre
	Phase  Float // cycles
	Push   Vec   // m/s², times 16
}

func addTurbulence(s *Sample, f Source, e Eddies) {
	whole := lane.Const(3 << 22) // adding it rounds to a whole number
	offset, sum := s.Place.sub(f.seenBy(s)), everyAxis(zero)
	for _, wave := range e.Waves {
		cycles := wave.Number.dot(offset).Add(wave.Phase)
		part := clamp(cycles.Sub(cycles.Add(whole).Sub(whole)), half)
		sum = sum.add(wave.Push.scale(part.Mul(half.Sub(part.Abs()))))
	}
	s.Acceleration = s.Acceleration.add(sum.scale(f.reaches(offset).Select(one, zero)))
}

// addWind drags against the velocity that the particle would end the hop with, which is stable at
// any strength. Its source's Strength is already scaled for that.
func addWind(m *Particle, s *Sample, t Hop, f Source) {
	lag := f.Vector.sub(m.Velocity.scale(t.Keep).add(s.Acceleration.scale(t.Once)))
	s.Acceleration = s.Acceleration.add(lag.scale(f.reaches(s.Place.sub(f.seenBy(s))).Select(f.Strength, zero)))
}
