//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func addSlab(w *World, def BodyDef, shape ShapeDef) Body {
	def.Position = def.Position.Add(xy(0, -0.1))
	return addSolid(w, geom3.Box{Size: xyz(40, 0.2, 6)}, def, shape)
}

func TestATyreGripsByTheMaterialUnderItAndTellsItsTag(t *testing.T) {
	eachStrip(t, fromTen, []Material{{Friction: Some(0.6), Tag: 7}, {Friction: Some(0.02), Tag: 8}}, func(t *testing.T, w *World, _ Shape) {
		def := VehicleDef{Wheels: []WheelDef{{Position: xy(1.3, -0.27)}, {Position: xy(-1.3, -0.27)}}}
		v := addSedan(w, BodyDef{Position: xy(10, 0)}, def)
		v.SetControls(Controls{Throttle: 1})
		runFor(w, 0.1)
		front, rear := v.Wheel(0), v.Wheel(1)
		if front.Ground.MaterialTag != 8 || rear.Ground.MaterialTag != 7 {
			t.Errorf("the tags are %d and %d", front.Ground.MaterialTag, rear.Ground.MaterialTag)
		}
		near(t, "the friction on ice", front.Traction/front.Load, 0.2, 0.005)
		near(t, "the friction on tarmac", rear.Friction, carGrip, 1e-9)
	})
}

func TestWheelsPushBackOnWhatTheyStandOn(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{Position: xy(0, -0.2), Friction: Some(0)})
	raft := addSlab(w, BodyDef{Mass: 2 * carMass}, ShapeDef{})
	v := addSedan(w, BodyDef{}, lossless())
	v.SetControls(Controls{Throttle: 1})
	runFor(w, 1)
	if v.Speed() < 5 {
		t.Errorf("the car goes at %v m/s", v.Speed())
	}
	near(t, "the raft's speed", raft.Velocity().X, -v.Body().Velocity().X/2, 0.01)
	var borne float64
	for c := range raft.Contacts() {
		borne += c.Force
	}
	near(t, "the force on the floor", borne, 3*carWeight, 0.03*carWeight)
}

func TestACarSinksAFerryByItsWeightHoweverLightThatIs(t *testing.T) {
	for _, mass := range []float64{10, 3000} {
		w := NewWorld(earthDef())
		addFloor(w, ShapeDef{Water: Water{Density: 1000}})
		ferry := addSolid(w, geom3.Box{Size: xyz(8, 1, 5)}, BodyDef{Position: xy(0, 0.4), Mass: mass}, ShapeDef{})
		v := addSedan(w, BodyDef{Position: xy(0, 0.9)}, VehicleDef{})
		runUntilAsleep(t, w, 20)
		volume, _ := ferry.Submerged()
		near(t, "the mass of the water that it displaces", 1000*volume, mass+carMass, 0.01*carMass)
		near(t, "the car's height on it", v.Body().Position().Y-ferry.Position().Y, 0.5+carHeight, 0.005)
	}
}

func TestACarDrivesOverLightPlanksAndSleepsOnThem(t *testing.T) {
	for _, mass := range []float64{0.5, 20} {
		w := NewWorld(earthDef())
		w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{Position: xy(0, -0.05)})
		var planks []Body
		for i := range 12 {
			planks = append(planks, addSolid(w, geom3.Box{Size: xyz(0.99, 0.05, 3)}, BodyDef{Position: xy(float64(i)-2, -0.025), Mass: mass}, ShapeDef{}))
		}
		v := addSedan(w, BodyDef{}, VehicleDef{})
		runUntilAsleep(t, w, 5)
		v.SetControls(Controls{Throttle: 0.2})
		runFor(w, 1.8)
		v.SetControls(Controls{Brake: 0.2})
		runUntilAsleep(t, w, 6)
		near(t, "the height", v.Body().Position().Y, carHeight, 0.01)
		if x := v.Body().Position().X; x < 3 || !slices.Contains(planks, v.Wheel(rearLeft).Ground.Shape.Body()) {
			t.Errorf("on planks of %v kg the car came to %v", mass, x)
		}
		for i, plank := range planks {
			near(t, "the place of a plank", plank.Position().X, float64(i)-2, 0.03)
		}
	}
}

