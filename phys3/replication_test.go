//carom:derive

package phys3

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// emptyArena returns a world whose floor is a grid.
func emptyArena() *World {
	w := NewWorld(earthDef())
	var cells []geom3.Cell
	for x := -100; x < 100; x++ {
		for z := -12; z < 12; z++ {
			cells = append(cells, cellXYZ(x, -1, z))
		}
	}
	floor, err := geom3.NewGrid(xyz(1, 1, 1), slices.Compact(cells))
	must("arena", err)
	w.Ground().AddShape(floor, ShapeDef{})
	return w
}

// arena returns that with 32 characters and 200 props.
func arena() (w *World, characters []Character) {
	w = emptyArena()
	for n := range 200 {
		at := xyz(float64(n/2)*1.2-60, 0.3+float64(n%2), float64(n/2%7)*2-6)
		addSolid(w, []geom3.Geometry{cubeOf(0.6), everySolid(0.6)[len(everySolid(1))-1]}[n%2], BodyDef{Position: at}, ShapeDef{Density: Some(50)})
	}
	for n := range 32 {
		characters = append(characters, w.AddCharacter(CharacterDef{Position: xyz(float64(n)*3.6-59.4, 2, float64(n%7)*2-6)}))
	}
	return w, characters
}

func TestClientsOnABadLinkEndWithinACentimetreOnFewBytes(t *testing.T) {
	w, characters := arena()
	var level Library
	level.AddWorld(w)
	p, random := NewPublisher(w, PublisherDef{Known: &level}), rand.New(rand.NewPCG(1, 2))
	clients := []*client{join(t, p, Interest{}, &level, random), join(t, p, Interest{Focus: characters[3].Body(), Radius: 20}, &level, random)}
	const playing, resting = 240, 300
	for n := range playing + resting {
		for k, c := range characters {
			way := float64(n)/40 + float64(k)
			walk := xyz(3*math.Cos(way), 0, 3*math.Sin(way))
			if n >= playing {
				walk = geom3.Vec{}
			}
			c.Move(walk.Add(xy(0, c.Velocity().Y-earthG*tick)), tick)
		}
		serve(t, p, 1, clients...)
		if n == playing-1 {
			t.Logf("%d bytes a tick while all walk, with %d bodies awake", clients[0].bytes/playing, w.Stats().AwakeBodies)
		}
	}
	for n, c := range clients {
		worst, count := 0.0, 0
		for b := range w.Bodies() {
			if twin, exists := c.Body(b.ID()); exists {
				corner := xyz(0.5, 0.5, 0.5)
				worst, count = max(worst, twin.Pose().Apply(corner).Dist(b.Pose().Apply(corner))), count+1
			}
		}
		t.Logf("client %d has %d bodies, within %.1f mm, on %d bytes a tick", n, count, 1000*worst, c.bytes/(playing+resting))
		if worst > 0.01 || c.largest > 1200 || count != c.w.Stats().Bodies || (count == w.Stats().Bodies) != (n == 0) {
			t.Errorf("client %d has %d bodies, is off by %v m, and got a packet of %d bytes", n, count, worst, c.largest)
		}
	}
}

func TestJoiningWithAKnownLevelTakesUnderAFifthOfASnapshot(t *testing.T) {
	w, _ := arena()
	runFor(w, 0.5)
	var level Library
	level.AddWorld(w)
	_, welcome := NewPublisher(w, PublisherDef{Known: &level}).Join(Interest{})
	whole := len(w.Snapshot(nil))
	t.Logf("a welcome takes %d bytes, and a snapshot %d", len(welcome), whole)
	if len(welcome) > whole/5 {
		t.Error("that is over a fifth")
	}
	if _, err := NewReplica(NewWorld(WorldDef{}), welcome, nil); !errors.As(err, new(*MissingGeometryError)) {
		t.Errorf("without the level the error is %v", err)
	}
}

// ambientOf spells out the defs of a world's fields, particle systems and emitters, in no order of their slots.
func ambientOf(w *World) (defs []string) {
	for f := range w.Fields() {
		defs = append(defs, fmt.Sprint(f.def("Def")))
	}
	for system := range w.ParticleSystems() {
		defs = append(defs, fmt.Sprint(system.Def()))
		for e := range system.Emitters() {
			def := e.Def()
			def.Body, def.Burst = Body{}, 0
			defs = append(defs, fmt.Sprint(def, e.Def().Body.Valid()))
		}
	}
	slices.Sort(defs)
	return defs
}

