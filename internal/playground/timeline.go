package playground

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	timelineSeconds = 10
	// A timeline's moments are further apart where more of them would not fit in about this many bytes.
	timelineBytes = 128 << 20
	// These are rough sizes in a checkpoint, in bytes.
	worldBytes, shapeBytes, particleBytes = 128 << 10, 3 << 10, 32
)

// A reel is a world of either dimension, as far as a timeline needs it. Those of one world are equal.
type reel interface {
	steps() int
	bytes() int
	save(m *moment)
	load(m *moment)
}

// A moment is a showcase as it once was.
type moment struct {
	step         int
	checkpoint2D phys2.Checkpoint
	checkpoint3D phys3.Checkpoint
	restore      func() // puts back the state that is not in the world
}

// keep returns a function that gives a variable its present value again.
func keep[T any](variable *T) (restore func()) {
	kept := *variable
	return func() { *variable = kept }
}

// reapply is keep for a setting that is also in the world, where a rollback would undo it.
func reapply[T comparable](setting *T, apply func()) (restore func()) {
	kept := *setting
	return func() {
		if *setting != kept {
			apply()
		}
	}
}

// A timeline is the latest moments of one world. The user may go back and forth among them, until a step
// from an early one replaces those after it.
type timeline struct {
	reel    reel
	moments []*moment // oldest first
	spare   *moment
	at      int // the world's step when it was last seen
}

// run is called before each frame's steps, which each take some seconds.
func (t *timeline) run(v *view.Viewer, s showcase, stepSeconds float64) {
	if s.reel() == nil {
		return
	}
	t.record(s, int(timelineSeconds/stepSeconds))
	first, last := t.moments[0].step, max(t.last().step, t.at)
	seconds := float64(t.at) * stepSeconds
	if v.Timeline(&seconds, float64(first)*stepSeconds, float64(last)*stepSeconds) {
		t.seek(s, seconds/stepSeconds)
	}
}

func (t *timeline) last() *moment { return t.moments[len(t.moments)-1] }

// record notes the present, if it is time to, and forgets what is more than a span of steps old.
func (t *timeline) record(s showcase, span int) {
	if s.reel() != t.reel {
		*t = timeline{reel: s.reel()}
	}
	if t.reel.steps() == t.at && len(t.moments) > 0 {
		return
	}
	t.moments = slices.DeleteFunc(t.moments, func(m *moment) bool { return m.step > t.at })
	t.at = t.reel.steps()
	room := max(timelineBytes/t.reel.bytes(), 2)
	if len(t.moments) > 0 && (t.at-t.last().step)*room < span {
		return
	}
	for len(t.moments) >= room || len(t.moments) > 1 && t.at-t.moments[1].step >= span {
		t.spare = t.moments[0]
		t.moments = slices.Delete(t.moments, 0, 1)
	}
	t.add(s)
}

func (t *timeline) add(s showcase) {
	m := t.spare
	t.spare = nil
	if m == nil {
		m = new(moment)
	}
	m.step, m.restore = t.at, s.keep()
	t.reel.save(m)
	t.moments = append(t.moments, m)
}

// seek goes to the moment nearest a step.
func (t *timeline) seek(s showcase, step float64) {
	if t.last().step < t.at {
		t.add(s) // so that the user can come back to it
	}
	nearest := t.moments[0]
	for _, m := range t.moments {
		if math.Abs(float64(m.step)-step) < math.Abs(float64(nearest.step)-step) {
			nearest = m
		}
	}
	t.at = nearest.step
	t.reel.load(nearest)
	nearest.restore()
}
