//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// shoot adds a bullet of radius 0.01 m that gravity leaves alone.
func shoot(w *World, from, velocity geom3.Vec, mass float64, def ShapeDef) Body {
	return addSolid(w, ballOf(0.01), BodyDef{Position: from, Velocity: velocity, Mass: mass, GravityScale: Some(0)}, def)
}

func TestACradleOnStringsPassesTheSwingAlong(t *testing.T) {
	const count, swing = 5, 0.5
	for _, lifted := range []int{1, 2} {
		w := NewWorld(earthDef())
		var balls []Body
		for i := range count {
			hook, hang := xy(0.2*float64(i), 0), xy(0, -1)
			if i < lifted {
				hang = turnedBy(-swing).Apply(hang)
			}
			ball := addElasticBall(w, 0.1, hook.Add(hang), origin)
			w.AddDistance(w.Ground(), ball, hook, ball.Position(), JointDef{Limits: Limits{Max: Some(1)}})
			balls = append(balls, ball)
		}
		var highest [count]float64
		runFor(w, 0.55)
		runEach(w, 0.9, func() {
			for i, ball := range balls {
				highest[i] = max(highest[i], math.Abs(math.Asin(ball.Position().X-0.2*float64(i))))
			}
		})
		for i, got := range highest {
			want := 0.0
			if i >= count-lifted {
				want = swing
			}
			near(t, "a ball's swing", got, want, 0.01)
		}
		runFor(w, 10)
		fall := float64(lifted) * earthG * (1 - math.Cos(swing))
		near(t, "the energy after a dozen clicks", totalEnergy(w)+count*earthG, fall, 0.05*fall)
	}
}

func TestABallMeetsTheInertiaOfADoorAboutItsHinge(t *testing.T) {
	const reach, speed = 1.9, 3
	for _, restitution := range []float64{0, 0.5, 1} {
		w := restlessWorld(0)
		door := addArm(w)
		shapeOf(door).SetDef(ShapeDef{Friction: Some(0)})
		hinge := addHinge(w, w.Ground(), door, origin, JointDef{})
		ball := shoot(w, xy(reach, -0.14), xy(0, speed), 1, ShapeDef{Restitution: restitution})
		w.Step(tick)
		impulse := (1 + restitution) * speed / (1 + reach*reach/armMoment)
		spin := impulse * reach / armMoment
		near(t, "the ball's speed", ball.Velocity().Y, speed-impulse, 0.002)
		near(t, "the door's spin", zOf(door.AngularVelocity()), spin, 0.002)
		near(t, "the hinge's impulse", hinge.Force().Y*tick, 3*spin-impulse, 0.005)
		near(t, "the hinge's gap", hinge.Travel(), 0, 1e-3)
	}
}

func TestABlowFindsWhichJointsAreRigid(t *testing.T) {
	slider := func(def JointDef) func(*World, Body) {
		return func(w *World, b Body) { w.AddSlider(w.Ground(), b, origin, xy(1, 0), def) }
	}
	rope := func(hook geom3.Vec, length float64) func(*World, Body) {
		return func(w *World, b Body) {
			w.AddDistance(w.Ground(), b, hook, origin, JointDef{Limits: Limits{Max: Some(length)}})
		}
	}
	for name, c := range map[string]struct {
		join  func(*World, Body)
		rigid bool
	}{
		"a weld":              {func(w *World, b Body) { w.AddWeld(w.Ground(), b, origin, JointDef{}) }, true},
		"a weld that gives":   {func(w *World, b Body) { w.AddWeld(w.Ground(), b, origin, JointDef{Spring: Spring{Hertz: 1}}) }, false},
		"a weld that breaks":  {func(w *World, b Body) { w.AddWeld(w.Ground(), b, origin, JointDef{BreakForce: Some(100)}) }, false},
		"a slider":            {slider(JointDef{}), false},
		"a limit ahead":       {slider(JointDef{Limits: Between(-1, 0)}), true},
		"a limit behind":      {slider(JointDef{Limits: Between(0, 1)}), false},
		"a strong brake":      {slider(JointDef{Motor: Motor{MaxForce: 1e4}}), true},
		"a weak brake":        {slider(JointDef{Motor: Motor{MaxForce: 1}}), false},
		"a rope that pulls":   {rope(xy(-2, 0), 2), true},
		"a rope that is long": {rope(xy(-2, 0), 3), false},
		"a rope from ahead":   {rope(xy(2, 0), 2), false},
	} {
		w := restlessWorld(0)
		c.join(w, addElasticBall(w, 0.1, origin, origin))
		ball := addElasticBall(w, 0.1, xy(-0.25, 0), xy(10, 0))
		w.Step(tick)
		want := 0.0
		if c.rigid {
			want = -10
		}
		near(t, "against "+name+", the ball's speed", ball.Velocity().X, want, 0.01)
	}
}

func TestABlowThatBreaksAJointIsReported(t *testing.T) {
	w := restlessWorld(0)
	target := addElasticBall(w, 0.1, origin, origin)
	weld := w.AddWeld(w.Ground(), target, origin, JointDef{BreakForce: Some(100)})
	addElasticBall(w, 0.1, xy(-0.25, 0), xy(10, 0))
	w.Step(tick)
	breaks := 0
	for broken := range w.Breaks() {
		breaks++
		nearVec(t, "the force asked of it", broken.Force, xy(-20/tick, 0), 1)
	}
	if breaks != 1 || weld.Valid() {
		t.Errorf("%d joints broke", breaks)
	}
	runFor(w, 0.1)
	nearVec(t, "the freed ball's velocity", target.Velocity(), xy(10, 0), 1e-9)
}

