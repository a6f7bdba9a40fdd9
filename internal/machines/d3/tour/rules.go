//carom:derive

package tour

import "github.com/carom-physics/carom/phys3"

// rules drops lopsided bodies of mixed materials among bumpers, and changes who meets whom, and the world's settings.
func (t *tour) rules() {
	t.floor()
	for n := range 4 {
		t.fix(ball(0.4), phys3.ShapeDef{Position: nth(n, xy(-4, 0.6), xy(2.5, 0)), Restitution: 0.3, Kick: 3})
	}
	rule := func() phys3.MixRule { return phys3.MixRule(t.random.Int32N(int32(phys3.MixMax) + 1)) }
	bodies := t.scatter(30, xy(0, 2))
	var shapes []phys3.Shape
	for n, b := range bodies {
		def := b.Def()
		def.CenterOfMass = phys3.SomeVec(t.vec(0.1))
		if n%2 == 0 {
			def.Inertia = about(0.03, 0.04, 0.05)
		}
		b.SetDef(def)
		t.Note("balance", b.LocalCenterOfMass(), b.Inertia())
		for shape := range b.Shapes() {
			def := shape.Def()
			def.Friction, def.FrictionMix, def.RestitutionMix = phys3.Some(0.5+t.within(0.4)), rule(), rule()
			shape.SetDef(def)
			shapes = append(shapes, shape)
		}
	}
	t.every(1, func() {
		n := t.random.Int32N(20)
		bodies[n].SetIgnored(bodies[n+10], !bodies[n].Ignores(bodies[n+10]))
		shapes[n].SetFilter(phys3.Filter{Group: -t.random.Int32N(2)})
	})
	t.every(20, func() {
		def := t.Def()
		def.Substeps, def.NoSleep = 2+int(t.random.Int32N(6)), !def.NoSleep
		t.SetDef(def)
	})
}
