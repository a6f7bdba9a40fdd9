package view

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/view/internal/wire"
)

// maxWaiting bounds the clicks, and the changed widgets, that wait for the program.
const maxWaiting = 64

// input is what the pages have asked for and the program has yet to read.
type input struct {
	holder   *page // the last to send controls
	controls wire.Controls
	ray      wire.Ray
	grabber  *page
	grabbing *wire.Request // a grab that has not been looked at
	grip     *grip
	pulling  bool // the pointer has moved since the grab, so it is no click

	// Events wait in next until a frame ends, and can then be read until the next one does.
	now, next events
}

type events struct {
	reset  bool
	clicks []wire.Ray
	values map[string]float64 // by the widget's label
}

func (in *input) receive(p *page, r wire.Request) {
	switch r.Kind {
	case wire.Hold:
		if in.grabber == nil || in.grabber == p {
			in.holder, in.controls, in.ray = p, r.Controls, r.Ray
		}
	case wire.Grab:
		in.holder, in.ray = p, r.Ray
		in.grabber, in.grabbing, in.grip, in.pulling = p, &r, nil, false
	case wire.Pull:
		in.pulling = in.pulling || in.grabber == p
	case wire.Drop:
		in.drop(p)
	case wire.Reset:
		in.next.reset = true
	case wire.Click:
		if len(in.next.clicks) < maxWaiting {
			in.next.clicks = append(in.next.clicks, r.Ray)
		}
	case wire.Set:
		if in.next.values == nil {
			in.next.values = map[string]float64{}
		}
		if len(in.next.values) < maxWaiting {
			in.next.values[r.Label] = r.Value
		}
	}
}

func (in *input) drop(p *page) {
	if in.grabber == p {
		in.grabber, in.grabbing, in.grip = nil, nil, nil
	}
}

// release lets go of all that a page holds.
func (in *input) release(p *page) {
	in.drop(p)
	if in.holder == p {
		in.holder, in.controls = nil, wire.Controls{}
	}
}

func (in *input) endFrame() { in.now, in.next = in.next, events{} }

// ResetPressed gives the page a reset button, and reports whether it has been pressed.
func (v *Viewer) ResetPressed() bool {
	if !v.lock() {
		return false
	}
	defer v.mu.Unlock()
	v.panel.Reads.Reset = true
	pressed := v.input.now.reset
	v.input.now.reset = false
	return pressed
}

// Stick returns the direction held on the arrow keys, WASD, a gamepad or, on a touch screen, a pad on the page.
// X is to the right and Y is up, each from -1 to 1.
func (v *Viewer) Stick() geom2.Vec {
	if !v.lock() {
		return geom2.Vec{}
	}
	defer v.mu.Unlock()
	v.panel.Reads.Stick = true
	return geom2.V(v.input.controls.Stick[0], v.input.controls.Stick[1])
}

// Tilt returns the pointer's offset from the centre of the page, or the keys', a gamepad's or a phone's tilt,
// whichever was used last. X is to the right and Y is up, each from -1 to 1. The camera then no longer orbits.
func (v *Viewer) Tilt() geom2.Vec {
	if !v.lock() {
		return geom2.Vec{}
	}
	defer v.mu.Unlock()
	v.panel.Reads.Tilt = true
	return geom2.V(v.input.controls.Tilt[0], v.input.controls.Tilt[1])
}

func (v *Viewer) click() (ray wire.Ray, ok bool) {
	if !v.lock() {
		return ray, false
	}
	defer v.mu.Unlock()
	v.panel.Reads.Click = true
	if clicks := v.input.now.clicks; len(clicks) > 0 {
		ray, v.input.now.clicks, ok = clicks[0], clicks[1:], true
	}
	return ray, ok
}

func (v *Viewer) pointer() (ray wire.Ray, controls wire.Controls) {
	if !v.lock() {
		return ray, controls
	}
	defer v.mu.Unlock()
	v.panel.Reads.Pointer = true
	return v.input.ray, v.input.controls
}