// sameBodies fails unless a replica has all that a user can read of a world's bodies and joints, to the bit.
func sameBodies(t *testing.T, w *World, c *client) {
	t.Helper()
	same := func(what string, got, want any) {
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is %+v, want %+v", what, got, want)
		}
	}
	same("the count of bodies", c.w.Stats().Bodies, w.Stats().Bodies)
	same("the count of joints", c.w.Stats().Joints, w.Stats().Joints)
	same("the def of the world", c.w.Def(), w.Def())
	for b := range w.Bodies() {
		twin := c.twin(t, b)
		got, want := twin.Def(), b.Def()
		got.Asleep = want.Asleep
		same("a def", got, want)
		shapes := slices.Collect(twin.Shapes())
		for s := range b.Shapes() {
			at := slices.IndexFunc(shapes, func(o Shape) bool { return o.Def() == s.Def() && reflect.DeepEqual(o.Bounds(), s.Bounds()) })
			same("the place of a shape", at >= 0, true)
			shapes = slices.Delete(shapes, at, at+1)
		}
		same("the count of further shapes", len(shapes), 0)
		for other := range w.Bodies() {
			same("ignoring", other != b && twin.Ignores(c.twin(t, other)), other != b && b.Ignores(other))
		}
	}
	same("the fields, systems and emitters", ambientOf(c.w), ambientOf(w))
	for j := range w.Joints() {
		twin, exists := c.Joint(j.ID())
		same("that a joint exists", exists, true)
		def := j.Def()
		def.BreakForce, def.BreakTorque = Optional{}, Optional{}
		same("a joint's def", twin.Def(), def)
	}
}

func TestAnExactReplicaCatchesUpWithAnyChanges(t *testing.T) {
	for seed := range uint64(3) {
		w := playedWorld(seed, 10)
		p := NewPublisher(w, PublisherDef{Exact: true})
		c := join(t, p, Interest{}, nil, rand.New(rand.NewPCG(seed, 0)))
		for range 150 {
			playTurn(w, seed)
			p.Update()
			c.w.Step(tick)
			c.exchange(t)
			c.w.sim.Audit()
		}
		for range 100 {
			c.exchange(t)
		}
		// What has been acknowledged may have been stepped on since, so it is all told once more.
		w.Step(tick)
		p.Update()
		for range 100 {
			c.exchange(t)
		}
		sameBodies(t, w, c)
	}
}

func TestPublishingChangesNoBitOfAWorld(t *testing.T) {
	plain, published := variedWorld(), variedWorld()
	p := NewPublisher(published, PublisherDef{})
	c := join(t, p, Interest{Radius: 6}, nil, nil)
	for range 40 {
		playTurn(plain, 1)
		playTurn(published, 1)
		p.Update()
		c.exchange(t)
	}
	if d, differ := Diff(plain, published); differ {
		t.Error(d)
	}
}

func TestAPacketKeepsContactsWarmStartsAndSleep(t *testing.T) {
	w := flooredWorld()
	crates := addPyramid(w, 4)
	sleeper := addCrate(w, xy(20, 0.5))
	runUntilAsleep(t, w, 5)
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	crates[0].Wake()
	serve(t, p, 15, c)

	// The client has mispredicted a nudge.
	top := crates[len(crates)-1]
	c.twin(t, top).SetVelocity(xy(1, 0))
	for range 5 {
		serve(t, p, 1, c)
		for e := range c.w.Touches() {
			t.Fatalf("a touch began or ended: %+v", e)
		}
		if !c.twin(t, sleeper).Asleep() {
			t.Fatal("a sleeper woke")
		}
	}
	for range 10 {
		w.Step(tick)
		c.w.Step(tick)
	}
	for _, crate := range crates {
		nearVec(t, "a crate ten steps later", c.twin(t, crate).Position(), crate.Position(), 0.002)
	}
	serve(t, p, 60, c)
	if awake := c.w.Stats().AwakeBodies; awake != 0 || len(c.subscription.Packet(nil)) > 20 {
		t.Errorf("%d bodies are awake on the client, or its packets still hold any", awake)
	}
}

func TestWhatRestsOnTheServerIsPutBackOnTheClient(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(0, 0.5))
	runUntilAsleep(t, w, 5)
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	serve(t, p, 3, c)
	twin := c.twin(t, crate)
	twin.SetVelocity(xy(5, 5))
	serve(t, p, 1, c)
	nearVec(t, "its place", twin.Position(), crate.Position(), 0.001)
	if !twin.Asleep() || !slices.Equal(slices.Collect(c.Corrected()), []Body{twin}) {
		t.Errorf("asleep: %v; corrected: %v", twin.Asleep(), slices.Collect(c.Corrected()))
	}
}

