//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// inFlatShapes runs a test on a box and on a cylinder.
func inFlatShapes(t *testing.T, def CharacterDef, test func(t *testing.T, h *hike)) {
	for _, shape := range characterShapes[1:] {
		for _, unit := range []float64{1, 0.005, 50} {
			def.Shape = shape
			t.Run(fmt.Sprint(shape, unit), func(t *testing.T) { test(t, newHike(unit, def)) })
		}
	}
}

func TestAFlatCharacterStandsOnALedgeUntilItsHeelLeaves(t *testing.T) {
	inFlatShapes(t, CharacterDef{}, func(t *testing.T, h *hike) {
		h.wall(-2, 0, 0, 2)
		h.put(xy(0, 2))
		near(t, "frames in the air", float64(h.walk(0.295, 1)+h.walk(0, 1)), 0, 0)
		nearVec(t, "the feet at the brink", h.feet(), xy(0.295, 2), 1e-4)
		h.walk(0.6, tick)
		h.walk(0, 1)
		nearVec(t, "the feet past it", h.feet(), xy(0.305, 0), 1e-4)
	})
}

func TestAFlatCharacterCatchesOnNoSeam(t *testing.T) {
	inFlatShapes(t, CharacterDef{StepHeight: Some(0)}, func(t *testing.T, h *hike) {
		for i := range 20 {
			h.wall(float64(i-2)/10, 0, float64(i-1)/10, 1)
			h.wall(1.8, 1+float64(i)/4, 3, 1+float64(i+1)/4)
		}
		for _, speed := range []float64{0.01, 0.6, 3} { // the last two end moves exactly on seams
			h.put(xy(-0.005*math.Floor(0.01/speed), 1))
			from := h.feet()
			for n := range int(math.Min(1.4/speed, 1) * 60) {
				h.frame(xy(speed, 0))
				nearVec(t, "the feet", h.feet(), from.Add(xy(speed*tick*float64(n+1), 0)), 1e-4)
			}
		}
		h.put(xy(1.5, 1))
		for range 60 {
			h.frame(xy(3, 3))
		}
		nearVec(t, "the feet, up the wall,", h.feet(), xy(1.5, 4), 1e-3)
		near(t, "frames in the air", float64(h.walk(3, 2)), 60*(3+math.Sqrt(9+6*earthG))/earthG, 2)
	})
}

func TestAFlatCharacterTakesStairsSlopesAndThresholds(t *testing.T) {
	inFlatShapes(t, CharacterDef{}, func(t *testing.T, h *hike) {
		h.wall(0.5, 0, 0.7, 0.12)
		h.wall(0.5, 1.95, 0.7, 3)
		for i := range 5 {
			h.wall(2+0.28*float64(i), 0, 20, 0.3*float64(i+1))
		}
		h.slope(3.5, 45)
		h.wall(7, 0, 8, 4.5)
		aloft := h.walk(2, 2)
		nearVec(t, "the feet on the landing", h.feet(), xy(4, 1.5), 2e-3)
		aloft += h.walk(2, 2)
		nearVec(t, "the feet on the slope", h.feet(), xy(6.7, 3.5), 2e-3)
		aloft += h.walk(-6.7, 1)
		nearVec(t, "the feet at the start", h.feet(), xy(0, 0), 2e-3)
		near(t, "frames in the air", float64(aloft), 0, 0)
	})
}

func TestACharacterMayBeWiderThanTall(t *testing.T) {
	for _, shape := range characterShapes[1:] {
		h := newHike(1, CharacterDef{})
		h.hero.SetDef(CharacterDef{Shape: shape, Height: 0.4, Radius: 1.5})
		h.wall(2, 0.41, 9, 2)
		h.wall(8, 0, 9, 2)
		near(t, "frames in the air", float64(h.walk(4, 2)), 0, 0)
		nearVec(t, "the feet", h.feet(), xy(6.5, 0), 1e-3)
		nearVec(t, "its size", shapeOf(h.hero.Body()).Bounds().Size(), xyz(3, 0.4, 3), 1e-9)
	}
}

func TestABoxCharacterTurnsWithItsBody(t *testing.T) {
	h := newHike(1, CharacterDef{Shape: BoxCharacter})
	h.wall(2, 0, 3, 3)
	h.hero.Body().SetRotation(geom3.Turn(aboutXYZ(0, math.Pi/4, 0)))
	h.walk(2, 2)
	near(t, "the gap from its shape to the wall", 2-shapeOf(h.hero.Body()).Bounds().Max.X, 0, 1e-3)
}

func TestAFootingNamesTheCellUnderTheMiddleOfTheFeet(t *testing.T) {
	var cells []geom3.Cell
	for x := range 8 {
		cells = append(cells, geom3.Cell{X: x}, geom3.Cell{X: 7, Y: x})
	}
	grid, err := geom3.NewGrid(xyz(1, 1, 1), cells)
	if err != nil {
		t.Fatal(err)
	}
	for _, shape := range characterShapes {
		h := newHike(1, CharacterDef{Shape: shape, Position: xyz(0.52, 1, 0.5)})
		h.Ground().AddShape(grid, ShapeDef{})
		for range 150 {
			h.frame(xy(3, 0))
			if ground, _ := h.hero.Footing(); ground.Cell != (geom3.Cell{X: int(h.feet().X)}) {
				t.Fatalf("a %v at %v stands on %v", shape, h.feet(), ground.Cell)
			}
		}
		bumps := 0
		for bump := range h.hero.Bumps() {
			bumps++
			if bump.Cell.X != 7 || bump.Cell.Y < 1 {
				t.Errorf("a %v bumps into %v", shape, bump.Cell)
			}
		}
		near(t, "bumps", float64(bumps), 1, 0)
	}
}

func TestAFootingNamesThePartThatARayDoes(t *testing.T) {
	for _, sheet := range everySheet() {
		for _, shape := range characterShapes {
			w := NewWorld(earthDef())
			w.Ground().AddShape(sheet, ShapeDef{})
			h := &hike{w, w.AddCharacter(CharacterDef{Shape: shape, Height: 0.6, Position: xyz(0.11, 0, 0.5)}), 1}
			for range 40 {
				h.frame(xy(1.2, 0))
				hit, _ := w.CastRay(h.feet().Add(xy(0, 1)), h.feet().Sub(xy(0, 1)), QueryFilter{Skip: h.hero.Body()})
				if ground, _ := h.hero.Footing(); ground.Shape != hit.Shape || ground.Part != hit.Part {
					t.Fatalf("a %v at %v stands on part %d, and not on %d", shape, h.feet(), ground.Part, hit.Part)
				}
			}
		}
	}
}
