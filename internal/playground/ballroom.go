package playground

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	roomWidth, roomHeight = 12.0, 6.5 // m
	// The rider, which the camera can follow, is the only ball with this tag.
	riderTag = 1
)

// ballRoom is elastic balls among walls and pillars.
type ballRoom struct {
	set3D
	count, speed, restitution float64
	camera                    int
}

func newBallRoom() *ballRoom { return &ballRoom{count: 36, speed: 5, restitution: 1} }

func (r *ballRoom) reset() {
	r.newWorld()
	r.addWalls()
	r.addPillars()
	random := rand.New(rand.NewPCG(1, 2))
	around := func() geom3.Vec {
		return geom3.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
	}
	shrink := min(1, 0.45+30/r.count) // so that a crowd has room
	for added := 0; added < int(r.count); {
		ball := geom3.Sphere{Radius: (0.3 + 0.28*random.Float64()) * shrink}
		at := geom3.V((random.Float64()-0.5)*(roomWidth-1.2), 0.6+random.Float64()*4, (random.Float64()-0.5)*(roomWidth-1.2))
		if len(r.world.OverlapShape(ball, geom3.Pose{Position: at}, phys3.QueryFilter{}, nil)) > 0 {
			continue
		}
		added++
		body := r.world.AddBody(phys3.BodyDef{
			Position: at, Velocity: around().Scale(r.speed), AngularVelocity: around().Scale(3), Tag: uint64(added),
		})
		body.AddShape(ball, phys3.ShapeDef{
			Density: phys3.Some(100), Friction: phys3.Some(0), Restitution: r.restitution,
			Tag: painted(brights[added%len(brights)], view.Plain),
		})
	}
}

func (r *ballRoom) addWalls() {
	const thick, far = 0.12, roomWidth/2 + 0.06
	ground, glass := r.world.Ground(), phys3.ShapeDef{Tag: painted(0x9cc4ff, view.Glass)}
	r.addFloor(phys3.ShapeDef{Position: geom3.V(0, -0.5, 0)})
	addBlock3D(ground, geom3.V(0, -0.25, 0), geom3.V(roomWidth+0.8, 0.5, roomWidth+0.8), phys3.ShapeDef{Tag: painted(slate, view.Matte)})
	addBlock3D(ground, geom3.V(0, roomHeight+0.5, 0), geom3.V(roomWidth+1, 1, roomWidth+1), phys3.ShapeDef{Tag: painted(0, view.Hidden)})
	for _, side := range []float64{-far, far} {
		addBlock3D(ground, geom3.V(side, roomHeight/2, 0), geom3.V(thick, roomHeight, 2*far), glass)
		addBlock3D(ground, geom3.V(0, roomHeight/2, side), geom3.V(2*far, roomHeight, thick), glass)
	}
}

func (r *ballRoom) addPillars() {
	for _, pillar := range []struct {
		foot, lean     geom3.Vec
		radius, length float64
	}{
		{foot: geom3.V(-3, 0, -3), radius: 0.75, length: 5},
		{foot: geom3.V(3.2, 0, 2.8), radius: 1, length: 2.2},
		{foot: geom3.V(4.2, -0.2, -3.2), lean: geom3.V(0.15, 0, 0.7), radius: 0.42, length: 6.4},
		{foot: geom3.V(-4, -0.2, 3.6), lean: geom3.V(-0.45, 0, -0.6), radius: 0.42, length: 5.4},
	} {
		turn := geom3.Turn(pillar.lean)
		r.world.Ground().AddShape(geom3.Cylinder{Radius: pillar.radius, Length: pillar.length}, phys3.ShapeDef{
			Position: pillar.foot.Add(turn.Apply(geom3.V(0, pillar.length/2, 0))), Rotation: turn, Tag: painted(steel, view.Metal),
		})
	}
}

func (r *ballRoom) control(v *view.Viewer) float64 {
	v.Heading("Ball room", "Every bounce happens at its exact time, so the energy stays flat. Drag a ball to throw it.")
	count := v.Slider("Balls", &r.count, 1, 400, 1)
	speed := v.Slider("Speed, m/s", &r.speed, 0, 40, 0.5)
	if count || speed {
		r.reset()
	}
	if v.Slider("Restitution", &r.restitution, 0, 1, 0.01) {
		r.setRestitution()
	}
	v.Choice("Camera", &r.camera, "Circle the room", "Ride a ball")
	return 1
}

func (r *ballRoom) setRestitution() {
	for body := range r.world.Bodies() {
		for shape := range body.Shapes() {
			if def := shape.Def(); body.Type() == phys3.Dynamic {
				def.Restitution = r.restitution
				shape.SetDef(def)
			}
		}
	}
}

func (r *ballRoom) step(v *view.Viewer) {
	r.world.Step(dt)
	for impact := range r.world.Impacts() {
		ball := impact.B
		if ball.Body().Type() != phys3.Dynamic {
			ball = impact.A
		}
		strength := min(impact.Speed/12, 1)
		v.Flash3D(impact.Point, 0.25+1.15*strength, paint3D(ball).Color)
		v.Play(view.Sound{Volume: 0.6 * strength, Pitch: noteOf(ball.Body().Tag()), Seconds: 0.12 + 0.3*strength, Noise: 0.05})
	}
}

// noteOf gives each ball a note of the pentatonic scale, in Hz, so that any of them sound well together.
func noteOf(ball uint64) float64 {
	ratios := [...]float64{1, 9.0 / 8, 5.0 / 4, 3.0 / 2, 5.0 / 3}
	return 262 * ratios[ball%5] * float64(1+ball/5%2)
}

func (r *ballRoom) keep() (restore func()) { return reapply(&r.restitution, r.setRestitution) }

func (r *ballRoom) show(v *view.Viewer) {
	camera := view.Camera3D{
		Frame: geom3.Bounds{Min: geom3.V(-5.5, -0.8, -5.5), Max: geom3.V(5.5, roomHeight-1.5, 5.5)},
		From:  geom3.V(0.55, 0.45, 1), Spin: 0.1,
	}
	if r.camera == 1 {
		camera = view.Camera3D{Frame: geom3.Bounds{}.Grow(1.3), From: geom3.V(0, 0.4, 1), Ride: true}
		for body := range r.world.Bodies() {
			if body.Tag() == riderTag {
				camera.Follow = body
			}
		}
	}
	r.present(v, camera)
}
