//carom:derive

package phys3

import "testing"

func TestNoMixRuleGivesFrictionToACharactersSides(t *testing.T) {
	var ways []float64
	for _, rule := range []MixRule{MixDefault, MixMax} {
		w := NewWorld(earthDef())
		addFloor(w, ShapeDef{Friction: Some(1), FrictionMix: rule})
		hero := w.AddCharacter(CharacterDef{Mass: 80, MaxPush: Some(100)})
		crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(0.8, 0.5), Mass: 200}, ShapeDef{Friction: Some(0), FrictionMix: MixMin})
		runEach(w, 2, func() { hero.Move(xy(3, -1), tick) })
		ways = append(ways, crate.Position().X)
	}
	near(t, "the crate's way on a floor that takes the larger friction", ways[1], ways[0], 1e-6)
}
