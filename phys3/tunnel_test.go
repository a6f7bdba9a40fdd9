//carom:derive

package phys3

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

var shots = flag.Int("shots", 3000, "how many random shapes the tests of tunnelling fire at each kind of target")

// A gunner makes random shots: 1 cm to 1 m across, at up to 1,000 m/s and 200 rad/s.
type gunner struct{ *rand.Rand }

// eachShot calls fire with a gunner whose seed a failure names.
func eachShot(t *testing.T, stream uint64, fire func(g gunner, dt float64) error) {
	count, failures := *shots, 0
	if testing.Short() {
		count /= 20
	}
	for _, seed := range append(seedsBelow(count), hardShots...) {
		if err := fire(gunner{rand.New(rand.NewPCG(seed, stream))}, 1/[]float64{30, 60, 240}[seed%3]); err != nil {
			t.Errorf("shot %d: %v", seed, err)
			if failures > 8 {
				t.FailNow()
			}
			failures++
		}
	}
}

// hardShots are seeds of rare cases, in one dimension or the other, that a quick share would miss.
var hardShots = []uint64{861, 11009, 12205, 25523, 26433, 27048, 53893, 76220, 78193, 82286}

func seedsBelow(count int) (seeds []uint64) {
	for seed := range uint64(count) {
		seeds = append(seeds, seed)
	}
	return seeds
}

func (g gunner) between(low, high float64) float64 { return low * math.Pow(high/low, g.Float64()) }

func (g gunner) direction() geom3.Vec {
	return xyz(g.NormFloat64(), g.NormFloat64(), g.NormFloat64()).Unit()
}

func (g gunner) spin(most float64) geom3.Angular {
	axis := aboutXYZ(g.NormFloat64(), g.NormFloat64(), g.NormFloat64())
	return space.Scale(axis, most*g.Float64()/space.Len(axis))
}

func (g gunner) geometry() geom3.Geometry {
	length := func() float64 { return g.between(0.01, 1) }
	switch g.IntN(4) {
	case 0:
		return geom3.Box{Size: xyz(length(), length(), length())}
	case 1:
		return geom3.Capsule{Radius: g.between(0.005, 0.2), Length: g.between(0.01, 0.6)}
	case 2:
		size, points := xyz(length(), length(), length()).Scale(0.5), []geom3.Vec{}
		for _, corner := range []geom3.Vec{xyz(1, 0, 0), xyz(-1, 0, 0), xyz(0, 1, 0), xyz(0, -1, 0), xyz(0, 0, 1), xyz(0, 0, -1)} {
			points = append(points, corner.AddScaled(g.direction(), 0.3).Mul(size))
		}
		return convexOf(points...)
	}
	solids := everySolid(length())
	return solids[g.IntN(len(solids))]
}

func (g gunner) material() ShapeDef {
	return ShapeDef{Friction: Some([]float64{0, 0.6, g.Float64() * 2}[g.IntN(3)]), Restitution: []float64{0, 1, g.Float64()}[g.IntN(3)]}
}

// add puts a spinning shot in a world, with its centre of mass at a point.
func (g gunner) add(w *World, at, velocity geom3.Vec) Body {
	b := addSolid(w, g.geometry(), BodyDef{Rotation: geom3.Turn(g.spin(6)), Velocity: velocity, AngularVelocity: g.spin(200)}, g.material())
	b.SetPosition(at.Sub(b.CenterOfMass()))
	return b
}

// sunk returns how deep two shapes overlap, as a share of the size of their pair.
func sunk(a, b Shape) float64 {
	w, poseA, poseB := a.world, a.Pose(), b.Pose()
	shapeA, shapeB := &w.sim.Shapes[a.slot.Index], &w.sim.Shapes[b.slot.Index]
	return -collide.Distance(&shapeA.Form, &poseA, &shapeB.Form, &poseB).Distance / w.sim.Contacts.PairSize(shapeA, shapeB)
}

// deepestAllowed is the most that the impact pass may leave for the solver to push out.
const deepestAllowed = 0.45

