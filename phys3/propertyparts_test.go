//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// These are the parts of random scenes. Lengths are in units of the scene's size, and masses in units of its lightest.

func (s *randomScene) from(low, high float64) float64 { return low + (high-low)*s.Float64() }

// lightMass returns the least mass of a body, in kg.
func (s *randomScene) lightMass() float64 { return 100 * math.Pow(s.size, dimensions) }

// light and anyMass return masses that keep within the scene's ratio.
func (s *randomScene) light() float64   { return s.between(1, min(3, s.ratio)) }
func (s *randomScene) anyMass() float64 { return s.between(1, s.ratio) }

// addGround gives the Ground a level floor at y = 0, of any kind. It reaches 24 from the origin, and has seams near it.
func (s *randomScene) addGround() {
	const cells = 16
	ground, cell := s.world.Ground(), 3*s.size
	reach := cell * cells / 2
	corner := xyz(s.from(-0.5, 0.5)*cell-reach, 0, s.from(-0.5, 0.5)*cell-reach)
	s.floor = []string{"plane", "box", "tiles", "terrain", "shell", "grid"}[s.IntN(6)]
	switch s.floor {
	case "plane":
		addFloor(s.world, ShapeDef{})
	case "box":
		ground.AddShape(geom3.Box{Size: xyz(2*reach, cell, 2*reach)}, ShapeDef{Position: xy(0, -cell/2)})
	case "tiles":
		for n := range cells {
			ground.AddShape(geom3.Box{Size: xyz(cell, cell, 2*reach)}, ShapeDef{Position: xy(corner.X+cell*(float64(n)+0.5), -cell/2)})
		}
	case "terrain":
		ground.AddShape(terrainOf(cells, cell, func(_, _ float64) float64 { return 0 }), ShapeDef{Position: corner})
	case "shell":
		ground.AddShape(shellOf(reach, xy(-reach, 0), xy(corner.X+reach, 0), xy(reach, 0)), ShapeDef{})
	case "grid":
		ground.AddShape(gridOf(xyz(cell, cell, cell), [3]int{0, -1, 0}, [3]int{cells, 0, cells}), ShapeDef{Position: corner})
	}
}

// addPart adds a body without shapes. Its tag is its number in the scene.
func (s *randomScene) addPart(at geom3.Vec, mass float64) Body {
	b := s.world.AddBody(BodyDef{Position: at.Scale(s.size), Mass: mass * s.lightMass(), Tag: uint64(len(s.bodies))})
	s.bodies = append(s.bodies, b)
	return b
}

// attachBox gives a body a box at a place of its own frame, or two boxes that fill the same room.
func (s *randomScene) attachBox(b Body, size, at geom3.Vec) {
	size, at = size.Scale(s.size), at.Scale(s.size)
	if s.change != splitBoxes {
		b.AddShape(geom3.Box{Size: size}, ShapeDef{Position: at})
		return
	}
	b.AddShape(geom3.Box{Size: size.Mul(xyz(0.4, 1, 1))}, ShapeDef{Position: at.Sub(xy(0.3*size.X, 0))})
	b.AddShape(geom3.Box{Size: size.Mul(xyz(0.6, 1, 1))}, ShapeDef{Position: at.Add(xy(0.2*size.X, 0))})
}

func (s *randomScene) addBox(size, at geom3.Vec, mass float64) Body {
	b := s.addPart(at, mass)
	s.attachBox(b, size, origin)
	return b
}

// addPier stands something with a flat foot and a flat top on a point: a box, a column, a frustum or a spool.
func (s *randomScene) addPier(foot geom3.Vec, width, height, mass float64) Body {
	b := s.addPart(foot.Add(xy(0, height/2)), mass)
	switch s.IntN(4) {
	case 0:
		s.attachBox(b, xyz(width, height, width), origin)
	case 1:
		b.AddShape(columnOf(s.size*width/2, s.size*height), ShapeDef{})
	case 2:
		var corners []geom3.Vec
		for _, x := range []float64{-width / 2, width / 2} {
			for _, z := range acrossZ(-width/2, width/2) {
				corners = append(corners, xyz(x, -height/2, z).Scale(s.size), xyz(0.7*x, height/2, 0.7*z).Scale(s.size))
			}
		}
		b.AddShape(convexOf(corners...), ShapeDef{})
	case 3:
		s.attachBox(b, xyz(width, height/4, width), xy(0, -3*height/8))
		s.attachBox(b, xyz(width/2, height/2, width/2), origin)
		s.attachBox(b, xyz(width, height/4, width), xy(0, 3*height/8))
	}
	return b
}

