package phys2_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// A crate of 20 kg that falls 5 m has 981 J to lose, whether it lands flat or on a corner.
func Example_damage() {
	for _, tilt := range []float64{0, 0.05, 0.5} {
		w := earth()
		crate := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 5.5), Rotation: geom2.Turn(tilt), Mass: 20})
		crate.AddShape(geom2.Box{Size: geom2.V(1, 1)}, phys2.ShapeDef{})
		joules := 0.0
		for range 240 {
			w.Step(1.0 / 60)
			for hit := range crate.Impacts() {
				joules += hit.Impulse * hit.Speed / 2
			}
		}
		fmt.Printf("%.1f kJ\n", joules/1000)
	}
	// Output:
	// 1.0 kJ
	// 1.0 kJ
	// 1.0 kJ
}

// A bob of 1 kg on a spring of 40 N/m is let go 1 m from rest. A force that is held through each step multiplies its
// energy by 1 + ω²·dt²/2, and so its swing by 5 in ten seconds. An impulse keeps the swing, as a joint does.
func Example_spring() {
	const stiffness, dt = 40, 1.0 / 60
	for _, way := range []string{"force", "impulse", "joint"} {
		w := phys2.NewWorld(phys2.WorldDef{})
		bob := w.AddBody(phys2.BodyDef{Position: geom2.V(1, 0), Mass: 1})
		if way == "joint" {
			spring := w.AddDistance(w.Ground(), bob, geom2.V(-2, 0), bob.Position(), phys2.JointDef{Spring: phys2.Spring{Stiffness: stiffness}})
			spring.SetLength(2)
		}
		swing := 0.0
		for range 600 {
			switch pull := bob.Position().Scale(-stiffness); way {
			case "force":
				bob.ApplyForce(pull)
			case "impulse":
				bob.ApplyImpulse(pull.Scale(dt))
			}
			w.Step(dt)
			swing = max(swing, bob.Position().Len())
		}
		fmt.Printf("%s: %.1f m\n", way, swing)
	}
	// Output:
	// force: 5.2 m
	// impulse: 1.0 m
	// joint: 1.0 m
}

// A table is the pinball of the manual's recipe, with both flippers and its walls.
type table struct {
	world    *phys2.World
	ball     phys2.Body
	flippers []phys2.Joint // left, right
}

func newTable(t *testing.T) table {
	t.Helper()
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81*math.Sin(6.5*math.Pi/180))})
	walls, err := geom2.NewChain([]geom2.Vec{
		geom2.V(-0.09, 0.11), geom2.V(-0.25, 0.2), geom2.V(-0.25, 1), geom2.V(0, 1.1), geom2.V(0.25, 1), geom2.V(0.25, 0.2), geom2.V(0.09, 0.11),
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Ground().AddShape(walls, phys2.ShapeDef{Restitution: 0.3})
	made := table{world: w, ball: w.AddBody(phys2.BodyDef{Mass: 0.08})}
	made.ball.AddShape(geom2.Circle{Radius: 0.0135}, phys2.ShapeDef{})
	for _, side := range []float64{1, -1} {
		w.Ground().AddShape(geom2.Circle{Radius: 0.035}, phys2.ShapeDef{Position: geom2.V(0.1*side, 0.8), Restitution: 0.5, Kick: 1})
		pivot := geom2.V(-0.09*side, 0.1)
		flipper := w.AddBody(phys2.BodyDef{Position: pivot, Mass: 0.05})
		flipper.AddShape(geom2.Capsule{Radius: 0.008, Length: 0.06},
			phys2.ShapeDef{Position: geom2.V(0.03*side, 0), Rotation: geom2.Turn(math.Pi / 2), Restitution: 0.5})
		made.flippers = append(made.flippers, w.AddHinge(w.Ground(), flipper, pivot, phys2.JointDef{Limits: phys2.Between(-0.5, 0.5)}))
	}
	return made
}

func (t table) step(pressed bool) {
	speed := -15.0
	if pressed {
		speed = 35
	}
	t.flippers[0].SetMotor(phys2.Motor{Speed: speed, MaxForce: 5})
	t.flippers[1].SetMotor(phys2.Motor{Speed: -speed, MaxForce: 5})
	t.world.Step(1.0 / 60)
}

func TestAPinballLeavesOnlyBetweenTheFlippers(t *testing.T) {
	random, shots := rand.New(rand.NewPCG(23, 1)), 0
	for range 20 {
		table, held := newTable(t), 0
		table.ball.SetPosition(geom2.V(0.4*random.Float64()-0.2, 0.6))
		for step := 0; step < 1200 && table.ball.Position().Y > 0.05; step++ {
			at, rose := table.ball.Position(), table.ball.Velocity().Y
			held--
			if at.Y < 0.115 && math.Abs(at.X) < 0.07 && held < -8 {
				held = 10
			}
			table.step(held > 0)
			if at.Y < 0.2 && rose < 1 && table.ball.Velocity().Y >= 1 {
				shots++
			}
			if p := table.ball.Position(); p.Y > 1.1 || math.Abs(p.X) > 0.25 {
				t.Fatalf("the ball is outside the walls, at %v", p)
			}
		}
	}
	if shots < 20 {
		t.Errorf("the flippers shot the ball %d times, want at least once a game", shots)
	}
}

func TestARaisedFlipperCradlesThePinball(t *testing.T) {
	table := newTable(t)
	table.ball.SetPosition(geom2.V(-0.07, 0.16))
	for range 600 {
		table.step(true)
	}
	if at := table.ball.Position(); !table.ball.Asleep() || at.Sub(geom2.V(-0.09, 0.1)).Len() > 0.04 {
		t.Errorf("the ball is at %v with a velocity of %v, want it asleep at the flipper's heel", at, table.ball.Velocity())
	}
}

// The ball leaves at the flipper's speed there, plus half of the speed at which they closed.
func TestAFlipperShootsAFallingPinballWheneverItIsPressed(t *testing.T) {
	const spin, fall, restitution = 35, 1.5, 0.5
	along, up := geom2.V(math.Cos(0.5), -math.Sin(0.5)), geom2.V(math.Sin(0.5), math.Cos(0.5))
	for _, arm := range []float64{0.03, 0.045, 0.06} {
		for _, gap := range []float64{0.0001, 0.002, 0.008, 0.016} {
			table := newTable(t)
			table.ball.SetPosition(geom2.V(0, 0.6))
			for range 10 {
				table.step(false)
			}
			table.ball.SetPosition(geom2.V(-0.09, 0.1).AddScaled(along, arm).AddScaled(up, 0.0215+gap))
			table.ball.SetVelocity(up.Scale(-fall))
			table.step(true)
			hits := slices.Collect(table.ball.Impacts())
			if len(hits) != 1 {
				t.Fatalf("at an arm of %v m and a gap of %v m there were %d impacts, want 1", arm, gap, len(hits))
			}
			normal := hits[0].Normal
			swing := spin * hits[0].Point.Sub(geom2.V(-0.09, 0.1)).Cross(normal)
			want := swing + restitution*(swing+fall*up.Dot(normal))
			if got := table.ball.Velocity().Dot(normal); math.Abs(got-want) > 0.02*want {
				t.Errorf("at an arm of %v m and a gap of %v m the ball leaves at %.2f m/s, want %.2f", arm, gap, got, want)
			}
		}
	}
}
