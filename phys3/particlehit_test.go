//carom:derive

package phys3

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// aloneAndInACrowd runs a test on one particle, which is swept on its own, and on many alike,
// which go through the kernels.
func aloneAndInACrowd(t *testing.T, test func(t *testing.T, throw throwParticle)) {
	for _, count := range []int{1, 300} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			test(t, func(w *World, def ParticleSystemDef, at, velocity geom3.Vec) ParticleSystem {
				def.Collide = true
				s := w.AddParticleSystem(def)
				s.Add(slices.Repeat([]Particle{{Position: at, Velocity: velocity}}, count)...)
				return s
			})
		})
	}
}

type throwParticle = func(w *World, def ParticleSystemDef, at, velocity geom3.Vec) ParticleSystem

// everyParticleFloor adds, for each kind of shape, one whose top is at y = 0 above the origin.
func everyParticleFloor(test func(name string, w *World)) {
	try := func(geometry geom3.Geometry, def ShapeDef) {
		w := NewWorld(earthDef())
		w.Ground().AddShape(geometry, def)
		test(fmt.Sprintf("%T", geometry), w)
	}
	for _, solid := range everySolid(2) {
		try(solid, ShapeDef{Position: xy(0, -1), Rotation: turnedBy(math.Pi)})
	}
	try(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{})
	try(gridOfCells(geom3.Cell{X: -1, Y: -1}, geom3.Cell{Y: -1}), ShapeDef{Position: xyz(0, 0, -0.5)})
	for _, sheet := range everySheet() {
		try(sheet, ShapeDef{Position: xyz(-0.7, 0, -0.6)})
	}
}

func gridOfCells(cells ...geom3.Cell) geom3.Geometry {
	grid, err := geom3.NewGrid(xyz(1, 1, 1), cells)
	if err != nil {
		panic(err)
	}
	return grid
}

func TestFastParticlesBounceOffEveryKindOfShape(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		for _, radius := range []float64{0, 0.1} {
			everyParticleFloor(func(name string, w *World) {
				s := throw(w, ParticleSystemDef{Radius: radius, Restitution: 0.5, GravityScale: Some(0)}, xy(0, 2+radius), xy(0, -600))
				w.Step(tick)
				nearVec(t, name+": the position", s.At(0).Position, xy(0, 4+radius), 1e-3)
				nearVec(t, name+": the velocity", s.At(0).Velocity, xy(0, 300), 1e-2)
			})
		}
	})
}

func TestParticlesComeToRestOnEveryKindOfShape(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		everyParticleFloor(func(name string, w *World) {
			s := throw(w, ParticleSystemDef{Radius: 0.1, Restitution: 0.3, Friction: 0.5}, xy(0, 0.3), geom3.Vec{})
			runFor(w, 0.7)
			nearVec(t, name+": the position", s.At(0).Position, xy(0, 0.1), 1e-4)
			nearVec(t, name+": the velocity", s.At(0).Velocity, geom3.Vec{}, 1e-5)
		})
	})
}

func TestParticlesDieOnContactWithEveryKindOfShape(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		everyParticleFloor(func(name string, w *World) {
			s := throw(w, ParticleSystemDef{DieOnContact: true}, xy(0, earthG*0.11*0.11/2), geom3.Vec{})
			runFor(w, 0.1)
			before := s.Len()
			w.Step(tick)
			if before == 0 || s.Len() != 0 {
				t.Errorf("%s: %d live before the step of contact, and %d after", name, before, s.Len())
			}
		})
	})
}

func TestLyingParticlesDieOnceContactIsLethal(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		w := flooredWorld()
		s := throw(w, ParticleSystemDef{}, xy(1, 0), geom3.Vec{})
		runFor(w, 0.1)
		s.SetDef(ParticleSystemDef{DieOnContact: true})
		w.Step(tick)
		near(t, "the count", float64(s.Len()), 0, 0)
	})
}

// A crowd goes through the grid and the kernels, and a few through the world's trees.
func TestACrowdOfParticlesMeetsWhatEachWouldAlone(t *testing.T) {
	for _, speed := range []float64{1, 15} {
		w, def := NewWorld(earthDef()), ParticleSystemDef{Collide: true, Radius: 0.03, Restitution: 0.5, Friction: 0.2}
		addParticleRoom(w)
		crowd := w.AddParticleSystem(def)
		crowd.Emit(EmitterDef{Burst: 20000, Position: xy(0.8, -2.5), Size: xyz(8, 4, 2), Velocity: xy(speed, 0), Spread: math.Pi})
		runFor(w, 0.1)
		var few []ParticleSystem
		for some := range slices.Chunk(particlesOf(crowd), 200) {
			few = append(few, w.AddParticleSystem(def))
			few[len(few)-1].Add(some...)
		}
		w.Step(tick)
		for i := range crowd.Len() {
			nearVec(t, "a position", crowd.At(i).Position, few[i/200].At(i%200).Position, 0.01)
		}
	}
}