func TestACarRunsOverPebblesAndParksOnThemWithoutShootingThemAway(t *testing.T) {
	for _, mass := range []float64{0.001, 1} {
		for _, throttle := range []float64{0, 0.4} {
			w, fastest := flooredWorld(), 0.0
			var pebbles []Body
			for i, geometry := range slices.Repeat(everySolid(0.12), 2) {
				pebbles = append(pebbles, addSolid(w, geometry, BodyDef{Position: xyz(wheelbase/2+float64(i)*0.7, 0.07, carTrack/2), Mass: mass}, ShapeDef{}))
			}
			v := addSedan(w, BodyDef{}, VehicleDef{})
			v.SetControls(Controls{Throttle: throttle})
			runEach(w, 2, func() {
				for _, pebble := range pebbles {
					fastest = max(fastest, pebble.Velocity().Len())
				}
			})
			near(t, "the speed of the fastest pebble", fastest, 0, 15)
			near(t, "the car's height", v.Body().Position().Y, carHeight, 0.07)
			near(t, "its speed", v.Speed(), 18*throttle, 1.5)
		}
	}
}

func TestOnlyASmallLightBodyIsSparedSomeOfAWheelsLoad(t *testing.T) {
	for _, c := range []struct {
		width, mass float64
		spared      bool
	}{{0.1, 0.1, true}, {0.1, 12, false}, {1, 0.1, false}} {
		w := flooredWorld()
		tile := addSolid(w, geom3.Box{Size: xyz(c.width, 0.02, c.width)}, BodyDef{Position: xy(wheelbase/2, 0.01), Mass: c.mass}, ShapeDef{})
		v := addSedan(w, BodyDef{}, VehicleDef{Wheels: []WheelDef{{Position: xy(wheelbase/2, -0.27)}, {Position: xy(-wheelbase/2, -0.27)}}})
		runFor(w, 0.4)
		var borne float64
		for contact := range tile.Contacts() {
			borne += contact.Force
		}
		if share := borne / v.Wheel(0).Load; c.spared != (share < 0.05) || !c.spared && math.Abs(share-1) > 0.03 {
			t.Errorf("with %+v the floor bears %v of the wheel's load", c, share)
		}
	}
}

func TestAParkedCarWakesWhenItsGroundChanges(t *testing.T) {
	for name, c := range map[string]struct {
		kind   BodyType
		change func(slab Body)
		to     geom3.Vec
	}{
		"removed":    {Static, Body.Remove, xy(0, -1)},
		"disabled":   {Dynamic, func(b Body) { b.SetEnabled(false) }, xy(0, -1)},
		"teleported": {Static, func(b Body) { b.SetPosition(xy(0, -0.6)) }, xy(0, -0.5)},
		"filtered":   {Static, func(b Body) { shapeOf(b).SetFilter(Filter{Ignores: Layer(0)}) }, xy(0, -1)},
		"lifted":     {Kinematic, func(b Body) { b.MoveTo(geom3.Pose{Position: xy(0, 0.9)}, 1) }, xy(0, 1)},
		"pushed":     {Dynamic, func(b Body) { b.SetVelocity(xy(0, 3)) }, xy(0, 0)},
	} {
		w := NewWorld(earthDef())
		w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{Position: xy(0, -1)})
		slab := addSolid(w, geom3.Box{Size: xyz(40, 1, 6)}, BodyDef{Type: c.kind, Position: xy(0, -0.1), Mass: 1e4}, ShapeDef{Position: xy(0, -0.4)})
		v := addSedan(w, BodyDef{}, VehicleDef{})
		runUntilAsleep(t, w, 2)
		c.change(slab)
		if v.Body().Asleep() {
			t.Errorf("its ground is %s, and it sleeps on", name)
		}
		runUntilAsleep(t, w, 5)
		nearVec(t, "the car whose ground is "+name, v.Body().Position(), c.to.Add(xy(0, carHeight)), 0.02)
	}
}

