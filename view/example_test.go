package view_test

import (
	"log"
	"net/http"
	"time"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view"
)

// This world can be watched, paused, dragged about and tuned at http://localhost:7077/.
func Example() {
	w := phys2.NewWorld(phys2.WorldDef{})
	w.Ground().AddShape(geom2.Plane{Normal: geom2.V(0, 1)}, phys2.ShapeDef{})
	w.AddBody(phys2.BodyDef{Position: geom2.V(0, 4)}).AddShape(geom2.Circle{Radius: 0.5}, phys2.ShapeDef{Restitution: 0.9})

	v := view.New(view.Options{})
	go func() { log.Fatal(http.ListenAndServe("localhost:7077", v)) }()

	gravity := 0.0
	for range time.Tick(time.Second / 60) {
		if v.Slider("Gravity, m/s²", &gravity, 0, 30, 0.1) {
			w.SetGravity(geom2.V(0, -gravity))
		}
		v.Grab2D(w)
		for range v.Steps(1) {
			w.Step(1.0 / 60)
		}
		v.Show2D(w, view.Look2D{})
	}
}
