//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Lengths are in units of the scene's size, and masses in units of its lightest. Nothing starts in overlap.

// soundFamilies start in stable balance. Every load is well inside its supports, and needs under a third of its friction.
var soundFamilies = []sceneFamily{
	{"storeys", buildStoreys}, {"masonry", buildMasonry}, {"slope", buildSlope}, {"wagon", buildWagon}, {"mobile", buildMobile},
}

// fallingFamilies start in the air, and have friction in every way that they can move.
var fallingFamilies = []sceneFamily{{"spill", buildSpill}, {"puppet", buildPuppet}}

// buildStoreys stacks decks on loose piers of any kind, with the heavy load on any deck.
func buildStoreys(s *randomScene) {
	s.addGround()
	storeys, y := 1+s.IntN(3), 0.0
	loaded := s.IntN(storeys)
	for storey := range storeys {
		height, thickness := s.from(0.9, 1.3), s.from(0.15, 0.4)
		for _, x := range []float64{-1.2, 1.2} {
			for _, z := range acrossZ(-1.2, 1.2) {
				s.addPier(xyz(x+s.from(-0.05, 0.05), y, z), s.from(0.8, 1), height, s.light())
			}
		}
		y += height + thickness
		s.addBox(xyz(3.6, thickness, 3.6), xy(s.from(-0.05, 0.05), y-thickness/2), s.light())
		if storey == loaded {
			// It fits between the piers, and under the next deck.
			s.addPier(xyz(s.from(-0.15, 0.15), y, s.from(-0.15, 0.15)), 0.9, 0.7, s.ratio)
		}
	}
}

// buildMasonry lays bricks in running bond with half bricks at the ends, and a heavy coping along the top.
func buildMasonry(s *randomScene) {
	const joint = 0.02 // of air between neighbours
	s.addGround()
	courses, bricks, y := 2+s.IntN(5), 2+s.IntN(4), 0.0
	length, depth := float64(bricks), s.from(1, 1.5)
	for course := range courses {
		height := s.from(0.25, 0.5)
		for start := -0.5 * float64(course%2); start < length; start++ {
			left, right := max(start, 0), min(start+1, length)
			s.addBox(xyz(right-left-joint, height, depth), xy((left+right-length)/2, y+height/2), s.light())
		}
		y += height
	}
	s.addBox(xyz(length, 0.5, depth), xy(0, y+0.25), s.ratio)
}

// buildSlope piles ever narrower blocks, any of them the heavy one, and tilts gravity by up to 9 degrees.
// The line of weight then strays by under 0.4 over the whole height, and the narrowest top is 0.45 to either side.
func buildSlope(s *randomScene) {
	s.addGround()
	tilt := geom3.Turn(s.spin(9 * math.Pi / 180))
	s.world.SetGravity(tilt.Apply(xy(0, -earthG)))
	count, y := 2+s.IntN(4), 0.0
	heavy := s.IntN(count)
	for n := range count {
		height, mass := s.from(0.2, 0.5), s.light()
		if n == heavy {
			mass = s.ratio
		}
		s.addPier(xyz(s.from(-0.03, 0.03), y, s.from(-0.03, 0.03)), 1.3+0.3*float64(count-1-n), height, mass)
		y += height
	}
}

// buildWagon stands a deck on welded legs or braked wheels, which stand on loose boards. Loose cargo lies on the deck.
func buildWagon(s *randomScene) {
	const board, axle, deckTop = 0.15, 0.55, 1.3
	s.addGround()
	deck := s.addBox(xyz(4, 0.2, 2.6), xy(0, deckTop-0.1), s.anyMass())
	hasWheels := s.IntN(2) == 0
	brake := JointDef{Motor: Motor{MaxForce: s.ratio * s.lightMass() * earthG * s.size}}
	for _, x := range []float64{-1.5, 1.5} {
		s.addBox(xyz(1.2, board, 3), xy(x, board/2), s.light())
		for _, z := range acrossZ(-1, 1) {
			if hasWheels {
				wheel := s.addPart(xyz(x, axle, z), s.light())
				tyre, turn := wheelOf((axle-board)*s.size, 0.3*s.size)
				wheel.AddShape(tyre, ShapeDef{Rotation: turn})
				addHinge(s.world, deck, wheel, wheel.Position(), brake)
			} else {
				height := deckTop - 0.2 - board
				leg := s.addPier(xyz(x, board, z), 0.4, height, s.light())
				s.world.AddWeld(deck, leg, xyz(x, board+height, z).Scale(s.size), JointDef{})
			}
		}
	}
	foot := xyz(s.from(-0.7, 0.7), deckTop, s.from(-0.3, 0.3))
	s.addPier(foot, 1.3, 0.5, s.light())
	s.addPier(foot.Add(xy(0, 0.5)), 0.9, 0.7, s.ratio)
}

