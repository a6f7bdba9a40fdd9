package view

import (
	"encoding/binary"
	"image/color"
	"math"

	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	// rampKeys is the most sizes, and the most colours, that a system has.
	rampKeys = 16
	// cubeReaches is the side of the cube in which particles are sent, in halves of the page's view. Sixteen
	// bits across it are finer than a pixel.
	cubeReaches = 24
)

// ParticlePaint says how particles look, beyond the sizes and colours of their system.
// The zero value draws them as dust, which hides what is behind it.
type ParticlePaint struct {
	// Glow adds their light to what is behind them.
	Glow bool
	// TopSpeed, unless it is zero, spreads the system's colours over speeds up to this, in m/s, and not over life.
	TopSpeed float64
}

// A cloud is one system's particles as the engine gives them, relative to a page's focus.
type cloud struct {
	dimensions                  int
	positions, velocities, ages []float32
	sizes                       []float64
	colors                      []color.NRGBA
	paint                       ParticlePaint
	packed                      wire.Buffer
}

// thinning returns n such that every n-th of some particles is within a page's budget.
func thinning(particles int, to *page) int {
	return max(1, (particles+to.pace.budget()-1)/to.pace.budget())
}

// appendTo appends every n-th particle that is in the cube round a page's focus.
func (c *cloud) appendTo(frame *wire.Buffer, camera wire.Camera, n int) {
	side, glow := cubeReaches*camera.Reach, 0.0
	if c.paint.Glow {
		glow = 1
	}
	c.packed = c.packed[:0]
	c.packed.Float(camera.Focus[0]-side/2, camera.Focus[1]-side/2, camera.Focus[2]-side/2, side)
	c.packed.Float(float64(n), glow, float64(len(c.sizes)), float64(len(c.colors)))
	for i := range rampKeys {
		c.packed.Float(c.sizes[min(i, len(c.sizes)-1)])
	}
	for i := range rampKeys {
		key := c.colors[min(i, len(c.colors)-1)]
		c.packed.Float(float64(key.R)/255, float64(key.G)/255, float64(key.B)/255, float64(key.A)/255)
	}
	c.pack(float32(1<<16/side), n)
	frame.Section(wire.TagParticles, c.packed)
}

// pack appends 8 bytes a particle: three coordinates, then its place among the sizes and among the colours.
func (c *cloud) pack(perMetre float32, n int) {
	const middle, limit = 1 << 15, 1 << 16
	packed, d, perSpeed := c.packed, c.dimensions, float32(255/c.paint.TopSpeed)
	for i := 0; i < len(c.ages); i += n {
		at := c.positions[i*d : (i+1)*d]
		x, y, z := at[0]*perMetre+middle, at[1]*perMetre+middle, float32(middle)
		if d == 3 {
			z += at[2] * perMetre
		}
		if !(x >= 0 && x < limit && y >= 0 && y < limit && z >= 0 && z < limit) {
			continue
		}
		age := uint8(c.ages[i] * 255)
		tint := age
		if c.paint.TopSpeed > 0 {
			var square float32
			for _, part := range c.velocities[i*d : (i+1)*d] {
				square += part * part
			}
			tint = 255
			if key := float32(math.Sqrt(float64(square))) * perSpeed; key < 255 {
				tint = uint8(key)
			}
		}
		packed = binary.LittleEndian.AppendUint64(packed,
			uint64(uint16(x))|uint64(uint16(y))<<16|uint64(uint16(z))<<32|uint64(age)<<48|uint64(tint)<<56)
	}
	c.packed = packed
}
