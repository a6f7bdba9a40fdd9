//carom:derive

package water

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// reaction returns what it takes to accelerate a patch's mass along a direction, as points at the corners of a box with its spread.
func reaction(p *patch, kg float64, direction, acceleration geom3.Vec, twist geom3.Angular) (force geom3.Vec, torque geom3.Angular) {
	const corners = 1 << dimensions
	direction = p.rotation.Apply(direction)
	for corner := range corners {
		offset := components(roots(p.spread))
		for k := range offset {
			offset[k] *= float64(corner>>k&1*2 - 1)
		}
		lever := p.rotation.Apply(p.lever.Add(fromComponents(offset)))
		push := direction.Scale(kg / corners * direction.Dot(acceleration.Add(space.Swing(twist, lever))))
		force, torque = force.Add(push), space.Add(torque, lever.Cross(push))
	}
	return force, torque
}

func TestAnAddedMassObeysNewtonOnFreeAxesAndLeavesLockedOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	vec := func() geom3.Vec {
		var c [dimensions]float64
		for k := range c {
			c[k] = r.NormFloat64()
		}
		return fromComponents(c)
	}
	for n := range 640 {
		locks, heft := space.Locks(n%64), math.Pow(10, float64(n%7-1))
		p := patch{rotation: geom3.Turn(vec().Cross(vec())), lever: vec(), spread: vec().Abs(), up: vec().Unit()}
		drag, force, torque := vec().Abs().Scale(heft), vec(), vec().Cross(vec())
		most := mobility{locks.Linear(space.Uniform(1.0 / 2)), locks.Angular(aboutEach(1.0 / 4))}
		var m mass
		m.addDrag(&p, drag)
		m.addBob(&p, heft)
		m.addUniform(2, 4)
		acceleration, twist := m.solve(&most, force, torque)

		needed, neededTorque := reaction(&p, heft, p.up, acceleration, twist)
		for k, kg := range components(drag) {
			var axis [dimensions]float64
			axis[k] = 1
			f, q := reaction(&p, kg, fromComponents(axis), acceleration, twist)
			needed, neededTorque = needed.Add(f), space.Add(neededTorque, q)
		}
		lack := locks.Linear(needed.AddScaled(acceleration, 2).Sub(force)).Len()
		lack += space.Len(locks.Angular(space.Sub(space.Add(neededTorque, space.Scale(twist, 4)), torque)))
		if !(lack < 1e-8) || locks.Linear(acceleration) != acceleration || locks.Angular(twist) != twist {
			t.Fatalf("with locks %b, %v and %v miss by %v", locks, acceleration, twist, lack)
		}

		m.decouple()
		acceleration, twist = m.solve(&most, force, torque)
		inverseMass, inverseInertia := m.inverse(&most)
		if !(inverseMass.Mul(force).Dist(acceleration)+space.Len(space.Sub(inverseInertia.Apply(torque), twist)) < 1e-10) {
			t.Fatalf("with locks %b, the inverse is %v and %v", locks, inverseMass, inverseInertia)
		}
	}
}
