//carom:derive

package snapshot

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

func characterOf(s *sim.Sim, c *character.Character) Character {
	record := Character{
		Def: characterDefOf(&c.Def), Body: s.BodySlots.Handle(c.Body).ID(), Support: c.Support.ID(), Shape: c.Shape.ID(),
		Up: Vec(c.Up()), At: Vec(c.At), Velocity: Vec(c.Velocity), Drift: Vec(c.Drift), Foothold: Vec(c.Foothold),
		Stride: Vec(c.Stride), Lag: Vec(c.Lag), Knock: Vec(c.Knock), Dropping: c.Dropping,
		Ground: footingOf(c.Ground), Crush: footingOf(c.Crush), Moved: c.Moved, Proxy: c.Proxy,
	}
	for _, bump := range c.Bumps {
		if bump.Made() {
			record.Bumps = append(record.Bumps, footingOf(bump))
		}
	}
	return record
}

// character reads a character. That comes before the bodies, as a proxy has its character's mass.
func (b *builder) character(record Character) character.Character {
	def, up := record.Def.get(), record.Up.get()
	c := character.Character{Body: slot.FromID(record.Body).Index, Shape: slot.FromID(record.Shape), Proxy: record.Proxy}
	c.State = character.State{
		At: record.At.get(), Velocity: record.Velocity.get(), Stride: record.Stride.get(), Lag: record.Lag.get(), Knock: record.Knock.get(),
		Drift: record.Drift.get(), Dropping: record.Dropping, Moved: record.Moved, Ground: record.Ground.get(),
		Support: slot.FromID(record.Support), Foothold: record.Foothold.get(), Crush: record.Crush.get(),
	}
	copy(c.Bumps[:], convert(record.Bumps, Footing.get))
	must("character", cmp.Or(b.rules.Character(&def), c.Validate()))
	check.Require(up == geom3.Vec{} || math.Abs(up.Len()-1) < 1e-9, "Characters: Up is not of unit length")
	check.Require(c.Body != store.Ground && len(record.Bumps) <= character.MaxBumps, "Characters: one is malformed")
	c.SetDef(&def, up)
	return c
}

// proxiesAmong returns, by body, the characters whose bodies are proxies.
func proxiesAmong(characters []character.Character) map[int32]*character.Character {
	proxies := map[int32]*character.Character{}
	for i := range characters {
		if c := &characters[i]; c.Proxy {
			proxies[c.Body] = c
		}
	}
	return proxies
}

func (b *builder) addCharacters(characters []character.Character) {
	for i := range characters {
		check.Require(b.world.Characters.Of(b.body(b.Characters[i].Body)) == nil, "Characters: two have one body")
		b.world.Characters.Add(&characters[i])
	}
}
