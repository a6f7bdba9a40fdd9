//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestACharacterWalksAndJumpsOnADynamicTruckAndCannotPushItFromInside(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		truck := h.block(-4, 0, 4, 1, BodyDef{Mass: 500}, ShapeDef{Friction: Some(0)})
		truck.AddShape(geom3.Box{Size: xyz(0.2, 2, 5).Scale(h.unit)}, ShapeDef{Position: xy(3, 1.5).Scale(h.unit)})
		aboard := func(when string, x float64) {
			t.Helper()
			nearVec(t, "the feet, on the truck, "+when, h.feet().Sub(h.at(truck)), xy(x, 0.5), 0.02)
		}
		h.put(xy(0, 1))
		h.walk(0, 0.2)
		for range 180 {
			truck.ApplyForce(xy(570*7*h.unit, 0))
			h.frame(xy(0, 0))
		}
		near(t, "the truck's speed", h.velocityOf(truck).X, 21, 0.01)
		aboard("as it speeds up,", 0)
		h.frame(xy(0, 5))
		h.walk(0, 1.5)
		aboard("after a jump,", 0)
		near(t, "frames in the air", float64(h.walk(1, 2)), 0, 0)
		aboard("after a walk,", 2)
		h.walk(1, 5)
		aboard("at the cab,", 2.6)
		near(t, "the truck's speed then", h.velocityOf(truck).X, 21, 70.0/500)
	})
}

func TestACharacterTipsASeesawAndLetsItSleep(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		plank := h.block(1, 0.45, 7, 0.55, BodyDef{Mass: 30}, ShapeDef{})
		plank.SetRotation(turnedBy(0.15))
		addHinge(h.World, h.Ground(), plank, plank.Position(), JointDef{Collide: true})
		aloft := h.walk(1.5, 2) + h.walk(0, 3)
		near(t, "where it stands", h.feet().X, 3, 0.03)
		if !plank.Asleep() {
			t.Error("the plank is awake")
		}
		aloft += h.walk(1.5, 4)
		nearVec(t, "the feet", h.feet(), xy(9, 0), 0.06)
		near(t, "the plank's tilt", zOf(plank.Rotation().Angular()), -0.15, 0.01)
		near(t, "frames in the air", float64(aloft), 0, 0)
	})
}

func TestACharacterCarriesAnotherOnItsHeadAndJumpsWithIt(t *testing.T) {
	for _, riderFirst := range []bool{true, false} {
		h := newHike(1, CharacterDef{Mass: 70})
		rider := h.AddCharacter(CharacterDef{Shape: BoxCharacter, Mass: 70, Position: xy(0, 1.9)})
		play := func(velocity geom3.Vec, frames int) (highest float64) {
			for range frames {
				h.Step(tick)
				for _, riders := range []bool{riderFirst, !riderFirst} {
					if riders {
						rider.Move(xy(0, rider.Velocity().Y-earthG*tick), tick)
					} else {
						h.hero.Move(velocity.Add(xy(0, h.hero.Velocity().Y-earthG*tick)), tick)
					}
				}
				velocity.Y, highest = 0, math.Max(highest, h.feet().Y)
			}
			return highest
		}
		play(xy(0, 0), 30)
		play(xy(2, 0), 60)
		play(xy(0, 0), 10)
		nearVec(t, "the rider", rider.Position(), xy(2, 1.8), 0.04)
		near(t, "the height of their jump", play(xy(0, 6), 90), 3*3/(2*earthG), 0.12)
		nearVec(t, "the rider after it", rider.Position(), xy(2, 1.8), 0.04)
	}
}

func TestACharacterHoldsABallThatRollsOntoItDownASlope(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.slope(0, 30)
		h.put(xy(5, 3.2))
		h.walk(0, 1)
		ball := h.add(ballOf(0.4*h.unit), BodyDef{Position: xy(6, 4), Mass: 50}, ShapeDef{})
		h.walk(0, 4)
		near(t, "where it stands", h.feet().X, 4.95, 0.05)
		if !ball.Asleep() {
			t.Error("the ball is awake")
		}
	})
}

func TestACharacterSwingsOnARope(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.put(xy(-3, 6))
		h.AddDistance(h.Ground(), h.hero.Body(), xy(0, 11*h.unit), xy(-3, 7).Scale(h.unit), JointDef{})
		farthest := 0.0
		for range 180 {
			h.frame(xy(0, 0))
			farthest = math.Max(farthest, h.feet().X)
		}
		near(t, "the far end of its swing", farthest, 3, 0.1)
	})
}

