package view

import (
	"slices"

	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	// blastSteps is how long a blast's rays take to fade.
	blastSteps   = 40
	maxBlastRays = 10_000
)

// blasts are the rays of a world's latest blasts.
type blasts struct {
	world any
	step  int
	rays  []blastRay
}

type blastRay struct {
	from, to wire.Vec
	hit      bool
	step     int
}

// advance forgets the rays that have faded, and reports whether the step is a new one.
func (b *blasts) advance(world any, step int) bool {
	if world == b.world && step == b.step {
		return false
	}
	b.rays = slices.DeleteFunc(b.rays, func(r blastRay) bool { return world != b.world || r.step > step || r.step <= step-blastSteps })
	b.world, b.step = world, step
	return true
}

func (b *blasts) appendLines(lines *wire.Buffer) {
	for _, ray := range b.rays {
		left := 1 - float64(b.step-ray.step)/blastSteps
		if ray.hit {
			lines.Line(ray.from, ray.to, 1.5, newInk(0, 0xffc857, uint8(230*left)).color)
			lines.Line(ray.to, ray.to, 4, newInk(0, 0xfff3d0, uint8(255*left)).color)
		} else {
			lines.Line(ray.from, ray.to, 1, newInk(0, 0xff7a59, uint8(130*left)).color)
		}
	}
}
