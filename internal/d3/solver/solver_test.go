//carom:derive

package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/work"
)

const testStep, testSubsteps = 1.0 / 60, 4

// A rig is a solver with bodies of 1 kg in rows 1 and up, all centred on the origin.
type rig struct {
	*Solver
	bodies []Body
	rows   []int32
}

func newRig(kernels simd.Set, workers, bodies int, gravity geom3.Vec) *rig {
	r := &rig{Solver: New(kernels, work.NewPool(workers))}
	for n := range bodies {
		r.Clear(int32(n + 1))
		b := Body{KeepLinear: 1, KeepAngular: 1, InverseMass: space.Uniform(1)}
		b.Gain.Linear = gravity.Scale(testStep / testSubsteps)
		r.bodies, r.rows = append(r.bodies, b), append(r.rows, int32(n+1))
	}
	return r
}

func (r *rig) step() {
	r.Seat(r.rows, 0)
	for n := range r.bodies {
		r.PrepareBody(n, int32(n+1), &r.bodies[n])
	}
	r.Solve(testStep, testSubsteps)
	r.Carry()
	for n := range r.bodies {
		r.bodies[n].Velocity = both(r.Velocity(int32(n + 1)))
	}
}

// touch adds a contact of one point, whose normal is up y.
func (r *rig) touch(id, a, b int32, gap float64) {
	p := Patch{Slop: 0.005, Reach: 1}
	p.Normal, p.Count, p.Gap, p.Points[0].Gap = geom3.Vec{Y: 1}, 1, gap, gap
	r.Add(id, a, b, a != 0)
	r.Write(id, &p)
}

func (r *rig) sum(contacts int) uint64 {
	var h digest.Hash
	for n := range r.bodies {
		for _, v := range []Velocity{both(r.Velocity(int32(n + 1))), both(r.Travel(int32(n + 1)))} {
			if !v.Linear.IsFinite() {
				panic("a body's motion is not finite")
			}
			space.HashVec(&h, v.Linear)
			space.HashAngular(&h, v.Angular)
		}
	}
	for id := range int32(contacts) {
		r.Hash(&h, id)
	}
	return h.Sum()
}

// tangle gives the bodies random motions and contacts, many of them on the first body.
func (r *rig) tangle(contacts int) {
	random := rand.New(rand.NewPCG(1, uint64(contacts)))
	vec := func() geom3.Vec {
		v := space.Uniform(random.NormFloat64())
		v.X, v.Y = random.NormFloat64(), random.NormFloat64()
		return v
	}
	for n := range r.bodies {
		b := &r.bodies[n]
		b.Velocity, b.KeepLinear = Velocity{vec(), vec().Cross(vec())}, 1-random.Float64()/100
		b.InverseInertia.AddPoint(1, vec())
		b.InverseInertia.AddPoint(1, vec())
	}
	for id := range int32(contacts) {
		b := 1 + random.Int32N(int32(len(r.bodies)))
		a := random.Int32N(b)
		if b > 1 && id%8 == 0 {
			a = 1
		}
		p := Patch{FromA: vec(), FromB: vec(), Conveyor: vec(), Friction: float64(id % 3), Rolling: 0.1 * float64(id%2), Slop: 0.005, Reach: 1, Spare: 0.02}
		p.Normal, p.Count, p.Gap = vec().Unit(), 1+random.IntN(collide.MaxPoints), -0.01
		for i := range p.Count {
			p.Points[i].OnA, p.Points[i].Gap = vec().Scale(0.3), p.Gap+0.03*random.Float64()
		}
		r.Add(id, a, b, a != 0)
		r.Write(id, &p)
	}
}

func TestAllKernelsAndWorkersGiveTheSameBits(t *testing.T) {
	for _, bodies := range []int{1, 7, 8, 9, 16, 17, 33, 700} {
		var want uint64
		for _, kernels := range simd.Available() {
			for _, workers := range []int{1, 3} {
				r := newRig(kernels, workers, bodies, geom3.Vec{Y: -10})
				r.tangle(2 * bodies)
				r.step()
				r.step()
				if kernels == simd.Go && workers == 1 {
					want = r.sum(2 * bodies)
				} else if got := r.sum(2 * bodies); got != want {
					t.Errorf("%d bodies on %v kernels and %d workers give %x, want %x", bodies, kernels, workers, got, want)
				}
				if bodies > 100 && len(r.groups[colour.Overflow].ids) == 0 {
					t.Error("no contact overflowed the colours")
				}
			}
		}
	}
}

func TestAContactLetsItsGapCloseAndNoMore(t *testing.T) {
	r := newRig(simd.Best(), 1, 2, geom3.Vec{})
	for n, gap := range []float64{0.03, 0.2} {
		r.bodies[n].Velocity.Linear.Y = -6 // 0.1 m a step
		r.touch(int32(n), 0, int32(n+1), gap)
	}
	r.step()
	if travel, speed := both(r.Travel(1)).Linear.Y, both(r.Velocity(1)).Linear.Y; math.Abs(travel+0.03) > 1e-6 || math.Abs(speed) > 1e-4 || !r.Loaded(0) {
		t.Errorf("the near body travels %v m and ends at %v m/s", travel, speed)
	}
	if r.Loaded(1) || r.Impulse(1) != 0 {
		t.Errorf("the far body is given %v N·s", r.Impulse(1))
	}
}

func TestContactsKeepTheirLoadsWhileOthersAreRemovedAndParked(t *testing.T) {
	const count = 40
	r := newRig(simd.Best(), 1, count, geom3.Vec{})
	for id := range int32(count) {
		r.bodies[id].Gain.Linear.Y = -float64(id+1) * testStep / testSubsteps
		r.touch(id, 0, id+1, 0)
	}
	for range 30 {
		r.step()
	}
	for id := int32(0); id < count; id += 4 {
		r.Remove(id)
		r.Park(id + 1)
		r.Park(id + 1)
		r.Park(id + 2)
		r.Unpark(id + 2)
		r.Unpark(id + 3)
	}
	if r.Len() != count/2 {
		t.Errorf("%d contacts are left to solve, want %d", r.Len(), count/2)
	}
	for id := range int32(count) {
		if force := r.Read(id).Force; id%4 != 0 && math.Abs(force-float64(id+1)) > 1e-3 {
			t.Errorf("contact %d bears %v N, want %d", id, force, id+1)
		}
	}
}

func both(linear geom3.Vec, angular geom3.Angular) Velocity { return Velocity{linear, angular} }
