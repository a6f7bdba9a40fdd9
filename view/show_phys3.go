//carom:derive

package view

import (
	"cmp"
	"image/color"
	"strconv"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// Look3D says how to present a 3D world. The zero value fits all of it in view, in colours of the viewer's choice.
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
	var bounds geom3.Bounds
	bounded := false
	for body := range s.world.Bodies() {
		if !body.Enabled() {
			continue
		}
		pose := body.InterpolatedPose(alpha)
		for shape := range body.Shapes() {
			if !s.captureShape(p, shape, pose) {
				continue
			}
			if own := shape.Bounds(); bounded {
				bounds = bounds.Union(own)
			} else {
				bounds, bounded = own, true
			}
		}
		captureWheels3D(p, body, pose)
	}
	p.end()
	p.survey = s.survey()
	p.survey.Bounds = corners3D(bounds)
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
		Shot: s.look.Camera.shot(),
	}
}

func corners3D(b geom3.Bounds) [2]wire.Point {
	return [2]wire.Point{pack3D(b.Min).Point(), pack3D(b.Max).Point()}
}

func (s *subject3D) pick(ray wire.Ray) uint64 {
	hit, ok := s.sight(ray)
	if !ok {
		return 0
	}
	if _, endless := hit.Shape.Geometry().(geom3.Plane); endless {
		return 0 // a click on the ground clears the selection
	}
	return uint64(hit.Shape.Body().ID())
}

// sight returns the first thing on a ray that the user cannot see through.
func (s *subject3D) sight(ray wire.Ray) (phys3.Hit, bool) {
	for _, hit := range s.world.CastRayAll(unpack3D(ray.From), unpack3D(ray.To), phys3.QueryFilter{}, nil) {
		if finish := s.paint(hit.Shape).Finish; finish != Glass && finish != Liquid && finish != Hidden {
			return hit, true
		}
	}
	return phys3.Hit{}, false
}

func (s *subject3D) describe(id uint64) *wire.Body {
	body, ok := s.world.Body(phys3.BodyID(id))
	if !ok {
		return nil
	}
	name, state := "", body.Type().String()
	if s.look.Name != nil {
		name = s.look.Name(body)
	}
	if body.Asleep() {
		state += ", asleep"
	}
	contacts := 0
	for range body.Contacts() {
		contacts++
	}
	vector := func(v geom3.Vec, unit string) string {
		packed := pack3D(v)
		return figures(unit, packed[:dimensions3D]...)
	}
	return &wire.Body{
		Number: bodyNumber(id), Name: cmp.Or(name, "Body "+strconv.Itoa(int(uint32(id)))),
		Rows: append([][2]string{
			{"State", state},
			{"Position", vector(body.Position(), "m")},
			{"Rotation", figures("rad", angles3D(body.Rotation().Angular())...)},
			{"Velocity", vector(body.Velocity(), "m/s")},
			{"Spin", figures("rad/s", angles3D(body.AngularVelocity())...)},
			{"Mass", figures("kg", body.Mass())},
			{"Energy", figures("J", body.KineticEnergy())},
			{"Contacts", strconv.Itoa(contacts)},
		}, describeVehicle3D(body)...),
	}
}
