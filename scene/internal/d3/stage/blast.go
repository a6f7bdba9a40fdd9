//carom:derive

package stage

import (
	"math"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// falloffs say whether a blast keeps its strength.
var falloffs = []doc.Choice[bool]{{Word: "linear", Meaning: false}, {Word: "none", Meaning: true}}

func readBlast(p *Plan, v doc.Value, _ *doc.Object) effect {
	o := v.Object()
	center, bombName, shrapnel := o.Get("center"), o.Get("body"), o.Get("shrapnel")
	need := o.Need
	if shrapnel.Given() {
		need = o.Get
	}
	def := phys3.BlastDef{
		Center:       readVec(center),
		Radius:       readPositive(need("radius")),
		Impulse:      need("impulse").Number(),
		ThroughWalls: o.Get("throughWalls").Bool(),
		Layers:       readLayers(o.Get("layers")),
		Ignores:      readLayers(o.Get("ignores")),
	}
	def.NoFalloff, _ = doc.Choose(o.Get("falloff"), "falloff", falloffs)
	def.NoFalloff = def.NoFalloff || insteadOf(o, "falloff", "noFalloff").Bool()
	bomb, skipped := p.findBody(bombName), p.findBody(o.Get("skip"))
	switch {
	case !o.End():
	case center.Given() == bombName.Given():
		o.Failf(`must have either "center" or "body"`)
	case shrapnel.Given():
		def.Shrapnel = readShrapnel(shrapnel.Object())
	}
	o.Check(def.Validate())
	if bomb != nil {
		p.noteRemoved(bombName, p.find(bombName))
	}

	return func(s *Stage) {
		def := def
		def.Skip = s.bodies[skipped]
		if bomb != nil {
			if !s.bodies[bomb].Valid() {
				return
			}
			def.Center = s.bodies[bomb].CenterOfMass()
			bomb.remove(s)
		}
		if def.Validate() == nil { // the bomb may have left the world's limits
			s.World.Explode(def)
		}
	}
}

func readShrapnel(o *doc.Object) phys3.ShrapnelDef {
	def := phys3.ShrapnelDef{
		Count:       o.Need("count").Int(0, math.MaxInt32),
		Speed:       o.Need("speed").Number(),
		Mass:        readPositive(o.Get("mass")),
		Radius:      readPositive(o.Get("radius")),
		Life:        readPositive(o.Get("life")),
		Restitution: readOptional(o.Get("restitution")),
		Filter:      readFilter(o),
		Tag:         o.Get("tag").Uint64(),
	}
	if o.End() {
		o.Check(def.Validate())
	}
	o.Spend(doc.Bodies, def.Count)
	return def
}