func TestAnElasticParticleKeepsItsHeight(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		w := flooredWorld()
		s := throw(w, ParticleSystemDef{Restitution: 1}, xy(0, 2), geom3.Vec{})
		runFor(w, 13)
		p := s.At(0)
		near(t, "the height that it could reach after ten bounces", p.Position.Y+p.Velocity.LenSq()/(2*earthG), 2, 0.04)
	})
}

func TestFrictionStopsASlidingParticleInTheRightDistance(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		w := flooredWorld()
		s := throw(w, ParticleSystemDef{Friction: 0.5}, geom3.Vec{}, xy(5, 0))
		runFor(w, 1.5)
		nearVec(t, "the position", s.At(0).Position, xy(25/earthG, 0), 2e-3)
		nearVec(t, "the velocity", s.At(0).Velocity, geom3.Vec{}, 1e-6)
	})
}

func TestAParticleSlidesOnlyDownASlopeThatIsSteeperThanItsFriction(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		for _, friction := range []float64{0, 0.7, 0.8} {
			w := NewWorld(earthDef())
			w.Ground().AddShape(geom3.Plane{Normal: xy(0.6, 0.8)}, ShapeDef{})
			s := throw(w, ParticleSystemDef{Friction: friction}, geom3.Vec{}, geom3.Vec{})
			runFor(w, 1)
			nearVec(t, "the position", s.At(0).Position, xy(0.8, -0.6).Scale(earthG*max(0.6-0.8*friction, 0)/2), 1e-3)
		}
	})
}

func TestAParticleSlidesOverSeamsUnchecked(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		for _, radius := range []float64{0, 0.05} {
			w := NewWorld(earthDef())
			for x := range 8 {
				w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(float64(x), -0.5)})
			}
			s := throw(w, ParticleSystemDef{Radius: radius, Restitution: 0.5}, xy(0, radius), xy(3, 0))
			runFor(w, 2)
			nearVec(t, "the position", s.At(0).Position, xy(6, radius), 2e-3)
		}
	})
}

func TestMovingSurfacesBatAndCarryParticlesAndFeelNothing(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		w := NewWorld(WorldDef{})
		bat := addSolid(w, boxOf(0.01, 1), BodyDef{Velocity: xy(100, 0)}, ShapeDef{})
		s := throw(w, ParticleSystemDef{Restitution: 0.5}, xy(4, 0), geom3.Vec{})
		runFor(w, 0.1)
		nearVec(t, "a batted particle's velocity", s.At(0).Velocity, xy(150, 0), 1e-3)
		nearVec(t, "the bat's velocity", bat.Velocity(), xy(100, 0), 1e-9)

		w = NewWorld(earthDef())
		addFloor(w, ShapeDef{Conveyor: xy(2, 0)})
		s = throw(w, ParticleSystemDef{Friction: 1}, geom3.Vec{}, geom3.Vec{})
		runFor(w, 0.5)
		nearVec(t, "the velocity on a belt", s.At(0).Velocity, xy(2, 0), 1e-4)

		w = NewWorld(earthDef())
		addSolid(w, boxOf(4, 1), BodyDef{Type: Kinematic, Position: xy(0, -0.5), Velocity: xy(1, 2)}, ShapeDef{})
		s = throw(w, ParticleSystemDef{Friction: 1}, geom3.Vec{}, xy(1, 2))
		runFor(w, 0.5)
		nearVec(t, "the position on a lift", s.At(0).Position, xy(0.5, 1), 1e-3)
	})
}

func TestParticlesPassThroughWhatDoesNotStopThem(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		for name, c := range map[string]struct {
			def  ShapeDef
			want float64
		}{
			"a solid":          {ShapeDef{}, 1.5},
			"a sensor":         {ShapeDef{Sensor: true}, 5},
			"an ignored layer": {ShapeDef{Filter: Filter{Layers: Layer(3)}}, 5},
			"its own group":    {ShapeDef{Filter: Filter{Group: -4}}, 5},
			"a one-way back":   {ShapeDef{OneWay: xy(1, 0)}, 5},
			"a one-way front":  {ShapeDef{OneWay: xy(-1, 0)}, 1.5},
		} {
			w := NewWorld(WorldDef{})
			addSolid(w, cubeOf(1), BodyDef{Type: Static, Position: xy(2, 0)}, c.def)
			s := throw(w, ParticleSystemDef{Filter: Filter{Ignores: Layer(3), Group: -4}}, geom3.Vec{}, xy(10, 0))
			ghost := addParticle(w, ParticleSystemDef{}, geom3.Vec{}, xy(10, 0))
			runFor(w, 0.5)
			near(t, "x after "+name, s.At(0).Position.X, c.want, 1e-3)
			near(t, "x without Collide", ghost.At(0).Position.X, 5, 1e-3)
		}
	})
}

