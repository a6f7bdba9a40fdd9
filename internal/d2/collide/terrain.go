package collide

import "github.com/carom-physics/carom/geom2"

// A shape in the plane is near few segments, so they are all collided one by one.
type terrain struct{}

func (terrain) take(*Gatherer, *Shape, *geom2.Pose, *Part, *Approach, Neighbours, Neighbours) {}