func TestACarLetsTheGroundThatItHasLeftSleep(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{Position: xy(0, -0.2)})
	slab := addSlab(w, BodyDef{Mass: 1e4, Asleep: true}, ShapeDef{})
	v := addSedan(w, BodyDef{}, VehicleDef{})
	v.SetControls(Controls{Throttle: 1})
	runFor(w, 1)
	woke := !slab.Asleep()
	runFor(w, 3)
	if !woke || !slab.Asleep() {
		t.Errorf("the slab woke under the car: %v; it sleeps behind it: %v", woke, slab.Asleep())
	}
}

func TestAParkedCarGoesWithAPlatformOrABelt(t *testing.T) {
	for _, belt := range []bool{false, true} {
		w, body, shape := NewWorld(earthDef()), BodyDef{Type: Kinematic, Velocity: xy(2, 0)}, ShapeDef{}
		if belt {
			body, shape = BodyDef{Type: Static}, ShapeDef{Conveyor: xy(2, 0)}
		}
		addSlab(w, body, shape)
		v := addSedan(w, BodyDef{}, VehicleDef{})
		v.SetControls(Controls{Brake: 1})
		runFor(w, 4)
		nearVec(t, "the velocity", v.Body().Velocity(), xy(2, 0), 1e-3)
	}
}

func TestACarJumpsUpThroughAOneWayPlatformAndLandsOnIt(t *testing.T) {
	w := flooredWorld()
	addSlab(w, BodyDef{Type: Static, Position: xy(0, 2)}, ShapeDef{OneWay: xy(0, 1)})
	v := addSedan(w, BodyDef{Velocity: xy(0, 8)}, VehicleDef{})
	runUntilAsleep(t, w, 4)
	near(t, "the height", v.Body().Position().Y, 2+carHeight, 0.01)
}

func TestWheelsMeetWhatTheirChassisWouldAndNotItsLoad(t *testing.T) {
	w := flooredWorld()
	addSlab(w, BodyDef{Type: Static, Position: xy(0, 0.1)}, ShapeDef{Filter: Filter{Layers: Layer(3)}})
	addSlab(w, BodyDef{Type: Static, Position: xy(0, 0.1)}, ShapeDef{Sensor: true})
	addSlab(w, BodyDef{Type: Static, Position: xy(0, 0.1)}, ShapeDef{Water: Water{Density: 1000}})
	ignored := addSlab(w, BodyDef{Type: Static, Position: xy(0, 0.1)}, ShapeDef{})
	v := addSedan(w, BodyDef{CenterOfMass: SomeVec(xy(0, 0.5))}, VehicleDef{})
	shapeOf(v.Body()).SetFilter(Filter{Ignores: Layer(3)})
	v.Body().SetIgnored(ignored, true)
	addSolid(w, geom3.Box{Size: xyz(3, 0.1, 2)}, BodyDef{Position: xy(0, carHeight+0.3), Mass: 1}, ShapeDef{})
	runUntilAsleep(t, w, 3)
	near(t, "the height", v.Body().Position().Y, carHeight, 0.002)

	def := v.Def()
	def.Filter.Layers = Layer(1)
	v.SetDef(def)
	runUntilAsleep(t, w, 3)
	near(t, "the height with a filter of its own", v.Body().Position().Y, carHeight+0.1, 0.002)
}

func TestACarTowsATrailerAtTheRateOfBothMasses(t *testing.T) {
	w, def := flooredWorld(), lossless()
	def.Engine, def.Gearbox = Engine{Power: 80e3, Curve: []float64{1}}, Gearbox{Ratios: []float64{7000 * math.Pi / 30 * tyreRadius / 20}}
	car := addSedan(w, BodyDef{}, def)
	def.Gearbox.Manual, def.Wheels = true, def.Wheels[rearLeft:]
	trailer := addSedan(w, BodyDef{Position: xy(-5, 0), CenterOfMass: SomeVec(xy(-1, 0))}, def)
	hitch := xy(-2, carHeight)
	w.AddJoint(HingeJoint, car.Body(), trailer.Body(), frameAboutZ(hitch.Sub(car.Body().Position())), frameAboutZ(hitch.Sub(trailer.Body().Position())), JointDef{})
	car.SetControls(Controls{Throttle: 1})
	runFor(w, 4)
	near(t, "the speed", trailer.Speed(), 4*4000/(2*carMass*1.03), 0.05)
}

