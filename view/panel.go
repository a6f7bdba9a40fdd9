package view

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/view/internal/wire"
)

// maxWidgets bounds a panel's widgets and its warnings, for a program that declares widgets and never shows a frame.
const maxWidgets = 256

// Heading gives this frame a title and a line of help. Like all text, they are never read as HTML.
func (v *Viewer) Heading(title, help string) {
	if v.lock() {
		defer v.mu.Unlock()
		v.panel.Title, v.panel.Help = title, help
	}
}

// Banner writes a few words large across this frame.
func (v *Viewer) Banner(text string) {
	if v.lock() {
		defer v.mu.Unlock()
		v.panel.Banner = text
	}
}

// Alert shows an error in this frame, unless it is nil. The user can close it, until its text changes.
func (v *Viewer) Alert(err error) {
	if err != nil && v.lock() {
		defer v.mu.Unlock()
		v.panel.Error = err.Error()
	}
}

// Warn shows warnings in this frame, such as those of a scene file. The user can close them, until they change.
func (v *Viewer) Warn(warnings ...string) {
	if v.lock() {
		defer v.mu.Unlock()
		v.panel.Warnings = append(v.panel.Warnings, warnings[:min(len(warnings), maxWidgets-len(v.panel.Warnings))]...)
	}
}

// Readout shows a labelled value in this frame, such as a score.
func (v *Viewer) Readout(label, text string) {
	v.widget(wire.Widget{Kind: "readout", Label: label, Text: text}, nil)
}

// Button shows a button in this frame, and reports whether it has been pressed. Space and a gamepad's
// first button press the frame's first button.
func (v *Viewer) Button(label string) (pressed bool) {
	v.widget(wire.Widget{Kind: "button", Label: label}, func(float64) float64 {
		pressed = true
		return 0
	})
	return pressed
}

// Slider shows a slider for a value in this frame, and reports whether the user has changed it. The new value is
// from low to high and, unless step is zero, a whole number of steps above low.
func (v *Viewer) Slider(label string, value *float64, low, high, step float64) (changed bool) {
	return v.slider("slider", label, value, low, high, step)
}

func (v *Viewer) slider(kind, label string, value *float64, low, high, step float64) (changed bool) {
	slider := wire.Widget{
		Kind: kind, Label: label,
		Value: wire.Number(*value), Min: wire.Number(low), Max: wire.Number(high), Step: wire.Number(step),
	}
	v.widget(slider, func(asked float64) float64 {
		if step > 0 {
			asked = low + math.Round((asked-low)/step)*step
		}
		asked = min(max(asked, low), high)
		changed, *value = asked != *value, asked
		return asked
	})
	return changed
}

// timelineLabel is one that no other widget is likely to have.
const timelineLabel = "\x00timeline"

// Timeline shows a time in the toolbar in this frame, on a line from first to last, all in s. It reports whether
// the user has moved the time, which also pauses [Viewer.Steps]. It is for the program to take its world there,
// say by [phys3.World.Rollback].
func (v *Viewer) Timeline(seconds *float64, first, last float64) (changed bool) {
	return v.slider("timeline", timelineLabel, seconds, first, last, 0)
}

// Choice shows a choice between options in this frame, and reports whether the user has changed it. The new
// value is an index into the options.
func (v *Viewer) Choice(label string, value *int, options ...string) (changed bool) {
	if !v.Watched() {
		return false
	}
	choice := wire.Widget{Kind: "choice", Label: label, Value: wire.Number(*value), Options: slices.Clone(options)}
	v.widget(choice, func(asked float64) float64 {
		if asked >= 0 && asked < float64(len(options)) {
			changed, *value = int(asked) != *value, int(asked)
		}
		return float64(*value)
	})
	return changed
}

// widget adds to the panel. If a page has asked for a new value, accept returns the one that counts.
func (v *Viewer) widget(widget wire.Widget, accept func(asked float64) float64) {
	if !v.lock() {
		return
	}
	defer v.mu.Unlock()
	if asked, ok := v.input.now.values[widget.Label]; ok && accept != nil {
		delete(v.input.now.values, widget.Label)
		widget.Value = wire.Number(accept(asked))
	}
	if len(v.panel.Widgets) < maxWidgets {
		v.panel.Widgets = append(v.panel.Widgets, widget)
	}
}
