package playground

import (
	"math"
	"strconv"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// Lengths are in m.
const (
	rackTravel   = 0.44
	sheaveRadius = 0.05
	ropeHeight   = 1.66 // at the top of the sheaves
	ratchetTeeth = 18
	escapePins   = 10
)

// clockwork is a pendulum clock that really runs. A weight on a tackle draws a rack, whose pinion turns the train through a
// ratchet. The train ends in an escapement, where contacts alone keep the pendulum going and the wheels in time.
type clockwork struct {
	set3D
	kilograms           float64
	weight, pendulum    phys3.Body
	rope, rail, ratchet phys3.Joint
	escape              phys3.Joint
}

func newClockwork() *clockwork { return &clockwork{kilograms: 3.6} }

func (c *clockwork) reset() {
	c.newWorld()
	w := c.world
	c.addFloor(phys3.ShapeDef{})
	addBlock3D(w.Ground(), geom3.V(-0.03, 0.9, -0.06), geom3.V(2.16, 1.7, 0.04), phys3.ShapeDef{Filter: forShow, Tag: painted(0x232b4a, view.Matte)})
	addBlock3D(w.Ground(), geom3.V(-0.03, 0.03, 0.02), geom3.V(2.28, 0.06, 0.32), phys3.ShapeDef{Filter: forShow, Tag: painted(walnut, view.Wood)})

	great := cog{at: geom3.V(-0.45, 1.02, 0), teeth: 44}.mount(w, w.Ground(), amber)
	c.addDrive(great)
	second := great.drive(w, -42, 24, coral)
	c.addPlanets(second.drive(w, -88, 52, violet))
	third := second.drive(w, 32, 32, teal)
	c.addDial(third.drive(w, 88, 18, pink).drive(w, 105, 30, blue))
	last := third.drive(w, 14, 28, oak).drive(w, 20, 16, amber)
	c.addEscapement(last)
	last.drive(w, -55, 14, coral).drive(w, -95, 32, blue).drive(w, -130, 12, pink)
}

// addDrive adds all from the weight to the great wheel.
func (c *clockwork) addDrive(great *cog) {
	w, metal := c.world, painted(steel, view.Metal)
	pinion := cog{at: great.at.Add(geom3.Vec{Z: 0.06}), teeth: 16, phase: math.Pi}.mount(w, w.Ground(), cream)
	click := fitter{pinion.body, geom3.Vec{Z: -0.032}, metal}
	click.disc(geom3.Vec{}, 0.105, cogThickness)
	click.around(wedge(geom3.V(-0.005, -0.018, 0), geom3.V(-0.005, 0.018, 0), geom3.V(0.018, -0.018, 0)), ratchetTeeth, 0.105, 0)
	fitter{great.body, geom3.Vec{Z: 0.028}, painted(coral, view.Plain)}.bar(geom3.V(0.112, -0.022, 0), geom3.V(0.19, -0.09, 0), 0.014)
	c.ratchet = w.AddHinge(great.body, pinion.body, pinion.at, outOfWall, phys3.JointDef{Ratchet: 2 * math.Pi / ratchetTeeth})

	mesh := pinion.at.Sub(geom3.Vec{X: pinion.radius()})
	rack := fitter{w.AddBody(phys3.BodyDef{Position: mesh, Mass: 0.5}), geom3.Vec{}, painted(cream, view.Plain)}
	rack.add(geom3.Box{Size: geom3.V(0.03, 0.66, cogThickness)}, geom3.V(-0.015-toothHeight/2, -0.22, 0), geom3.Rot{})
	for n := range 20 {
		rack.add(tooth, geom3.Vec{Y: (2.5 - float64(n)) * toothPitch}, geom3.Rot{})
	}
	c.rail = w.AddSlider(w.Ground(), rack.body, mesh, geom3.Vec{Y: 1}, phys3.JointDef{Limits: phys3.Between(-0.02, rackTravel+0.02)})
	w.AddGear(pinion.axle, c.rail, -pinion.radius(), phys3.JointDef{})

	hook, top := mesh.Add(geom3.V(-0.025, 0.11, 0)), geom3.V(-0.9, 1.25, mesh.Z)
	c.weight = w.AddBody(phys3.BodyDef{Position: top, Mass: c.kilograms, LinearDamping: 0.5, AngularDamping: 2})
	weight := fitter{c.weight, geom3.Vec{}, painted(amber, view.Metal)}
	weight.add(geom3.Cylinder{Radius: 0.07, Length: 0.26}, geom3.Vec{Y: -0.2}, geom3.Rot{})
	weight.bar(geom3.Vec{Z: 0.016}, geom3.V(0, -0.08, 0.016), 0.02)
	fitter{c.weight, geom3.Vec{}, metal}.disc(geom3.Vec{}, sheaveRadius, cogThickness)
	overA, overB := geom3.V(hook.X, ropeHeight, hook.Z), geom3.V(top.X, ropeHeight, top.Z)
	c.rope = w.AddPulley(rack.body, c.weight, hook, top, overA, overB, 3, phys3.JointDef{})
	for _, at := range c.sheaves() {
		sheave, axle := addSpindle(w, w.Ground(), at, 0.03)
		fitter{sheave, geom3.Vec{}, painted(teal, view.Plain)}.disc(geom3.Vec{}, sheaveRadius, cogThickness)
		fitter{sheave, geom3.Vec{Z: 0.008}, painted(cream, view.Plain)}.around(geom3.Sphere{Radius: 0.007}, 3, 0.03, 0)
		w.AddGear(c.rail, axle, 1/sheaveRadius, phys3.JointDef{})
	}
}

// sheaves returns the middles of the two wheels that the rope runs over.
func (c *clockwork) sheaves() [2]geom3.Vec {
	overA, overB := c.rope.Over()
	return [...]geom3.Vec{overA.Sub(geom3.V(sheaveRadius, sheaveRadius, 0)), overB.Sub(geom3.Vec{Y: sheaveRadius})}
}

// addPlanets has a cog carry three wheels round one that stands still.
func (c *clockwork) addPlanets(carrier *cog) {
	w, sun := c.world, cog{at: carrier.at.Add(geom3.Vec{Z: 0.035}), teeth: 21}
	sun.cut(fitter{w.Ground(), sun.at, painted(amber, view.Plain)})
	for n, hex := range [...]uint32{teal, pink, blue} {
		planet := sun.beside(120*float64(n), 12).mount(w, carrier.body, hex)
		fitter{carrier.body, geom3.Vec{}, painted(violet, view.Plain)}.bar(geom3.Vec{}, polar(carrier.radius()-0.02, 2*math.Pi*float64(n)/3), 0.03)
		fitter{planet.body, geom3.Vec{Z: 0.008}, painted(cream, view.Glow)}.around(geom3.Sphere{Radius: 0.009}, 1, 0.03, 0)
		w.AddGear(carrier.axle, planet.axle, float64(sun.teeth)/float64(planet.teeth), phys3.JointDef{})
	}
}

// addDial gives a cog a minute hand, and adds an hour hand.
func (c *clockwork) addDial(minutes *cog) {
	w, white := c.world, painted(cream, view.Plain)
	face := fitter{w.Ground(), minutes.at.Add(geom3.Vec{Z: 0.03}), white}
	face.around(geom3.Box{Size: geom3.V(0.008, 0.0235, 0.01)}, 60, 0.22, 0)
	face.around(geom3.Box{Size: geom3.V(0.04, 0.012, 0.01)}, 12, 0.2, 0)
	hand := func(body phys3.Body, z, length, angle float64) {
		fitter{body, geom3.Vec{Z: z}, white}.bar(polar(-0.04, angle), polar(length, angle), 0.0022/length)
		def := body.Def()
		def.CenterOfMass = phys3.SomeVec(geom3.Vec{}) // balanced, like a tower clock's
		body.SetDef(def)
	}
	hand(minutes.body, 0.055, 0.19, math.Pi/2)
	hours, axle := addSpindle(w, w.Ground(), minutes.at.Add(geom3.Vec{Z: 0.045}), 0.05)
	hand(hours, -0.003, 0.12, 5*math.Pi/6)
	w.AddGear(minutes.axle, axle, 1.0/12, phys3.JointDef{})
}

// addEscapement gives a clockwise cog a ring of pins, and hangs a pendulum whose two pallets take turns to stop them. The
// pallets are two and a half pins apart, and slope, so that each pin gives the pendulum a push as it slips past.
func (c *clockwork) addEscapement(wheel *cog) {
	const radius, front, thickness, length = 0.15, 0.07, 0.004, 0.66
	const half = 0.047             // of a pallet's length
	const dip, slope = 0.008, 0.75 // how far inside the ring a pallet's tip hangs, and its angle to the radius
	w, ruby := c.world, painted(coral, view.Glow)
	collides := phys3.ShapeDef{Filter: phys3.Filter{Layers: escapementLayer}, Friction: phys3.Some(0.02)}
	fitter{wheel.body, geom3.Vec{Z: 0.035}, painted(slate, view.Plain)}.wheel(radius+0.009, 4*escapePins, 0)
	for n := range escapePins {
		pin := collides
		pin.Position, pin.Rotation, pin.Tag = polar(radius, 2*math.Pi*float64(n)/escapePins).Add(geom3.Vec{Z: front - 0.01}), geom3.Turn(geom3.Vec{X: math.Pi / 2}), ruby
		wheel.body.AddShape(geom3.Capsule{Radius: 1.5 * thickness, Length: 0.04}, pin)
	}
	c.escape = wheel.axle
	c.escape.SetMotor(phys3.Motor{MaxForce: 0.01}) // friction, or the pallets would spin it backwards while the clock is wound

	center := geom3.Vec{Y: -radius * math.Sqrt2} // of the ring, from the pendulum's pivot
	var hinge phys3.Joint
	c.pendulum, hinge = addSpindle(w, w.Ground(), wheel.at.Sub(center).Add(geom3.Vec{Z: front}), 2)
	anchor := fitter{c.pendulum, geom3.Vec{}, painted(steel, view.Metal)}
	for _, angle := range [...]float64{math.Pi / 4, 3 * math.Pi / 4} {
		tip, pallet := center.Add(polar(radius-dip, angle)), collides
		root := tip.Add(polar(2*half, angle+slope))
		pallet.Position, pallet.Rotation, pallet.Tag = tip.Lerp(root, 0.5), roll3D(angle+slope-math.Pi/2), painted(mint, view.Plain)
		c.pendulum.AddShape(geom3.Capsule{Radius: thickness, Length: 2 * half}, pallet)
		anchor.bar(geom3.Vec{}, root, 0.018)
	}
	anchor.center.Z = 0.03
	anchor.bar(geom3.Vec{}, geom3.Vec{Y: -length}, 0.012)
	anchor.disc(geom3.Vec{Z: -0.01}, 0.02, 0.04)
	anchor.tag = painted(amber, view.Metal)
	anchor.disc(geom3.Vec{Y: -length}, 0.085, 0.03)
	hinge.SetDef(phys3.JointDef{Limits: phys3.Between(-0.33, 0.33), Spring: phys3.Spring{Viscosity: 0.1}})
	c.pendulum.SetAngularVelocity(geom3.Vec{Z: 0.6})
	c.pendulum.SetVelocity(geom3.Vec{Z: 0.6}.Cross(c.pendulum.CenterOfMass().Sub(c.pendulum.Position())))
}

func (c *clockwork) control(v *view.Viewer) float64 {
	v.Heading("Clockwork", "Nothing drives it but the weight. Lift that or pull the rack down to wind it, hold a wheel, or stop the pendulum.")
	v.Readout("Wound", strconv.Itoa(int(100*min(max(1-c.rail.Travel()/rackTravel, 0), 1)))+"%")
	if v.Button("Wind it up") {
		c.wind()
	}
	if v.Slider("Weight, kg", &c.kilograms, 2.4, 7, 0.1) {
		c.setWeight()
	}
	return 1
}

func (c *clockwork) setWeight() {
	def := c.weight.Def()
	def.Mass = c.kilograms
	c.weight.SetDef(def)
}

func (c *clockwork) wind() { c.rail.SetMotor(phys3.Motor{Speed: -0.3, MaxForce: 100}) }

func (c *clockwork) step(v *view.Viewer) {
	clicks := func() float64 { return math.Floor(c.ratchet.Angle()/c.ratchet.Def().Ratchet + 0.1) }
	before := clicks()
	c.world.Step(dt)
	if clicks() > before {
		v.Play(view.Sound{Volume: 0.35, Pitch: 2600, Seconds: 0.02, Noise: 0.6})
	}
	knock3D(v, c.world, view.Sound{Volume: 0.6, Pitch: 1300, Seconds: 0.04, Noise: 0.4}, 0.3)
	if travel := c.rail.Travel(); travel > rackTravel {
		c.wind()
	} else if travel < 0 {
		c.rail.SetMotor(phys3.Motor{})
	}
}

func (c *clockwork) keep() (restore func()) { return reapply(&c.kilograms, c.setWeight) }

func (c *clockwork) show(v *view.Viewer) {
	hook, eye := c.rope.Frames()
	overA, overB := c.rope.Over()
	block, across := c.sheaves()[1], geom3.Vec{X: sheaveRadius}
	for _, strand := range [...][2]geom3.Vec{
		{hook.Position, overA},
		{overA, overB},
		{overB, eye.Position},
		{block.Add(across), eye.Position.Add(across)},
		{block.Sub(across), eye.Position.Sub(across)},
	} {
		v.Line3D(strand[0], strand[1], rgb(cream))
	}
	c.present(v, view.Camera3D{Frame: geom3.Bounds{Min: geom3.V(-1, 0.2, 0), Max: geom3.V(0.95, 1.6, 0.1)}, From: geom3.V(0.16, 0.08, 1)})
}
