//carom:derive

package main

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

type simulation3D struct {
	*scene.Scene3D
	hertz float64
}

func build3D(file *scene.File, options scene.Options) (simulation, error) {
	built, err := file.Build3D(options)
	return simulation3D{built, file.Hertz()}, err
}

func (s simulation3D) state() state {
	stats := s.World().Stats()
	now := state{
		Step:      stats.Steps,
		Time:      float64(stats.Steps) / s.hertz,
		Hash:      fmt.Sprintf("%016x", s.World().Hash()),
		Kernels:   phys3.Kernels(),
		Bodies:    []bodyState{},
		Particles: []systemState{},

		bodies:    stats.Bodies - 1, // without the world's own ground
		awake:     stats.AwakeBodies,
		contacts:  stats.Contacts,
		particles: stats.Particles,
	}
	for name, body := range s.NamedBodies() {
		now.Bodies = append(now.Bodies, bodyState{
			Name:            name,
			Position:        vec3D(body.Position()),
			Rotation:        rot3D(body.Rotation()),
			Velocity:        vec3D(body.Velocity()),
			AngularVelocity: angular3D(body.AngularVelocity()),
			Mass:            numbers{body.Mass()},
			Asleep:          body.Asleep(),
			status:          status3D(body),
		})
	}
	for name, system := range s.NamedParticleSystems() {
		now.Particles = append(now.Particles, systemState3D(name, system))
	}
	return now
}

func systemState3D(name string, system phys3.ParticleSystem) systemState {
	listed := min(system.Len(), maxListedParticles)
	s := systemState{Name: name, Count: system.Len(), Positions: make([]numbers, listed), Velocities: make([]numbers, listed)}
	for i := range listed {
		p := system.At(i)
		s.Positions[i], s.Velocities[i] = vec3D(p.Position), vec3D(p.Velocity)
	}
	return s
}

func status3D(body phys3.Body) string {
	switch {
	case !body.Enabled():
		return "disabled"
	case body.Type() == phys3.Static:
		return "static"
	case body.Asleep():
		return "asleep"
	default:
		return "awake"
	}
}

func (s simulation3D) faults() (names []string) {
	for body := range s.World().Faults() {
		names = append(names, s.BodyName(body))
	}
	return names
}

func (s simulation3D) times() profile {
	t := s.World().Stats().Times
	return profile{t.Bodies, t.Broad, t.Narrow, t.Solver, t.Impacts, t.Particles, t.Events}
}

// diff3D returns the first difference between the worlds of two files, or nothing.
func diff3D(first, second *scene.File) (string, error) {
	a, errA := first.Build3D(scene.Options{})
	b, errB := second.Build3D(scene.Options{})
	if err := cmp.Or(errA, errB); err != nil {
		return "", err
	}
	d, differ := phys3.Diff(a.World(), b.World())
	if !differ {
		return "", nil
	}
	for _, built := range [...]*scene.Scene3D{a, b} {
		if body, exists := built.World().Body(d.Body); exists && built.BodyName(body) != "" {
			d.Body = 0
			return fmt.Sprintf("body %q: %v", built.BodyName(body), d), nil
		}
	}
	return d.String(), nil
}
