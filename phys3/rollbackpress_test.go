//carom:derive

package phys3

import "testing"

func TestAPressThatWasRolledBackLeavesNoTrace(t *testing.T) {
	for _, shape := range characterShapes {
		for speed := 2.0; speed < 5; speed += 0.25 {
			play := func(detour bool) uint64 {
				h := newHike(13.3, CharacterDef{Shape: shape, Mass: 70})
				h.block(-0.65, 0, -0.55, 9, BodyDef{Type: Kinematic, Velocity: xy(speed*h.unit, 0)}, ShapeDef{})
				h.add(cubeOf(h.unit), BodyDef{Position: xy(2, 0.5), Mass: 30}, ShapeDef{})
				h.wall(3.5, 0, 4.5, 3)
				var c Checkpoint
				for step := range 90 {
					h.frame(xy(0, 0))
					if detour && step%7 == 0 {
						h.Checkpoint(&c)
						h.walk(-3, 0.2)
						h.Rollback(&c)
					}
				}
				return h.Hash()
			}
			if got, want := play(true), play(false); got != want {
				t.Errorf("a %v before a press at %v m/s: the hash is %x after rollbacks, want %x", shape, speed, got, want)
			}
		}
	}
}
