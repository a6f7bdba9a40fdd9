package playground

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func startRally(kind int) *rally {
	r := &rally{kind: kind}
	r.reset()
	return r
}

// bearing returns the angle to the right at which a body sees a place.
func bearing(body phys3.Body, place geom2.Vec) float64 {
	ahead, to := onMap(body.Rotation().Apply(geom3.V(1, 0, 0))), place.Sub(onMap(body.Position()))
	return math.Atan2(ahead.Cross(to), ahead.Dot(to))
}

// key is an axis of a keyboard: all or nothing.
func key(wish, dead float64) float64 {
	if math.Abs(wish) < dead {
		return 0
	}
	return math.Copysign(1, wish)
}

// driveRally plays one step as a player with a keyboard might, who looks ten times a second. It brakes for the bends,
// and takes the hairpin on the handbrake.
func driveRally(r *rally) {
	const braking = 6.0 // m/s²
	cornering := []float64{rallyCar: 7.5, rallyMotorcycle: 6, rallyTank: 3.3}[r.kind]
	tightest := []float64{rallyCar: 0.08, rallyMotorcycle: 1, rallyTank: 1}[r.kind] // 1/m: the handbrake does the rest
	body, n, steps := r.vehicle.Body(), r.state.passed, r.world.Stats().Steps
	if speed, safe := r.vehicle.Speed(), 33.0; steps%6 == 0 {
		for k := range 40 {
			curvature := math.Abs(r.heading(n+k).Cross(r.heading(n+k+1))) / roadStride
			safe = min(safe, math.Sqrt(cornering/min(curvature, tightest)+2*braking*roadStride*float64(k)))
		}
		aim := bearing(body, r.point(n+3+int(speed/5)))
		r.stick = geom2.V(key(aim+0.25*body.AngularVelocity().Y, 0.04), key(safe-speed, 0.5))
		if r.kind == rallyCar && aim > 0.5 && onMap(body.Position()).Dist(hairpin) < 12 && r.state.handbrakeUntil < steps-5*hertz {
			r.state.handbrakeUntil = steps + handbrakeSteps
		}
	}
	play(r, 1)
}

func TestAKeyboardTakesEachVehicleRoundTheRally(t *testing.T) {
	for _, kind := range []int{rallyCar, rallyMotorcycle, rallyTank} {
		r := startRally(kind)
		var widest, drift float64
		jumps, flying, off := 0, 0, 0
		for r.state.bestLap == 0 {
			before := r.vehicle.Body().Position()
			driveRally(r)
			body := r.vehicle.Body()
			if r.world.Stats().Steps > 70*hertz || body.Position().Dist(before) > 1 || body.Rotation().Apply(geom3.V(0, 1, 0)).Y < 0.5 {
				t.Fatalf("the %s came to grief at %v", rallyFleet[kind], before)
			}
			away := r.fromRoad(onMap(body.Position()))
			widest = max(widest, away)
			if away > roadWidth/2 {
				off++
			}
			if body.Velocity().Len() > 5 {
				drift = max(drift, math.Abs(bearing(body, onMap(body.Position().Add(body.Velocity())))))
			}
			flying++
			for _, wheel := range r.vehicle.Wheels() {
				if wheel.OnGround {
					flying = 0
				}
			}
			if flying == hertz/4 {
				jumps++
			}
		}
		t.Logf("%s: %.1f s, %d jumps, %d steps off the road, at most %.1f m from the middle and %.2f rad of drift", rallyFleet[kind], float64(r.state.bestLap)*dt, jumps, off, widest, drift)
		if jumps < 3 || off > r.state.bestLap/20 || kind == rallyCar && drift < 0.4 {
			t.Errorf("the %s did not keep to the road, jump and slide", rallyFleet[kind])
		}
	}
}

func TestTheBoatRunsTurnsAndStaysUpright(t *testing.T) {
	r := startRally(rallyBoat)
	r.stick = geom2.V(0, 1)
	play(r, 5*hertz)
	speed, turned, upright := r.boat.Velocity().X, 0.0, 1.0
	r.stick.X = 1
	for range 8 * hertz {
		play(r, 1)
		turned, upright = turned-r.boat.AngularVelocity().Y*dt, min(upright, r.boat.Rotation().Apply(geom3.V(0, 1, 0)).Y)
	}
	_, afloat := r.world.WaterAt(r.boat.Pose().Apply(propeller).Add(geom3.V(0, -0.3, 0)))
	t.Logf("%.1f m/s, %.1f rad, upright %.2f, at %v", speed, turned, upright, r.boat.Position())
	if speed < 10 || turned < 2*math.Pi || turned > 4*math.Pi || upright < 0.85 || !afloat || !r.vehicle.Body().Asleep() {
		t.Error("the boat should run at 10 m/s and then turn one to two circles upright, while the car sleeps")
	}
}

func TestWhatIsStrandedOnTheRallyIsPutBack(t *testing.T) {
	for _, c := range []struct {
		kind int
		at   geom3.Pose
	}{
		{rallyCar, geom3.Pose{Position: geom3.V(-40, 2, -55), Rotation: geom3.Turn(geom3.V(math.Pi, 0, 0))}},
		{rallyCar, geom3.Pose{}},
		{rallyTank, geom3.Pose{}},
		{rallyBoat, geom3.Pose{Position: geom3.V(40, 1, -55)}},
	} {
		r := startRally(c.kind)
		home := r.driven().Position()
		r.driven().SetPose(c.at)
		play(r, 7*hertz)
		if at := r.driven().Position(); at.Dist(home) > 16 || r.driven().Rotation().Apply(geom3.V(0, 1, 0)).Y < 0.9 {
			t.Errorf("the %s from %v is at %v", rallyFleet[c.kind], c.at.Position, at)
		}
	}
}
