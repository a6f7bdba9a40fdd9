//carom:derive

package main

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// hangNet3D hangs a net of 100 by 100 balls from those of its top row that are fixed.
// It is sound while no joint has opened by more than maxGap.
func hangNet3D(workers int, ball geom3.Geometry, density, maxGap float64, fixed func(k int) bool, pin func(w *phys3.World, a, b phys3.Body, anchor geom3.Vec)) trial {
	const side = 100
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true, Workers: workers})
	var balls []phys3.Body
	for k := range side {
		for i := range side {
			def := phys3.BodyDef{Position: geom3.Vec{X: float64(k), Y: float64(-i)}}
			if i == 0 && fixed(k) {
				def.Type = phys3.Static
			}
			b := w.AddBody(def)
			b.AddShape(ball, phys3.ShapeDef{Density: phys3.Some(density), Filter: phys3.Filter{Group: -1}})
			if i > 0 {
				pin(w.World, balls[len(balls)-1], b, def.Position.Add(geom3.Vec{Y: 0.5}))
			}
			if k > 0 {
				pin(w.World, balls[len(balls)-side], b, def.Position.Add(geom3.Vec{X: -0.5}))
			}
			balls, w.starts = append(balls, b), append(w.starts, start3D{b, def.Position})
		}
	}
	return w.trial(func() verdict {
		var worst, sum float64 // max passes a NaN on, and a NaN is unsound
		for j := range w.Joints() {
			worst, sum = max(worst, j.Travel()), sum+j.Travel()
		}
		return verdict{
			sound:  worst <= maxGap && w.Stats().AwakeBodies > side*(side-1)-1,
			detail: fmt.Sprintf("worst gap %.3f m, mean gap %.4f m", worst, sum/float64(w.Stats().Joints)),
		}
	})
}