func TestADoorThatIsShotStopsAtItsLimit(t *testing.T) {
	w := restlessWorld(0)
	hinge := addHinge(w, w.Ground(), addArm(w), origin, JointDef{Limits: Between(0, 0.3)})
	shoot(w, xy(1.5, -0.2), xy(0, 500), 0.5, ShapeDef{Restitution: 1})
	runEach(w, 0.5, func() {
		near(t, "the angle", hinge.Angle(), 0.3, 0.035)
		near(t, "the hinge's gap", hinge.Travel(), 0, 0.04)
	})
}

func TestABulletNeitherTearsAChainNorPassesThroughIt(t *testing.T) {
	for _, speed := range []float64{30, 300, 1000} {
		for _, mass := range []float64{0.01, 1} {
			for _, restitution := range []float64{0, 0.8} {
				w := NewWorld(earthDef())
				links := addChain(w, origin, xy(0, -1), 20, JointDef{})
				addPin(w, w.Ground(), links[19], xy(0, -4), JointDef{})
				runFor(w, 0.1)
				bullet := shoot(w, xy(-0.3, -2.07), xy(speed, 0), mass, ShapeDef{Restitution: restitution})
				start, gap, farthest, gained := totalEnergy(w), 0.0, 0.0, 0.0
				runEach(w, 0.5, func() {
					gap, farthest = max(gap, widestGap(w)), max(farthest, bullet.Position().X)
					gained = max(gained, totalEnergy(w)-start+mass*earthG*(-2.07-bullet.Position().Y))
				})
				if gap > 0.03 || farthest > 0.5 || gained > 0.01*mass*speed*speed {
					t.Errorf("%v kg at %v m/s with restitution %v opened a joint by %v m, got to x = %v and added %v J", mass, speed, restitution, gap, farthest, gained)
				}
			}
		}
	}
}

func TestABulletGivesItsMomentumToAFreeChain(t *testing.T) {
	w := restlessWorld(0)
	links := addChain(w, origin, xy(0, -1), 20, JointDef{})
	for j := range w.Ground().Joints() {
		j.Remove()
	}
	bullet := shoot(w, xy(-0.3, -2.07), xy(300, 0), 0.01, ShapeDef{})
	runEach(w, 0.5, func() { near(t, "the widest gap", widestGap(w), 0, 0.02) })
	momentum := bullet.Velocity().Scale(0.01)
	for _, link := range links {
		momentum = momentum.AddScaled(link.Velocity(), 0.1)
	}
	nearVec(t, "the momentum", momentum, xy(3, 0), 1e-3)
	near(t, "the chain's share", momentum.X-0.01*bullet.Velocity().X, 3, 0.5)
}

func TestABlastThrowsAChainWithoutTearingIt(t *testing.T) {
	for _, speed := range []float64{10, 50, 200} {
		w := NewWorld(earthDef())
		links := addChain(w, origin, xy(0, -1), 20, JointDef{})
		runUntilAsleep(t, w, 3)
		blast := BlastDef{Center: xy(-0.3, -2.1), Radius: 3, Impulse: 1}
		strongest := 0.0
		for _, e := range w.MeasureBlast(blast, nil) {
			strongest = max(strongest, e.Impulse.Len())
		}
		blast.Impulse = 0.1 * speed / strongest
		w.Explode(blast)
		start, thrown, gap, gained := totalEnergy(w), 0.0, 0.0, 0.0
		runEach(w, 1, func() {
			thrown, gap, gained = max(thrown, links[10].Position().X), max(gap, widestGap(w)), max(gained, totalEnergy(w)-start)
		})
		if thrown < 0.3 || gap > 0.03 || gained > 0 {
			t.Errorf("a blast of %v m/s threw the chain %v m, opened a joint by %v m and added %v J", speed, thrown, gap, gained)
		}
	}
}

func TestWhatABlastBreaksOffFliesAway(t *testing.T) {
	for _, strength := range []float64{10, 1e6} {
		w := NewWorld(WorldDef{})
		crate := addCrate(w, origin)
		weld := w.AddWeld(w.Ground(), crate, origin, JointDef{BreakForce: Some(strength)})
		w.Explode(BlastDef{Center: xy(-1, 0), Radius: 5, Impulse: 50})
		want, breaks := crate.Velocity(), 0
		runEach(w, 0.2, func() {
			for range w.Breaks() {
				breaks++
			}
		})
		if strength > 10 {
			want = origin
		}
		nearVec(t, "the crate's velocity", crate.Velocity(), want, 1e-3)
		if weld.Valid() != (strength > 10) || weld.Valid() != (breaks == 0) {
			t.Errorf("a weld of %v N broke %d times", strength, breaks)
		}
	}
}

func TestBlowsOnJointsAllocateNothingWhenWarm(t *testing.T) {
	w := restlessWorld(0)
	door := addArm(w)
	addHinge(w, w.Ground(), door, origin, JointDef{Limits: Between(0, 0.3)})
	bullet := shoot(w, origin, origin, 0.5, ShapeDef{Restitution: 1})
	allocatesNothing(t, "a shot", func() {
		door.SetPose(geom3.Pose{Position: xy(1, 0)})
		bullet.SetPosition(xy(1.5, -0.2))
		bullet.SetVelocity(xy(0, 500))
		w.Step(tick)
		if w.Stats().Blows == 0 {
			t.Error("the shot missed")
		}
		w.Step(tick)
	})
}
