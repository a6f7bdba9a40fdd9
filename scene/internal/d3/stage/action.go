//carom:derive

package stage

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// An action has its effect when so many steps are done.
type action struct {
	step   int
	effect effect

	// To write it again:
	keys  []emit.Member // but for its step
	needs []part
}

type effect func(s *Stage)

// An effectReader reads an action, given the value of the key that tells its kind. It may return
// nil after a mistake.
type effectReader func(p *Plan, v doc.Value, o *doc.Object) effect

var effects = []doc.Choice[effectReader]{
	{Word: "remove", Meaning: readRemove},
	{Word: "set", Meaning: readSet},
	{Word: "gravity", Meaning: readGravity},
	{Word: "settings", Meaning: readSettings},
	{Word: "blast", Meaning: readBlast},
}

// Act runs the actions that are due when so many steps are done.
func (s *Stage) Act(steps int) {
	actions := s.plan.actions
	i, _ := slices.BinarySearchFunc(actions, steps, func(a action, step int) int { return cmp.Compare(a.step, step) })
	for ; i < len(actions) && actions[i].step == steps; i++ {
		actions[i].effect(s)
	}
}

// readActions reads effects in the order in which they run, to know what is removed by then.
func (p *Plan) readActions(list doc.Value) {
	type timed struct {
		step int
		item doc.Value
	}
	var queue []timed
	for _, item := range list.Items() {
		queue = append(queue, timed{item.Object().Get("step").Int(0, math.MaxInt32), item})
	}
	slices.SortStableFunc(queue, func(a, b timed) int { return cmp.Compare(a.step, b.step) })
	for i := 0; i < len(queue) && !list.Failed(); i++ {
		p.mentioned = nil
		a := action{step: queue[i].step, effect: p.readEffect(queue[i].item.Object())}
		for key, value := range queue[i].item.Members() {
			if !strings.EqualFold(key, "step") {
				a.keys = append(a.keys, emit.Member{Key: key, Value: emit.Value(value.JSON())})
			}
		}
		a.needs = p.mentioned
		p.actions = append(p.actions, a)
	}
}

func (p *Plan) readEffect(o *doc.Object) (e effect) {
	o.Need("step")
	var given []doc.Choice[effectReader]
	for _, kind := range effects {
		if o.Get(kind.Word).Given() {
			given = append(given, kind)
		}
	}
	if len(given) > 1 {
		o.Failf("has both %q and %q: make them two actions", given[0].Word, given[1].Word)
	} else if len(given) == 1 {
		e = given[0].Meaning(p, o.Get(given[0].Word), o)
	}
	if o.End() && e == nil {
		o.Failf("does nothing: give one of %s", strings.Join(doc.Words(effects), ", "))
	}
	return e
}

func readRemove(p *Plan, name doc.Value, _ *doc.Object) effect {
	found := p.find(name)
	if found == nil {
		return nil
	}
	p.noteRemoved(name, found)
	return found.part.remove
}

// noteRemoved makes it a mistake for a later action to name a part.
func (p *Plan) noteRemoved(name doc.Value, found *entry) {
	if found.part == p.ground {
		name.Failf("%v is the ground, which stays in the world", name)
	}
	found.removed = true
}

func readSet(p *Plan, name doc.Value, o *doc.Object) effect {
	found := p.find(name)
	if found == nil {
		return nil
	}
	return found.part.readSet(o)
}

func readGravity(_ *Plan, v doc.Value, o *doc.Object) effect {
	gravity := readVec(v)
	o.Check(phys3.WorldDef{Gravity: gravity}.Validate())
	return func(s *Stage) { s.World.SetGravity(gravity) }
}
