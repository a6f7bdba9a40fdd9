package view

import "github.com/carom-physics/carom/view/internal/wire"

const (
	// A grab can lift this many times a body's weight or, without gravity, speed it up by this many
	// times the view's reach a second, each second.
	gripGravities, gripReaches = 100, 50
	// gripSpinKept is the share of a held body's spin that outlasts a frame with a step, so that it does not whirl.
	gripSpinKept = 0.93
	// gripsKept is how many grabs back a rollback may go and leave no joint behind.
	gripsKept = 32
)

// A grip is the user's hold on a body. It never changes.
type grip struct {
	world  any
	body   uint64
	anchor wire.Vec // in the body's frame
	depth  float64  // the share of the pointer's ray at which it was taken
	reach  float64  // of the page's view
}

// grip returns the user's hold on a body of some world, or nil, and the ray through the pointer.
func (v *Viewer) grip(world any) (*grip, wire.Ray) {
	if !v.lock() {
		return nil, wire.Ray{}
	}
	defer v.mu.Unlock()
	v.panel.Reads.Grab = true
	if held := v.input.grip; held == nil || !v.input.pulling || held.world != world {
		return nil, wire.Ray{}
	}
	return v.input.grip, v.input.ray
}

// answerGrab looks for a body under a page's press.
func (in *input) answerGrab(s subject, to *page) {
	if in.grabber != to || in.grabbing == nil {
		return
	}
	to.grab, in.grip = in.grabbing.Value, s.grip(in.grabbing.Ray)
	in.grabbing = nil
	if in.grip == nil {
		in.grabber = nil
	} else {
		in.grip.reach = to.camera.Reach
	}
}