func TestAParticleInsideASolidPassesOutAndAPlaneLiftsIt(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, throw throwParticle) {
		w := NewWorld(WorldDef{})
		w.Ground().AddShape(cubeOf(2), ShapeDef{})
		addFloor(w, ShapeDef{Position: xy(0, -5)})
		inSolid, inPlane := throw(w, ParticleSystemDef{}, geom3.Vec{}, xy(6, 0)), throw(w, ParticleSystemDef{}, xy(0, -6), geom3.Vec{})
		runFor(w, 0.5)
		nearVec(t, "the one from the solid", inSolid.At(0).Position, xy(3, 0), 1e-4)
		nearVec(t, "the one from the plane", inPlane.At(0).Position, xy(0, -5), 1e-4)
	})
}

func TestAMovingRoomKeepsItsParticles(t *testing.T) {
	for _, def := range []ParticleSystemDef{{Restitution: 0.9}, {Radius: 0.05, Friction: 0.5}, {}} {
		w := NewWorld(earthDef())
		room := addParticleRoom(w)
		room.SetDef(BodyDef{Type: Kinematic, Velocity: xy(5, 2), AngularVelocity: aboutXYZ(0.3, 0.2, 1)})
		def.Collide = true
		s := w.AddParticleSystem(def)
		s.Emit(EmitterDef{Burst: 100, Position: xy(0, 1), Radius: 1, Velocity: xy(8, 0), Spread: math.Pi})
		runFor(w, 3)
		near(t, "the share that is inside", shareOf(particlesOf(s), func(p Particle) bool {
			return room.Pose().Unapply(p.Position).Abs().Max(xyz(4, 4, 4)) == xyz(4, 4, 4)
		}), 1, 0)
	}
}

func TestNewbornsCollideInTheirFirstStep(t *testing.T) {
	w := flooredWorld()
	s := w.AddParticleSystem(ParticleSystemDef{Collide: true, Restitution: 1})
	s.AddEmitter(EmitterDef{Position: xy(0, 0.1), Velocity: xy(0, -100), Rate: 6000})
	w.Step(tick)
	near(t, "the share above the floor", shareOf(particlesOf(s), func(p Particle) bool { return p.Position.Y > 0 }), 1, 0)
}

// addParticleRoom adds a closed room 8 m wide, of thin turned walls, with a solid of each kind in it.
func addParticleRoom(w *World) (room Body) {
	room = w.AddBody(BodyDef{Type: Static, Rotation: turnedBy(0.3)})
	for _, axis := range []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)}[:dimensions] {
		for _, side := range []float64{-4, 4} {
			room.AddShape(geom3.Box{Size: xyz(9, 9, 9).AddScaled(axis, -8.99)}, ShapeDef{Position: axis.Scale(side)})
		}
	}
	for i, solid := range everySolid(1.2) {
		room.AddShape(solid, ShapeDef{Position: xy(1.3*float64(i)-2.6, -3.3+float64(i%2)), Rotation: turnedBy(float64(i))})
	}
	return room
}

func TestNoParticleLeavesAClutteredRoomOrEntersAShape(t *testing.T) {
	for _, def := range []ParticleSystemDef{{Restitution: 1}, {Radius: 0.05}, {Radius: 0.02, Restitution: 0.5, Friction: 0.4}, {Friction: 0.1}} {
		w := NewWorld(earthDef())
		room := addParticleRoom(w)
		def.Collide = true
		s := w.AddParticleSystem(def)
		s.Emit(EmitterDef{Burst: 500, Position: xy(0, 1), Radius: 1, Velocity: xy(8, 0), Spread: math.Pi, SpeedVariation: 1})
		s.Emit(EmitterDef{Burst: 30, Position: xy(0, 1), Velocity: xy(500, 0), Spread: math.Pi})
		for range 6 {
			runFor(w, 0.5)
			for _, p := range particlesOf(s) {
				nearest, _ := w.ClosestPoint(p.Position, 10, QueryFilter{})
				if inside := room.Pose().Unapply(p.Position).Abs().Max(xyz(4, 4, 4)) == xyz(4, 4, 4); !inside || nearest.Distance <= def.Radius*0.99 {
					t.Fatalf("%+v: a particle is at %v, %v m from a shape", def, p.Position, nearest.Distance)
				}
			}
		}
	}
}
