//carom:derive

package view

import (
	"image/color"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

func (s *subject3D) appendParticles(frame *wire.Buffer, c *cloud, to *page) {
	if to.camera.Reach == 0 {
		return // it has yet to say what it sees
	}
	n := thinning(s.world.Stats().Particles, to)
	for system := range s.world.ParticleSystems() {
		if system.Len() == 0 {
			continue
		}
		def := system.Def()
		c.dimensions, c.sizes, c.colors, c.paint = dimensions3D, def.Sizes, def.Colors, ParticlePaint{}
		if len(c.sizes) == 0 {
			c.sizes = []float64{2 * def.Radius}
		}
		if len(c.colors) == 0 {
			c.colors = []color.NRGBA{{255, 255, 255, 255}}
		}
		if s.look.Particles != nil {
			c.paint = s.look.Particles(system)
		}
		c.positions = system.AppendPositions(c.positions[:0], unpack3D(to.camera.Focus))
		c.ages = system.AppendAges(c.ages[:0])
		if c.paint.TopSpeed > 0 {
			c.velocities = system.AppendVelocities(c.velocities[:0])
		}
		c.appendTo(frame, to.camera, n)
	}
}

func (s *subject3D) frameParticles(f *framing) {
	for system := range s.world.ParticleSystems() {
		for i := 0; i < system.Len(); i += system.Len()/framedParticles + 1 {
			var point extent
			particle := system.At(i)
			point.add(pack3D(particle.Position), pack3D(particle.Position))
			f.add(point, pack3D(particle.Velocity))
		}
	}
}

// noteBlasts keeps the rays of the last step's blasts, which are drawn for some steps.
func (s *subject3D) noteBlasts(b *blasts) {
	if !b.advance(s.world, s.world.Stats().Steps) {
		return
	}
	for def := range s.world.Blasts() {
		if def.Radius == 0 || len(b.rays) > maxBlastRays {
			continue
		}
		for _, hit := range s.world.BlastRays(def, blastRays3D, nil) {
			b.rays = append(b.rays, blastRay{pack3D(def.Center), pack3D(hit.Point), hit.Shape.Valid(), b.step})
		}
	}
}

// field marks the source, range and region of a field, and the way that an even one pushes.
func (p pen3D) field(def phys3.FieldDef) {
	p.dot(def.Position, sourceInk)
	p.ball(def.Position, p.mark)
	if def.Radius > 0 {
		p.ball(def.Position, def.Radius)
	}
	if def.Region != nil {
		p.region(def.Region, geom3.Pose{Position: def.Position, Rotation: def.Rotation})
	}
	way := map[phys3.FieldType]geom3.Vec{phys3.UniformField: def.Acceleration, phys3.WindField: def.Velocity}[def.Type]
	p.line(def.Position, def.Position.AddScaled(way.Unit(), 4*p.mark), fieldInk)
}

func (p pen3D) ball(center geom3.Vec, radius float64) {
	ballOutline3D(center, radius, func(from, to geom3.Vec) { p.line(from, to, fieldInk) })
}
