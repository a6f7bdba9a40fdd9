package view

import (
	"iter"
	"time"

	"github.com/carom-physics/carom/view/internal/wire"
)

// hurryLimit is the longest that a frame goes on with steps which only the page's speed asked for.
const hurryLimit = 25 * time.Millisecond

// reloadTime is how long a pause outlasts the last page, which may only be reloading.
const reloadTime = 5 * time.Second

// playback is the state of the page's pause, step and speed controls.
type playback struct {
	paused   bool
	speed    float64
	single   int     // steps asked for while paused
	owed     float64 // the part of a step that is carried to the next frame
	blends   bool    // frames come more often than steps
	stepTime time.Duration
}

// Steps lets the page pause the program, step it, change its speed and plot its step time. Give it the number of
// steps that are due in this frame, which may have a fraction, and it counts out those to take:
//
//	for range v.Steps(1) {
//		w.Step(1.0 / 60)
//	}
//
// While no page is open, the program runs at its own speed. A pause outlasts its page by 5 s, so a reload keeps it.
func (v *Viewer) Steps(due float64) iter.Seq[int] {
	return func(yield func(int) bool) { v.steps(due, yield) }
}

func (v *Viewer) steps(due float64, yield func(int) bool) {
	if !(due >= 0 && due < 1<<31) {
		panic("view: Steps: due must be a count, and not negative")
	}
	if !v.lock() {
		if until := v.pausedUntil.Load(); until != nil && time.Now().Before(*until) {
			return
		}
		for i := range v.playback.take(due) {
			if !yield(i) {
				return
			}
		}
		return
	}
	v.panel.Reads.Steps = true
	count := v.playback.plan(due)
	v.mu.Unlock()

	start, taken := time.Now(), 0
	for going := true; going && taken < count; taken++ {
		going = yield(taken) && (float64(taken+1) < due || time.Since(start) < hurryLimit)
	}
	if taken > 0 {
		v.playback.stepTime = time.Since(start) / time.Duration(taken)
	}
}

// holdPause follows the closing of the last page.
func (v *Viewer) holdPause() {
	v.pausedUntil.Store(nil)
	if v.playback.paused {
		v.pausedUntil.Store(new(time.Now().Add(reloadTime)))
	}
}

func (p *playback) receive(r wire.Request) {
	switch r.Kind {
	case wire.Pause:
		p.paused, p.single = r.Value != 0, 0
	case wire.Step:
		p.paused = true
		p.single++
	case wire.Speed:
		p.speed = r.Value
	}
}

func (p *playback) plan(due float64) int {
	p.blends = !p.paused && due*p.speed < 1
	if !p.paused {
		return p.take(due * p.speed)
	}
	count := min(p.single, 1)
	p.single -= count
	return count
}

func (p *playback) take(due float64) int {
	count := int(p.owed + due)
	p.owed += due - float64(count)
	return count
}

// alpha says how far through the last step to draw bodies, so that slow motion is smooth.
func (p *playback) alpha() float64 {
	if p.blends {
		return min(max(p.owed, 0), 1)
	}
	return 1
}