// attachAnything gives a body a solid or a compound that reaches no farther than 1 from its origin.
func (s *randomScene) attachAnything(b Body, def ShapeDef) {
	solids := everySolid(s.size * s.from(0.6, 1))
	switch kind := s.IntN(len(solids) + 3); kind - len(solids) {
	case 0: // a plate or a stick
		b.AddShape(geom3.Box{Size: xyz(1.4, s.from(0.1, 0.4), s.from(0.2, 1.2)).Scale(s.size)}, def)
	case 1: // a dumbbell
		b.AddShape(geom3.Capsule{Radius: 0.1 * s.size, Length: s.size}, def)
		for _, y := range []float64{-0.5, 0.5} {
			def.Position = xy(0, y*s.size)
			b.AddShape(ballOf(s.size*s.from(0.2, 0.4)), def)
		}
	case 2: // a hammer, whose centre of mass is off its origin
		b.AddShape(geom3.Box{Size: xyz(0.2, 1.2, 0.2).Scale(s.size)}, def)
		def.Position = xy(0.1, 0.5).Scale(s.size)
		b.AddShape(geom3.Box{Size: xyz(0.8, 0.35, 0.35).Scale(s.size)}, def)
	default:
		b.AddShape(solids[kind], def)
	}
}

// addLimbs grows a tree of bars from a point, with joints of every kind that holds two points together.
// The bars pass through each other, and none reaches farther than count+1 from the point.
// Friction is the torque in each joint, as a share of that of the heavier part's weight on a lever of 1.
func (s *randomScene) addLimbs(root geom3.Vec, count int, friction float64) {
	shape := ShapeDef{Filter: Filter{Group: -1}, RollingResistance: 0.1}
	trunk := s.addPart(root, s.ratio)
	s.attachAnything(trunk, shape)
	parts, tips := []Body{trunk}, []geom3.Vec{root.AddScaled(s.direction(), 0.4)}
	for range count {
		parent, along := s.IntN(len(parts)), s.direction().Scale(s.from(0.6, 1))
		bar := s.addPart(tips[parent].AddScaled(along, 0.5), s.anyMass())
		var corners []geom3.Vec
		for _, axis := range []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)}[:dimensions] {
			for _, end := range []float64{-0.5, 0.5} {
				corners = append(corners, along.Scale(end).AddScaled(axis, 0.15).Scale(s.size), along.Scale(end).AddScaled(axis, -0.15).Scale(s.size))
			}
		}
		bar.AddShape(convexOf(corners...), shape)

		anchor := tips[parent].Scale(s.size)
		def := JointDef{Motor: Motor{MaxForce: friction * max(bar.Mass(), parts[parent].Mass()) * earthG * s.size}}
		switch s.IntN(5) {
		case 0:
			s.world.AddWeld(parts[parent], bar, anchor, JointDef{})
		case 1:
			addPin(s.world, parts[parent], bar, anchor, def)
		case 2:
			addHingeAbout(s.world, parts[parent], bar, anchor, s.direction(), def)
		case 3:
			def.Limits = Between(-s.from(0.1, 1), s.from(0.1, 1))
			addHingeAbout(s.world, parts[parent], bar, anchor, s.direction(), def)
		case 4:
			def.Spring = Spring{Hertz: s.between(0.3, 10) / s.beat(), Damping: s.from(0.3, 1)}
			addHingeAbout(s.world, parts[parent], bar, anchor, s.direction(), def)
		}
		parts, tips = append(parts, bar), append(tips, tips[parent].Add(along))
	}
}