func TestAWheelClimbsASteepSlopeButNotAWall(t *testing.T) {
	for _, degrees := range []float64{70, 80} {
		w := flooredWorld()
		run := 0.3 / math.Tan(degrees*math.Pi/180)
		w.Ground().AddShape(shellOf(5, xy(wheelbase/2-run/3, 0), xy(wheelbase/2+run*2/3, 0.3)), ShapeDef{})
		v := addSedan(w, BodyDef{}, VehicleDef{})
		w.Step(1e-4)
		if onSlope := v.Wheel(frontLeft).Ground.Normal.X < -0.9; onSlope != (degrees < 75) {
			t.Errorf("at %v degrees the wheel stands on it: %v", degrees, onSlope)
		}
	}
}

func TestACarLoopsTheLoop(t *testing.T) {
	const radius, speed = 12.0, 30.0
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w, path := NewWorld(earthDef()), []geom3.Vec{xy(-5, 0)}
		for n := range 70 {
			path = append(path, xy(5, radius).Add(turnedBy(float64(n)*math.Pi/48).Apply(xy(0, -radius))))
		}
		w.Ground().AddShape(shellOf(5, path...), ShapeDef{})
		def := lossless()
		for i := range def.Wheels {
			def.Wheels[i].Suspension.Travel = 0.1
		}
		v := addSedan(w, BodyDef{Velocity: xy(speed, 0)}, def)
		for n := 0; n < 90 && v.Body().Velocity().Y > -1; n++ {
			run(w, 1.0/30)
		}
		near(t, "the height at the top", v.Body().Position().Y, 2*radius-carHeight, 0.2)
		// Each facet is a small blow to the dampers and the bump stops, which takes some of its energy.
		climb := 2 * earthG * (v.Body().Position().Y - carHeight) / 1.03
		least, most := math.Sqrt(0.9*speed*speed-climb), math.Sqrt(speed*speed-climb)
		if v.Speed() < least || v.Speed() > most {
			t.Errorf("the speed there is %v, want from %v to %v", v.Speed(), least, most)
		}
	})
}

func TestACarTipsASeesawAsItPassesTheMiddle(t *testing.T) {
	w := NewWorld(earthDef())
	plank := addSlab(w, BodyDef{Mass: 100}, ShapeDef{})
	w.AddJoint(HingeJoint, w.Ground(), plank, frameAboutZ(xy(0, -0.1)), frameAboutZ(xy(0, 0)), JointDef{Limits: Between(-0.05, 0.05)})
	v := addSedan(w, BodyDef{Position: xy(-3, 0)}, VehicleDef{})
	runUntilAsleep(t, w, 8)
	near(t, "the angle of the plank", zOf(plank.Rotation().Angular()), 0.05, 0.002)
	v.SetControls(Controls{Throttle: 0.2})
	runFor(w, 3)
	v.SetControls(Controls{Brake: 1})
	runUntilAsleep(t, w, 8)
	near(t, "its angle with the car beyond", zOf(plank.Rotation().Angular()), -0.05, 0.002)
}

func TestAVehicleWhoseWeightIsBeyondItsWheelsTipsOver(t *testing.T) {
	for _, x := range []float64{1.1, 1.5} {
		w := flooredWorld()
		v := addSedan(w, BodyDef{CenterOfMass: SomeVec(xy(x, 0))}, VehicleDef{})
		runFor(w, 2)
		if lifted := !v.Wheel(rearLeft).OnGround; lifted != (x > wheelbase/2) {
			t.Errorf("with its weight at %v, its rear wheels are lifted: %v", x, lifted)
		}
	}
}

// busyTraffic fills a world with cars on a mesh and on a heap of planks that is solved in a finer tier.
func busyTraffic(w *World) (cars []Vehicle) {
	w.Ground().AddShape(shellOf(20, xy(-40, 0), xy(20, 0), xy(30, 1), xy(400, 0)), ShapeDef{})
	for i := range 3 {
		addSolid(w, geom3.Box{Size: xyz(12, 0.05, 3)}, BodyDef{Position: xy(3, 0.025+0.05*float64(i)), Mass: 2}, ShapeDef{})
	}
	for i := range 10 {
		v := addSedan(w, BodyDef{Position: xy(5*float64(i), 1)}, VehicleDef{Wheels: carWheels(WheelDef{Solid: i%3 == 0}), Tracks: i%5 == 4})
		v.SetControls(Controls{Throttle: float64(i%4)/2 - 0.5, Steering: float64(i%3) - 1})
		cars = append(cars, v)
	}
	return cars
}

