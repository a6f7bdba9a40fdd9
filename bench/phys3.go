//carom:derive

package main

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// world3D is a scene under construction. It remembers where each dynamic body began.
type world3D struct {
	*phys3.World
	starts []start3D
}

type start3D struct {
	body phys3.Body
	at   geom3.Vec
}

func newWorld3D(def phys3.WorldDef) *world3D { return &world3D{World: phys3.NewWorld(def)} }

func (w *world3D) add(def phys3.BodyDef, geometry geom3.Geometry, density float64) {
	w.addBody(def).AddShape(geometry, phys3.ShapeDef{Density: phys3.Some(density)})
}

// addBody adds a dynamic body without shapes.
func (w *world3D) addBody(def phys3.BodyDef) phys3.Body {
	body := w.AddBody(def)
	w.starts = append(w.starts, start3D{body, def.Position})
	return body
}

// addFloor adds a static box whose top is at y = 0.
func (w *world3D) addFloor(size geom3.Vec) phys3.Body {
	floor := w.AddBody(phys3.BodyDef{Type: phys3.Static, Position: geom3.Vec{Y: -size.Y / 2}})
	floor.AddShape(geom3.Box{Size: size}, phys3.ShapeDef{})
	return floor
}

// addPyramid stacks unit boxes in a triangle, from the centre of the bottom left one.
func (w *world3D) addPyramid(first geom3.Vec, rows int, box geom3.Box, density float64) {
	for i := range rows {
		for k := range rows - i {
			at := first.Add(geom3.Vec{X: float64(i)/2 + float64(k), Y: float64(i)})
			w.add(phys3.BodyDef{Position: at}, box, density)
		}
	}
}

func (w *world3D) trial(check func() verdict) trial {
	world := w.World // without the starts, which are not the engine's memory
	times := func() stageTimes {
		t := world.Stats().Times
		return stageTimes{t.Bodies + t.Events, t.Broad, t.Narrow, t.Solver, t.Impacts}
	}
	return trial{bodies: len(w.starts), step: func() { world.Step(dt) }, check: check, times: times, world: world}
}

// standing makes a trial that is sound while its pyramids of so many rows stand.
func (w *world3D) standing(rows int) trial {
	return w.trial(func() verdict {
		var top, sink, slide float64 // max passes a NaN on, and a NaN is unsound
		for _, s := range w.starts {
			moved := s.body.Position().Sub(s.at)
			top, sink = max(top, s.body.Position().Y), max(sink, math.Abs(moved.Y))
			moved.Y = 0
			slide = max(slide, moved.Len())
		}
		return verdict{
			sound:  sink <= maxSink*float64(rows) && slide < maxSlide,
			detail: fmt.Sprintf("top at %.2f m, worst sink %.3f m, worst slide %.3f m", top, sink, slide),
		}
	})
}

// contained makes a trial that is sound while every body is finite, and none has escaped.
func (w *world3D) contained(escaped func(at geom3.Vec) bool) trial {
	return w.trial(func() verdict {
		var out, broken int
		for _, s := range w.starts {
			if at := s.body.Position(); !at.IsFinite() || !s.body.Velocity().IsFinite() || !s.body.Enabled() {
				broken++
			} else if escaped(at) {
				out++
			}
		}
		return verdict{sound: out+broken == 0, detail: fmt.Sprintf("%d escaped, %d not finite", out, broken)}
	})
}