func TestNoShotPassesAThinWall(t *testing.T) {
	eachShot(t, 1, func(g gunner, dt float64) error {
		w, turn := NewWorld(WorldDef{Gravity: g.direction().Scale(earthG * float64(g.IntN(2)))}), geom3.Turn(g.spin(6))
		def, material := BodyDef{Type: Static, Rotation: turn}, g.material()
		switch g.IntN(4) {
		case 0:
			def.Type, def.Velocity = Kinematic, turn.Apply(xy(-g.between(1, 100), 0))
		case 1:
			def.Type, def.Mass, def.FixedRotation = Dynamic, g.between(0.01, 1000), true
		}
		wall := addSolid(w, geom3.Box{Size: xyz(g.between(0.001, 0.02), 2000, 2000)}, def, material)
		speed := g.between(1, 1000)
		velocity := xy(1, 0).AddScaled(g.direction(), 0.95).Unit().Scale(speed)
		shot := g.add(w, turn.Apply(xy(-1-2*speed*dt*g.Float64(), 0)), turn.Apply(velocity))
		for step := range 12 + min(int(1/(speed*dt)), 30) {
			w.Step(dt)
			if x, depth := wall.Pose().Unapply(shot.CenterOfMass()).X, sunk(shapeOf(wall), shapeOf(shot)); !(x < 0 && depth < deepestAllowed) {
				return fmt.Errorf("after step %d it is at %g m, and %.2f of its size into a %v wall", step, x, depth, def.Type)
			}
		}
		return nil
	})
}

// Two bodies whose centres head straight for each other cannot miss.
func TestNoShotPassesAnother(t *testing.T) {
	eachShot(t, 2, func(g gunner, dt float64) error {
		w, closing := NewWorld(WorldDef{MinImpactSpeed: Some(0)}), g.between(20, 1000)
		drift, velocity := g.direction().Scale(g.between(1, 500)), g.direction().Scale(closing/2)
		seconds := 2/closing + 2*dt*g.Float64()
		a := g.add(w, drift.Add(velocity).Scale(-seconds), drift.Add(velocity))
		b := g.add(w, drift.Sub(velocity).Scale(-seconds), drift.Sub(velocity))
		met := math.Inf(1)
		for step := range int(seconds/dt) + 4 {
			w.Step(dt)
			for hit := range w.Impacts() {
				met = min(met, float64(step)*dt+hit.Time)
			}
			if depth := sunk(shapeOf(a), shapeOf(b)); !(depth < deepestAllowed) {
				return fmt.Errorf("after step %d they overlap by %.2f of their size", step, depth)
			}
		}
		if met >= seconds {
			return fmt.Errorf("their centres would meet at %g s, and the first impact was at %g s", seconds, met)
		}
		return nil
	})
}

func TestShotsConserveMomentumAndGainNoEnergy(t *testing.T) {
	eachShot(t, 3, func(g gunner, dt float64) error {
		w, velocity := NewWorld(WorldDef{}), g.direction().Scale(g.between(2.5/dt, 1000))
		bodies := []Body{g.add(w, velocity.Unit().Scale(-2), velocity), g.add(w, g.direction().Scale(0.05), geom3.Vec{})}
		totals := func() (linear geom3.Vec, angular geom3.Angular, energy float64) {
			for _, b := range bodies {
				own := b.Velocity().Scale(b.Mass())
				linear, energy = linear.Add(own), energy+b.KineticEnergy()
				angular = space.Add(angular, space.Add(b.AngularMomentum(), b.CenterOfMass().Cross(own)))
			}
			return linear, angular, energy
		}
		linear, angular, energy := totals()
		scale := linear.Len() + space.Len(bodies[0].AngularMomentum()) + space.Len(bodies[1].AngularMomentum())
		w.Step(dt)
		linearAfter, angularAfter, energyAfter := totals()
		switch turned := space.Len(space.Sub(angularAfter, angular)); {
		case !(linearAfter.Dist(linear) <= 1e-9*scale):
			return fmt.Errorf("momentum went from %v to %v", linear, linearAfter)
		case !(energyAfter <= energy*(1+1e-9)):
			return fmt.Errorf("energy rose from %v to %v", energy, energyAfter)
		case !(turned <= 1e-4*scale) && w.Stats().Blows < 20: // a pair that grinds on for long is pushed apart without an impulse
			return fmt.Errorf("angular momentum went from %v to %v, %+v", angular, angularAfter, w.Stats())
		}
		return nil
	})
}
