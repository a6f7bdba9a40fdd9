//carom:derive

package phys3

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

var characterShapes = []CharacterShape{CapsuleCharacter, BoxCharacter, CylinderCharacter}

// inEveryShape runs a test on a person of 70 kg in each shape, in metres and in pixels, who has just found the floor.
func inEveryShape(t *testing.T, test func(t *testing.T, h *hike)) {
	for _, shape := range characterShapes {
		for _, unit := range []float64{1, 50} {
			t.Run(fmt.Sprint(shape, unit), func(t *testing.T) {
				h := newHike(unit, CharacterDef{Shape: shape, Mass: 70})
				h.frame(xy(0, 0))
				test(t, h)
			})
		}
	}
}

// add adds a body of one shape. Its position and velocity are in metres.
func (h *hike) add(geometry geom3.Geometry, body BodyDef, shape ShapeDef) Body {
	body.Position, body.Velocity = body.Position.Scale(h.unit), body.Velocity.Scale(h.unit)
	return addSolid(h.World, geometry, body, shape)
}

func (h *hike) at(b Body) geom3.Vec         { return b.Position().Scale(1 / h.unit) }
func (h *hike) velocityOf(b Body) geom3.Vec { return b.Velocity().Scale(1 / h.unit) }

// truck adds a box of 4 m by 2 m that slides without friction, with its front at some x.
func (h *hike) truck(front, mass, speed float64) Body {
	return h.block(front-4, 0, front, 2, BodyDef{Mass: mass, Velocity: xy(speed*h.unit, 0)}, ShapeDef{Friction: Some(0)})
}

// jump returns how high the feet get.
func (h *hike) jump(speed float64) (height float64) {
	h.frame(xy(0, speed))
	for range 60 {
		height = math.Max(height, h.feet().Y)
		h.frame(xy(0, 0))
	}
	return height
}

func TestACharacterKicksABallAlongAndKeepsItsPace(t *testing.T) {
	for _, radius := range []float64{0.03, 0.08, 0.15, 0.25, 0.5} {
		for _, speed := range []float64{0.5, 1.5, 6} {
			inEveryShape(t, func(t *testing.T, h *hike) {
				ball := h.add(ballOf(radius*h.unit), BodyDef{Position: xy(1, radius), Mass: 0.45}, ShapeDef{})
				h.walk(speed, 3)
				nearVec(t, fmt.Sprintf("the feet, at %v m/s behind a ball of %v m,", speed, radius), h.feet(), xy(3*speed, 0), 0.05*speed)
				if got := h.velocityOf(ball).Len(); got > 2*speed+0.5 {
					t.Errorf("a ball of %v m leaves at %v m/s from a kick at %v", radius, got, speed)
				}
			})
		}
	}
}

func TestALightThingThatSpinsOrDartsUnderACharacterDoesNotFlingIt(t *testing.T) {
	for _, def := range []BodyDef{{AngularVelocity: aboutZ(100)}, {Position: xy(0.05, 0)}, {Velocity: xy(0.3, 0)}} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			def := def
			def.Position.Y, def.Mass = 0.15, 0.45
			h.add(ballOf(0.15*h.unit), def, ShapeDef{Friction: Some(0)})
			h.put(xy(0, 0.31))
			h.walk(0, 2)
			if feet := h.feet(); feet.Len() > 1 {
				t.Errorf("from a ball of %+v it got to %v", def, feet)
			}
		})
	}
}

func TestAHeavyBallOrALightPalletIsAStep(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		pallet := h.block(1, 0, 2, 0.15, BodyDef{Mass: 10}, ShapeDef{})
		h.add(ballOf(0.1*h.unit), BodyDef{Position: xy(3.5, 0.1), Mass: 1e4, FixedRotation: true}, ShapeDef{})
		h.walk(1.5, 1)
		nearVec(t, "the feet on the pallet", h.feet(), xy(1.5, 0.15), 0.03)
		h.walk(1.5, 2.5)
		nearVec(t, "the feet past the ball", h.feet(), xy(5.25, 0), 0.2)
		nearVec(t, "the pallet", h.at(pallet), xy(1.5, 0.075), 0.03)
	})
}

