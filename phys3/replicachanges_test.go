//carom:derive

package phys3

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAReplicaFeelsAFieldThatIsAddedChangedAndRemoved(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addBall(w, xy(0, 0), 1)
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	c.w.AddField(FieldDef{Disabled: true}) // so that IDs differ
	predicts := func(what string, want float64) {
		t.Helper()
		serve(t, p, 2, c)
		twin := c.twin(t, ball)
		before := twin.Velocity().X
		c.w.Step(tick)
		near(t, what, (twin.Velocity().X-before)/tick, want, 1e-9)
	}
	f := w.AddField(FieldDef{Type: UniformField, Acceleration: xy(3, 0), Region: cubeOf(50)})
	predicts("the acceleration in a new field", 3)
	f.SetDef(FieldDef{Type: UniformField, Acceleration: xy(-5, 0)})
	predicts("that once it has changed", -5)
	f.Remove()
	predicts("that once it is gone", 0)
}

func TestTurbulenceKeepsTimeOnAReplicaThatMissesSteps(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addBall(w, xy(0, 0), 1)
	w.AddField(FieldDef{Type: TurbulenceField, Strength: 5, Frequency: 2})
	p := NewPublisher(w, PublisherDef{Exact: true})
	c := join(t, p, Interest{}, nil, nil)
	runFor(w, 0.3)
	serve(t, p, 1, c)
	for range 20 {
		w.Step(tick)
		c.w.Step(tick)
	}
	nearVec(t, "the ball's velocity", c.twin(t, ball).Velocity(), ball.Velocity(), 1e-9)
}

func TestAnEmitterComesAndGoesWithItsBody(t *testing.T) {
	w := NewWorld(WorldDef{})
	torch := addBall(w, xy(20, 0), 1)
	smoke := w.AddParticleSystem(ParticleSystemDef{})
	smoke.AddEmitter(EmitterDef{Body: torch, Rate: 60})
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{Radius: 5}, nil, nil)
	emits := func(what string, want int) {
		t.Helper()
		serve(t, p, 2, c)
		before := c.w.Stats().Particles
		serve(t, p, 10, c)
		near(t, what, float64(c.w.Stats().Particles-before), float64(want), 1)
	}
	emits("births while it is far off", 0)
	c.subscription.SetInterest(Interest{Radius: 30})
	emits("births once it is near", 10)
	sparks := w.AddParticleSystem(ParticleSystemDef{Tag: 7}).AddEmitter(EmitterDef{Rate: 120})
	emits("births with a new system", 30)
	sparks.SetEnabled(false)
	emits("births once that has paused", 10)
	smoke.Remove()
	serve(t, p, 1, c)
	if systems := slices.Collect(c.w.ParticleSystems()); len(systems) != 1 || systems[0].Tag() != 7 {
		t.Errorf("%d systems are left, or the wrong one", len(systems))
	}
}

func TestAReplicaRefusesAnEmitterThatWouldFillItsMemory(t *testing.T) {
	w := NewWorld(WorldDef{})
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	w.AddParticleSystem(ParticleSystemDef{}).AddEmitter(EmitterDef{Rate: 2e7})
	p.Update()
	_, err := c.Apply(c.subscription.Packet(nil))
	c.w.Step(tick)
	if err == nil || c.w.Stats().Particles > 0 {
		t.Errorf("the error is %v, and there are %d particles", err, c.w.Stats().Particles)
	}
}

func digestOf(s Shape) uint64 { return s.get("digestOf").Form.Digest() }

