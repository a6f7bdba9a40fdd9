//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAPressCrushesACharacterWhereItStands(t *testing.T) {
	for _, speed := range []float64{0.5, 3, 200} {
		for _, thickness := range []float64{0.05, 1} {
			inEveryShape(t, func(t *testing.T, h *hike) {
				press := h.block(-2, 2, 2, 2+thickness, BodyDef{Type: Kinematic}, ShapeDef{})
				press.MoveTo(geom3.Pose{Position: xy(0, (0.3+thickness/2)*h.unit)}, 1.7/speed)
				touched := false
				for range int(1.7/speed/tick) + 5 {
					h.frame(xy(0, 0))
					touched = touched || slices.ContainsFunc(slices.Collect(h.Touches()), func(e Touch) bool { return e.A.Body() == press })
					crush, crushed := h.hero.Crushed()
					depth := 1.8 - (h.at(press).Y - thickness/2)
					if h.feet().Len() > 1e-3 || depth > 0.031 && (crush.Shape != shapeOf(press) || crush.Normal.Y > -0.99) || depth < 0.029 && crushed {
						t.Fatalf("%v m under a press at %v m/s, it is at %v, and crushed by %+v", depth, speed, h.feet(), crush)
					}
				}
				h.walk(3, 1)
				nearVec(t, "the feet after walking out", h.feet(), xy(3, 0), 1e-3)
				if _, crushed := h.hero.Crushed(); crushed || !touched {
					t.Errorf("at %v m/s it is still crushed: %v; the press touched it: %v", speed, crushed, touched)
				}
			})
		}
	}
}

func TestALiftCrushesACharacterUnderACeilingAndBringsItDownAgain(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		lift := h.block(-1, 1, 1, 1.2, BodyDef{Type: Kinematic}, ShapeDef{})
		h.wall(-1, 4, 1, 4.05)
		h.put(xy(0, 1.2))
		h.frame(xy(0, 0))
		for _, leg := range []struct {
			speed, feet float64
			crushed     bool
		}{{2, 2.2, true}, {-2, 1.2, false}} {
			lift.SetVelocity(xy(0, leg.speed*h.unit))
			h.walk(0, 1)
			nearVec(t, "the feet", h.feet(), xy(0, leg.feet), 1e-3)
			if _, crushed := h.hero.Crushed(); crushed != leg.crushed {
				t.Errorf("at %v m/s it is crushed: %v", leg.speed, crushed)
			}
		}
	})
}

func TestAFastThinPusherTakesACharacterAlong(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.block(-1.02, 0.01, -1, 3, BodyDef{Type: Kinematic, Velocity: xy(120*h.unit, 0)}, ShapeDef{})
		h.walk(0, 0.1)
		nearVec(t, "the feet", h.feet(), xy(11.3, 0), 2e-3)
	})
}

func TestADynamicLoadCrushesACharacterPastItsMaxLoad(t *testing.T) {
	const maxLoad = 200 * 1.8 * 70 / earthG // kg
	for _, share := range []float64{0.8, 1.2} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			load := h.block(-1, 1.8, 1, 2.8, BodyDef{Mass: share * maxLoad, FixedRotation: true}, ShapeDef{})
			h.walk(0, 2)
			if crush, crushed := h.hero.Crushed(); crushed != (share > 1) || crushed && crush.Shape != shapeOf(load) {
				t.Errorf("under %v of its limit it is crushed by %+v", share, crush)
			}
			nearVec(t, "the feet", h.feet(), xy(0, 0), 1e-3)
			nearVec(t, "the load", h.at(load), xy(0, 2.3), 0.02)
			load.Remove()
			h.frame(xy(0, 0))
			if _, crushed := h.hero.Crushed(); crushed {
				t.Error("it is crushed by nothing")
			}
		})
	}
}

func TestATruckCrushesACharacterAgainstAWallButNotThroughIt(t *testing.T) {
	for _, speed := range []float64{2, 20, 100} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			h.wall(2, 0, 2.05, 3)
			truck, crushed := h.truck(-1, 1e4, speed), false
			for range 120 {
				h.frame(xy(0, 0))
				crush, _ := h.hero.Crushed()
				crushed = crushed || crush.Shape == shapeOf(truck)
				if feet := h.feet(); feet.X > 1.701 || math.Abs(feet.Y) > 1e-3 || h.at(truck).X > -0.3 {
					t.Fatalf("from %v m/s, the feet are at %v and the truck at %v", speed, feet, h.at(truck))
				}
			}
			if !crushed {
				t.Errorf("a truck at %v m/s did not crush it", speed)
			}
		})
	}
}

func TestRunningIntoANarrowingGapCrushesNobody(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		roof := h.block(0, 1.9, 8, 2, BodyDef{Mass: 1e6}, ShapeDef{})
		roof.SetRotation(turnedBy(-0.15))
		h.AddWeld(h.Ground(), roof, roof.Position(), JointDef{})
		h.put(xy(-3, 0))
		for range 60 {
			h.frame(xy(12, 0))
			if _, crushed := h.hero.Crushed(); crushed {
				t.Fatalf("it is crushed at %v", h.feet())
			}
		}
		near(t, "where it stops", h.feet().X, 4.5, 0.25)
	})
}

func TestACharacterThatStandsUpUnderABeamIsCrushedAndEasesOut(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		beam := h.wall(-1, 1.2, 1, 3)
		h.walk(0, 0.5)
		if crush, _ := h.hero.Crushed(); crush.Shape != shapeOf(beam) {
			t.Errorf("it is crushed by %+v", crush)
		}
		for range 60 {
			before := h.feet()
			h.frame(xy(2, 0))
			nearVec(t, "the feet", h.feet(), before, 0.2)
		}
		if _, crushed := h.hero.Crushed(); crushed || h.feet().X < 2 {
			t.Errorf("at %v it is crushed: %v", h.feet(), crushed)
		}
	})
}

func TestAPressShootsACharacterOutNoFasterThanWhatItIsSqueezedAgainst(t *testing.T) {
	for seed := range uint64(40) {
		y := yard{Rand: rand.New(rand.NewPCG(seed, 1))}
		h := newHike(1, CharacterDef{Shape: characterShapes[seed%3], Mass: 70, Position: xy(y.between(-0.4, 0.4), 1.2)})
		h.block(-9, 3.1, 9, 3.3, BodyDef{Type: Kinematic, Velocity: xy(0, -1.5)}, ShapeDef{})
		def := BodyDef{Position: xy(0, 0.7), Mass: 40, Rotation: turnedBy(y.between(0, 6)), AngularVelocity: aboutZ(y.between(-8, 8))}
		solids := everySolid(0.9)
		thing := h.add(solids[len(solids)-1], def, ShapeDef{Restitution: 0.4})
		fastest := 0.0
		for range 60 {
			h.frame(xy(0, 0))
			fastest = math.Max(fastest, thing.Velocity().Len())
			if knock := h.hero.State().Knock; knock.Len() > 1.02*fastest { // an impact later in the step may slow the thing
				t.Fatalf("seed %d: it is knocked along at %v, by a thing at %v m/s", seed, knock, fastest)
			}
		}
	}
}
