package phys3

import (
	"math"
	"sync"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A sculpture is a mesh in the making, of pieces that are turned on a lathe.
type sculpture struct {
	vertices  []geom3.Vec
	triangles [][3]int
}

// turn adds a profile of radii and heights, turned about the y axis of a pose.
func (s *sculpture) turn(pose geom3.Pose, sides int, profile ...[2]float64) *sculpture {
	first, rows := len(s.vertices), len(profile)
	for i := range sides {
		angle, next := 2*math.Pi*(float64(i)+0.5)/float64(sides), first+(i+1)%sides*rows
		for j, p := range profile {
			s.vertices = append(s.vertices, pose.Apply(geom3.V(p[0]*math.Cos(angle), p[1], p[0]*math.Sin(angle))))
			if k := first + i*rows + j; j > 0 {
				s.triangles = append(s.triangles, [3]int{k - 1, k, next + j}, [3]int{k - 1, next + j, next + j - 1})
			}
		}
	}
	return s
}

func (s *sculpture) ring(pose geom3.Pose, major, minor float64) *sculpture {
	var profile [][2]float64
	for i := range 13 {
		profile = append(profile, [2]float64{major + minor*math.Cos(math.Pi*float64(i)/6), minor * math.Sin(math.Pi*float64(i)/6)})
	}
	return s.turn(pose, 24, profile...)
}

// post adds an upright block of square section.
func (s *sculpture) post(x, y, z, width, height float64) *sculpture {
	radius := width / math.Sqrt2
	return s.turn(geom3.Pose{Position: geom3.V(x, y, z)}, 4, [2]float64{}, [2]float64{radius, 0}, [2]float64{radius, height}, [2]float64{0, height})
}

func (s *sculpture) parts() []geom3.ConvexPart {
	mesh, err := geom3.NewMesh(s.vertices, s.triangles)
	if err != nil {
		panic(err)
	}
	made, err := geom3.Decompose(mesh, geom3.DecomposeDef{})
	if err != nil {
		panic(err)
	}
	return made.Parts
}

var (
	yToZ = geom3.AxisAngle(geom3.V(1, 0, 0), math.Pi/2)

	// The mug is 0.1 m high, with a floor at 0.008 m, and a handle round (0.062, 0.05, 0) that is sunk into its wall.
	mugParts = sync.OnceValue(func() []geom3.ConvexPart {
		s := new(sculpture).turn(geom3.Pose{}, 24, [][2]float64{{0, 0}, {0.04, 0}, {0.04, 0.1}, {0.034, 0.1}, {0.034, 0.008}, {0, 0.008}}...)
		return s.ring(geom3.Pose{Position: geom3.V(0.062, 0.05, 0), Rotation: yToZ}, 0.023, 0.005).parts()
	})
	// The chair's seat is at 0.45 m, and its back is a frame whose top rail begins at 0.85 m.
	chairParts = sync.OnceValue(func() []geom3.ConvexPart {
		s := new(sculpture).post(0, 0.41, 0, 0.48, 0.04)
		for _, x := range []float64{-0.2, 0.2} {
			s.post(x, 0, 0.2, 0.04, 0.43).post(x, 0, -0.2, 0.04, 0.9)
		}
		rail := geom3.Pose{Position: geom3.V(0.2, 0.87, -0.2), Rotation: geom3.AxisAngle(geom3.V(0, 0, 1), math.Pi/2)}
		return s.turn(rail, 4, [][2]float64{{0, 0}, {0.02 * math.Sqrt2, 0}, {0.02 * math.Sqrt2, 0.4}, {0, 0.4}}...).parts()
	})
	torusParts = sync.OnceValue(func() []geom3.ConvexPart { return new(sculpture).ring(geom3.Pose{}, 0.12, 0.03).parts() })
)

func addProp(w *World, parts []geom3.ConvexPart, def BodyDef) Body {
	b := w.AddBody(def)
	b.AddParts(parts, ShapeDef{Density: Some(800)})
	return b
}

func TestPartsHaveTheMassAndInertiaOfTheMesh(t *testing.T) {
	// A tube of radii 0.4 and 0.5, and 1 m high. Even two parts, which are mostly air, must weigh what it does.
	tube := new(sculpture).turn(geom3.Pose{}, 48, [][2]float64{{0.4, 0}, {0.5, 0}, {0.5, 1}, {0.4, 1}, {0.4, 0}}...)
	mass := 800 * math.Pi * (0.25 - 0.16)
	b := addProp(NewWorld(WorldDef{}), tube.parts(), BodyDef{})
	near(t, "mass", b.Mass(), mass, 0.01*mass)
	nearVec(t, "centre of mass", b.LocalCenterOfMass(), geom3.V(0, 0.5, 0), 0.005)
	near(t, "inertia", b.Inertia().Y, mass*(0.25+0.16)/2, 0.03*mass*(0.25+0.16)/2)

	mesh, _ := geom3.NewMesh(tube.vertices, tube.triangles)
	halves, _ := geom3.Decompose(mesh, geom3.DecomposeDef{MaxParts: 2})
	near(t, "mass of two parts", addProp(NewWorld(WorldDef{}), halves.Parts, BodyDef{}).Mass(), mass, 0.02*mass)
}

func TestPartsFloatByTheVolumeOfTheMesh(t *testing.T) {
	// The ring's section has 12 sides, and goes round in 24.
	volume := 3 * 0.03 * 0.03 * 24 * 0.12 * math.Sin(math.Pi/12)
	ring := new(sculpture).ring(geom3.Pose{}, 0.12, 0.03)
	mesh, _ := geom3.NewMesh(ring.vertices, ring.triangles)
	rough, _ := geom3.Decompose(mesh, geom3.DecomposeDef{MaxParts: 3}) // a third of these is air
	for _, parts := range [][]geom3.ConvexPart{torusParts(), rough.Parts} {
		w, _ := seaWorld(Water{})
		addFloor(w, ShapeDef{Position: geom3.V(0, -0.3, 0)})
		float, stone := w.AddBody(BodyDef{}), w.AddBody(BodyDef{Position: geom3.V(1, 0, 0)})
		float.AddParts(parts, ShapeDef{Density: Some(fresh / 2)})
		stone.AddParts(parts, ShapeDef{Density: Some(1.05 * fresh)})
		runUntilAsleep(t, w, 20)
		near(t, "the height of a ring of half the density", float.Position().Y, 0, 0.001)
		near(t, "what it displaces", displaced(float), fresh*volume/2, 0.01*fresh*volume)
		near(t, "the height of a ring that is denser", stone.Position().Y, -0.27, 0.002)
		near(t, "what that displaces", displaced(stone), fresh*volume, 0.02*fresh*volume)
	}
}

func TestAddPartsAddsNothingIfOneIsInvalid(t *testing.T) {
	b := NewWorld(WorldDef{}).AddBody(BodyDef{})
	panicsNaming(t, func() { b.AddParts([]geom3.ConvexPart{chairParts()[0], {}}, ShapeDef{}) }, "AddParts", "parts[1]")
	for range b.Shapes() {
		t.Fatal("a shape was added")
	}
}

func TestDecomposedPropsStackAndStandStill(t *testing.T) {
	w := flooredWorld()
	places := []geom3.Vec{{}, {Y: 0.48}, {Y: 0.54}, {Y: 0.45}, {X: 0.001, Y: 0.55}}
	var props []Body
	for i, parts := range [][]geom3.ConvexPart{chairParts(), torusParts(), torusParts(), mugParts(), mugParts()} {
		if i >= 3 {
			places[i].X -= 0.02 // so that the handles are within the rings
		}
		props = append(props, addProp(w, parts, BodyDef{Position: places[i].Add(geom3.V(0, 0.003*float64(i+1), 0))}))
	}
	runUntilAsleep(t, w, 3)
	for i, b := range props {
		nearVec(t, "place", b.Position(), places[i], 0.003)
		nearVec(t, "up", b.Rotation().Apply(geom3.V(0, 1, 0)), geom3.V(0, 1, 0), 0.01)
	}
}

func TestABallStaysWhereItIsPutInAMug(t *testing.T) {
	w := flooredWorld()
	addProp(w, mugParts(), BodyDef{})
	at := geom3.V(-0.012, 0.018, 0.009)
	ball := addSolid(w, geom3.Sphere{Radius: 0.01}, BodyDef{Position: at}, ShapeDef{Density: Some(800)})
	runUntilAsleep(t, w, 2)
	nearVec(t, "ball", ball.Position(), at, 0.0005)
}

func TestDecomposedPropsHangOnAPegAndComeToRest(t *testing.T) {
	for name, c := range map[string]struct {
		parts    []geom3.ConvexPart
		rotation geom3.Rot
		hole     geom3.Vec // where the peg is at first, on the body
		radius   float64   // of the peg
		play     float64   // how far from there it can get
	}{
		"mug":   {mugParts(), geom3.AxisAngle(geom3.V(0, 0, 1), 1.2), geom3.V(0.07, 0.05, 0), 0.006, 0.02},
		"chair": {chairParts(), geom3.Rot{}, geom3.V(0.03, 0.82, -0.2), 0.02, 0.06},
		"torus": {torusParts(), yToZ, geom3.V(0.02, 0, -0.06), 0.015, 0.04},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(earthDef())
			w.Ground().AddShape(geom3.Cylinder{Radius: c.radius, Length: 20 * c.radius}, ShapeDef{Rotation: yToZ})
			b := addProp(w, c.parts, BodyDef{Position: c.rotation.Apply(c.hole).Neg(), Rotation: c.rotation})
			runUntilAsleep(t, w, 360) // at 1.5% a second, the chair's swing takes four minutes to die
			hole, center := b.Pose().Apply(c.hole), b.CenterOfMass()
			if math.Hypot(hole.X, hole.Y) > c.play || center.Y > -2*c.radius || math.Abs(center.X) > c.radius {
				t.Errorf("the hole is at %v and the centre of mass at %v", hole, center)
			}
		})
	}
}

func TestDecomposedPropsThatAreThrownComeToRest(t *testing.T) {
	w := flooredWorld()
	for i, parts := range [][]geom3.ConvexPart{chairParts(), torusParts(), mugParts()} {
		addProp(w, parts, BodyDef{Position: geom3.V(0.1, 1+1.2*float64(i), 0), AngularVelocity: geom3.V(3, 1, float64(i))})
	}
	runUntilAsleep(t, w, 15)
	for b := range w.Bodies() {
		if b != w.Ground() && b.CenterOfMass().Y < 0.025 {
			t.Errorf("a prop has sunk to %v", b.CenterOfMass())
		}
	}
}
