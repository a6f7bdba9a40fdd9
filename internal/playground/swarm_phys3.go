//carom:derive

package playground

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// swarm3D is a great many particles, and a field that follows the pointer.
type swarm3D struct {
	set3D
	swarmSettings
	particles phys3.ParticleSystem
	pointer   phys3.Field
}

func (s *swarm3D) reset() {
	s.newWorld()
	s.pointer = s.world.AddField(phys3.FieldDef{Disabled: true})
	count := swarmCounts[s.count]
	def := phys3.ParticleSystemDef{Capacity: count, Drag: s.drag, GravityScale: phys3.Some(0)}
	fine := math.Sqrt(200_000 / float64(count)) // more particles are smaller, and give the same light
	[...]func(phys3.ParticleSystemDef, float64){nebula: s.addNebula, cloud: s.addCloud, smoke: s.addSmoke, snow: s.addSnow}[s.preset](def, fine)
}

func (s *swarm3D) addNebula(def phys3.ParticleSystemDef, fine float64) {
	def.Sizes = []float64{0.038 * fine}
	def.Colors = ramp(pick3D(0.42, 0.3), 0x1838c8, 0x2a6cff, 0x3f9bff, 0xa05cff, 0xff5fa8, 0xff8a50, 0xffc070, 0xffe2b0)
	s.particles = s.world.AddParticleSystem(def)
	s.world.AddField(phys3.FieldDef{Strength: nebulaPull, Softening: phys3.Some(0.08)})
	s.addStars()
}

// addStars fills the nebula up. The first stars are of every age, so that they do not all die together.
func (s *swarm3D) addStars() {
	steps := s.world.Stats().Steps
	random := rand.New(rand.NewPCG(uint64(steps), 0))
	for range swarmCounts[s.count] - s.particles.Len() {
		star := newStar(random)
		born := phys3.Particle{Position: disc3D(star.x, star.y, star.height), Velocity: disc3D(star.vx, star.vy, 0), Life: starLife}
		if steps == 0 {
			born.Age = random.Float64()
		}
		s.particles.Add(born)
	}
}

// addCloud makes a cumulus. Its droplets are grey when they form and whiten as they rise, so it seems lit from above.
func (s *swarm3D) addCloud(def phys3.ParticleSystemDef, fine float64) {
	def.GravityScale = phys3.Some(cloudRise * swarmDrags[cloud] / s.world.Gravity().Y)
	def.Sizes = []float64{0.2 * fine}
	def.Colors = append(ramp(0.04, 0x566088, 0x7f8bb0, 0xb9c3dc, 0xeef1fa, 0xffffff, 0xffffff, 0xfff4e4), faded(0xfff4e4, 0))
	def.Colors[0].A = 0
	s.particles = s.world.AddParticleSystem(def)
	s.world.AddField(phys3.FieldDef{Type: phys3.TurbulenceField, Strength: 0.3, Size: 1.5, Frequency: 0.15})
	s.addDroplets()
}

