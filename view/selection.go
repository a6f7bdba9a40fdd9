package view

import (
	"slices"
	"strconv"

	"github.com/carom-physics/carom/view/internal/wire"
)

// pickShare is how far a click may miss a line in 2D, as a share of half the view.
const pickShare = 0.03

// A selection is the body that a page inspects. It is sought when the pointer goes down, as it may be far away by
// the end of the click.
type selection struct {
	body uint64 // an ID, or zero

	aiming   *wire.Ray // a press that has not been looked at
	aimed    []uint64  // the bodies under the last press, the likeliest first
	clicking bool
	clicked  []uint64 // those under the last click
}

func (s *selection) receive(r wire.Request) {
	switch r.Kind {
	case wire.Aim:
		s.aiming = &r.Ray
	case wire.Select:
		s.clicking = true
	case wire.Inspect: // anything but a body's ID selects nothing
		s.body, _ = strconv.ParseUint(r.Label, 10, 64)
		s.clicking = false
	}
}

// update acts on a press and a click. Another click on the same bodies goes on to the next of them.
func (s *selection) update(world subject, reach float64) {
	if s.aiming != nil {
		s.aiming, s.aimed = nil, world.pick(*s.aiming, pickShare*reach)
	}
	if !s.clicking {
		return
	}
	next := 0
	if slices.Equal(s.aimed, s.clicked) {
		next = slices.Index(s.aimed, s.body) + 1
	}
	s.body, s.clicking, s.clicked = 0, false, s.aimed
	if len(s.aimed) > 0 {
		s.body = s.aimed[next%len(s.aimed)]
	}
}