func TestAHeavyCharacterPushesWithItsMaxPushAndDoesNotRecoil(t *testing.T) {
	const strongest = 20 * 1.8 * 70 / (0.6 * earthG) // kg that it can slide
	for _, share := range []float64{0.9, 1.1} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			crate := h.block(0.3, 0, 2.3, 1, BodyDef{Mass: share * strongest}, ShapeDef{})
			h.walk(1.5, 4)
			want := 0.0
			if share < 1 {
				want = 1.5
			}
			near(t, "the crate's speed", h.velocityOf(crate).X, want, 0.1)
			near(t, "the character's", h.hero.Velocity().X/h.unit, want, 0.1)
			at := h.feet()
			h.walk(0, 1)
			nearVec(t, "the feet after it stops", h.feet(), at, 0.005)
		})
	}
}

func TestSeenFromAboveACharacterPushesAndIsPushed(t *testing.T) {
	for _, shape := range characterShapes {
		w := NewWorld(WorldDef{})
		hero := w.AddCharacter(CharacterDef{Shape: shape, Mass: 70})
		crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(2, 0.9), Mass: 1, LinearDamping: 5}, ShapeDef{})
		runEach(w, 3, func() { hero.Move(xy(2, 0), tick) })
		nearVec(t, "the feet", hero.Position(), xy(6, 0), 0.03)
		crate.Remove()
		addSolid(w, cubeOf(1), BodyDef{Position: xy(8, 0.9), Velocity: xy(-9, 0), Mass: 70}, ShapeDef{})
		runEach(w, 3, func() { hero.Move(xy(0, 0), tick) })
		// Both go on at half the speed, and are braked at half the rate.
		nearVec(t, "the feet after a blow", hero.Position(), xy(6-4.5*4.5/(25*1.8), 0), 0.1)
	}
}

func TestACharacterKicksWhatIsRoundAndStepsOnWhatIsFlatAndLow(t *testing.T) {
	for _, c := range []struct {
		geometry geom3.Geometry
		height   float64
		kicked   bool
	}{
		{geom3.Box{Size: xyz(1, 0.29, 1)}, 0.29, false},
		{geom3.Box{Size: xyz(1, 0.31, 1)}, 0.31, true},
		{ballOf(0.1), 0.2, true},
	} {
		h := newHike(1, CharacterDef{Shape: BoxCharacter, Mass: 70})
		thing := h.add(c.geometry, BodyDef{Position: xy(1.5, c.height/2), Mass: 5}, ShapeDef{})
		h.walk(1.5, 2)
		near(t, "its way", h.feet().X, 3, 0.05)
		if x := thing.Position().X; c.kicked && x < 3.3 || !c.kicked && math.Abs(x-1.5) > 0.02 {
			t.Errorf("%+v ends at %v", c.geometry, x)
		}
	}
}

func TestACharacterPushesALowBoxThatItHasNoHeadroomToStepOn(t *testing.T) {
	h := newHike(1, CharacterDef{Shape: BoxCharacter, Mass: 70, MaxPush: Some(0)})
	h.wall(-1, 1.85, 9, 2)
	box := h.block(1, 0, 2, 0.2, BodyDef{Mass: 0.1}, ShapeDef{Friction: Some(0)})
	h.walk(1.5, 2)
	nearVec(t, "the feet", h.feet(), xy(3, 0), 0.05)
	near(t, "the box's speed", box.Velocity().X, 1.5, 0.03)
}

func TestALowPuckHitsACharacterThatIsSlowerAndGoesUnderOneThatIsFaster(t *testing.T) {
	for speed, under := range map[float64]bool{1.4: true, 1.6: false} {
		h := newHike(1, CharacterDef{Shape: BoxCharacter, Mass: 70})
		puck := h.block(1, 0, 2, 0.1, BodyDef{Mass: 0.1, Velocity: xy(-speed, 0)}, ShapeDef{Friction: Some(0)})
		h.walk(1.5, 0.3)
		if stands := h.feet().Y > 0.09; stands != under || !stands && math.Abs(puck.Velocity().X-1.5) > 0.03 {
			t.Errorf("from %v m/s the puck has the velocity %v, and the feet are at %v", speed, puck.Velocity(), h.feet())
		}
	}
}

func TestACharacterThatLandsOnAFallingPlankFallsOnWithIt(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.block(-1, 97.9, 1, 98, BodyDef{Mass: 0.7, LinearDamping: 1, FixedRotation: true}, ShapeDef{})
		h.put(xy(0, 100))
		if h.walk(0, 2) == 120 {
			t.Error("it never stood on the plank")
		}
		near(t, "its height", h.feet().Y, 100-2*earthG, 0.5)
	})
}

func TestACharacterThatDropsCeasesToTouchItsPlatformAtOnce(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.block(-1, 3, 1, 3.1, BodyDef{Type: Static}, ShapeDef{OneWay: xy(0, 1)})
		h.put(xy(0, 3.1))
		h.walk(0, 1)
		h.hero.Drop()
		h.hero.Move(xy(0, -0.01*h.unit), tick)
		expectMeetings(t, "as it drops", meetingsOver(h.World, tick), false)
	})
}
