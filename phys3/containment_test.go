//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// unitAxes returns those of this dimension.
func unitAxes() []geom3.Vec {
	return []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)}[:dimensions]
}

// enclose gives a body the walls of a closed cube. Their inner faces are at half from its origin.
func enclose(b Body, half, thickness float64) {
	outside := 2 * (half + thickness)
	for _, axis := range unitAxes() {
		wall := geom3.Box{Size: xyz(outside, outside, outside).AddScaled(axis, thickness-outside)}
		for _, side := range []float64{-1, 1} {
			b.AddShape(wall, ShapeDef{Position: axis.Scale(side * (half + thickness/2))})
		}
	}
}

// farthestIn returns how far the centre of any body is from a container's origin, along any of its axes.
func farthestIn(container Body, bodies []Body) (reach float64) {
	for _, b := range bodies {
		for _, axis := range unitAxes() {
			reach = max(reach, math.Abs(container.Pose().Unapply(b.CenterOfMass()).Dot(axis)))
		}
	}
	return reach
}

// latticeOf returns the places of a square or cube, so many a side, round the origin.
func latticeOf(side int, pitch float64) (places []geom3.Vec) {
	middle := float64(side-1) / 2
	for n := range int(math.Pow(float64(side), dimensions)) {
		places = append(places, xyz(float64(n%side)-middle, float64(n/side%side)-middle, float64(n/side/side)-middle).Scale(pitch))
	}
	return places
}

func TestStruckPanesKeepTheirOrder(t *testing.T) {
	for _, speed := range []float64{12, 70, 220} {
		w := NewWorld(WorldDef{})
		row := []Body{addSolid(w, ballOf(0.12), BodyDef{Position: xy(-0.8, 0), Velocity: xy(speed, 0), Mass: 3}, ShapeDef{})}
		for n := range 10 {
			row = append(row, addSolid(w, boxOf(0.03, 1.2), BodyDef{Position: xy(0.07*float64(n), 0), Mass: 2, FixedRotation: true}, ShapeDef{}))
		}
		runEach(w, 0.5, func() {
			for n, b := range row[1:] {
				if !(b.Position().X > row[n].Position().X) {
					t.Fatalf("at %v m/s, body %d has passed the next", speed, n)
				}
			}
		})
		momentum := 0.0
		for _, b := range row {
			momentum += b.Mass() * b.Velocity().X
		}
		near(t, "the momentum", momentum, 3*speed, 0.003*speed)
	}
}

func TestARammedCrowdStaysBeforeAThinLooseGate(t *testing.T) {
	for _, speed := range []float64{10, 40, 120} {
		w := NewWorld(WorldDef{})
		crowd := addBlock(w, xy(0, -0.5), 5, 0.25, BodyDef{Mass: 1})
		gate := addSolid(w, geom3.Box{Size: xyz(0.03, 60, 60)}, BodyDef{Position: xy(1.2, 0), Mass: 20, FixedRotation: true}, ShapeDef{})
		addSolid(w, cubeOf(1.5), BodyDef{Position: xy(-1.5, 0), Velocity: xy(speed, 0), Mass: 300}, ShapeDef{})
		runEach(w, 0.25, func() {
			for _, b := range crowd {
				if past := b.Position().X - gate.Position().X; !(past < 0) {
					t.Fatalf("at %v m/s, a cube is %.3f m past the gate", speed, past)
				}
			}
		})
		if gate.Velocity().X < speed/2 {
			t.Errorf("a ram of %v m/s leaves the gate at only %.3g", speed, gate.Velocity().X)
		}
	}
}

