//carom:derive

package view

import (
	"cmp"
	"image/color"
	"io"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// Look3D says how to present a 3D world. The zero value fits it in view, in colours of the viewer's choice.
// Its functions run inside [Viewer.Show3D], and must not call the viewer.
type Look3D struct {
	// Paint, unless it is nil, gives each shape's paint.
	Paint func(phys3.Shape) Paint
	// Particles, unless it is nil, gives each particle system's paint.
	Particles func(phys3.ParticleSystem) ParticlePaint
	// Name, unless it is nil, names a body that the user has selected.
	Name func(phys3.Body) string
	// Camera is where the camera starts, and where it goes whenever this changes. The user can move it from there.
	Camera Camera3D
	// Save, unless it is nil, writes the file for the page's "Save this moment", which is otherwise the world's
	// snapshot. A scene's own Save keeps its names, colours, rate and actions too.
	Save func(io.Writer) error
}

// Show3D ends a frame, and sends the world to each page that has drawn its earlier frames. Call it between steps,
// about 60 times a second, and while paused too. It only reads the world, and is done with it when it returns.
func (v *Viewer) Show3D(w *phys3.World, look Look3D) {
	if v.Watched() {
		v.show(&subject3D{w, look})
	}
}

// Flash3D shows a burst of light at a point, which grows to a size in m and fades.
func (v *Viewer) Flash3D(point geom3.Vec, size float64, tint color.NRGBA) {
	v.effect(wire.Effect{At: pack3D(point).Point(), Size: wire.Number(size), Color: packColor(tint)})
}

// Line3D draws a thin line in this frame.
func (v *Viewer) Line3D(from, to geom3.Vec, tint color.NRGBA) {
	if v.lock() {
		defer v.mu.Unlock()
		pen3D{lines: &v.picture.drawn}.line(from, to, ink{1.3, packColor(tint)})
	}
}

type subject3D struct {
	world *phys3.World
	look  Look3D
}

func (s *subject3D) capture(p *picture, alpha float64) {
	p.begin(s.world)
	p.waveTime = p.waves.read(s.world.WaveTime(), s.world.Stats().Steps, alpha)
	p.gravity = cmp.Or(p.gravity, pack3D(s.world.Gravity()))
	p.framing = framing{movers: p.framing.movers[:0]}
	var all extent
	for body := range s.world.Bodies() {
		if !body.Enabled() {
			continue
		}
		pose, own := body.InterpolatedPose(alpha), extent{}
		for shape := range body.Shapes() {
			if s.captureShape(p, shape, pose) {
				bounds := shape.Bounds()
				own.add(pack3D(bounds.Min), pack3D(bounds.Max))
			}
		}
		captureWheels3D(p, body, pose)
		all.join(own)
		if body.Type() == phys3.Static {
			p.framing.level.join(own)
		} else {
			p.framing.add(own, pack3D(body.Velocity()))
		}
	}
	s.frameParticles(&p.framing)
	p.end()
	p.survey = s.survey()
	p.survey.Bounds, p.survey.Extent = all.corners(), p.framing.frame(pack3D(s.world.Gravity())).corners()
	p.survey.Shot = s.look.Camera.shot(p.gravity)
}

// captureShape adds a shape to the picture, and reports whether it is visible and finite.
func (s *subject3D) captureShape(p *picture, shape phys3.Shape, bodyPose geom3.Pose) bool {
	body, def, paint := shape.Body(), shape.Def(), s.paint(shape)
	if def.Disabled || paint.Finish == Hidden {
		return false
	}
	form, model, scale := model3D(shape.Geometry())
	tint := packColor(paint.Color)
	if paint.Color.A == 0 {
		tint = opaque(defaultColor3D(body, &def, form))
	}
	key, waves := any(model), def.Water.Density > 0 && def.Water.Waves != phys3.Water{}.Waves
	if waves {
		key = wavy{model, uint64(shape.ID())}
	}
	mesh := p.mesh(key, func(b *wire.Buffer) { appendMesh3D(b, model) })
	if waves {
		p.swells = append(p.swells, swell3D(shape, mesh, p.waveTime))
	}
	figure{form, paint.Finish, mesh, tint, scale}.place3D(p, body, bodyPose.Mul(geom3.Pose{Position: def.Position, Rotation: def.Rotation}))
	return form != formPlane
}

// place3D appends the two records of a figure on a body.
func (f figure) place3D(p *picture, body phys3.Body, pose geom3.Pose) {
	shapes, poses := &p.sections[movingShapes].data, &p.sections[movingPoses].data
	if body.Type() == phys3.Static {
		shapes, poses = &p.sections[stillShapes].data, &p.sections[stillPoses].data
	}
	shapes.Uint(bodyNumber(uint64(body.ID())), f.mesh, f.tint, uint32(f.form)|uint32(f.finish)<<8|uint32(body.Type())<<16)
	shapes.Float(f.scale[:]...)

	at, turn := pack3D(pose.Position), quat3D(pose.Rotation)
	asleep := 0.0
	if body.Asleep() {
		asleep = 1
	}
	poses.Float(at[0], at[1], at[2], asleep, turn[0], turn[1], turn[2], turn[3])
}

func (s *subject3D) paint(shape phys3.Shape) (paint Paint) {
	if s.look.Paint != nil {
		paint = s.look.Paint(shape)
	}
	switch def := shape.Def(); {
	case paint.Finish != Plain:
	case def.Water.Density > 0:
		paint.Finish = Liquid
	case def.Sensor:
		paint.Finish = Glass
	}
	return paint
}

func defaultColor3D(body phys3.Body, def *phys3.ShapeDef, form form) uint32 {
	switch {
	case def.Water.Density > 0:
		return waterColor
	case def.Sensor:
		return sensorColor
	case form == formPlane:
		return groundColor
	case body.Type() == phys3.Static:
		return staticColor
	case body.Type() == phys3.Kinematic:
		return kinematicColor
	default:
		return palette[uint32(body.ID())%uint32(len(palette))]
	}
}

func (s *subject3D) survey() wire.Survey {
	var kinetic, potential float64
	for body := range s.world.Bodies() {
		if body.Type() == phys3.Dynamic && body.Enabled() {
			kinetic += body.KineticEnergy()
			potential -= body.Mass() * body.Def().GravityScale.Or(1) * s.world.Gravity().Dot(body.CenterOfMass())
		}
	}
	stats := s.world.Stats()
	return wire.Survey{
		Dimensions: dimensions3D, Steps: stats.Steps,
		Bodies: stats.Bodies - 1, Awake: stats.AwakeBodies, Joints: stats.Joints, Particles: stats.Particles,
		Kinetic: wire.Number(kinetic), Potential: wire.Number(potential),
	}
}

func corners3D(b geom3.Bounds) [2]wire.Point {
	return [2]wire.Point{pack3D(b.Min).Point(), pack3D(b.Max).Point()}
}

func bounds3D(e extent) geom3.Bounds {
	return geom3.Bounds{Min: unpack3D(wire.Vec{e.Min.X, e.Min.Y, e.Min.Z}), Max: unpack3D(wire.Vec{e.Max.X, e.Max.Y, e.Max.Z})}
}
