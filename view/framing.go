package view

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	// framedParticles is how many particles of a system stand for all of it.
	framedParticles = 256
	// leavingCosine tells what moves away from a scene from what circles or swings about it.
	leavingCosine = 0.5
)

// An extent is a box of either dimension that grows to hold things. The zero value holds nothing.
type extent struct {
	geom3.Bounds
	filled bool
}

func (e *extent) add(low, high wire.Vec) {
	e.join(extent{geom3.Bounds{Min: unpack3D(low), Max: unpack3D(high)}, true})
}

func (e *extent) join(other extent) {
	switch {
	case !e.filled:
		*e = other
	case other.filled:
		e.Bounds = e.Union(other.Bounds)
	}
}

func (e extent) corners() [2]wire.Point { return corners3D(e.Bounds) }

// A framing finds the part of a world that is worth looking at: all of it but what has left, such as a body that
// fell off the level.
type framing struct {
	level  extent // what is static
	movers []mover
}

// A mover is a body or a particle.
type mover struct {
	extent
	velocity geom3.Vec
}

func (f *framing) add(box extent, velocity wire.Vec) {
	if box.filled {
		f.movers = append(f.movers, mover{box, unpack3D(velocity)})
	}
}

// frame leaves out what is on its way out, with no gravity to bring it back, and is further from the rest than that is wide.
func (f *framing) frame(gravity wire.Vec) extent {
	rest := f.core()
	middle := rest.Center()
	for _, m := range f.movers {
		leaving := m.velocity.Unit().Dot(m.Center().Sub(middle).Unit()) > leavingCosine
		if !leaving || m.velocity.Dot(unpack3D(gravity)) < 0 {
			rest.join(m.extent)
		}
	}
	near := rest.Grow(rest.Size().Len())
	for _, m := range f.movers {
		if near.Overlaps(m.Bounds) {
			rest.join(m.extent)
		}
	}
	return rest
}

// core returns the level or, without one, the things that are no faster than the mean.
func (f *framing) core() (core extent) {
	if f.level.filled {
		return f.level
	}
	mean, least := 0.0, math.Inf(1)
	for _, m := range f.movers {
		mean, least = mean+m.velocity.Len()/float64(len(f.movers)), min(least, m.velocity.Len())
	}
	for _, m := range f.movers {
		if m.velocity.Len() <= max(mean, least) { // rounding may put the mean below them all
			core.join(m.extent)
		}
	}
	return core
}
