package playground

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

// newPlayground is the command's, with small swarms.
func newPlayground() *Playground {
	ground := New(Options{Scenes: Featured(func(name string) (*scene.File, error) {
		return scene.LoadFS(os.DirFS("../../cmd/carom/scenes"), name+".json")
	})})
	for _, b := range ground.booths {
		switch swarm := b.show.(type) {
		case *swarm2D:
			swarm.count = 0
		case *swarm3D:
			swarm.count = 0
		}
	}
	return ground
}

func energyOf(w *phys3.World) (energy float64) {
	for body := range w.Bodies() {
		energy += body.KineticEnergy() - body.Mass()*w.Gravity().Dot(body.CenterOfMass())
	}
	return energy
}

func TestTheBallRoomKeepsItsBallsAndItsEnergy(t *testing.T) {
	for _, c := range []struct {
		count, speed float64
		steps        int
	}{{36, 5, 1200}, {400, 40, 60}} {
		r := newBallRoom()
		r.count, r.speed = c.count, c.speed
		r.reset()
		before := energyOf(r.world)
		if testing.Short() {
			c.steps /= 20
		}
		play(r, c.steps)
		if drift := energyOf(r.world)/before - 1; math.Abs(drift) > 1e-3 {
			t.Errorf("%+v: the energy changed by %.3f%%", c, 100*drift)
		}
		inside := geom3.Bounds{Min: geom3.V(-roomWidth/2, 0, -roomWidth/2), Max: geom3.V(roomWidth/2, roomHeight, roomWidth/2)}
		for ball := range r.world.Bodies() {
			if !inside.ContainsPoint(ball.Position()) {
				t.Errorf("%+v: a ball got out to %v", c, ball.Position())
			}
		}
	}
}

func TestThePyramidStandsUntilItIsShot(t *testing.T) {
	p := newPyramid()
	p.levels = 5
	p.reset()
	standing := energyOf(p.world)
	play(p, 120)
	if p.world.Stats().AwakeBodies > 0 || math.Abs(energyOf(p.world)/standing-1) > 0.01 {
		t.Fatalf("it did not settle: %+v", p.world.Stats())
	}
	p.fire(geom3.V(-15, 2, 0), geom3.V(0, 2, 0))
	play(p, 120)
	if p.world.Stats().AwakeBodies < 20 {
		t.Errorf("only %d bodies move", p.world.Stats().AwakeBodies)
	}
}

func TestTheBreakScattersTheRackAndNoBallLeavesTheTable(t *testing.T) {
	b := newBilliards()
	b.reset()
	racked := map[phys3.Body]geom3.Vec{}
	for ball := range b.world.Bodies() {
		racked[ball] = ball.Position()
	}
	play(b, 600)
	scattered := 0
	for ball, was := range racked {
		if !ball.Valid() || ball.Position().Dist(was) > 4*poolRadius {
			scattered++
		}
		if ball.Valid() && (math.Abs(ball.Position().X) > tableLength/2+pocketRadius || math.Abs(ball.Position().Z) > tableWidth/2+pocketRadius) {
			t.Errorf("a ball is at %v", ball.Position())
		}
	}
	if scattered < 12 {
		t.Errorf("%d balls scattered", scattered)
	}
}

func TestAPocketTakesABallAndGivesTheWhiteOneBack(t *testing.T) {
	for _, pocket := range pockets() {
		b := newBilliards()
		b.reset()
		b.state.struck = true
		for tag := range uint64(2) {
			way := geom3.V(math.Round(pocket.X), 0, math.Copysign(1, pocket.Z)).Unit()
			ball := b.addBall(pocket.AddScaled(way, -0.2).Add(geom3.V(0, poolRadius, 0)), cream)
			ball.SetTag(tag)
			ball.SetVelocity(way.Scale(2))
			play(b, 40)
		}
		if balls := b.world.Stats().Bodies - 1; b.state.pocketed != 1 || balls != rackSize+2 {
			t.Errorf("at %v: %d are pocketed and %d are left", pocket, b.state.pocketed, balls)
		}
	}
}

func TestHardShotsStayOnTheTable(t *testing.T) {
	random, off := rand.New(rand.NewPCG(1, 1)), map[phys3.Body]bool{}
	const racks, shots = 15, 4
	for rack := range uint64(racks) {
		b := newBilliards()
		b.racks, b.speed, b.spin = rack, 11+3*float64(rack%2), float64(rack%3)-1
		b.reset()
		for range shots {
			b.strike(unwatched, geom3.V(2*random.Float64()-1, 0, random.Float64()-0.5))
			for range 2 * hertz {
				play(b, 1)
				for ball := range b.world.Bodies() {
					if at := ball.Position(); math.Abs(at.X) > tableLength/2+0.1 || math.Abs(at.Z) > tableWidth/2+0.1 {
						off[ball] = true
					}
				}
			}
		}
	}
	if len(off) > 1 {
		t.Errorf("%d balls left the table in %d shots", len(off), racks*shots)
	}
}

