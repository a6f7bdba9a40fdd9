//carom:derive

package playground

import (
	"image/color"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// bomb3D is two frames, and bombs to throw them about. A bomb's tag is the step after which it goes off.
type bomb3D struct {
	set3D
	bombSettings
	sparks, smoke phys3.ParticleSystem
}

func newBomb3D() *bomb3D {
	b := &bomb3D{bombSettings: bombSettings{radius: 3}}
	b.pushBy(byRays)
	return b
}

// pushBy chooses a method, and an impulse with which it leaves the frames in sight. Shrapnel needs less, as it does not
// fade, and bounces. A solid world needs more, as more of it misses.
func (b *bomb3D) pushBy(method int) {
	b.method = method
	b.impulse = [...]float64{byRays: pick3D(1800.0, 4500), byShrapnel: pick3D(1000.0, 2300)}[method]
}

func (b *bomb3D) reset() {
	b.newWorld()
	b.addFloor(phys3.ShapeDef{Friction: phys3.Some(0.5)})
	for i, x := range frameCenters {
		var body phys3.Body
		for j, part := range frameParts {
			if j == 0 || b.loose == 1 {
				body = b.world.AddBody(phys3.BodyDef{Position: vec3D(x, 0, 0)})
			}
			// A solid frame is 2 m deep and half as dense, so that it weighs what a flat one does.
			addBlock3D(body, vec3D(part.x, part.y, 0), vec3D(part.width, part.height, 2), phys3.ShapeDef{
				Density: phys3.Some(pick3D(1, 0.5)), Friction: phys3.Some(0.5), Restitution: 0.2,
				Tag: painted([...]uint32{teal, coral}[i], view.Plain),
			})
		}
	}
	b.sparks = b.world.AddParticleSystem(phys3.ParticleSystemDef{
		Capacity: 40_000, Drag: 1.4, Collide: true, Restitution: 0.4, Friction: 0.2, Sizes: []float64{0.09, 0.08, 0.05},
		Colors: []color.NRGBA{faded(0xfff0c0, 1), faded(0xffb040, 1), faded(0xff6020, 0.9), faded(0xc02010, 0)},
	})
	b.smoke = b.world.AddParticleSystem(phys3.ParticleSystemDef{
		Capacity: 4_000, Drag: 3, GravityScale: phys3.Some(-0.4), Collide: true, Sizes: []float64{0.5, 1.3, 1.7},
		Colors: []color.NRGBA{faded(0xff9040, 0.1), faded(0x8a8090, 0.04), faded(0x707890, 0.02), faded(0x606880, 0)},
	})
	b.drop(vec3D(9.7, 11, 0))
}

// bombs returns those whose fuses are burning.
func (b *bomb3D) bombs() (bombs []phys3.Body) {
	for body := range b.world.Bodies() {
		if body.Tag() != 0 && body.Tag() != shrapnelTag {
			bombs = append(bombs, body)
		}
	}
	return bombs
}

// drop lights a bomb at a point or, if that is taken, just above it.
func (b *bomb3D) drop(at geom3.Vec) {
	if len(b.bombs()) == maxBombs {
		return
	}
	at.Y = max(at.Y, bombRadius)
	for range 100 {
		if len(b.world.OverlapShape(ball3D(bombRadius), geom3.Pose{Position: at}, phys3.QueryFilter{}, nil)) == 0 {
			break
		}
		at.Y += bombRadius / 2
	}
	bomb := b.world.AddBody(phys3.BodyDef{Position: at, Tag: uint64(b.world.Stats().Steps + fuseSteps)})
	bomb.AddShape(ball3D(bombRadius), phys3.ShapeDef{Friction: phys3.Some(0.5), Tag: painted(amber, view.Glow)})
	b.sparks.AddEmitter(phys3.EmitterDef{
		Body: bomb, Position: vec3D(0, 1.2*bombRadius, 0), Velocity: vec3D(0, 5, 0), Spread: 0.9, InheritVelocity: 0.6,
		Rate: 260, Life: 0.4, SpeedVariation: 0.7, LifeVariation: 0.5,
	})
}

func (b *bomb3D) control(v *view.Viewer) float64 {
	v.Heading("Bomb 3D", "Click to drop a bomb. Each ray pushes the first thing that it meets, so whatever stands behind has cover.")
	if v.Button("Start again") {
		b.reset()
	}
	if v.Choice("It pushes by", &b.method, "Rays", "Shrapnel") {
		b.pushBy(b.method)
	}
	v.Slider("Radius, m", &b.radius, 1, 15, 0.5)
	v.Slider("Impulse, N·s", &b.impulse, 100, 10_000, 100)
	if v.Choice("Frames", &b.loose, "Whole", "In loose parts") {
		b.reset()
	}
	if click, ok := v.Click3D(); ok {
		b.drop(clicked3D(b.world, click, bombRadius))
	}
	return 1
}

func (b *bomb3D) blast(bomb phys3.Body) phys3.BlastDef {
	if b.method == byRays {
		return phys3.BlastDef{Center: bomb.Position(), Radius: b.radius, Impulse: b.impulse, Skip: bomb}
	}
	count := pick3D(64, 160)
	return phys3.BlastDef{Center: bomb.Position(), Skip: bomb, Shrapnel: phys3.ShrapnelDef{
		Count: count, Speed: shrapnelSpeed, Mass: b.impulse / shrapnelSpeed / float64(count), Radius: 0.07,
		Life: (b.radius - bombRadius) / shrapnelSpeed, Restitution: phys3.Some(0.3), Tag: shrapnelTag,
	}}
}

func (b *bomb3D) step(v *view.Viewer) {
	for _, bomb := range b.bombs() {
		if int(bomb.Tag()) <= b.world.Stats().Steps {
			b.explode(v, bomb)
		}
	}
	b.world.Step(dt)
	knock3D(v, b.world, view.Sound{Volume: 0.5, Pitch: 110, Seconds: 0.15, Noise: 0.4}, 14)
}

func (b *bomb3D) explode(v *view.Viewer, bomb phys3.Body) {
	blast := b.blast(bomb)
	b.world.Explode(blast)
	bomb.Remove()
	burst := phys3.EmitterDef{
		Position: blast.Center, Radius: 0.3, Velocity: vec3D(0, 34, 0), Spread: math.Pi, SpeedVariation: 0.95, LifeVariation: 0.7,
		Burst: pick3D(1800, 3500), Life: 1.8, Seed: uint64(b.world.Stats().Steps),
	}
	b.sparks.Emit(burst)
	burst.Burst, burst.Velocity.Y, burst.Life = 260, 13, 3
	b.smoke.Emit(burst)
	v.Flash3D(blast.Center, 3+1.5*b.radius, rgb(0xff9440))
	v.Play(view.Sound{Volume: 1, Pitch: 55, Seconds: 1.4, Noise: 1})
}

func (b *bomb3D) show(v *view.Viewer) {
	if b.method == byRays {
		for _, bomb := range b.bombs() {
			b.foreshow(v, bomb)
		}
	}
	v.Grab3D(b.world)
	v.Show3D(b.world, view.Look3D{
		Camera: camera3D(geom3.Bounds{Min: vec3D(bombLeft, -1, -1), Max: vec3D(bombRight, 14, 1)}, vec3D(0.3, 0.25, 1), 0),
		Paint:  paint3D,
		Particles: func(system phys3.ParticleSystem) view.ParticlePaint {
			return view.ParticlePaint{Glow: system == b.sparks}
		},
	})
}

// foreshow draws what a bomb would reach from where it is.
func (b *bomb3D) foreshow(v *view.Viewer, bomb phys3.Body) {
	for _, ray := range b.world.BlastRays(b.blast(bomb), pick3D(72, 160), nil) {
		tint := faded(coral, 0.2)
		if ray.Shape.Valid() {
			tint = faded(amber, 0.6)
		}
		v.Line3D(bomb.Position().Lerp(ray.Point, min(1, bombRadius/ray.Distance)), ray.Point, tint)
	}
}
