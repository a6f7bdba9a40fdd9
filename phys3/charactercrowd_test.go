//carom:derive

package phys3

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

var yards = flag.Int("yards", 4, "how many random yards characters are driven round")

const (
	yardWidth  = 12 // m
	dropHeight = 7  // m, from which characters fall into it
	runSpeed   = 6  // m/s
	leapSpeed  = 6  // m/s
)

// A yard is a walled level with thin walls, in which characters run at random among crates, balls, ragdolls and lifts.
type yard struct {
	*World
	*rand.Rand
	runners []runner
	lifts   []Body
}

type runner struct {
	Character
	heading          geom3.Vec // m/s
	last             geom3.Vec // its feet a frame ago
	hung, idle, sunk int       // frames in a row: see fault
}

func (y *yard) between(low, high float64) float64 { return low + (high-low)*y.Float64() }

// spot returns a random place at some height. The yard is 3 m deep, so that things meet often.
func (y *yard) spot(height float64) geom3.Vec {
	return xyz(y.between(1-yardWidth/2, yardWidth/2-1), height, y.between(-0.8, 0.8))
}

func newYard(seed uint64) *yard {
	y := &yard{World: NewWorld(earthDef()), Rand: rand.New(rand.NewPCG(seed, 18))}
	y.Ground().AddShape(geom3.Box{Size: xyz(yardWidth+1, 0.05, 4)}, ShapeDef{Position: xy(0, -0.025)})
	for _, side := range []float64{-1, 1} {
		y.Ground().AddShape(geom3.Box{Size: xyz(0.05, 40, 4)}, ShapeDef{Position: xy(side*(yardWidth/2+0.025), 20)})
		if dimensions == 3 {
			y.Ground().AddShape(geom3.Box{Size: xyz(yardWidth, 40, 0.05)}, ShapeDef{Position: xyz(0, 20, side*1.525)})
		}
		shape := ShapeDef{OneWay: xy(0, math.Max(side, 0))}
		y.lifts = append(y.lifts, addSolid(y.World, geom3.Box{Size: xyz(2, 0.2, 3)}, BodyDef{Type: Kinematic, Position: xy(side*(yardWidth/2-1), -0.1)}, shape))
	}
	for n := range 5 * dimensions {
		solids := everySolid(y.between(0.15, 1))
		def := BodyDef{Position: y.spot(0.6 + 0.3*float64(n)), Mass: math.Pow(10, y.between(-1, 2.5))}
		addSolid(y.World, solids[n%len(solids)], def, ShapeDef{Restitution: float64(n%2) * 0.4})
	}
	for range 2 {
		y.addRagdoll(y.spot(6))
	}
	for n := range 4 {
		def := CharacterDef{Position: y.spot(dropHeight), Shape: characterShapes[y.IntN(3)], Height: y.between(1, 2), Mass: y.between(40, 120)}
		if n == 0 {
			def.Shape, def.Height, def.Radius = BoxCharacter, 0.6, 0.5
		}
		y.runners = append(y.runners, runner{Character: y.AddCharacter(def)})
	}
	return y
}

// addRagdoll adds a trunk with two limbs of two parts each.
func (y *yard) addRagdoll(at geom3.Vec) {
	limb := func(x, mass float64) Body {
		def := BodyDef{Position: at.Add(xy(x, 0)), Rotation: turnedBy(math.Pi / 2), Mass: mass}
		return addSolid(y.World, geom3.Capsule{Radius: 0.08, Length: 0.2}, def, ShapeDef{})
	}
	trunk := limb(0, 25)
	for _, side := range []float64{-1, 1} {
		upper := limb(0.35*side, 6)
		addPin(y.World, trunk, upper, at.Add(xy(0.175*side, 0)), JointDef{})
		addHinge(y.World, upper, limb(0.7*side, 3), at.Add(xy(0.525*side, 0)), JointDef{Limits: Between(-2, 2)})
	}
}

// frame steps the world and moves each character. Lifts go up to 3 m and back, so they also come down on things.
func (y *yard) frame(wander bool) {
	steps := y.Stats().Steps
	for i, lift := range y.lifts {
		if wander && steps%120 == 60*i {
			to := xy(lift.Position().X, 2.8-lift.Position().Y)
			lift.MoveTo(geom3.Pose{Position: to}, 2)
		}
	}
	y.Step(tick)
	for i := range y.runners {
		r := &y.runners[i]
		rise := r.Velocity().Y - earthG*tick
		if _, standing := r.Footing(); standing && wander && y.IntN(60) == 0 {
			rise = leapSpeed
		}
		if wander && y.IntN(40) == 0 {
			r.heading = y.spot(0).Scale(1.3).Sub(r.Position()).Mul(xyz(1, 0, 1)).Unit().Scale(runSpeed * math.Min(y.between(-0.2, 1.5), 1))
		}
		r.Move(r.heading.Add(xy(0, rise)), tick)
	}
}

