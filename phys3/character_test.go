//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A hike is a character in a world with a floor. Its methods take metres, and apply a unit of length.
type hike struct {
	*World
	hero Character
	unit float64
}

func newHike(unit float64, def CharacterDef) *hike {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG*unit)})
	addFloor(w, ShapeDef{})
	def.Position, def.Height = def.Position.Scale(unit), 1.8*unit
	return &hike{w, w.AddCharacter(def), unit}
}

// inEveryUnit runs a test on a character of 1.8 m, one of 9 mm and one of 90 pixels.
func inEveryUnit(t *testing.T, test func(t *testing.T, h *hike)) {
	for _, unit := range []float64{1, 0.005, 50} {
		t.Run(fmt.Sprint(unit), func(t *testing.T) { test(t, newHike(unit, CharacterDef{})) })
	}
}

// block adds a box, 20 m deep, between two corners.
func (h *hike) block(x0, y0, x1, y1 float64, body BodyDef, shape ShapeDef) Body {
	body.Position = xy((x0+x1)/2, (y0+y1)/2).Scale(h.unit)
	return addSolid(h.World, geom3.Box{Size: xyz(x1-x0, y1-y0, 20).Scale(h.unit)}, body, shape)
}

func (h *hike) wall(x0, y0, x1, y1 float64) Body {
	return h.block(x0, y0, x1, y1, BodyDef{Type: Static}, ShapeDef{})
}

// slope adds a plane that rises from the floor at x.
func (h *hike) slope(x, degrees float64) {
	normal := turnedBy(degrees * math.Pi / 180).Apply(xy(0, 1))
	h.Ground().AddShape(geom3.Plane{Normal: normal}, ShapeDef{Position: xy(x*h.unit, 0)})
}

func (h *hike) feet() geom3.Vec      { return h.hero.Body().Position().Scale(1 / h.unit) }
func (h *hike) put(feet geom3.Vec)   { h.hero.Body().SetPosition(feet.Scale(h.unit)) }
func (h *hike) standing() (yes bool) { _, yes = h.hero.Footing(); return yes }

// frame steps the world, and moves the character under gravity. A velocity with a y is a jump.
func (h *hike) frame(velocity geom3.Vec) {
	h.Step(tick)
	velocity = velocity.Scale(h.unit)
	if velocity.Y == 0 {
		velocity.Y = h.hero.Velocity().Y + h.Gravity().Y*tick
	}
	h.hero.Move(velocity, tick)
}

// walk moves along x, and counts the frames that end in the air.
func (h *hike) walk(speed, seconds float64) (aloft int) {
	for range int(math.Round(seconds / tick)) {
		h.frame(xy(speed, 0))
		if !h.standing() {
			aloft++
		}
	}
	return aloft
}

func TestACharacterLandsAndReportsItsGround(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		table := h.wall(-1, 0, 1, 1)
		h.put(xy(0.25, 1+earthG/2))
		near(t, "frames in the air", float64(h.walk(0, 2)), 59, 1)
		ground, _ := h.hero.Footing()
		if ground.Shape != shapeOf(table) {
			t.Fatalf("it stands on %+v", ground)
		}
		nearVec(t, "the feet", h.feet(), xy(0.25, 1), 1e-4)
		nearVec(t, "the ground's point", ground.Point.Scale(1/h.unit), xy(0.25, 1), 1e-4)
		nearVec(t, "the ground's normal", ground.Normal, xy(0, 1), 1e-9)
		nearVec(t, "the velocity", h.hero.Velocity(), xy(0, 0), 0)
	})
}

func TestAWallStopsACharacterAtAnySpeed(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		wall := h.wall(2, 0, 2.01, 3)
		for _, speed := range []float64{0.003, 3, 3000} {
			h.put(xy(1.699, 0))
			h.walk(speed, 2)
			nearVec(t, "the feet", h.feet(), xy(1.7, 0), 1e-3)
			nearVec(t, "the velocity", h.hero.Velocity(), xy(0, 0), 1e-6)
		}
		bumps := 0
		for bump := range h.hero.Bumps() {
			bumps++
			if bump.Shape.Body() != wall || bump.Normal.Dist(xy(-1, 0)) > 1e-6 {
				t.Errorf("it bumped into %+v", bump)
			}
		}
		near(t, "bumps", float64(bumps), 1, 0)
	})
}

func TestACharacterSlidesAlongAWallOfTiles(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		for i := range 12 {
			h.wall(0.3, float64(i)/2, 1, float64(i+1)/2)
		}
		h.put(xy(0, earthG/2))
		near(t, "frames in the air", float64(h.walk(4, 2)), 59, 1)
		nearVec(t, "the feet", h.feet(), xy(0, 0), 1e-3)
	})
}

