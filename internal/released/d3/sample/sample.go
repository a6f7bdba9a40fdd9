//carom:derive

// Package sample makes 3D worlds with every feature, and describes any world. It uses the public API alone.
package sample

import (
	"bytes"
	"errors"
	"fmt"
	"maps"

	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

const dt = 1.0 / 60

// A Run is a world, with its scene if it has one, and the events that a game has seen of it.
type Run struct {
	world *phys3.World
	file  *scene.File
	scene *scene.Scene3D
	known *phys3.Library // whose geometry its snapshot only names
	open  record.Ledger
	err   error // what has gone wrong in its steps
}

// Play runs a scene file or a Tiled map for some steps, and then changes the world as a game might.
func Play(path string, steps int) (*Run, error) {
	file, err := scene.Load(path)
	if err != nil {
		return nil, err
	}
	r, err := build(file, record.Ledger{})
	if err != nil {
		return nil, err
	}
	for range steps {
		r.step()
	}
	r.solid(ball(0.25), phys3.BodyDef{Position: xy(-20, 30)}, phys3.ShapeDef{})
	if joint, ok := r.scene.Joint("wheel"); ok {
		joint.Remove()
	}
	if body, ok := r.scene.Body("mark"); ok {
		body.Remove()
	}
	return r, nil
}

func build(file *scene.File, open record.Ledger) (*Run, error) {
	built, err := file.Build3D(scene.Options{})
	if err != nil {
		return nil, err
	}
	return &Run{world: built.World(), file: file, scene: built, open: open}, nil
}

// Restore opens a snapshot, of a world in which these touches and visits were open. That of [Known] needs the library.
func Restore(data []byte, open record.Ledger, withLibrary bool) (*Run, error) {
	r := &Run{world: phys3.NewWorld(phys3.WorldDef{}), open: maps.Clone(open)}
	if withLibrary {
		r.known = library()
	}
	_, err := r.world.RestoreWith(data, r.known)
	return r, err
}

// Resume is [Restore] for a saved run.
func Resume(data []byte, open record.Ledger) (*Run, error) {
	file, err := scene.Parse("saved run", data)
	if err != nil {
		return nil, err
	}
	return build(file, maps.Clone(open))
}

// Save returns a saved run if there is a scene, and otherwise a snapshot.
func (r *Run) Save() ([]byte, error) {
	if r.scene == nil {
		return r.world.SnapshotWith(nil, phys3.SnapshotDef{Known: r.known}), nil
	}
	var data bytes.Buffer
	err := r.scene.Save(&data)
	return data.Bytes(), err
}

// step takes a step, and checks its events.
func (r *Run) step() {
	if r.scene != nil {
		r.scene.Step()
	} else {
		r.world.Step(dt)
	}
	for e := range r.world.Touches() {
		r.fail(r.open.Enter("touch "+spell(e.A)+" "+spell(e.B), e.Began))
	}
	for e := range r.world.Visits() {
		r.fail(r.open.Enter("visit "+spell(e.Sensor)+" "+spell(e.Visitor), e.Entered))
	}
	for e := range r.world.Splashes() {
		r.fail(r.open.Enter(fmt.Sprint("splash ", e.Body.ID()), e.Entered))
	}
	for b := range r.world.Faults() {
		r.fail(fmt.Errorf("body %d is faulty", b.ID()))
	}
}

func (r *Run) fail(err error) { r.err = errors.Join(r.err, err) }

// spell gives all that an event can ask of a shape, even a removed one.
func spell(s phys3.Shape) string {
	return fmt.Sprintf("%d,%d,%d,%d", s.ID(), s.Tag(), s.Body().ID(), s.Body().Tag())
}