// buildMobile hangs bars from bars on rods and ropes. Each is hung above the centre of all that it bears, so it balances.
func buildMobile(s *randomScene) {
	hang := func(upper, lower Body, at geom3.Vec) {
		def := JointDef{}
		if s.IntN(2) == 0 {
			def.Limits.Max = Some(s.size)
		}
		s.world.AddDistance(upper, lower, at.Add(xy(0, 1)).Scale(s.size), at.Scale(s.size), def)
	}
	// It is built upwards: last hangs by the point top, and bears the mass borne, its own included.
	last, top, borne := s.addBox(xyz(1, 1, 1), xy(0, 0.5), s.ratio), xy(0, 1), s.ratio
	for range 1 + s.IntN(4) {
		span := s.from(1.5, 3) * float64(2*s.IntN(2)-1)
		barMass, weightMass := s.light(), s.anyMass()
		bar := s.addBox(xyz(math.Abs(span), 0.2, 0.2), top.Add(xy(span/2, 1.1)), barMass)
		hang(bar, last, top)
		// Each weight hangs clear above the bar below.
		weight := s.addPier(top.Add(xy(span, 0.1)), 0.5, 0.4, weightMass)
		s.world.AddDistance(bar, weight, top.Add(xy(span, 1)).Scale(s.size), top.Add(xy(span, 0.5)).Scale(s.size), JointDef{})
		total := borne + barMass + weightMass
		last, top, borne = bar, top.Add(xy(span*(weightMass+barMass/2)/total, 1.6)), total
	}
	hang(s.world.Ground(), last, top)
}

// buildSpill lets things of any shape and mass fall into a bin. They fall by a few times their size.
func buildSpill(s *randomScene) {
	const pitch = 2.05
	s.addGround()
	addBin(s.world, 3.1*pitch*s.size, 40*s.size)
	material := ShapeDef{Friction: Some(s.from(0.3, 1)), Restitution: []float64{0, 0, 0.3}[s.IntN(3)], RollingResistance: 0.1}
	for _, at := range heapPlaces(4+s.IntN(4*dimensions+3), pitch) {
		b := s.addPart(at, s.anyMass())
		s.attachAnything(b, material)
		b.SetRotation(geom3.Turn(s.spin(3)))
		b.SetVelocity(s.direction().Scale(s.Float64() * s.size / s.beat()))
		b.SetAngularVelocity(s.spin(1 / s.beat()))
	}
}

// buildPuppet drops a tree of jointed limbs on the floor.
func buildPuppet(s *randomScene) {
	s.addGround()
	count := 2 + s.IntN(6)
	s.addLimbs(xy(0, float64(count)+1.2), count, 0.03)
	velocity := s.direction().Scale(0.5 * s.size / s.beat())
	for _, b := range s.bodies {
		b.SetVelocity(velocity)
	}
}

// buildTumbler sets a tree of jointed limbs turning as one, without gravity or friction.
func buildTumbler(s *randomScene) {
	s.world.SetGravity(origin)
	s.addLimbs(origin, 1+s.IntN(7), 0)
	trunk, spin := s.bodies[0], s.spin(2/s.beat())
	trunk.SetAngularVelocity(spin)
	for _, b := range s.bodies[1:] {
		b.SetVelocity(trunk.VelocityAt(b.CenterOfMass()))
		b.SetAngularVelocity(spin)
	}
}