func TestWithoutAnUpACharacterSlidesAlongEverything(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.Ground().AddShape(geom3.Plane{Normal: xy(-1, 1)}, ShapeDef{Position: xy(0, 0.3-0.3*math.Sqrt2)})
	hero := w.AddCharacter(CharacterDef{})
	for range 60 {
		hero.Move(xy(2, 0), tick)
	}
	nearVec(t, "the feet", hero.Body().Position(), xy(1, 1), 1e-3)
	if ground, ok := hero.Footing(); ok {
		t.Errorf("it stands on %+v", ground)
	}
}

func TestSeamsInTheFloorDoNotSlowACharacter(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		for i := range 40 {
			h.wall(float64(i-2)/4, 0, float64(i-1)/4, 1)
		}
		h.put(xy(0, 1))
		for n := range 120 {
			h.frame(xy(3.7, 0))
			nearVec(t, "the feet", h.feet(), xy(3.7*tick*float64(n+1), 1), 1e-4)
		}
	})
}

func TestACharacterClimbsStepsUpToItsLimit(t *testing.T) {
	for _, limit := range []float64{0.15, 0.3, 0.6} {
		for _, speed := range []float64{0.3, 3, 20} {
			for _, share := range []float64{0.2, 0.6, 1, 1.05, 2} {
				h := newHike(1, CharacterDef{StepHeight: Some(limit)})
				h.wall(0.5, 0, 100, limit*share)
				what, want := fmt.Sprintf("the feet, at %v m/s and %v of %v m,", speed, share, limit), xy(2, limit*share)
				if aloft := h.walk(speed, 2/speed); aloft > 0 {
					t.Errorf("%s left the ground %d times", what, aloft)
				}
				if share > 1 {
					over := math.Max(0.3-limit*share, 0)
					want = xy(0.5-math.Sqrt(0.09-over*over), 0)
				}
				nearVec(t, what, h.feet(), want, 2e-3)
			}
		}
	}
}

func TestACharacterStaysOnStairsBothWays(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		for i := range 10 {
			h.wall(1+0.28*float64(i), 0, 10, 0.2*float64(i+1))
		}
		aloft := h.walk(2.5, 2)
		nearVec(t, "the feet at the top", h.feet(), xy(5, 2), 0.01)
		aloft += h.walk(-2.5, 2)
		nearVec(t, "the feet at the bottom", h.feet(), xy(0, 0), 0.01)
		near(t, "frames in the air", float64(aloft), 0, 0)
	})
}

func TestACharacterStepsOverAThresholdUnderALintel(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.wall(1, 0, 1.2, 0.12)
	h.wall(1, 1.95, 1.2, 3)
	h.walk(2, 1)
	nearVec(t, "the feet", h.feet(), xy(2, 0), 0.01)
}

func TestACharacterClimbsSlopesUpToItsLimit(t *testing.T) {
	for _, c := range []struct{ limit, slope float64 }{{45, 20}, {45, 45}, {45, 46}, {45, 80}, {20, 25}, {70, 65}} {
		h := newHike(1, CharacterDef{MaxSlope: Some(c.limit * math.Pi / 180)})
		h.slope(1, c.slope)
		what, angle := fmt.Sprint("the feet for ", c), c.slope*math.Pi/180
		near(t, "frames in the air", float64(h.walk(3, 1)), 0, 0)
		want := xy(1-0.3*math.Tan(angle/2), 0)
		if c.slope <= c.limit {
			want = xy(3, 2*math.Tan(angle)+0.3/math.Cos(angle)-0.3)
		}
		nearVec(t, what, h.feet(), want, 2e-3)
		at := h.feet()
		h.walk(0, 1)
		nearVec(t, what+" after standing", h.feet(), at, 1e-9)
	}
}

func TestACharacterSlidesDownWhatIsTooSteepAndCannotJumpUpIt(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.slope(0, 60)
	start := xy(5, 5*math.Sqrt(3)+0.3)
	h.put(start)
	near(t, "frames in the air", float64(h.walk(3, 1)), 60, 0)
	near(t, "the way slid", h.feet().Dist(start), earthG*math.Sqrt(3)/4, 0.1)

	h.walk(0, 1)
	for range 300 {
		if h.standing() {
			h.frame(xy(5, 4))
		}
		h.frame(xy(5, 0))
		if h.feet().Y > 4*4/(2*earthG)+0.05 {
			t.Fatalf("it got up to %v", h.feet())
		}
	}
}

func TestACharacterStaysOnTheGroundGoingDownhill(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		top := h.wall(-10, 0, 0, 8)
		turn := turnedBy(-40 * math.Pi / 180)
		top.AddShape(geom3.Box{Size: xyz(20, 2, 20).Scale(h.unit)}, ShapeDef{Position: xy(5, 4).Add(turn.Apply(xy(10, -1))).Scale(h.unit), Rotation: turn})
		h.put(xy(-2, 8))
		near(t, "frames in the air", float64(h.walk(15, 1)), 0, 0)
		nearVec(t, "the feet", h.feet(), xy(13, 0), 0.01)
	})
}

