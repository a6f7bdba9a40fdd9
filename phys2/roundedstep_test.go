package phys2

import "testing"

func TestACharacterStepsOnASlabWithSlightlyRoundedCornersAndKicksARounderOne(t *testing.T) {
	for rounding, kicked := range map[float64]bool{0.045: false, 0.055: true} {
		x, y := 0.5-rounding, 0.1-rounding
		slab := convexOf(xy(-x, -y), xy(x, -y), xy(x, y), xy(-x, y)).Rounded(rounding)
		h := newHike(1, CharacterDef{Shape: BoxCharacter, Mass: 70})
		body := h.add(slab, BodyDef{Position: xy(1.5, 0.1), Mass: 5}, ShapeDef{})
		h.walk(1.5, 2)
		if x := body.Position().X; (x > 3) != kicked {
			t.Errorf("with a rounding of %v it ends at %v", rounding, x)
		}
	}
}