func TestABoxOnItsHeadTakesItsShareOfAJump(t *testing.T) {
	for _, mass := range []float64{0.01, 7, 70, 7000} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			free := h.jump(5.6)
			h.walk(0, 1)
			h.add(cubeOf(0.2*h.unit), BodyDef{Position: xy(0, 1.9), Mass: mass}, ShapeDef{})
			h.walk(0, 0.2)
			share := 70 / (70 + mass) // of its speed. They meet within a frame
			near(t, fmt.Sprintf("the jump under %v kg", mass), h.jump(5.6), free*share*share, 0.01+5.6*tick*math.Min(share, 1-share))
		})
	}
}

func TestACharacterLandsOnARisingOneWayPlatformFromAnyHeight(t *testing.T) {
	for _, shape := range characterShapes {
		for _, rise := range []float64{50, 200, 2000} {
			for _, kind := range []BodyType{Kinematic, Dynamic} {
				for drop := range 50 {
					w := NewWorld(WorldDef{Gravity: xy(0, -980)})
					def := BodyDef{Type: kind, Velocity: xy(0, rise), Mass: 1e9, GravityScale: Some(0)}
					platform := addSolid(w, geom3.Box{Size: xyz(64, 4, 64)}, def, ShapeDef{OneWay: xy(0, 1)})
					h := &hike{w, w.AddCharacter(CharacterDef{Shape: shape, Height: 24, Position: xy(0, 10+1.37*float64(drop))}), 1}
					h.walk(0, 0.8)
					if above := h.feet().Y - platform.Position().Y - 2; !h.standing() || math.Abs(above) > 0.1 {
						t.Fatalf("drop %d of a %v ends %v above a %v platform that rises at %v", drop, shape, above, kind, rise)
					}
				}
			}
		}
	}
}

func TestAWalkingCharactersBodyHasItsVelocityAndIsInMoved(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		body := h.hero.Body()
		h.frame(xy(2, 0))
		for range 60 {
			nearVec(t, "the velocity after a move", h.velocityOf(body), xy(2, 0), 1e-9)
			before := h.hero.Position()
			h.Step(tick)
			nearVec(t, "the velocity after a step", h.velocityOf(body), xy(2, 0), 1e-9)
			nearVec(t, "the feet after a step", h.hero.Position(), before, 0)
			if !slices.Contains(slices.Collect(h.Moved()), body) {
				t.Fatal("it is not in Moved")
			}
			h.hero.Move(xy(2, -1).Scale(h.unit), tick)
		}
		h.walk(0, 1)
		if len(slices.Collect(h.Moved())) > 0 || !body.Asleep() || body.Velocity() != xy(0, 0) {
			t.Errorf("standing, it is awake or has the velocity %v", body.Velocity())
		}
	})
}

func TestAJointedToolKeepsUpAndFliesOnWhenItIsLetGo(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		tool := h.add(cubeOf(0.2*h.unit), BodyDef{Position: xy(0.3, 0.9), Mass: 2}, ShapeDef{})
		grip := addHinge(h.World, h.hero.Body(), tool, xy(0.3, 0.9).Scale(h.unit), JointDef{})
		h.walk(5, 0.5)
		for range 30 {
			h.frame(xy(5, 0))
			nearVec(t, "the tool, from the feet,", h.at(tool).Sub(h.feet()), xy(0.3, 0.9), 0.005)
		}
		nearVec(t, "the feet", h.feet(), xy(5, 0), 0.02)
		grip.Remove()
		nearVec(t, "the tool's velocity", h.velocityOf(tool), xy(5, 0), 0.05)
	})
}

func TestARopeHoldsACharacterBackAndLiftsIt(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		crane := h.AddBody(BodyDef{Type: Kinematic, Position: xy(0, 5*h.unit)})
		h.AddDistance(crane, h.hero.Body(), crane.Position(), xy(0, h.unit), JointDef{Limits: Between(0, 5*h.unit)})
		h.walk(2, 3)
		near(t, "the rope's length", h.feet().Dist(xy(0, 4)), 5, 0.05)
		h.walk(-2, 0.1)
		h.put(xy(0, 0))
		crane.SetVelocity(xy(0, h.unit))
		h.walk(0, 3)
		nearVec(t, "the feet under the crane", h.feet(), xy(0, 2), 0.05)
	})
}

