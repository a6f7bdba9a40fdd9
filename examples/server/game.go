package main

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// The rules, which the server and its clients share: each player rolls a ball among crates.

const (
	hertz = 60
	seats = 4 // in a room
)

// An input is what one player does in one tick. Small integers need no checking, and read the same everywhere.
type input struct {
	X, Z int8
	Jump bool
}

// A move takes an input to the server.
type move struct {
	Tick  int
	Input input
}

// A welcome is the server's first message.
type welcome struct {
	Seat     int
	Snapshot []byte
}

// A frame is the server's word on one tick: what everyone did, and the world's hash afterwards.
type frame struct {
	Inputs [seats]input
	Hash   uint64
}

// newArena tags each player's ball with its seat plus one.
func newArena() *phys3.World {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{})
	for seat, side := range [seats]geom3.Vec{{X: 1}, {Z: 1}, {X: -1}, {Z: -1}} {
		wall := geom3.Box{Size: geom3.V(17, 2, 17).Sub(side.Abs().Scale(16))}
		w.Ground().AddShape(wall, phys3.ShapeDef{Position: side.Scale(8).Add(geom3.V(0, 1, 0))})
		ball := w.AddBody(phys3.BodyDef{Position: side.Scale(3).Add(geom3.V(0, 0.5, 0)), Mass: 2, AngularDamping: 1, Tag: uint64(seat + 1)})
		ball.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{Restitution: 0.3})
	}
	for n := range 12 {
		crate := w.AddBody(phys3.BodyDef{Position: geom3.V(float64(n%2), float64(n/4), float64(n/2%2)).Add(geom3.V(-0.5, 0.5, -0.5))})
		crate.AddShape(geom3.Box{Size: geom3.V(0.9, 1, 0.9)}, phys3.ShapeDef{Density: phys3.Some(0.3)})
	}
	return w
}

// advance plays one tick. It keeps no state but the world, so rolling that back undoes all of it.
func advance(w *phys3.World, inputs [seats]input) {
	for ball := range w.Bodies() {
		if ball.Tag() == 0 || inputs[ball.Tag()-1] == (input{}) {
			continue
		}
		in := inputs[ball.Tag()-1]
		ball.ApplyForce(geom3.V(float64(in.X), 0, float64(in.Z)).Scale(0.2))
		if in.Jump && standing(ball) {
			ball.ApplyImpulse(geom3.V(0, 8, 0))
		}
	}
	w.Step(1.0 / hertz)
}

func standing(ball phys3.Body) bool {
	for contact := range ball.Contacts() {
		if contact.Normal.Y > 0.7 {
			return true
		}
	}
	return false
}
