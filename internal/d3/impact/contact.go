//carom:derive

package impact

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// maxPoints has room for a body that lands on several shapes at once.
const maxPoints = 16

// A contact is the points of a collision, and how the two bodies respond to an impulse between them.
type contact struct {
	normal, conveyor geom3.Vec
	keel             geom3.Vec
	friction         float64
	minInverseMass   float64 // 1/kg: a point whose inverse effective mass is no greater takes no impulse
	a, b             response
	offset           geom3.Vec     // from a's centre to b's
	articulation     *Articulation // if set, its response replaces those of a and b
	count            int
	points           [maxPoints]point
}

type response struct {
	inverseMass    geom3.Vec
	inverseInertia space.Matrix
}

type point struct {
	arm      geom3.Vec
	gap      float64
	jacobian Motion // the Jacobian row: a unit normal impulse, whose dot product with a relative motion is the separating speed
	effect   Motion // the change in relative motion from that impulse
}

func responseOf(f *Sweep) response {
	if f.InverseMass == 0 {
		return response{}
	}
	return response{f.Locks.Linear(space.Uniform(f.InverseMass)), f.Inertia.Inverse(f.Rotation, f.Locks)}
}

func (r *response) to(impulse Motion) Motion {
	return Motion{impulse.Linear.Mul(r.inverseMass), r.inverseInertia.Apply(impulse.Angular)}
}

func (k *contact) prepare(a, b *Sweep, normal geom3.Vec) {
	k.normal = normal
	k.join(a, b)
	k.minInverseMass = tuning.MinInverseMassShare * min(cmp.Or(a.InverseMass, b.InverseMass), b.InverseMass)
	k.measurePoints()
}

func (k *contact) join(a, b *Sweep) {
	k.a, k.b, k.offset = responseOf(a), responseOf(b), b.Center.Sub(a.Center)
}

func (k *contact) measurePoints() {
	for i := range k.count {
		p := &k.points[i]
		p.jacobian = Motion{k.normal, p.arm.Cross(k.normal)}
		p.effect = k.effect(p.jacobian)
	}
}

func (k *contact) relative(a, b Motion) Motion {
	return Motion{b.Linear.Sub(a.at(k.offset)), space.Sub(b.Angular, a.Angular)}
}

// reaction returns the impulse on a, about its own centre.
func (k *contact) reaction(impulse Motion) Motion {
	return Motion{impulse.Linear, space.Add(impulse.Angular, k.offset.Cross(impulse.Linear))}.scale(-1)
}

// effect returns the change in relative motion.
func (k *contact) effect(impulse Motion) Motion {
	if k.articulation != nil {
		return k.articulation.effect(impulse)
	}
	return k.relative(k.a.to(k.reaction(impulse)), k.b.to(impulse))
}

func (k *contact) apply(a, b *Motion, impulse Motion) {
	*a, *b = a.add(k.a.to(k.reaction(impulse))), b.add(k.b.to(impulse))
}

// work returns the energy that an impulse adds, as seen from the surface of a kinematic body or a conveyor.
func (k *contact) work(before, impulse Motion) float64 {
	return impulse.dot(before.add(k.effect(impulse).scale(0.5))) + impulse.Linear.Dot(k.conveyor)
}

func (k *contact) alongSurface(v geom3.Vec) geom3.Vec { return v.AddScaled(k.normal, -v.Dot(k.normal)) }

// centerOfPressure returns the mean of the points' arms, weighted by their normal impulses.
func (k *contact) centerOfPressure(impulses *[maxPoints]float64) (arm geom3.Vec) {
	var total float64
	for i := range k.count {
		arm, total = arm.AddScaled(k.points[i].arm, impulses[i]), total+impulses[i]
	}
	const least = 1e-300 // N·s; the inverse of much less is infinite
	if k.count == 1 || !(total > least) {
		return k.points[0].arm
	}
	return arm.Scale(1 / total)
}

// twistLever returns the sum of the normal impulses, each times its distance from an anchor. Times the friction, it bounds the twist.
func (k *contact) twistLever(impulses *[maxPoints]float64, anchor geom3.Vec) (sum float64) {
	for i := range k.count {
		sum += float64(impulses[i] * k.points[i].arm.Dist(anchor))
	}
	return sum
}
