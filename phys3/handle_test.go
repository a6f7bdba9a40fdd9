//carom:derive

package phys3

import "testing"

func TestEveryTagCanBeChanged(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(0, 0.5))
	system := w.AddParticleSystem(ParticleSystemDef{})
	things := []interface {
		Tag() uint64
		SetTag(uint64)
	}{
		crate, shapeOf(crate), w.AddField(FieldDef{}), system, system.AddEmitter(EmitterDef{}),
		w.AddWeld(crate, addCrate(w, xy(1, 0.5)), xy(0.5, 0.5), JointDef{}),
	}
	runUntilAsleep(t, w, 5)
	for _, thing := range things {
		before := w.Hash()
		thing.SetTag(7)
		if thing.Tag() != 7 || w.Hash() == before || !crate.Asleep() {
			t.Errorf("%T: tag %d, hash changed %v, asleep %v", thing, thing.Tag(), w.Hash() != before, crate.Asleep())
		}
	}
}

func TestWhatCanBeDisabledSaysWhetherItIs(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(0, 0.5))
	for _, thing := range []interface {
		Enabled() bool
		SetEnabled(bool)
	}{crate, shapeOf(crate), w.AddField(FieldDef{}), w.AddParticleSystem(ParticleSystemDef{}).AddEmitter(EmitterDef{})} {
		if !thing.Enabled() {
			t.Errorf("%T: starts disabled", thing)
		}
		thing.SetEnabled(false)
		if thing.Enabled() {
			t.Errorf("%T: stays enabled", thing)
		}
	}
}

func TestRemovingACharacterRemovesItsBody(t *testing.T) {
	w := flooredWorld()
	hero := w.AddCharacter(CharacterDef{})
	if !hero.Valid() || (Character{}).Valid() {
		t.Error("only a character that was added should be valid")
	}
	hero.Remove()
	hero.Remove()
	if hero.Valid() || hero.Body().Valid() || w.Stats().Bodies != 1 {
		t.Errorf("valid %v, with %d bodies left", hero.Valid(), w.Stats().Bodies)
	}
}
