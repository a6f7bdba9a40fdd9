// Package wire is what passes between a viewer and its page. The page sends each [Request] as JSON. The viewer
// sends frames: a JSON header, then sections of packed little-endian numbers. view/web/wire.js is the other end.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
)

const (
	// MaxRequest is the longest request, in bytes.
	MaxRequest = 2048
	// MaxCoordinate bounds every number, in m, so that no ray or grab can overflow.
	MaxCoordinate = 1e11
	// minSpeed and maxSpeed bound the rate of play, as a share of the program's own.
	minSpeed, maxSpeed = 1.0 / 32, 8
)

// A Kind says what a request asks for, and so which of its fields count.
type Kind string

// The kinds of request.
const (
	Drawn   Kind = "drawn"   // a frame has been drawn, so another may come: Camera, Overlays, Profile
	Hold    Kind = "hold"    // what the user now holds: Controls, Ray
	Click   Kind = "click"   // Ray
	Aim     Kind = "aim"     // the pointer has gone down: Ray
	Select  Kind = "select"  // the body that it went down on
	Inspect Kind = "inspect" // Label is the ID of a body to select, or empty
	Grab    Kind = "grab"    // look for a body to drag: Ray; Value comes back with the answer
	Pull    Kind = "pull"    // the pointer has moved, so the drag begins
	Drop    Kind = "drop"    //
	Set     Kind = "set"     // a widget: Label, Value
	Pause   Kind = "pause"   // Value is 0 to go on
	Speed   Kind = "speed"   // Value
	Step    Kind = "step"    //
	Reset   Kind = "reset"   //
	Save    Kind = "save"    // the present moment, which comes back in a frame
)

// Vec is a point or a direction. In 2D its last number is zero.
type Vec [3]float64

// Ray is the line of sight through the pointer. In 2D all three points are the same.
type Ray struct {
	From Vec `json:"from"`
	To   Vec `json:"to"`
	// Point is on the ray, as deep as what the camera looks at.
	Point Vec `json:"point"`
}

// Camera says what a page sees.
type Camera struct {
	Focus Vec `json:"focus"`
	// Reach is half the height of the view at the focus, in m.
	Reach float64 `json:"reach"`
}

// Controls are the user's buttons and axes.
type Controls struct {
	Primary   bool       `json:"primary"`
	Secondary bool       `json:"secondary"`
	Stick     [2]float64 `json:"stick"`
	Tilt      [2]float64 `json:"tilt"`
}

// Overlays is a set of the things that a page can draw over a world.
type Overlays uint8

// The overlays that the viewer supplies. The page draws that for sleep by itself.
const (
	Joints Overlays = 1 << iota
	Contacts
	Normals
	Bounds
	Velocities
	Fields
	BlastRays
	Islands
)

// Request is a message from a page.
type Request struct {
	Kind     Kind     `json:"kind"`
	Label    string   `json:"label"`
	Value    float64  `json:"value"`
	Ray      Ray      `json:"ray"`
	Camera   Camera   `json:"camera"`
	Controls Controls `json:"controls"`
	Overlays Overlays `json:"overlays"`
	Profile  bool     `json:"profile"`
}

// Parse reads a request. Every number in one that it accepts is finite and within its range.
func Parse(data []byte) (Request, error) {
	if len(data) > MaxRequest {
		return Request{}, fmt.Errorf("a request may have %d bytes, got %d", MaxRequest, len(data))
	}
	var r Request
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return Request{}, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Request{}, errors.New("there is more after the request")
	}
	if err := r.validate(); err != nil {
		return Request{}, err
	}
	return r, nil
}

func (r *Request) validate() error {
	switch r.Kind {
	case Drawn, Hold, Click, Aim, Select, Inspect, Grab, Pull, Drop, Set, Pause, Step, Reset, Save:
	case Speed:
		if r.Value < minSpeed || r.Value > maxSpeed {
			return fmt.Errorf("value: must be from %v to %v, got %v", minSpeed, maxSpeed, r.Value)
		}
	default:
		return fmt.Errorf("kind: unknown, got %q", r.Kind)
	}
	if r.Camera.Reach < 0 {
		return fmt.Errorf("camera.reach: must not be negative, got %v", r.Camera.Reach)
	}
	return errors.Join(
		within("ray.from", MaxCoordinate, r.Ray.From[:]...),
		within("ray.to", MaxCoordinate, r.Ray.To[:]...),
		within("ray.point", MaxCoordinate, r.Ray.Point[:]...),
		within("camera.focus", MaxCoordinate, r.Camera.Focus[:]...),
		within("camera.reach", MaxCoordinate, r.Camera.Reach),
		within("controls.stick", 1, r.Controls.Stick[:]...),
		within("controls.tilt", 1, r.Controls.Tilt[:]...),
	)
}

func within(field string, limit float64, numbers ...float64) error {
	for _, number := range numbers {
		if math.Abs(number) > limit {
			return fmt.Errorf("%s: must be within %v of zero, got %v", field, limit, number)
		}
	}
	return nil
}