func TestOnlyWhatIsEditedOfALargeLevelIsSent(t *testing.T) {
	w := emptyArena()
	floor := shapeOf(w.Ground())
	for n := range 300 {
		w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(float64(n), 50)})
	}
	p, random := NewPublisher(w, PublisherDef{}), rand.New(rand.NewPCG(3, 4))
	clients := []*client{join(t, p, Interest{}, nil, random)}
	for n := range 200 {
		at := geom3.Pose{Position: xy(float64(random.IntN(180)-90), 0)}
		switch n % 10 {
		case 0:
			floor.ClearCells(ballOf(3), at)
		case 3:
			floor.FillCells(ballOf(2), at, uint8(random.IntN(3)))
		case 6:
			floor.SetCell(geom3.Cell{X: random.IntN(9), Y: 20}, random.IntN(2) == 0)
		}
		switch n {
		case 50:
			w.SetGravity(xy(0, -3))
		case 70:
			floor.SetMaterials([]Material{{}, {Tag: 1}})
			w.Ground().AddShape(cubeOf(1), ShapeDef{})
		case 100:
			clients = append(clients, join(t, p, Interest{}, nil, random))
		}
		serve(t, p, 1, clients...)
	}
	serve(t, p, 40, clients...)
	for _, c := range clients {
		t.Logf("the longest packet has %d bytes", c.largest)
		if digestOf(shapeOf(c.w.Ground())) != digestOf(floor) || c.w.Stats().Shapes != w.Stats().Shapes || c.largest > 1200 {
			t.Errorf("the level differs, or a packet had %d bytes", c.largest)
		}
	}
}

func TestAnEditOfALevelWakesOnlyWhatIsBesideIt(t *testing.T) {
	w := emptyArena()
	p := NewPublisher(w, PublisherDef{})
	c := join(t, p, Interest{}, nil, nil)
	above, far := addCrate(c.w, xy(0, 0.5)), addCrate(c.w, xy(30, 0.5))
	own := c.w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(0, 50)})
	runUntilAsleep(t, c.w, 5)
	shapeOf(w.Ground()).ClearCells(ballOf(3), geom3.Pose{})
	serve(t, p, 1, c)
	if above.Asleep() || !far.Asleep() || !own.Valid() {
		t.Errorf("asleep above the hole: %v, and far from it: %v; the game's own shape stays: %v", above.Asleep(), far.Asleep(), own.Valid())
	}
}

func TestABodyOfAnyLengthArrivesWhileTheFocusMoves(t *testing.T) {
	for _, parts := range []int{1, 2, 3, 4, 5, 40} {
		w := NewWorld(WorldDef{})
		player := addSolid(w, ballOf(0.5), BodyDef{Velocity: xy(6, 0)}, ShapeDef{})
		p := NewPublisher(w, PublisherDef{MaxBytes: 250})
		c := join(t, p, Interest{Focus: player}, nil, nil)
		serve(t, p, 1, c)
		wagon := w.AddBody(BodyDef{Position: xy(0, 9)})
		for n := range parts {
			wagon.AddShape(cubeOf(1), ShapeDef{Position: xy(float64(n), 0)})
		}
		trailer := addBall(w, xy(-3, 9), 1)
		w.AddWeld(wagon, trailer, xy(-2, 9), JointDef{})
		serve(t, p, 4, c)
		if got := c.w.Stats(); got.Shapes != w.Stats().Shapes || got.Joints != 1 {
			t.Errorf("with a wagon of %d parts, %d shapes and %d joints have come", parts, got.Shapes, got.Joints)
		}
	}
}

func TestAWelcomeTellsNothingOfAHiddenBody(t *testing.T) {
	w := flooredWorld()
	w.Ground().AddShape(cubeOf(4), ShapeDef{Water: Water{Density: 0.1}, Sensor: true})
	spy := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5), Tag: 7}, ShapeDef{Tag: 7})
	w.AddDistance(w.Ground(), spy, xy(0, 9), spy.Position(), JointDef{Limits: Between(0, 99), Tag: 7})
	runFor(w, 0.1)
	c := join(t, NewPublisher(w, PublisherDef{}), Interest{Where: func(b Body) bool { return b != spy }}, nil, nil)
	state := stateOf(c.w)
	tags := state.Bodies.Items[1].Def.Tag + state.Shapes.Items[2].Def.Tag + state.Joints.Items[0].Def.Tag
	if events := len(state.PendingTouches) + len(state.PendingVisits) + len(state.Water.PendingSplashes); tags != 0 || events != 0 {
		t.Errorf("its tags add up to %d, and %d events tell where it was", tags, events)
	}
}
