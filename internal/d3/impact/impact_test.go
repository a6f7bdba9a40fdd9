//carom:derive

package impact

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

func randomAngular(r *rand.Rand, scale float64) geom3.Angular {
	return randomVec(r, scale).Cross(randomVec(r, 1))
}

// randomBox returns a tumbling box, with sides from 2 cm to 1 m, near the origin.
func randomBox(r *rand.Rand) (*SweptShape, float64) {
	form := collide.NewShape(geom3.Box{Size: randomVec(r, 0.5).Abs().Min(space.Uniform(0.98)).Add(space.Uniform(0.02))})
	mass := form.Mass(1 + 100*r.Float64())
	inertia, motion := space.NewInertia(space.ShapeInertia(&mass), 1), Motion{randomVec(r, 20), randomAngular(r, 20)}
	sweep := &Sweep{Center: randomVec(r, 0.7), Rotation: geom3.Turn(randomAngular(r, 2)), Path: motion, Velocity: motion, InverseMass: 1 / mass.Mass, Inertia: &inertia}
	return &SweptShape{Sweep: sweep, Form: &form, Reach: form.Reach(geom3.Vec{})}, form.Thickness()
}

func TestTimeOfImpactAgreesWithFineSampling(t *testing.T) {
	const end, samples = 0.05, 400
	r, hits := rand.New(rand.NewPCG(1, 1)), 0
	for shot := range 1000 {
		a, sizeA := randomBox(r)
		b, sizeB := randomBox(r)
		b.Sweep.Acceleration = randomVec(r, 100)
		gap := func(time float64) float64 {
			poseA, poseB := a.Pose(time), b.Pose(time)
			return collide.Distance(a.Form, &poseA, b.Form, &poseB).Distance / min(sizeA, sizeB)
		}
		if gap(0) <= 0 {
			continue
		}
		time, hit := TimeOfImpact(a, b, Terms{Size: min(sizeA, sizeB)}, 0, end)
		if hit && math.Abs(gap(time)) < 1e-3 {
			hits++
		} else if hit && gap(time) < 0 {
			t.Errorf("shot %d: at the predicted time they overlap by %v of their size", shot, -gap(time))
		}
		for n := range samples {
			if at := time * float64(n) / samples; gap(at) < -0.1 {
				t.Fatalf("shot %d: they overlap at %v s, before the predicted %v s", shot, at, time)
			}
		}
	}
	if hits < 30 {
		t.Errorf("only %d pairs hits", hits)
	}
}

func TestAnImpactKeepsMomentumAndAddsNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for shot := range 20000 {
		a, _ := randomBox(r)
		b, _ := randomBox(r)
		c := Collision{A: a.Sweep, B: b.Sweep, Normal: randomVec(r, 1).Unit(), Friction: 2 * r.Float64(), Restitution: min(1.5*r.Float64(), 1), Size: 0.1}
		middle := randomVec(r, 0.3)
		for range 1 + shot%4 {
			aside := randomVec(r, 0.3)
			c.AddPoint(middle.Add(aside).AddScaled(c.Normal, -aside.Dot(c.Normal)), 0)
		}
		totals := func() (momentum Motion, energy float64) {
			for _, sweep := range []*Sweep{c.A, c.B} {
				own := Motion{sweep.Velocity.Linear.Scale(1 / sweep.InverseMass), sweep.Inertia.Momentum(sweep.Rotation, sweep.Velocity.Angular)}
				momentum, energy = momentum.add(own).add(Motion{Angular: sweep.Center.Cross(own.Linear)}), energy+own.dot(sweep.Velocity)/2
			}
			return momentum, energy
		}
		momentum, energy := totals()
		result := c.Resolve(1.0 / 60)
		momentumAfter, energyAfter := totals()
		if change := momentumAfter.add(momentum.scale(-1)); !(change.dot(change) <= 1e-18*momentum.dot(momentum)) || !(energyAfter <= energy*(1+1e-12)) {
			t.Fatalf("shot %d: momentum went from %v to %v, and energy from %v to %v", shot, momentum, momentumAfter, energy, energyAfter)
		}
		for _, p := range c.contact.points[:c.contact.count] {
			if parting := p.jacobian.dot(c.contact.relative(c.A.Velocity, c.B.Velocity)); parting < -1e-5*max(result.Speed, 1) {
				t.Fatalf("shot %d: a point still closes at %v m/s", shot, -parting)
			}
		}
	}
}

func TestQueueOrderDoesNotDependOnArrival(t *testing.T) {
	r, events := rand.New(rand.NewPCG(3, 3)), []Event{}
	for n := range int32(300) {
		events = append(events, Event{Time: float64(r.IntN(10)), A: n % 7, B: n, Generation: r.Int32N(3)})
	}
	drain := func() (order []Event) {
		var q Queue
		for _, n := range r.Perm(len(events)) {
			q.Push(events[n])
		}
		for m, ok := q.Pop(); ok; m, ok = q.Pop() {
			order = append(order, m)
		}
		return order
	}
	first := drain()
	if len(first) != len(events) || !slices.Equal(first, drain()) || !slices.IsSortedFunc(first, func(a, b Event) int { return int(a.Time - b.Time) }) {
		t.Errorf("the order is %v", first)
	}
}