func TestABodyEntersTheAreaAtItsRadiusAndLeavesAnEighthFurtherOut(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball, hidden := addBall(w, xy(20, 0), 1), addBall(w, xy(0, 3), 1)
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{Radius: 8, Where: func(b Body) bool { return b != hidden }}, nil, nil)
	had := false
	for _, at := range []struct {
		x   float64
		has bool
	}{{20, false}, {9.01, false}, {8.99, true}, {9.99, true}, {10.01, false}, {9.5, false}, {0, true}} {
		ball.SetPosition(xy(at.x, 0))
		serve(t, p, 1, c)
		_, has := c.Body(ball.ID())
		born, removed := len(slices.Collect(c.Born())) == 1, len(slices.Collect(c.Removed())) == 1
		if _, leaked := c.Body(hidden.ID()); leaked || has != at.has || born != (has && !had) || removed != (had && !has) {
			t.Errorf("at %v m it is there: %v, born: %v, removed: %v; the hidden one is there: %v", at.x, has, born, removed, leaked)
		}
		had = has
	}
}

func TestAVehicleAndAMachineAreBornAndGoOnAlike(t *testing.T) {
	w := flooredWorld()
	p := NewPublisher(w, PublisherDef{MaxBytes: 300})
	c := join(t, p, Interest{}, nil, nil)
	local := addCrate(c.w, xy(-50, 0.5)) // so that IDs differ

	car := addSedan(w, BodyDef{}, VehicleDef{})
	car.SetControls(Controls{Throttle: 1})
	first, second := addBall(w, xy(-20, 5), 1), addBall(w, xy(-16, 5), 1)
	driven := addHinge(w, w.Ground(), first, first.Position(), JointDef{Motor: Motor{Speed: 1, MaxForce: 100}})
	w.AddGear(driven, addHinge(w, w.Ground(), second, second.Position(), JointDef{}), -2, JointDef{})
	serve(t, p, 60, c)
	driven.SetMotor(Motor{Speed: 3, MaxForce: 100})
	serve(t, p, 30, c)
	for range 30 {
		w.Step(tick)
		c.w.Step(tick)
	}
	nearVec(t, "the car after half a second alone", c.twin(t, car.Body()).Position(), car.Body().Position(), 0.01)
	near(t, "the geared wheel's spin", zOf(c.twin(t, second).AngularVelocity()), -6, 0.01)
	if car.Body().Position().X < 3 || c.ID(local) != 0 || !local.Valid() {
		t.Errorf("the car is at %v, and the client's own crate has the ID %d", car.Body().Position(), c.ID(local))
	}
}

func TestTheFocusGoesFirstAndTheRestInTurn(t *testing.T) {
	w := NewWorld(WorldDef{})
	var balls []Body
	for n := range 40 {
		balls = append(balls, addSolid(w, ballOf(0.5), BodyDef{Position: xy(2*float64(n), 0), Velocity: xy(0, 6)}, ShapeDef{}))
	}
	p := NewPublisher(w, PublisherDef{MaxBytes: 100})
	c := join(t, p, Interest{Focus: balls[39]}, nil, nil)
	for range 30 {
		w.Step(tick)
		p.Update()
		c.exchange(t)
		nearVec(t, "the focus", c.twin(t, balls[39]).Position(), balls[39].Position(), 0.001)
	}
	for _, ball := range balls {
		near(t, "a ball's height", c.twin(t, ball).Position().Y, 2.5, 0.501)
	}
}

func TestATinyBodyIsRoundedMoreFinely(t *testing.T) {
	w := NewWorld(WorldDef{})
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	for _, radius := range []float64{0.004, 0.1, 30} {
		ball := addSolid(w, ballOf(radius), BodyDef{Position: xy(100*radius+0.12345, 0.54321), Rotation: turnedBy(1.2345)}, ShapeDef{})
		serve(t, p, 1, c)
		rim := xy(radius, 0)
		nearVec(t, "a point of its rim", c.twin(t, ball).Pose().Apply(rim), ball.Pose().Apply(rim), min(0.001, radius/200))
	}
}

func TestALatePacketOrOneOfAnotherSubscriptionChangesNothing(t *testing.T) {
	w := flooredWorld()
	addCrate(w, xy(0, 5))
	p := NewPublisher(w, PublisherDef{})
	c, other := join(t, p, Interest{}, nil, nil), join(t, p, Interest{}, nil, nil)
	late := c.subscription.Packet(nil)
	serve(t, p, 5, c, other)
	serve(t, p, 5, other)
	before := c.w.Hash()
	for _, packet := range [][]byte{late, other.subscription.Packet(nil), nil, late[:len(late)-1]} {
		if applied, err := c.Apply(packet); applied || (err == nil) != slices.Equal(packet, late) || c.w.Hash() != before || c.Step() != 5 {
			t.Errorf("%x is applied: %v, with the error %v", packet, applied, err)
		}
	}
	if c.subscription.Acknowledge(other.Ack(nil)) == nil {
		t.Error("the acknowledgement of another is taken")
	}
}
