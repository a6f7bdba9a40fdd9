//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func ice(*rand.Rand) ShapeDef   { return ShapeDef{Friction: Some(0)} }
func rough(*rand.Rand) ShapeDef { return ShapeDef{} }

// speed returns one at which the floor lasts from a third of a second to three.
func (f *floor) speed() float64 { return f.size * gunner{f.Rand}.between(8, 75) }

// glides runs a body along the floor and its twin along a plane, and reports if it hops or slows more.
func (f *floor) glides(geometry geom3.Geometry, def BodyDef, material ShapeDef) error {
	const (
		mostHop, mostLoss = 0.002, 0.005 // of its speed
		// Contacts are springs, and separate shapes share a load unevenly. That is felt as a little noise, and it steers a roller.
		noise, mostSwerve = 0.002, 0.05 // m/s, rad
	)
	plain, speed := f.seamless(), def.Velocity.Len()
	b, twin := f.launch(f.world, geometry, def, material), f.launch(plain, geometry, def, material)
	var hop, twinHop float64
	for step := 0; step < 180 && f.placeOf(b).X < 25*f.size; step++ {
		f.world.Step(tick)
		plain.Step(tick)
		got, want := f.velocityOf(b), f.velocityOf(twin)
		hop, twinHop = max(hop, math.Abs(got.Y)), max(twinHop, math.Abs(want.Y))
		got.Y, want.Y = 0, 0
		if !(hop <= twinHop+mostHop*speed+noise && math.Abs(got.Len()-want.Len()) <= mostLoss*speed && got.Dist(want) <= mostSwerve*speed) {
			return fmt.Errorf("after step %d a %T has %.4g m/s and has hopped at %.2g; on a plane %.4g and %.2g", step, geometry, got, hop, want, twinHop)
		}
	}
	return nil
}

func TestShapesSlideOverSeamsAsOnAPlane(t *testing.T) {
	eachFloor(t, 1, ice, func(f *floor) error {
		solids := everySolid(f.size)
		geometry := solids[f.IntN(len(solids))]
		def := BodyDef{
			Position: xy(0, f.size/2), Rotation: geom3.Turn(aboutXYZ(0, float64(f.IntN(2))*f.Float64()*6, 0)),
			Velocity: xyz(1, 0, float64(f.IntN(2))*0.1*f.Float64()).Scale(f.speed()),
		}
		if capsule, ok := geometry.(geom3.Capsule); ok { // upright it would topple
			def.Position.Y, def.Rotation = capsule.Radius, def.Rotation.Mul(turnedBy(math.Pi/2))
		}
		return f.glides(geometry, def, ShapeDef{Restitution: 0.5 * float64(f.IntN(2))})
	})
}

func TestShapesRollOverSeamsAsOnAPlane(t *testing.T) {
	eachFloor(t, 2, rough, func(f *floor) error {
		geometries, turn := rollers(f.size)
		speed := f.speed()
		def := BodyDef{Position: xy(0, f.size/2), Rotation: turn, Velocity: xy(speed, 0), AngularVelocity: aboutZ(-2 * speed / f.size)}
		return f.glides(geometries[f.IntN(len(geometries))], def, ShapeDef{Restitution: 0.5 * float64(f.IntN(2))})
	})
}

// Without friction a flat floor pushes only straight up, whatever tumbles and bounces on it.
func TestTumblingShapesMeetOnlyTheTopOfAFloor(t *testing.T) {
	eachFloor(t, 3, ice, func(f *floor) error {
		g, solids, speed := gunner{f.Rand}, everySolid(f.size), f.speed()
		geometry, fall := solids[f.IntN(len(solids))], math.Sqrt(2*earthG*f.size)
		def := BodyDef{Position: xy(0, 1.1*f.size), Rotation: geom3.Turn(g.spin(6)), Velocity: xy(speed, -fall*f.Float64()), AngularVelocity: g.spin(fall / f.size)}
		b := f.launch(f.world, geometry, def, ShapeDef{Restitution: 0.7 * float64(f.IntN(2))})
		for step := 0; step < 180 && f.placeOf(b).X < 25*f.size; step++ {
			f.world.Step(tick)
			velocity := f.velocityOf(b)
			velocity.Y = 0
			if !(velocity.Dist(xy(speed, 0)) < 0.002*(speed+fall) && f.placeOf(b).Y > 0.1*f.size) {
				return fmt.Errorf("after step %d a %T that set off at %.4g m/s has %.4g, at %.3g sizes", step, geometry, speed, velocity, f.placeOf(b).Scale(1/f.size))
			}
		}
		return nil
	})
}
