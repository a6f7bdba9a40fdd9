package playground

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const crateSide = 1.0 // m

// pyramid is a heap of crates, and a cannon.
type pyramid struct {
	set3D
	levels, speed, radius float64
}

func newPyramid() *pyramid { return &pyramid{levels: 11, speed: 60, radius: 0.9} }

func (p *pyramid) reset() {
	p.newWorld()
	p.addFloor(phys3.ShapeDef{})
	levels := int(p.levels)
	for level := range levels {
		side := levels - level
		tag := painted(gradient(float64(level)/(p.levels-1), blue, violet, pink, coral, amber), view.Plain)
		place := func(i int) float64 { return (float64(i) - float64(side-1)/2) * crateSide * 1.06 }
		for i := range side * side {
			crate := p.world.AddBody(phys3.BodyDef{Position: geom3.V(place(i%side), (float64(level)+0.5)*crateSide, place(i/side))})
			crate.AddShape(geom3.Box{Size: geom3.V(1, 1, 1).Scale(crateSide)}, phys3.ShapeDef{Density: phys3.Some(60), Tag: tag})
		}
	}
}

func (p *pyramid) control(v *view.Viewer) float64 {
	v.Heading("Pyramid", "Click to fire a cannonball, or pull a crate out. However fast it flies, nothing passes through.")
	if v.Button("Fire") {
		p.fire(geom3.V(-3*p.levels, 0.4*p.levels, 0.6*p.levels), geom3.V(0, 0.42*p.levels, 0))
	}
	if v.Slider("Levels", &p.levels, 3, 20, 1) {
		p.reset()
	}
	v.Slider("Ball's speed, m/s", &p.speed, 20, 300, 5)
	v.Slider("Ball's radius, m", &p.radius, 0.1, 2, 0.1)
	if click, ok := v.Click3D(); ok {
		aim := p.aim(click)
		p.fire(click.From.Lerp(aim, 0.25), aim)
	}
	return 1
}

func (p *pyramid) fire(from, at geom3.Vec) {
	ball := p.world.AddBody(phys3.BodyDef{Position: from, Velocity: p.lob(from, at, p.speed)})
	ball.AddShape(geom3.Sphere{Radius: p.radius}, phys3.ShapeDef{
		Density: phys3.Some(900), RollingResistance: 0.2, Tag: painted(steel, view.Metal),
	})
}

func (p *pyramid) step(v *view.Viewer) {
	p.world.Step(dt)
	knock3D(v, p.world, view.Sound{Volume: 0.8, Pitch: 150, Seconds: 0.12, Noise: 0.45}, 18)
	p.removeStrays()
}

func (p *pyramid) show(v *view.Viewer) {
	half := 0.62 * p.levels
	p.present(v, view.Camera3D{Frame: geom3.Bounds{Min: geom3.V(-half, 0, -half), Max: geom3.V(half, p.levels, half)}})
}
