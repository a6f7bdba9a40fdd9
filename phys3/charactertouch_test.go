//carom:derive

package phys3

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// impactSpeeds walks along x, and returns the speed of each of the character's impacts.
func (h *hike) impactSpeeds(speed, seconds float64) (speeds []float64) {
	for range int(seconds / tick) {
		h.frame(xy(speed, 0))
		for hit := range h.hero.Body().Impacts() {
			speeds = append(speeds, hit.Speed/h.unit)
		}
	}
	return speeds
}

func TestAPushThatLastsIsOneImpact(t *testing.T) {
	for name, c := range map[string]struct {
		add        func(h *hike)
		walk, want float64 // m/s
	}{
		"crate": {func(h *hike) { h.block(1, 0, 2, 1, BodyDef{Mass: 5000}, ShapeDef{}) }, 2, 2},
		"door":  {func(h *hike) { h.block(1.5, 0, 2, 3, BodyDef{Type: Kinematic}, ShapeDef{}) }, 2, 2},
		"truck": {func(h *hike) { h.truck(-1, 1e4, 8) }, 0, 8},
		"guard": {func(h *hike) { h.AddCharacter(CharacterDef{Position: xy(h.unit, 0), Height: 1.8 * h.unit, Mass: 70}) }, 2, 2},
		"pusher": {func(h *hike) {
			h.block(-2, 0, -1, 3, BodyDef{Type: Kinematic, Velocity: xy(5*h.unit, 0)}, ShapeDef{})
		}, 0, 5},
		"press": {func(h *hike) {
			h.block(-2, 3, 2, 9, BodyDef{Type: Kinematic, Velocity: xy(0, -4*h.unit)}, ShapeDef{})
		}, 0, 4},
	} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			c.add(h)
			speeds := h.impactSpeeds(c.walk, 1)
			if len(speeds) != 1 {
				t.Fatalf("the impacts with a %s are at %.2f m/s, want one", name, speeds)
			}
			near(t, "the speed of the impact with a "+name, speeds[0], c.want, 0.01)
		})
	}
}

func TestABlowThroughWhatACharacterLeansOnIsAnImpact(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		crate := h.block(1, 0, 2, 1, BodyDef{Mass: 5000}, ShapeDef{})
		h.walk(2, 1)
		crate.SetVelocity(xy(-6*h.unit, 0))
		near(t, "the fastest impact", slices.Max(append(h.impactSpeeds(2, 0.1), 0)), 6, 0.7)
	})
}

func TestACharactersBodyHasTheVelocityOfWhatPushesOrStopsIt(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		pusher := h.block(-2, 0, -1, 3, BodyDef{Type: Kinematic, Velocity: xy(3*h.unit, 0)}, ShapeDef{})
		h.walk(0, 1)
		nearVec(t, "the velocity before a pusher", h.velocityOf(h.hero.Body()), xy(3, 0), 1e-3)
		pusher.SetVelocity(xy(0, 0))
		h.walk(0, 0.5)
		nearVec(t, "the velocity once that stops", h.velocityOf(h.hero.Body()), xy(0, 0), 1e-3)
		nearVec(t, "the feet", h.feet(), xy(2.3, 0), 0.01)
		h.block(3, 0, 4, 1, BodyDef{Mass: 5000}, ShapeDef{})
		h.walk(2, 1)
		nearVec(t, "the velocity against a heavy crate", h.velocityOf(h.hero.Body()), xy(0, 0), 1e-3)
	})
}

func TestOneBlowOnARunningCharactersHurtboxIsOneVisit(t *testing.T) {
	for _, run := range []float64{-6, 5} {
		for speed := 11.0; speed < 120; speed++ {
			h := newHike(1, CharacterDef{})
			h.hero.Body().AddShape(ballOf(0.4), ShapeDef{Position: xy(0, 2.5), Sensor: true})
			sword := BodyDef{Type: Kinematic, Position: xy(-3, 2.5), Velocity: xy(speed, 0)}
			addSolid(h.World, ballOf(0.05), sword, ShapeDef{Sensor: true, SeesSensors: true})
			var entered []bool
			for range 50 {
				h.frame(xy(run, 0))
				for visit := range h.Visits() {
					entered = append(entered, visit.Entered)
				}
			}
			expectMeetings(t, fmt.Sprintf("a sword at %v m/s and a runner at %v", speed, run), entered, true, false)
		}
	}
}

func TestACharacterStandsAndSleepsWhereUpIsAlongNoAxis(t *testing.T) {
	for n := range 20 {
		turn := geom3.Turn(aboutXYZ(0.3, 0.2, 0.31*float64(n)))
		up := turn.Apply(xy(0, 1))
		w := NewWorld(WorldDef{Gravity: up.Scale(-earthG)})
		w.Ground().AddShape(geom3.Plane{Normal: up}, ShapeDef{})
		hero := w.AddCharacter(CharacterDef{})
		runEach(w, 0.5, func() {
			hero.Move(turn.Apply(xy(2, 0)), tick)
			if _, standing := hero.Footing(); !standing {
				t.Fatalf("where up is %v, a level move leaves the ground", up)
			}
		})
		runEach(w, 1, func() { hero.Move(up.Scale(-earthG*tick), tick) })
		if !hero.Body().Asleep() {
			t.Errorf("where up is %v, it stays awake in the state %+v", up, hero.State())
		}
	}
}

func TestAGapThatNarrowsOverheadEndsAJumpUnlessItsSidesAreLight(t *testing.T) {
	jump := func(h *hike, side BodyDef) (top float64, aloft int) {
		for _, way := range []float64{-1, 1} {
			side.Position, side.Rotation = xy(0.36*way, 1.9), turnedBy(0.2*way)
			h.add(geom3.Box{Size: xyz(0.02, 1.5, 4).Scale(h.unit)}, side, ShapeDef{})
		}
		h.frame(xy(0, 7))
		for ; !h.standing() && aloft < 200; aloft++ {
			top = max(top, h.feet().Y)
			h.frame(xy(0, 0))
		}
		return top, aloft
	}
	inEveryShape(t, func(t *testing.T, h *hike) {
		top, aloft := jump(h, BodyDef{Type: Static})
		near(t, "the time in the air", float64(aloft)*tick, top/7+math.Sqrt(2*top/earthG), 3*tick)
	})
	inEveryShape(t, func(t *testing.T, h *hike) {
		top, _ := jump(h, BodyDef{Mass: 0.01, GravityScale: Some(0)})
		near(t, "the height of a jump between light boards", top, 7*7/(2*earthG), 0.2)
	})
}