// fault says what has gone wrong for a runner in the last frame, if anything.
func (r *runner) fault(w *World) string {
	level := func(v geom3.Vec) float64 { return v.Mul(xyz(1, 0, 1)).Len() }
	count := func(frames *int, goesOn bool) int {
		*frames++
		if !goesOn {
			*frames = 0
		}
		return *frames
	}
	own, state, moved := shapeOf(r.Body()), r.State(), r.Position().Sub(r.last)
	r.last = r.Position()
	free, blocked := state.Crush.Shape == 0, state.Bumps[0].Shape != 0 || state.Lag != geom3.Vec{}
	deep := slices.ContainsFunc(w.OverlapBounds(own.Bounds(), QueryFilter{Skip: r.Body()}, nil), func(s Shape) bool {
		return s.Def().OneWay == geom3.Vec{} && gapBetweenShapes(s, own) < -0.05
	})
	switch room := (geom3.Bounds{Min: xyz(-yardWidth/2, 0, -1.5), Max: xyz(yardWidth/2, 40, 1.5)}); {
	case !room.Grow(0.01).Contains(own.Bounds()):
		return "out of the yard"
	case level(moved) > 3*runSpeed*tick || moved.Y > 2.0/6+2*leapSpeed*tick: // it may ride on the tallest, up a step
		return fmt.Sprint("thrown by ", moved)
	case level(r.Body().Velocity()) > 3*runSpeed || r.Velocity().Y > leapSpeed+math.Sqrt(2*earthG*dropHeight): // it may jump off what rebounds
		return "too fast"
	case count(&r.hung, free && state.Ground.Shape == 0 && math.Abs(moved.Y) < 1e-3) > 30:
		return "stuck in the air"
	case count(&r.idle, free && !blocked && moved.Len() < r.heading.Len()*tick/10) > 30:
		return "stuck on nothing"
	case count(&r.sunk, free && deep) > 60:
		return "stuck in a shape"
	}
	return ""
}

// play drives the runners round a yard. Then it clears that, and each must fall to the floor and run freely.
func (y *yard) play() error {
	for i := range y.runners {
		y.runners[i].last = y.runners[i].Position()
	}
	for step := range 900 {
		y.frame(true)
		for i := range y.runners {
			r := &y.runners[i]
			if fault := r.fault(y.World); fault != "" {
				return fmt.Errorf("step %d: %v %d is %s, in the state %+v", step, r.Def().Shape, i, fault, r.State())
			}
		}
	}
	for b := range y.Bodies() {
		if c, runs := b.Character(); runs {
			def := c.Def()
			def.Filter.Group = -1
			c.SetDef(def)
		} else if b != y.Ground() {
			b.Remove()
		}
	}
	for i := range y.runners {
		y.runners[i].heading = geom3.Vec{}
	}
	for range 180 {
		y.frame(false)
	}
	for i, r := range y.runners {
		from := r.Position()
		way := xy(-math.Copysign(3, from.X), 0)
		r.Move(way, 1)
		if math.Abs(from.Y) > 1e-3 || r.Position().Dist(from.Add(way)) > 1e-3 {
			return fmt.Errorf("in the empty yard, %v %d gets from %v to the state %+v", r.Def().Shape, i, from, r.State())
		}
	}
	return nil
}

func TestCharactersAtRandomAreNeverFlungStuckOrLost(t *testing.T) {
	seeds := *yards
	if testing.Short() {
		seeds = 1
	}
	for seed := range uint64(seeds) {
		if err := newYard(seed).play(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestCharactersInAYardGoOnToTheBitFromASnapshotOrACheckpoint(t *testing.T) {
	play := func(between func(w *World)) uint64 {
		y := newYard(0)
		for step := range 300 {
			y.frame(true)
			if step%25 == 0 {
				between(y.World)
			}
		}
		return y.Hash()
	}
	restored := play(func(w *World) {
		if err := w.Restore(w.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
	})
	rolledBack := play(func(w *World) {
		var c Checkpoint
		w.Checkpoint(&c)
		runFor(w, 0.1)
		w.Rollback(&c)
	})
	if want := play(func(*World) {}); restored != want || rolledBack != want {
		t.Errorf("the hash is %x after snapshots and %x after rollbacks, want %x", restored, rolledBack, want)
	}
}