func TestATruckSharesItsMomentumWithACharacter(t *testing.T) {
	for _, speed := range []float64{0.3, 20, 100} {
		for _, moved := range []bool{true, false} {
			inEveryShape(t, func(t *testing.T, h *hike) {
				truck := h.truck(-0.31, 1e4, speed)
				for range 12 {
					h.Step(tick)
					if moved {
						h.hero.Move(xy(0, -h.unit), tick)
					}
				}
				// It is braked by the character's feet: 3150 N for 0.2 s.
				what := fmt.Sprintf("from %v m/s, with moves %v, ", speed, moved)
				near(t, what+"the truck's speed", h.velocityOf(truck).X, speed*1e4/(1e4+70)-0.05, 0.03)
				nearVec(t, what+"the feet, from the truck,", h.feet().Sub(h.at(truck)), xy(2.3, -1), 0.02)
				near(t, what+"the character's speed", h.velocityOf(h.hero.Body()).X, h.velocityOf(truck).X, 0.8)
			})
		}
	}
}

func TestAKnockedCharacterSkidsToAStop(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.add(ballOf(0.2*h.unit), BodyDef{Position: xy(-1, 1), Velocity: xy(9, 0), Mass: 70, GravityScale: Some(0)}, ShapeDef{Restitution: 1})
		h.walk(0, 1)
		// It takes all of the ball's speed, and brakes at 25 heights a second squared.
		nearVec(t, "the feet", h.feet(), xy(9*9/(2*25*1.8), 0), 0.15)
		nearVec(t, "the velocity", h.hero.Body().Velocity(), xy(0, 0), 1e-3)
	})
}

func TestACharacterHoldsItsGroundAgainstAnEqualButNotAGiant(t *testing.T) {
	for _, mass := range []float64{70, 700} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			def := h.hero.Def()
			def.Position, def.Mass = xy(-h.unit, 0), mass
			other := h.AddCharacter(def)
			for range 120 {
				h.frame(xy(0, 0))
				other.Move(xy(1.5, -1).Scale(h.unit), tick)
			}
			near(t, "the gap between them", h.feet().X-h.at(other.Body()).X, 0.6, 0.03)
			if mass == 70 {
				near(t, "its way before an equal", h.feet().X, 0, 0.1)
			} else {
				near(t, "its way before a giant", h.feet().X, 2.6, 0.1)
			}
		})
	}
}

func TestACharactersTouchesAreEventsOnBothSides(t *testing.T) {
	others := map[string]func(h *hike) Body{
		"wall": func(h *hike) Body { return h.wall(1, 0, 2, 3) },
		"pusher": func(h *hike) Body {
			return h.block(2, 0.1, 3, 3, BodyDef{Type: Kinematic, Velocity: xy(-h.unit, 0)}, ShapeDef{})
		},
		"crate": func(h *hike) Body { return h.block(1, 0, 3, 1, BodyDef{Mass: 1e4}, ShapeDef{}) },
		"character": func(h *hike) Body {
			return h.AddCharacter(CharacterDef{Position: xy(1.5*h.unit, 0), Height: 1.8 * h.unit, Mass: 1e4}).Body()
		},
	}
	for name, add := range others {
		inEveryShape(t, func(t *testing.T, h *hike) {
			own, other := shapeOf(h.hero.Body()), shapeOf(add(h))
			walk := func(speed float64) (began []bool) {
				for range 90 {
					h.frame(xy(speed, 0))
					for e := range h.Touches() {
						if e.A == own && e.B == other || e.A == other && e.B == own {
							began = append(began, e.Began)
						}
					}
				}
				return began
			}
			expectMeetings(t, "walking into a "+name, walk(1.5), true)
			for _, pair := range [][2]Shape{{own, other}, {other, own}} {
				if !slices.ContainsFunc(slices.Collect(pair[0].Body().Contacts()), func(c Contact) bool { return c.Other == pair[1] }) {
					t.Errorf("a side of the touch with a %s lacks its contact", name)
				}
			}
			expectMeetings(t, "walking away from a "+name, walk(-3), false)
		})
	}
}
