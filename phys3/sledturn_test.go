package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func yawed(angle float64) geom3.Rot { return geom3.Turn(xy(0, angle)) }

// slideOut integrates the way of a sled that does not turn, along and across its runners.
func slideOut(v geom3.Vec) (way geom3.Vec) {
	const dt = 1e-4
	for v.Len() > 1e-3 {
		v = v.AddScaled(v.Unit(), -alongRunners*earthG*dt)
		v.Z = max(v.Z-(acrossRunners-alongRunners)*earthG*dt, 0)
		way = way.AddScaled(v, dt)
	}
	return way
}

func TestASledSkidsUntilItRunsAlongItsRunners(t *testing.T) {
	nearVec(t, "across", slideOut(xyz(0, 0, 3)), xyz(0, 0, 9/(2*acrossRunners*earthG)), 1e-3)
	for _, heading := range []float64{0, 0.7} {
		for _, degrees := range []float64{10, 45, 80, 90} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			w, v, turn := flooredWorld(), xyz(3*cos, 0, 3*sin), yawed(heading)
			sled := addRunners(w, BodyDef{Rotation: turn, Velocity: turn.Apply(v)})
			runUntilAsleep(t, w, 8)
			want := slideOut(v)
			nearVec(t, "place", turn.Unapply(sled.Position()), want.Add(xy(0, 0.05)), 0.01*want.Len())
		}
	}
}

func TestASledHoldsAcrossASlopeAndRunsDownIt(t *testing.T) {
	for _, c := range []struct{ along, across, load float64 }{{0, 0.48, 0}, {0, 0.52, 0}, {0.04, 0.4, 0}, {0.2, 0.4, 0}, {0.2, 0.4, 300}} {
		w := NewWorld(WorldDef{Gravity: xyz(c.along, -1, c.across).Scale(earthG), NoSleep: true})
		addFloor(w, ShapeDef{})
		sled := addRunners(w, BodyDef{Mass: 1})
		if c.load > 0 { // which takes finer substeps
			sled.AddShape(geom3.Box{Size: xyz(1, 0.1, 1)}, ShapeDef{Position: xy(0, 0.1)})
			addSolid(w, geom3.Box{Size: xyz(0.8, 0.1, 0.8)}, BodyDef{Position: xy(0, 0.25), Mass: c.load}, ShapeDef{Friction: Some(2)})
		}
		runFor(w, 2)
		want := xyz(max(c.along-alongRunners, 0), 0, max(c.across-acrossRunners, 0)).Scale(2 * earthG)
		nearVec(t, "velocity", sled.Velocity(), want, 0.01)
		if want.Z == 0 {
			near(t, "creep across", sled.Position().Z, 0, 0.002)
		}
	}
}

func TestASledThatSpinsIsStoppedByItsRunners(t *testing.T) {
	for _, way := range []float64{1, -1} {
		w := flooredWorld()
		sled := addRunners(w, BodyDef{AngularVelocity: xy(0, 6*way)})
		runFor(w, 0.25)
		// Its corners are 1 m along and 0.5 m across from its middle.
		torque := sled.Mass() * earthG * (alongRunners*math.Hypot(1, 0.5) + acrossRunners - alongRunners)
		near(t, "spin", way*sled.AngularVelocity().Y, 6-0.25*torque/sled.Inertia().Y, 0.01)
	}
}

func TestASlabThatIsPutDownSpinningDoesNotWobbleOn(t *testing.T) {
	w := flooredWorld()
	slab := addSolid(w, geom3.Box{Size: xyz(2, 0.1, 1)}, BodyDef{Position: xy(0, 0.05), AngularVelocity: xy(0, 6)}, ShapeDef{})
	runFor(w, 0.15)
	runEach(w, 0.15, func() { near(t, "the speed of its middle", slab.Velocity().Len(), 0, 0.002) })
}

func TestASledThatLandsSidewaysIsHeldByItsRunners(t *testing.T) {
	w := flooredWorld()
	w.SetGravity(geom3.Vec{})
	sled := addRunners(w, BodyDef{Position: xy(0, 0.4), Velocity: xyz(10, -10, 3)})
	runFor(w, 0.1)
	nearVec(t, "velocity", sled.Velocity(), xy(10-10*alongRunners, 0), 0.01)
}

func TestFrictionMayBeGreaterAlongTheAxis(t *testing.T) {
	for _, c := range []struct {
		way      geom3.Vec
		friction float64
	}{{xy(1, 0), 0.4}, {xyz(0, 0, 1), 0.1}} {
		w := NewWorld(earthDef())
		addFloor(w, ShapeDef{Friction: Some(0.1), FrictionAxis: xy(1, 0), AxisFriction: 0.4, FrictionMix: MixMin})
		tile := addSolid(w, boxOf(1, 0.1), BodyDef{Position: xy(0, 0.05), Velocity: c.way.Scale(2)}, ShapeDef{})
		runUntilAsleep(t, w, 4)
		near(t, "way", tile.Position().Dot(c.way), 4/(2*c.friction*earthG), 0.01)
	}
}

func TestASledThatCarvesATurnKeepsItsSpeed(t *testing.T) {
	const speed = 4
	for _, rate := range []float64{1, -1} {
		w := NewWorld(earthDef())
		addFloor(w, ShapeDef{Friction: Some(0)})
		def := BodyDef{Position: xy(0, 0.05), Velocity: xy(speed, 0), AngularVelocity: xy(0, rate)}
		sled := addSolid(w, geom3.Box{Size: xyz(2, 0.1, 1)}, def, ShapeDef{Friction: Some(1), FrictionAxis: xy(1, 0), FrictionMix: MixMax})
		steered := Axes{AlongX: {Free: true}, AlongY: {Free: true}, AlongZ: {Free: true}, AboutY: {Free: true, Motor: Motor{Speed: rate, MaxForce: 1e4}}}
		w.AddGeneral(w.Ground(), sled, sled.Pose(), steered, JointDef{Collide: true})
		runFor(w, 4)
		nearVec(t, "velocity", sled.Rotation().Unapply(sled.Velocity()), xy(speed, 0), 0.01*speed)
	}
}

func TestGroovesDoNotTurnWithWhatSpinsOnThem(t *testing.T) {
	w := NewWorld(earthDef())
	addFloor(w, ShapeDef{Friction: Some(0.5), FrictionAxis: xy(1, 0), FrictionMix: MixMin})
	tile := addSolid(w, boxOf(1, 0.1), BodyDef{Position: xy(0, 0.05), Velocity: xy(4, 0), AngularVelocity: xy(0, 5)}, ShapeDef{})
	spun := Axes{AlongX: {Free: true}, AlongY: {Free: true}, AlongZ: {Free: true}, AboutY: {Free: true, Motor: Motor{Speed: 5, MaxForce: 1e4}}}
	w.AddGeneral(w.Ground(), tile, tile.Pose(), spun, JointDef{Collide: true})
	runFor(w, 1)
	nearVec(t, "place", tile.Position(), xy(4, 0.05), 0.01)
}