func TestVehiclesGiveTheSameBitsOnAnyWorkers(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		busyTraffic(w)
		runFor(w, 0.6)
	})
}

func TestTheSolversShelvesChangeNoBitOfAVehicle(t *testing.T) {
	hash := func(shelfContacts int) uint64 {
		def := earthDef()
		def.NoSleep = true
		w := NewWorld(def)
		w.sim.Solver.ShelfContacts = shelfContacts
		w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{Position: xy(0, -0.2)})
		for i := range 12 {
			addSlab(w, BodyDef{Position: xy(41*float64(i), 0), Mass: 1e4}, ShapeDef{})
		}
		wreck := addSolid(w, cubeOf(1), BodyDef{Position: xy(-30, 0.3), Mass: 100}, ShapeDef{})
		runFor(w, 0.5)
		w.AddVehicle(wreck, VehicleDef{Wheels: carWheels(WheelDef{})}).SetControls(Controls{Throttle: -1})
		addSedan(w, BodyDef{Position: xy(15, 0), Velocity: xy(20, 0)}, VehicleDef{})
		runFor(w, 1)
		w.sim.Audit()
		return w.Hash()
	}
	if hash(2) != hash(1000) {
		t.Error("the hashes differ")
	}
}

func TestVehiclesRollBackAndRestoreToTheBit(t *testing.T) {
	w := NewWorld(earthDef())
	cars := busyTraffic(w)
	runFor(w, 1)
	var saved Checkpoint
	w.Checkpoint(&saved)
	data, wheel := w.Snapshot(nil), cars[0].Wheel(0)
	play := func() uint64 {
		runFor(w, 0.3)
		cars[1].SetControls(Controls{Handbrake: 1})
		cars[2].Remove()
		cars[3].Body().Remove()
		cars[4].SetDef(VehicleDef{Wheels: slices.Concat(carWheels(WheelDef{}), carWheels(WheelDef{}))})
		runFor(w, 0.5)
		return w.Hash()
	}
	want := play()
	for name, back := range map[string]func() error{
		"a rollback": func() error {
			w.Rollback(&saved)
			return nil
		},
		"a snapshot": func() error { return w.Restore(data) },
	} {
		if err := back(); err != nil {
			t.Fatal(err)
		}
		if got := cars[0].Wheel(0); got != wheel {
			t.Errorf("after %s a wheel is %+v, want %+v", name, got, wheel)
		}
		if play() != want {
			t.Errorf("after %s the hash differs", name)
		}
	}
}

func TestTheHashTellsVehiclesApart(t *testing.T) {
	seen := map[uint64]bool{flooredWorld().Hash(): true}
	for i, change := range []func(v Vehicle){
		func(Vehicle) {}, Vehicle.Remove,
		func(v Vehicle) { v.SetControls(Controls{Brake: 1}) },
		func(v Vehicle) { v.SetDef(lossless()) },
	} {
		w := flooredWorld()
		change(addSedan(w, BodyDef{}, VehicleDef{}))
		if seen[w.Hash()] {
			t.Errorf("change %d leaves the hash as it was", i)
		}
		seen[w.Hash()] = true
	}
}

func TestAWarmStepWithVehiclesAllocatesNothing(t *testing.T) {
	w := flooredWorld()
	addSlab(w, BodyDef{Mass: 1e4, Position: xy(0, 0.2)}, ShapeDef{})
	var v Vehicle
	for i := range 3 {
		v = addSedan(w, BodyDef{Position: xy(10*float64(i*i), 0.2)}, VehicleDef{Wheels: carWheels(WheelDef{Solid: i == 1})})
		v.SetControls(Controls{Throttle: 0.05, Steering: 0.01})
	}
	runFor(w, 3)
	var saved Checkpoint
	allocatesNothing(t, "a frame", func() {
		v.SetControls(Controls{Throttle: v.Wheel(0).Load / carWeight})
		w.Checkpoint(&saved)
		w.Step(tick)
	})
}