// addDroplets fills the cloud up. The first are of every age, and as high as that has taken them.
func (s *swarm3D) addDroplets() {
	steps := s.world.Stats().Steps
	random := rand.New(rand.NewPCG(uint64(steps), 0))
	for s.particles.Len() < swarmCounts[s.count] {
		puff := puffs[random.IntN(len(puffs))]
		offset := vec3D(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(6)
		if offset.Len() > puff.radius {
			continue // which gives each puff its share by volume
		}
		born := phys3.Particle{Position: vec3D(puff.x, puff.y, puff.z).Add(offset), Velocity: vec3D(0, cloudRise, 0), Life: dropletLife}
		if steps == 0 {
			born.Age = random.Float64()
			born.Position.Y += born.Age * dropletLife * cloudRise
		}
		s.particles.Add(born)
	}
}

func (s *swarm3D) addSmoke(def phys3.ParticleSystemDef, fine float64) {
	const life = 7 // s
	def.GravityScale, def.Collide = phys3.Some(-0.3), true
	def.Sizes = []float64{0.05 * fine, 0.12 * fine, 0.18 * fine}
	def.Colors = []color.NRGBA{
		faded(0xffe090, 0.1), faded(0xff7040, 0.05), faded(0xc8a8c0, 0.03), faded(0xb8c0e0, 0.022), faded(0xa0b0d8, 0.014), faded(0x8090c0, 0),
	}
	s.particles = s.world.AddParticleSystem(def)
	s.particles.AddEmitter(phys3.EmitterDef{
		Position: vec3D(0, 0.9, 0), Radius: 0.4, Velocity: vec3D(0, 4.5, 0), Spread: 0.75, SpeedVariation: 0.6,
		Rate: float64(def.Capacity) / life, Life: life,
	})
	s.world.AddField(phys3.FieldDef{Type: phys3.TurbulenceField, Strength: 3.2, Size: 1.8, Frequency: 0.3})
	s.addFloor(phys3.ShapeDef{})
	ground := s.world.Ground()
	addBlock3D(ground, vec3D(0, 0.25, 0), vec3D(1.6, 0.5, 1.6), phys3.ShapeDef{Tag: painted(slate, view.Plain)})
	ground.AddShape(ball3D(1.1), phys3.ShapeDef{Position: vec3D(0.25, 5, 0), Tag: painted(teal, view.Matte)})
	addBlock3D(ground, vec3D(-2.4, 9, 0), vec3D(4, 0.3, 3), phys3.ShapeDef{Rotation: roll3D(-0.45), Tag: painted(coral, view.Plain)})
}

func (s *swarm3D) addSnow(def phys3.ParticleSystemDef, fine float64) {
	const life = 22 // s
	def.GravityScale, def.Collide, def.Friction, def.Radius = phys3.Some(1), true, 1.4, pick3D(0.05, 0.02)
	def.Sizes = []float64{pick3D(0.03, 0.05) * fine}
	for _, alpha := range []float64{0, 0.12, 0.5, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0} { // faint as it falls, and white where it lies
		def.Colors = append(def.Colors, faded(0xf4f8ff, alpha))
	}
	s.particles = s.world.AddParticleSystem(def)
	sky := phys3.EmitterDef{Position: vec3D(0, 13, 0), Size: vec3D(pick3D(40.0, 21), 3, 12), Rate: float64(def.Capacity) / life, Life: life}
	s.particles.AddEmitter(sky)
	sky.Position.Y, sky.Size.Y, sky.Burst = 9.75, 9.5, def.Capacity/5 // all above the roof
	s.particles.Emit(sky)
	s.world.AddField(phys3.FieldDef{Type: phys3.TurbulenceField, Strength: 2.6, Size: 3, Frequency: 0.15})

	s.addFloor(phys3.ShapeDef{})
	ground := s.world.Ground()
	addBlock3D(ground, vec3D(-4, 1.6, 0), vec3D(4.6, 3.2, 4), phys3.ShapeDef{Tag: painted(coral, view.Wood)})
	addBlock3D(ground, vec3D(-4, 1.7, 0), vec3D(1.3, 1.2, 4.06), phys3.ShapeDef{Tag: painted(amber, view.Glow)})
	for _, side := range []float64{-1, 1} {
		addBlock3D(ground, vec3D(-4+1.45*side, 3.75, 0), vec3D(3.4, 0.3, 4.8+0.01*side), phys3.ShapeDef{Rotation: roll3D(-0.45 * side), Tag: painted(walnut, view.Wood)})
	}
	ground.AddShape(ball3D(1.5), phys3.ShapeDef{Position: vec3D(2, 1.5, 1), Tag: painted(teal, view.Matte)})
	addBlock3D(ground, vec3D(6, 1.5, -1), vec3D(0.4, 3, 0.4), phys3.ShapeDef{Tag: painted(slate, view.Plain)})
	addBlock3D(ground, vec3D(6, 3.1, -1), vec3D(3.4, 0.3, 3.4), phys3.ShapeDef{Tag: painted(blue, view.Plain)})
}

func (s *swarm3D) control(v *view.Viewer) float64 {
	v.Heading("Swarm 3D", "Hold the left button, or one finger, to attract. The right button, or two fingers, repels. Shift and drag moves the camera.")
	if v.Choice("Preset", &s.preset, "Nebula", "Cloud", "Smoke", "Snow") {
		s.drag = swarmDrags[s.preset]
		s.reset()
	}
	if v.Choice("Particles", &s.count, "50,000", "200,000", "A million") {
		s.reset()
	}
	v.Slider("Strength, m/s²", &s.strength, 1, 80, 1)
	v.Slider("Falloff", &s.falloff, 0, 2, 1)
	if v.Slider("Drag, per second", &s.drag, 0, 6, 0.1) {
		s.setDrag()
	}
	s.follow(v.Pointer3D())
	return 1
}

func (s *swarm3D) setDrag() {
	def := s.particles.Def()
	def.Drag = s.drag
	s.particles.SetDef(def)
}

func (s *swarm3D) follow(pointer view.Pointer3D) {
	strength := s.strength * math.Pow(pointerGauge, s.falloff)
	if pointer.Secondary {
		strength = -strength
	}
	s.pointer.SetDef(phys3.FieldDef{
		Position: pointer.Point, Strength: strength, Falloff: phys3.Some(s.falloff), Softening: phys3.Some(pointerSoftening),
		Disabled: !pointer.Primary && !pointer.Secondary,
	})
}

func (s *swarm3D) step(*view.Viewer) {
	s.world.Step(dt)
	switch s.preset {
	case nebula:
		s.addStars()
	case cloud:
		s.addDroplets()
	}
}

func (s *swarm3D) keep() (restore func()) { return reapply(&s.drag, s.setDrag) }

func (s *swarm3D) show(v *view.Viewer) {
	camera := camera3D(geom3.Bounds{Min: vec3D(-8, -0.5, -2), Max: vec3D(8, 11.5, 2)}, vec3D(0.3, 0.28, 1), 0)
	paint := view.ParticlePaint{}
	switch s.preset {
	case nebula:
		camera = camera3D(geom3.Bounds{Min: disc3D(-8.8, -8.8, 0), Max: disc3D(8.8, 8.8, 0)}, vec3D(0, 0.85, 1), 0.04)
		paint = view.ParticlePaint{Glow: true, TopSpeed: 7.5}
	case cloud:
		camera = camera3D(geom3.Bounds{Min: vec3D(-10, -6, 0), Max: vec3D(10, 7, 0)}, vec3D(0, 0.05, 1), 0.02)
	}
	v.Show3D(s.world, view.Look3D{
		Paint: paint3D, Camera: camera, Particles: func(phys3.ParticleSystem) view.ParticlePaint { return paint },
	})
}
