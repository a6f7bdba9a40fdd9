package playground

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	courseWidth  = 4.0  // m
	courseFinish = 46.0 // m along x
	// A hero who is this low, in m, has fallen off.
	courseAbyss = -6
	// A jump counts if the hero lands within this many steps of the press.
	jumpGrace = 8
)

// checkpoints are where the hero starts, and starts again.
var checkpoints = [...]geom3.Vec{{}, {X: 12, Y: 1.5}, {X: 29, Y: 1.5}}

// course is steps, crates, a ferry, a slope, a seesaw and a one-way platform, for a character to cross.
type course struct {
	set3D
	hero  phys3.Character
	ferry phys3.Body

	speed, jumpSpeed float64
	stick            geom2.Vec
	state            courseState
}

type courseState struct {
	checkpoint int
	jumpUntil  int // the step until which a jump is wanted
	steps      int // on the clock
	finished   bool
}

func newCourse() *course { return &course{speed: 5, jumpSpeed: 6.5} }

// addDeck adds a static block by its extent along x and the height of its top.
func (c *course) addDeck(from, to, top float64) {
	addBlock3D(c.world.Ground(), geom3.V((from+to)/2, (top-1)/2, 0), geom3.V(to-from, top+1, courseWidth),
		phys3.ShapeDef{Tag: painted(slate, view.Plain)})
}

func (c *course) reset() {
	c.newWorld()
	c.state = courseState{}
	ground := c.world.Ground()
	c.addFloor(phys3.ShapeDef{Position: geom3.V(0, courseAbyss-1, 0)})
	c.addDeck(-3, 10.6, 0)
	for i := range 6 {
		crate := c.world.AddBody(phys3.BodyDef{Position: geom3.V(3.5, 0.3+0.6*float64(i/3), 0.64*float64(i%3-1))})
		crate.AddShape(geom3.Box{Size: geom3.V(0.6, 0.6, 0.6)}, phys3.ShapeDef{Density: phys3.Some(25), Tag: painted(oak, view.Wood)})
	}
	for i := range 6 {
		n := float64(i)
		addBlock3D(ground, geom3.V(8.8+0.3*n, 0.125+0.25*n, 0), geom3.V(3.6-0.6*n, 0.25, courseWidth-0.3-0.1*n),
			phys3.ShapeDef{Tag: painted(gradient(n/5, blue, violet), view.Plain)})
	}
	c.addDeck(10.6, 15, 1.5)

	c.ferry = c.world.AddBody(phys3.BodyDef{Type: phys3.Kinematic, Position: ferryAt(0)})
	c.ferry.AddShape(geom3.Box{Size: geom3.V(3, 0.4, 3)}, phys3.ShapeDef{Tag: painted(amber, view.Plain)})
	c.addDeck(25, 31, 1.5)

	plank := c.world.AddBody(phys3.BodyDef{Position: geom3.V(34, 1.4, 0)})
	plank.AddShape(geom3.Box{Size: geom3.V(5.8, 0.2, 2.4)}, phys3.ShapeDef{Density: phys3.Some(200), Tag: painted(oak, view.Wood)})
	c.world.AddHinge(ground, plank, plank.Position(), geom3.V(0, 0, 1), phys3.JointDef{
		Limits: phys3.Between(-0.12, 0.12), Spring: phys3.Spring{Hertz: 0.6, Damping: 0.5},
	})

	c.addDeck(37, 44.5, 1.5)
	addBlock3D(ground, geom3.V(39.5, 1.8, 0), geom3.V(3.4, 0.4, courseWidth-0.4), phys3.ShapeDef{Rotation: roll3D(0.3), Tag: painted(teal, view.Plain)})
	addBlock3D(ground, geom3.V(43, 3.4, 0), geom3.V(2.6, 0.15, courseWidth), phys3.ShapeDef{OneWay: geom3.V(0, 1, 0), Tag: painted(pink, view.Plain)})
	c.addDeck(44.5, 49, 3.9)
	for _, side := range []float64{-1.7, 1.7} {
		addBlock3D(ground, geom3.V(courseFinish, 5.3, side), geom3.V(0.15, 2.8, 0.15), phys3.ShapeDef{Tag: painted(mint, view.Glow)})
	}
	addBlock3D(ground, geom3.V(courseFinish, 6.7, 0), geom3.V(0.16, 0.15, 3.6), phys3.ShapeDef{Tag: painted(mint, view.Glow)})
	c.addHero()
}

func ferryAt(seconds float64) geom3.Vec { return geom3.V(20-3.4*math.Cos(0.8*seconds), 1.3, 0) }

func (c *course) addHero() {
	c.hero = c.world.AddCharacter(phys3.CharacterDef{Position: checkpoints[c.state.checkpoint], Mass: 70})
	for shape := range c.hero.Body().Shapes() {
		shape.SetTag(painted(coral, view.Plain))
	}
}

func (c *course) control(v *view.Viewer) float64 {
	v.Heading("Course", "Run with the arrow keys, WASD or a gamepad, and jump with Space. Ride the ferry, and jump up through the pink ledge.")
	if v.Button("Jump") {
		c.state.jumpUntil = c.world.Stats().Steps + jumpGrace
	}
	v.Slider("Running speed, m/s", &c.speed, 1, 12, 0.5)
	v.Slider("Jumping speed, m/s", &c.jumpSpeed, 2, 10, 0.5)
	c.stick = v.Stick()
	v.Readout("Time", fmt.Sprintf("%.1f s", float64(c.state.steps)*dt))
	if c.state.finished {
		v.Banner("Finished!")
	}
	return 1
}

func (c *course) step(v *view.Viewer) {
	steps := c.world.Stats().Steps
	c.ferry.MoveTo(geom3.Pose{Position: ferryAt(float64(steps+1) * dt)}, dt)
	c.world.Step(dt)
	knock3D(v, c.world, view.Sound{Volume: 0.6, Pitch: 220, Seconds: 0.08, Noise: 0.4}, 5)

	run, was := c.stick.Scale(c.speed/max(c.stick.Len(), 1)), c.hero.Velocity()
	velocity := was.Lerp(geom3.V(run.X, was.Y, -run.Y), 0.25).AddScaled(c.world.Gravity(), dt)
	if _, grounded := c.hero.Footing(); grounded && steps < c.state.jumpUntil {
		velocity.Y, c.state.jumpUntil = c.jumpSpeed, 0
		v.Play(view.Sound{Volume: 0.3, Pitch: 520})
	}
	c.hero.Move(velocity, dt)
	c.trackProgress()
}

func (c *course) trackProgress() {
	at, state := c.hero.Body().Position(), &c.state
	if next := state.checkpoint + 1; next < len(checkpoints) && at.X > checkpoints[next].X && at.Y > 0 {
		state.checkpoint = next
	}
	state.finished = state.finished || at.X > courseFinish && at.Y > 0
	if !state.finished && (state.steps > 0 || c.stick != geom2.Vec{}) {
		state.steps++
	}
	if at.Y < courseAbyss {
		c.hero.Body().Remove()
		c.addHero()
	}
}

func (c *course) keep() (restore func()) {
	hero, state := c.hero, c.state
	return func() { c.hero, c.state = hero, state }
}

func (c *course) show(v *view.Viewer) {
	c.present(v, view.Camera3D{
		Frame: geom3.Bounds{Min: geom3.V(-3, -2.5, -2), Max: geom3.V(8, 3.5, 2)}, From: geom3.V(-0.45, 0.42, 1), Follow: c.hero.Body(),
	})
}