func TestCargoStaysInACrashingCrate(t *testing.T) {
	const half, thickness = 0.3, 0.025
	for n, speed := range []float64{12, 18, 27, 40} {
		w, velocity := flooredWorld(), xy(speed, 0)
		addWall(w, xy(3+0.17*float64(n), 0), xy(-1, 0))
		crate := w.AddBody(BodyDef{Position: xy(0, half+thickness), Velocity: velocity, Mass: 15})
		enclose(crate, half, thickness)
		var cargo []Body
		for n, at := range latticeOf(4, 0.12) {
			at = at.Add(xyz(0.003*float64(n%3), half+thickness-0.06, 0.002*float64(n%5)))
			cargo = append(cargo, addSolid(w, ballOf(0.055), BodyDef{Position: at, Velocity: velocity, Mass: 0.6}, ShapeDef{}))
		}
		reach := 0.0
		runEach(w, 0.6, func() { reach = max(reach, farthestIn(crate, cargo)) })
		near(t, fmt.Sprintf("at %v m/s, the farthest ball from the middle", speed), reach, 0, half)
	}
}

// pressAndLift lowers a press until its face is 2 cm above y = 0, holds it, and takes it away.
func pressAndLift(w *World, after func()) {
	press := addSolid(w, geom3.Box{Size: xyz(4, 1, 4)}, BodyDef{Type: Kinematic, Position: xy(0, 1.52)}, ShapeDef{})
	for _, speed := range []float64{-2, 0, 2, 0} {
		press.SetVelocity(xy(0, speed))
		runEach(w, 0.5, after)
	}
}

func thinFlooredWorld() *World {
	w := NewWorld(earthDef())
	w.Ground().AddShape(geom3.Box{Size: xyz(200, 0.05, 200)}, ShapeDef{Position: xy(0, -0.025)})
	return w
}

func TestAPressPushesNothingThroughAThinFloorAndLetsGoGently(t *testing.T) {
	const size = 0.4
	for n, solid := range everySolid(size) {
		t.Run(fmt.Sprintf("%d %T", n, solid), func(t *testing.T) {
			w := thinFlooredWorld()
			b := addSolid(w, solid, BodyDef{Position: xy(0.3, size/2)}, ShapeDef{})
			lowest, fastest := size, 0.0
			pressAndLift(w, func() { lowest, fastest = min(lowest, b.Position().Y), max(fastest, b.Velocity().Len()) })
			near(t, "its least height", lowest, size/2, size/4)
			near(t, "its greatest speed", fastest, 0, 2+1e-3) // that of the press, and rounding
			near(t, "its last height", b.Position().Y, size/2, 0.01)
		})
	}
}

func TestNothingPushesDustThroughAFloor(t *testing.T) {
	crushers := map[string]func(w *World, after func()){
		"press": pressAndLift,
		"crate": func(w *World, after func()) {
			addCrate(w, xy(0, 1.4))
			runEach(w, 1.5, after)
		},
	}
	for name, crush := range crushers {
		t.Run(name, func(t *testing.T) {
			aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
				w, lowest := thinFlooredWorld(), 1.0
				dust := throw(w, ParticleSystemDef{Radius: 0.03}, xy(-0.2, 0.05), origin)
				crush(w, func() { lowest = min(lowest, dust.At(dust.Len()-1).Position.Y) })
				near(t, "the dust's least height", lowest, 0.03, 0.003)
			})
		})
	}
}

func TestACornerThatIsSunkInAFloorStopsAtAWall(t *testing.T) {
	for seed := range uint64(50) {
		w, random := restlessWorld(0), gunner{rand.New(rand.NewPCG(seed, 16))}
		room := w.AddBody(BodyDef{Type: Static})
		room.AddShape(boxShells([]geom3.Bounds{{Min: xyz(-5, 0, -5), Max: xyz(5, 10, 5)}})[0], ShapeDef{Friction: Some(0)})
		// The wedge's tip leads, a twentieth of its size under the floor.
		wedge := convexOf(xy(0.5, -0.03), xyz(-0.5, 0.2, -0.5), xyz(-0.5, 0.2, 0.5), xy(0.2, 1))
		def := BodyDef{Position: xyz(3, 0, random.between(0.1, 4)), Velocity: xy(random.between(200, 400), 0), FixedRotation: true}
		body := addSolid(w, wedge, def, ShapeDef{})
		runFor(w, 0.1)
		if x := body.Position().X; x > 4.65 {
			t.Errorf("seed %d: it has come to %.3g", seed, x)
		}
	}
}