func TestABallThatLeavesTheTableIsPutBackAndDoesNotScore(t *testing.T) {
	for _, at := range []geom3.Vec{{Y: 0.2, Z: 2}, {X: 0.4, Y: 0.1, Z: tableWidth/2 + 0.03}} { // over the floor, and over a cushion
		b := newBilliards()
		b.reset()
		b.state.struck = true
		ball := b.addBall(at, pink)
		play(b, hertz)
		// The rack stands on the spot.
		if gap := ball.Position().Dist(footSpot); b.state.pocketed != 0 || gap < 2*poolRadius-0.004 || gap > 4*poolRadius {
			t.Errorf("from %v: %d are pocketed, and it is at %v", at, b.state.pocketed, ball.Position())
		}
	}
}

func TestAStandingJumpGoesUpThroughThePinkLedge(t *testing.T) {
	c := newCourse()
	c.reset()
	c.hero.Body().SetPosition(geom3.V(43, 1.5, 0))
	play(c, 20)
	deck := c.hero.Body().Position().Y
	c.state.jumpUntil = c.world.Stats().Steps + jumpGrace
	play(c, 2*hertz)
	if rise := c.hero.Body().Position().Y - deck; math.Abs(rise-1.975) > 0.02 {
		t.Errorf("the hero ends %v m above the deck", rise)
	}
}

func TestTheCourseCanBeFinished(t *testing.T) {
	c := newCourse()
	c.reset()
	for range 60 * hertz {
		at, ferry := c.hero.Body().Position(), c.ferry.Position()
		waiting := at.X > 14 && at.X < 15 && ferry.X > 16.8 || at.X > 15 && at.X < 25 && at.X > ferry.X && ferry.X < 23.2
		c.stick = geom2.V(1, at.Z)
		if waiting || at.X > 43 && at.Y < 3.2 {
			c.stick.X = 0
		}
		// A crate may come to lie against the first step.
		if at.X > 6 && at.X < 6.5 || at.X > 36 && at.X < 37 || at.X > 40.7 {
			c.state.jumpUntil = c.world.Stats().Steps + jumpGrace
		}
		play(c, 1)
		if c.state.finished {
			return
		}
	}
	t.Errorf("the hero got to %v", c.hero.Body().Position())
}

func TestAFallReturnsTheHeroToTheLastCheckpoint(t *testing.T) {
	c := newCourse()
	c.reset()
	c.hero.Body().SetPosition(geom3.V(13, 2, 9))
	play(c, 120)
	if c.hero.Body().Position().Dist(checkpoints[1]) > 1 {
		t.Errorf("the hero is at %v", c.hero.Body().Position())
	}
}

func TestTheCarGoesTheWayOfItsStick(t *testing.T) {
	for _, b := range newPlayground().booths {
		if p, ok := b.show.(*player); ok && b.title == "Car 2D" {
			for _, way := range []float64{-1, 1} {
				p.reset()
				world := p.take.(take2D).World()
				for wheel := range world.Joints() {
					car, tyre := wheel.Bodies()
					steer2D(wheel, geom2.V(way, 0), wheelTorque2D(car, tyre))
				}
				play(p, 90)
				if car, _ := p.take.(take2D).Body(carName); car.Velocity().X*way < 2 {
					t.Errorf("with the stick at %v it goes at %v", way, car.Velocity())
				}
			}
			return
		}
	}
	t.Error("there is no such car")
}

func TestAMistakeInASceneLeavesTheLastGoodOneRunning(t *testing.T) {
	mistake, changed := errors.New("mistake"), make(chan struct{}, 1)
	text := ""
	p := &player{scene: Scene{Changed: changed, Load: func() (*scene.File, error) {
		if text == "" {
			return nil, mistake
		}
		return scene.Parse("test", []byte(text))
	}}}
	save := func(saved string) float64 {
		text = saved
		changed <- struct{}{}
		return p.control(unwatched)
	}
	p.reset()
	if p.err == nil || p.take != nil {
		t.Fatalf("began with %+v", p)
	}
	if steps := save(`{"carom": 1, "dimensions": 2, "hertz": 240}`); p.err != nil || steps != 4 {
		t.Fatalf("got %v, and %v steps a frame", p.err, steps)
	}
	good := p.take
	save("")
	if !errors.Is(p.err, mistake) || p.take != good {
		t.Errorf("after a bad save: %+v", p)
	}
	p.reset()
	if !errors.Is(p.err, mistake) || p.take == good || p.take == nil {
		t.Errorf("after a reset: %+v", p)
	}
}
