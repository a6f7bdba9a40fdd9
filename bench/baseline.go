package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// hasBaseline reports whether a scene has only what copyWorld copies.
func (b benchmark) hasBaseline() bool {
	return b.dimensions == 2 && slices.Contains([]string{"large_pyramid", "many_pyramids", "tumbler", "smash", "joint_grid"}, b.name)
}

// baselineOf returns a 2D benchmark that runs on ByteArena/box2d, a Go port of Box2D 2.3, with the
// iteration counts that its manual suggests.
func baselineOf(b benchmark) benchmark {
	const velocityIterations, positionIterations = 8, 3
	build := b.build
	b.build = func(int) trial {
		t := build(1)
		world := copyWorld(t.world.(*phys2.World))
		return trial{
			bodies: t.bodies,
			step:   func() { world.Step(dt, velocityIterations, positionIterations) },
			check: func() verdict {
				highest := math.Inf(-1)
				for body := world.GetBodyList(); body != nil; body = body.GetNext() {
					highest = max(highest, body.GetPosition().Y)
				}
				return verdict{sound: !math.IsNaN(highest), detail: fmt.Sprintf("highest body at %.1f m", highest)}
			},
		}
	}
	return b
}

func b2Vec(v geom2.Vec) box2d.B2Vec2 { return box2d.MakeB2Vec2(v.X, v.Y) }

// copyWorld copies boxes, circles, segments and hinges. It takes no body for turned or kinematic.
func copyWorld(from *phys2.World) *box2d.B2World {
	world, bodies := box2d.MakeB2World(b2Vec(from.Gravity())), map[phys2.Body]*box2d.B2Body{}
	world.SetAllowSleeping(!from.Def().NoSleep)
	for body := range from.Bodies() {
		def := box2d.MakeB2BodyDef()
		def.Position, def.LinearVelocity, def.Awake = b2Vec(body.Position()), b2Vec(body.Velocity()), !body.Asleep()
		if body.Type() == phys2.Dynamic {
			def.Type = box2d.B2BodyType.B2_dynamicBody
		}
		bodies[body] = world.CreateBody(&def)
		for shape := range body.Shapes() {
			bodies[body].CreateFixtureFromDef(copyShape(shape))
		}
	}
	for joint := range from.Joints() {
		a, b := joint.Bodies()
		frame, _ := joint.Frames()
		def, motor := box2d.MakeB2RevoluteJointDef(), joint.Def().Motor
		def.Initialize(bodies[a], bodies[b], b2Vec(frame.Position))
		def.EnableMotor, def.MotorSpeed, def.MaxMotorTorque = motor.MaxForce > 0, motor.Speed, motor.MaxForce
		world.CreateJoint(&def)
	}
	return &world
}

func copyShape(shape phys2.Shape) *box2d.B2FixtureDef {
	from, def := shape.Def(), box2d.MakeB2FixtureDef()
	def.Density, def.Friction = from.Density.Or(1), from.Friction.Or(0.6)
	def.Filter = box2d.MakeB2Filter()
	def.Filter.GroupIndex = int16(from.Filter.Group)
	switch g := shape.Geometry().(type) {
	case geom2.Box:
		box := box2d.MakeB2PolygonShape()
		box.SetAsBoxFromCenterAndAngle(g.Size.X/2, g.Size.Y/2, b2Vec(from.Position), 0)
		def.Shape = &box
	case geom2.Circle:
		circle := box2d.MakeB2CircleShape()
		circle.M_radius = g.Radius
		def.Shape = &circle
	case geom2.Segment:
		edge := box2d.MakeB2EdgeShape()
		edge.Set(b2Vec(g.A), b2Vec(g.B))
		def.Shape = &edge
	}
	return &def
}