func TestAWrongVehicleIsRefusedByName(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{}, VehicleDef{})
	for name, spoil := range map[string]func(d *VehicleDef){
		"Wheels":                     func(d *VehicleDef) { d.Wheels = nil },
		"Wheels[0].Radius":           func(d *VehicleDef) { d.Wheels = []WheelDef{{}} },
		"Wheels[2].Suspension.Hertz": func(d *VehicleDef) { d.Wheels[2].Suspension.Hertz = math.NaN() },
		"Wheels[1].Tyre.Sliding":     func(d *VehicleDef) { d.Wheels[1].Tyre.Sliding = 2 },
		"Up":                         func(d *VehicleDef) { d.Forward = xy(0, 2) },
		"Engine.Curve":               func(d *VehicleDef) { d.Engine.Curve = []float64{0, 0} },
		"Gearbox.Ratios":             func(d *VehicleDef) { d.Gearbox.Ratios = []float64{1, 2} },
		"Gearbox.Reverse":            func(d *VehicleDef) { d.Gearbox.Reverse = 3 },
		"MaxSteering":                func(d *VehicleDef) { d.MaxSteering = 35 },
	} {
		def := v.Def()
		spoil(&def)
		panicsNaming(t, func() { v.SetDef(def) }, "SetDef", name+":")
	}
	panicsNaming(t, func() { v.SetControls(Controls{Throttle: 1.5}) }, "Throttle")
	panicsNaming(t, func() { v.SetControls(Controls{Gear: 6}) }, "Gear")
	panicsNaming(t, func() { v.Wheel(4) }, "Wheel")
	panicsNaming(t, func() { w.AddVehicle(v.Body(), v.Def()) }, "already")
	panicsNaming(t, func() { w.AddVehicle(w.Ground(), v.Def()) }, "chassis")
	panicsNaming(t, func() { flooredWorld().AddVehicle(addCrate(w, xy(9, 1)), v.Def()) }, "chassis")
	v.Remove()
	v.Remove()
	panicsNaming(t, func() { v.Speed() }, "removed")
	if _, has := v.Body().Vehicle(); has || !v.Body().Valid() {
		t.Error("only the wheels should be gone")
	}
}

// Whatever a def allows, the world stays one that a snapshot can hold.
func TestExtremeVehiclesStayWithinTheRangeOfNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 2))
	pick := func(most float64) float64 { return []float64{0, 0, 1e-6, min(1, most), most}[rng.IntN(5)] }
	some := func(most float64) Optional { return []Optional{{}, Some(pick(most))}[rng.IntN(2)] }
	for round := range 150 {
		w, def := flooredWorld(), VehicleDef{TopSpeed: pick(1e9), Brakes: some(1e30), Drag: some(1e30), LimitedSlip: some(1e6), Tracks: rng.IntN(4) == 0}
		def.Engine = Engine{Power: pick(1e30), Braking: some(1e6)}
		for range 1 + rng.IntN(4) {
			def.Wheels = append(def.Wheels, WheelDef{
				Position: xyz(pick(1e3), -pick(2), pick(3)), Radius: max(pick(1e3), 1e-6), Solid: rng.IntN(2) == 0, Steered: rng.IntN(2) == 0, Drive: pick(1e6),
				Suspension: Suspension{Travel: pick(1e3), Hertz: pick(1e6), Damping: some(1e6), AntiRoll: some(1e6)},
				Tyre:       Tyre{Friction: some(1e6), PeakSlip: pick(1), PeakAngle: pick(1.5), Sliding: pick(1)},
			})
		}
		chassis := w.AddBody(BodyDef{Position: xy(0, 1), Mass: pick(1e24), FixedRotation: rng.IntN(4) == 0})
		if rng.IntN(4) > 0 {
			chassis.AddShape(cubeOf(1), ShapeDef{})
		}
		v := w.AddVehicle(chassis, def)
		v.SetControls(Controls{Throttle: pick(1), Steering: pick(1), Handbrake: pick(1)})
		for range 12 {
			w.Step([]float64{tick, tick, 1e-9, 1}[rng.IntN(4)])
		}
		if err := NewWorld(WorldDef{}).Restore(w.Snapshot(nil)); err != nil {
			t.Fatalf("round %d, %+v: %v", round, def, err)
		}
	}
}
