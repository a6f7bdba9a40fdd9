//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// readSettings reads an action that changes the world's settings.
func readSettings(_ *Plan, v doc.Value, _ *doc.Object) effect {
	upTo := func(most int) func(doc.Value) int { return func(v doc.Value) int { return v.Int(1, most) } }
	var changes changes[phys3.WorldDef]
	o := v.Object()
	readChange(&changes, o.Get("substeps"), upTo(phys3.MaxSubsteps), func(def *phys3.WorldDef) *int { return &def.Substeps })
	readChange(&changes, o.Get("substepLimit"), upTo(phys3.MaxSubstepLimit), func(def *phys3.WorldDef) *int { return &def.SubstepLimit })
	readChange(&changes, o.Get("sleep"), readNot, func(def *phys3.WorldDef) *bool { return &def.NoSleep })
	if o.End() && len(changes) == 0 {
		o.Failf("sets nothing: give substeps, substepLimit or sleep")
	}
	return func(s *Stage) { s.World.SetDef(changes.to(s.World.Def())) }
}
