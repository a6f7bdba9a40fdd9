//carom:derive

// Package tour drives 3D worlds through every feature, and notes all that they report.
// Its own arithmetic keeps the engine's rules, so that any difference between machines is the engine's.
package tour

import (
	"fmt"
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/machines/transcript"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

const (
	tick    = 1.0 / 60
	gravity = 9.81
	// The transcript gets its lines after each leg. Emulation is slow, and that keeps the runs short.
	legSteps, tourSteps, sceneSteps, resumedSteps = 15, 90, 30, 4
)

// A tour is one world, and what is done to it.
type tour struct {
	*phys3.World
	*transcript.Log
	random *rand.Rand
	script []func(step int)
}

var tours = []struct {
	name         string
	build        func(*tour)
	substepLimit int
}{
	{name: "heap", build: (*tour).heap},
	{name: "stacks", build: (*tour).stacks},
	{name: "impacts", build: (*tour).impacts},
	{name: "extremes", build: (*tour).extremes},
	{name: "levels", build: (*tour).levels},
	{name: "characters", build: (*tour).characters},
	{name: "joints", build: (*tour).joints},
	{name: "chains", build: (*tour).chains},
	{name: "fields", build: (*tour).fields},
	{name: "blasts", build: (*tour).blasts},
	{name: "strains", build: (*tour).strains, substepLimit: 128},
	{name: "crowds", build: (*tour).crowds},
	{name: "births", build: (*tour).births},
	{name: "queries", build: (*tour).queries},
	{name: "spray", build: (*tour).spray},
	{name: "rules", build: (*tour).rules, substepLimit: 64},
	{name: "panes", build: (*tour).panes, substepLimit: 64},
	{name: "clockwork", build: (*tour).clockwork, substepLimit: 64},
	{name: "robots", build: (*tour).robots, substepLimit: 32},
	{name: "regions", build: (*tour).regions},
	{name: "water", build: (*tour).water, substepLimit: 64},
	{name: "earthworks", build: (*tour).earthworks, substepLimit: 64},
	{name: "materials", build: (*tour).materials, substepLimit: 64},
	{name: "props", build: (*tour).props, substepLimit: 16},
	{name: "vehicles", build: (*tour).vehicles, substepLimit: 64},
}

// TakeAll takes every tour.
func TakeAll(log *transcript.Log, workers int) {
	for i, plan := range tours {
		world := phys3.NewWorld(phys3.WorldDef{Gravity: xy(0, -gravity), SubstepLimit: plan.substepLimit, Workers: workers})
		t := &tour{World: world, Log: log, random: rand.New(rand.NewPCG(uint64(i), 1))}
		plan.build(t)
		t.take(plan.name, tourSteps, func() { t.Step(tick) })
	}
}

// Play runs a scene file as a tour.
func Play(log *transcript.Log, name string, file *scene.File, workers int) error {
	built, err := file.Build3D(scene.Options{Workers: workers})
	if err != nil {
		return err
	}
	(&tour{World: built.World(), Log: log}).take(name, sceneSteps, built.Step)
	return nil
}

func (t *tour) take(name string, steps int, advance func()) {
	for step := 1; step <= steps; step++ {
		advance()
		t.noteEvents()
		for _, action := range t.script {
			action(step)
		}
		if step%legSteps == 0 {
			t.noteState()
			t.Flush(fmt.Sprintf("3D %s, by step %d", name, step))
		}
	}
	t.resume(name)
	t.Flush("3D " + name + ", at the end")
}

// every does something after each step whose number is a multiple of period.
func (t *tour) every(period int, action func()) {
	t.script = append(t.script, func(step int) {
		if step%period == 0 {
			action()
		}
	})
}

// after does something once, after a step.
func (t *tour) after(steps int, action func()) {
	t.script = append(t.script, func(step int) {
		if step == steps {
			action()
		}
	})
}

// within returns a random number that is at most so far from zero.
func (t *tour) within(reach float64) float64 {
	return float64(reach * float64(t.random.Int32()-1<<30) / (1 << 30))
}

func (t *tour) vec(reach float64) geom3.Vec {
	return xyz(t.within(reach), t.within(reach), t.within(reach))
}

func (t *tour) spin(reach float64) geom3.Angular {
	return about(t.within(reach), t.within(reach), t.within(reach))
}

// nth returns the nth point of a row.
func nth(n int, first, spacing geom3.Vec) geom3.Vec { return first.AddScaled(spacing, float64(n)) }

func xy(x, y float64) geom3.Vec { return xyz(x, y, 0) }

func box(width, height, depth float64) geom3.Geometry {
	return geom3.Box{Size: xyz(width, height, depth)}
}

func cube(size float64) geom3.Geometry { return box(size, size, size) }

func (t *tour) add(geometry geom3.Geometry, body phys3.BodyDef, shape phys3.ShapeDef) phys3.Body {
	added := t.AddBody(body)
	added.AddShape(geometry, shape)
	return added
}

func (t *tour) put(geometry geom3.Geometry, at geom3.Vec) phys3.Body {
	return t.add(geometry, phys3.BodyDef{Position: at}, phys3.ShapeDef{})
}

func (t *tour) fix(geometry geom3.Geometry, def phys3.ShapeDef) phys3.Shape {
	return t.Ground().AddShape(geometry, def)
}

func (t *tour) floor() { t.fix(geom3.Plane{Normal: xy(0, 1)}, phys3.ShapeDef{}) }

// scatter drops tumbling solids of every kind, in rows of ten above a point.
func (t *tour) scatter(count int, above geom3.Vec) (bodies []phys3.Body) {
	solids := everySolid()
	for n := range count {
		at := nth(n/10, nth(n%10, above.Add(xy(-5, 0)), xy(1.1, 0)), xy(0.1, 1.1)).Add(t.vec(0.1))
		body := phys3.BodyDef{Position: at, Rotation: geom3.Turn(t.spin(2)), Velocity: t.vec(2), AngularVelocity: t.spin(4)}
		shape := phys3.ShapeDef{Restitution: max(0, t.within(0.7)), RollingResistance: max(0, t.within(0.05))}
		bodies = append(bodies, t.add(solids[t.random.Int32N(int32(len(solids)))], body, shape))
	}
	return bodies
}

// shoot fires a small fast solid at a point.
func (t *tour) shoot(from, at geom3.Vec) {
	geometry := []geom3.Geometry{ball(0.05), cube(0.1), geom3.Capsule{Radius: 0.03, Length: 0.3}}[t.random.Int32N(3)]
	body := phys3.BodyDef{Position: from, Velocity: at.Sub(from).Unit().Scale(150), AngularVelocity: t.spin(20), Mass: 0.05}
	t.add(geometry, body, phys3.ShapeDef{Restitution: max(0, t.within(0.8))})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
