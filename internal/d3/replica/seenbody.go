//carom:derive

package replica

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/slot"
)

// A seenBody dates the change of each shape, and of each block of a level, so that a replica gets only those that it lacks.
type seenBody struct {
	settings settings
	ignored  []slot.Handle
	shapes   []seenShape
	made     uint64 // the look since which it has been a character, or has been none
	pruned   uint64 // the look that last found a shape gone

	piece []byte // the last that was sent, while it holds
	since uint64 // the look that that builds on

	precision precision
	pose      geom3.Pose
	inert     bool // nothing but its pose can have changed since
}

type seenShape struct {
	shapeLook
	defined uint64           // the look that last found it changed
	formed  uint64           // and with other geometry
	blocks  map[int64]uint64 // the same for each block that has been edited since
}

// A bodyLook is a body as it is now. What it points to never changes.
type bodyLook struct {
	settings
	shapes  []shapeLook
	ignored []slot.Handle
}

type settings struct {
	body      store.BodyDef
	walks     bool
	character character.Def
	vehicle   *vehicle.Def
	world     store.Settings // for the ground
}

type shapeLook struct {
	handle slot.Handle
	form   collide.Shape
	def    *store.ShapeDef
	tag    uint64
}

func (l *bodyLook) take(w *sim.Sim, i int32) {
	l.settings, l.shapes, l.ignored = settings{body: snapshot.SettingsOf(w, i)}, l.shapes[:0], l.ignored[:0]
	if c := w.Characters.Of(i); c != nil {
		l.walks, l.character = true, c.Def
	}
	if v := w.Vehicles.Of(i); v != nil {
		l.vehicle = v.Def
	}
	if i == store.Ground {
		l.world = w.Settings
	}
	for index := range w.ShapesOf.All(i) {
		s := &w.Shapes[index]
		s.Form.Share() // so that an edit makes a copy, which compares unequal
		l.shapes = append(l.shapes, shapeLook{w.ShapeSlots.Handle(index), s.Form, s.Def, s.Tag})
	}
	for other := range w.Ignored.Partners(i) {
		l.ignored = append(l.ignored, w.BodySlots.Handle(other))
	}
}

// lookAtBody notes a body's motion, and reports whether its piece has changed.
func (p *Publisher) lookAtBody(s *seen, i int32) (changed bool) {
	p.bodies = slot.Grow(p.bodies, i)
	w, look, old := p.World, &p.look, &p.bodies[i]
	look.take(w, i)
	if old.made == 0 || look.walks != old.settings.walks { // as after a rollback, which gives IDs out anew
		*old = seenBody{made: p.looks}
	}
	sameShapes := slices.EqualFunc(old.shapes, look.shapes, func(a seenShape, b shapeLook) bool { return a.shapeLook == b })
	changed = old.made == p.looks || look.settings != old.settings || !sameShapes || !slices.Equal(look.ignored, old.ignored)
	if changed {
		p.dateShapes(old, look.shapes)
		old.settings, old.ignored, old.piece, old.inert = look.settings, append(old.ignored[:0], look.ignored...), nil, false
		old.precision = precisionOf(&w.Store, i)
		old.precision.exact = old.precision.exact || p.Exact
	}
	b := &w.Bodies[i]
	inert := b.InPlay && !b.Awake() && !look.walks && look.vehicle == nil
	if !inert || !old.inert || b.Pose != old.pose {
		old.pose, old.inert = b.Pose, inert
		p.motion.take(w, i, old.precision)
		c := coder{words: p.words[:0]}
		p.motion.code(&c)
		p.words = c.words
		p.noteMotion(s, c.words)
	}
	return changed
}

func (p *Publisher) dateShapes(b *seenBody, looks []shapeLook) {
	had := make(map[slot.Handle]seenShape, len(b.shapes))
	for _, s := range b.shapes {
		had[s.handle] = s
	}
	b.shapes = b.shapes[:0]
	for _, look := range looks {
		s := had[look.handle]
		delete(had, look.handle)
		if look.form != s.form || s.formed == 0 {
			p.dateGeometry(&s, &look.form)
		}
		if look != s.shapeLook {
			s.shapeLook, s.defined = look, p.looks
		}
		b.shapes = append(b.shapes, s)
	}
	if len(had) > 0 {
		b.pruned = p.looks
	}
}

func (p *Publisher) dateGeometry(s *seenShape, form *collide.Shape) {
	numbers, edited := form.ChangedBlocks(&s.form)
	if !edited || p.Known.Has(form.Geometry()) { // whose hash is shorter than any edit
		s.formed, s.blocks = p.looks, nil
		return
	}
	if s.blocks == nil {
		s.blocks = map[int64]uint64{}
	}
	for _, number := range numbers {
		s.blocks[number] = p.looks
	}
}

// bodyPiece is [Publisher.piece] for a body. Replicas mostly want the same one, so it keeps the last.
func (p *Publisher) bodyPiece(i int32, since uint64) []byte {
	b := &p.bodies[i]
	if since < b.made {
		since = 0
	}
	if b.piece != nil && b.since == since {
		return b.piece
	}
	var cuts []snapshot.ShapeCut
	var kept []uint64
	prunes := since == 0 || since < b.pruned
	for n := range b.shapes {
		if s := &b.shapes[n]; s.defined > since {
			cuts = append(cuts, s.cut(since))
		} else if prunes {
			kept = append(kept, s.handle.ID())
		}
	}
	piece := snapshot.CutBody(p.World, i, cuts, p.Known)
	piece.Partial, piece.Prunes, piece.Kept = since != 0, prunes, kept
	b.piece, b.since = bodyLayout().Append(nil, piece), since
	return b.piece
}

func (s *seenShape) cut(since uint64) snapshot.ShapeCut {
	cut := snapshot.ShapeCut{Index: s.handle.Index, Edited: s.form.IsLevel() && s.formed <= since}
	for number, edited := range s.blocks {
		if cut.Edited && edited > since {
			cut.Blocks = append(cut.Blocks, number)
		}
	}
	slices.Sort(cut.Blocks)
	return cut
}