func TestACharacterFallsOffALedge(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.wall(-1, 0, 1, earthG/2)
	h.put(xy(0, earthG/2))
	near(t, "frames in the air", float64(h.walk(2, 3)), 59, 3)
	nearVec(t, "the feet", h.feet(), xy(6, 0), 0.15)
}

func TestACharacterWedgedInAGullyCanJumpOut(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.slope(0, 60)
	h.slope(0, -60)
	h.put(xy(0.3, 2))
	h.walk(0, 1)
	nearVec(t, "the feet", h.feet(), xy(0, 0.3), 1e-3)
	near(t, "frames in the air", float64(h.walk(0, 1)+h.walk(1, 1)), 0, 0)
}

func TestACeilingEndsAJump(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.wall(-1, 2.3, 1, 3)
	h.frame(xy(0, 8))
	for h.hero.Velocity().Y > 0 {
		h.frame(xy(0, 0))
	}
	nearVec(t, "the feet", h.feet(), xy(0, 0.5), 1e-4)
	near(t, "steps until it falls", float64(h.Stats().Steps), 4, 0)
}

func TestACharacterCrouchesWithItsFeetInPlace(t *testing.T) {
	h := newHike(1, CharacterDef{Radius: 0.3, Tag: 7})
	h.wall(1, 1.2, 5, 2)
	h.walk(3, 1)
	nearVec(t, "the feet, upright,", h.feet(), xy(0.7, 0), 1e-3)
	def := h.hero.Def()
	def.Height = 1
	h.hero.SetDef(def)
	near(t, "frames in the air", float64(h.walk(3, 1)), 0, 0)
	nearVec(t, "the feet, crouching,", h.feet(), xy(3.7, 0), 1e-3)
	near(t, "the top of its shape", shapeOf(h.hero.Body()).Bounds().Max.Y, 1, 1e-3)
}

func TestACharacterStandsAgainstGravityWhereverThatPoints(t *testing.T) {
	for _, up := range []geom3.Vec{xy(0, -1), xy(1, 0), xyz(1, 2, 3).Unit()} {
		w := NewWorld(WorldDef{Gravity: up.Scale(-earthG)})
		w.Ground().AddShape(geom3.Plane{Normal: up}, ShapeDef{})
		hero := w.AddCharacter(CharacterDef{Position: up})
		runEach(w, 1, func() { hero.Move(hero.Velocity().AddScaled(w.Gravity(), tick), tick) })
		nearVec(t, "the feet", hero.Body().Position(), xy(0, 0), 1e-4)
		hit, _ := w.CastRay(up.Scale(5), geom3.Vec{}, QueryFilter{})
		nearVec(t, "the head", hit.Point, up.Scale(1.8), 1e-4)
	}
}

func TestCharacterMistakesPanicByName(t *testing.T) {
	w := flooredWorld()
	for name, def := range map[string]CharacterDef{
		"Position": {Position: xy(math.NaN(), 0)}, "Height": {Height: -1}, "Radius": {Radius: 1}, "Up": {Up: xy(0, math.Inf(1))},
		"MaxSlope": {MaxSlope: Some(45)}, "StepHeight": {StepHeight: Some(-1)}, "Mass": {Mass: -1}, "MaxPush": {MaxPush: Some(-1)},
		"Shape": {Shape: 3}, "MaxLoad": {MaxLoad: Some(math.NaN())},
	} {
		panicsNaming(t, func() { w.AddCharacter(def) }, "AddCharacter", name)
	}
	first, second := w.AddCharacter(CharacterDef{Tag: 1}), w.AddCharacter(CharacterDef{Height: 2})
	panicsNaming(t, func() { first.Move(xy(math.NaN(), 0), tick) }, "Move", "velocity")
	panicsNaming(t, func() { first.Move(xy(0, 0), -1) }, "Move", "dt")
	panicsNaming(t, func() { first.SetVelocity(xy(math.NaN(), 0)) }, "SetVelocity", "velocity")
	panicsNaming(t, func() { first.SetPosition(xy(math.NaN(), 0)) }, "SetPosition", "Position")
	panicsNaming(t, func() { first.SetState(CharacterState{Knock: xy(math.Inf(1), 0)}) }, "SetState", "Knock")
	first.Body().Remove()
	panicsNaming(t, func() { first.Move(xy(0, 0), tick) }, "Move", "removed")
	if found, ok := second.Body().Character(); !ok || found != second || second.Def().Height != 2 {
		t.Errorf("the other character is now %+v", second.Def())
	}
	if _, ok := addCrate(w, xy(5, 5)).Character(); ok {
		t.Error("a crate is a character")
	}
}
