//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// Lengths are in units of the scene's size. Speeds are in sizes a step, as that is what makes an impact hard to find.

// missFamilies send bodies along x, without gravity, past obstacles that they just miss.
var missFamilies = []sceneFamily{{"raft", buildRaft}, {"train", buildTrain}}

// containerFamilies shut things in the scene's first body, a closed cube.
var containerFamilies = []sceneFamily{{"crash", buildCrash}, {"shaker", buildShaker}}

const containerHalf = 2

// buildRaft packs cubes face to face.
func buildRaft(s *randomScene) {
	for _, at := range latticeOf(3, 1) {
		s.addBox(xyz(1, 1, 1), at.Add(xy(0, 1.5)), s.light())
	}
	s.launchPastObstacles()
}

// buildTrain joins a row of solids.
func buildTrain(s *randomScene) {
	solids := everySolid(s.size)
	for n := range 2 + s.IntN(5) {
		b := s.addPart(xy(-1.5*float64(n), 0.5), s.anyMass())
		b.AddShape(solids[s.IntN(len(solids))], ShapeDef{})
		if n == 0 {
			continue
		}
		if last := s.bodies[n-1]; s.IntN(2) == 0 {
			addPin(s.world, last, b, b.Position().Lerp(last.Position(), 0.5), JointDef{})
		} else {
			s.world.AddWeld(last, b, b.Position().Lerp(last.Position(), 0.5), JointDef{})
		}
	}
	s.launchPastObstacles()
}

// launchPastObstacles is for bodies above y = 0. It adds obstacles, static or dynamic, that end just under that.
func (s *randomScene) launchPastObstacles() {
	s.world.SetGravity(origin)
	velocity := xy(s.between(0.3, 8)*s.size*s.hertz, 0)
	for _, b := range s.bodies {
		b.SetVelocity(velocity)
	}
	solids := everySolid(s.size)
	for n := range 3 {
		def := BodyDef{Position: xy(4+3*float64(n)+s.Float64(), -0.5-s.between(0.02, 0.3)).Scale(s.size), Rotation: turnedBy(math.Pi)}
		material := ShapeDef{Restitution: []float64{0, 0.4, 1}[s.IntN(3)]}
		if s.IntN(2) == 0 {
			def.Type = Static
			addSolid(s.world, solids[s.IntN(len(solids))], def, material)
			continue
		}
		def.Mass = s.anyMass() * s.lightMass()
		s.bodies = append(s.bodies, addSolid(s.world, solids[s.IntN(len(solids))], def, material))
	}
}

// addContainer adds a thin closed cube, full of solids, some of them jointed in pairs. All have its velocity.
func (s *randomScene) addContainer(def BodyDef) Body {
	container := s.world.AddBody(def)
	enclose(container, containerHalf*s.size, s.between(0.05, 0.5)*s.size)
	s.bodies = append(s.bodies, container)
	solids, material := everySolid(0.8*s.size), ShapeDef{Restitution: []float64{0, 0, 0.4}[s.IntN(3)]}
	jointed := s.IntN(2) == 0
	for n, at := range latticeOf(3, 1.1) {
		b := s.addPart(at.AddScaled(s.direction(), 0.05), s.light())
		b.AddShape(solids[s.IntN(len(solids))], material)
		b.SetVelocity(def.Velocity)
		if last := s.bodies[n]; jointed && n%3 == 1 {
			addPin(s.world, last, b, b.Position().Lerp(last.Position(), 0.5), JointDef{})
		}
	}
	return container
}

// buildCrash throws a loose container into the corner of a floor and a wall.
func buildCrash(s *randomScene) {
	addWall(s.world, xy(0, -s.from(3, 6)*s.size), xy(0, 1))
	addWall(s.world, xy(s.from(4, 8)*s.size, 0), xy(-1, 0))
	s.world.SetGravity(origin)
	velocity := xy(1, -s.Float64()).Unit().Scale(s.between(0.5, 5) * s.size * s.hertz)
	s.addContainer(BodyDef{Velocity: velocity, Mass: s.between(10, 300) * s.lightMass()})
}

// buildShaker has a kinematic container, which the test jerks about.
func buildShaker(s *randomScene) {
	s.world.SetGravity(origin)
	s.addContainer(BodyDef{Type: Kinematic})
}

func TestANearMissChangesNothing(t *testing.T) {
	eachRandomScene(t, missFamilies, 16, func(s *randomScene, _ sceneFamily, _ int) error {
		var velocities []geom3.Vec
		for _, b := range s.bodies {
			velocities = append(velocities, b.Velocity())
		}
		speed := velocities[0].Len()
		return s.play(22*s.size/speed, func() (err error) {
			for n, b := range s.bodies {
				err = cmp.Or(err, atMost("a change of velocity, over the speed,", b.Velocity().Dist(velocities[n])/speed, 1e-3))
			}
			return err
		})
	})
}

func TestWhatIsShutInStaysIn(t *testing.T) {
	eachRandomScene(t, containerFamilies, 4, func(s *randomScene, _ sceneFamily, _ int) error {
		container, cargo := s.bodies[0], s.bodies[1:]
		for step := range 30 {
			if container.Type() == Kinematic && step%5 == 0 {
				container.SetVelocity(s.direction().Scale(s.between(0.1, 2) * s.size * s.hertz))
				container.SetAngularVelocity(s.spin(0.2 * s.hertz))
			}
			s.world.Step(1 / s.hertz)
			if err := atMost("the farthest from the middle, over the size,", farthestIn(container, cargo)/s.size, containerHalf); err != nil {
				return fmt.Errorf("at step %d, %w", step+1, err)
			}
		}
		return nil
	})
}
