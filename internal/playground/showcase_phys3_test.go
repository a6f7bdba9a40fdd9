//carom:derive

package playground

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// frames3D returns the bodies of the two frames, left then right.
func frames3D(b *bomb3D) (frames []phys3.Body) {
	for body := range b.world.Bodies() {
		if body.Mass() > 40 {
			frames = append(frames, body)
		}
	}
	return frames
}

func TestTheBombGoesOffAfter100StepsAndThrowsTheFramesApart3D(t *testing.T) {
	for _, method := range []int{byRays, byShrapnel} {
		b := newBomb3D()
		b.pushBy(method)
		b.reset()
		frames := frames3D(b)
		play(b, fuseSteps)
		if len(b.bombs()) != 1 || math.Abs(frames[0].Mass()-44.4) > 0.1 || frames[0].Velocity().Len() > 0.01 {
			t.Fatalf("before the blast: %d bombs, and a frame of %v kg at %v", len(b.bombs()), frames[0].Mass(), frames[0].Velocity())
		}
		play(b, 1)
		if len(b.bombs()) != 0 || b.sparks.Len() < 1000 {
			t.Fatalf("after it: %d bombs and %d sparks", len(b.bombs()), b.sparks.Len())
		}
		play(b, 60)
		if left, right := frames[0].Position().X-frameCenters[0], frames[1].Position().X-frameCenters[1]; left > -2 || right < 2 {
			t.Errorf("method %d: the frames moved by %v and %v m", method, left, right)
		}
		play(b, 3*hertz)
		if left, right := frames[0].CenterOfMass().X, frames[1].CenterOfMass().X; left < bombLeft || right > bombRight {
			t.Errorf("method %d: the frames end out of sight, at %v and %v m", method, left, right)
		}
	}
}

func TestShrapnelFliesAsFarAsTheRadius3D(t *testing.T) {
	for _, radius := range []float64{1, 3, 8} {
		b := newBomb3D()
		b.pushBy(byShrapnel)
		b.radius = radius
		b.reset()
		b.world.SetGravity(geom3.Vec{})
		center, reach := vec3D(0, 100, 0), 0.0
		b.bombs()[0].SetPosition(center)
		b.explode(unwatched, b.bombs()[0])
		for range hertz / 2 {
			for body := range b.world.Bodies() {
				if body.Tag() == shrapnelTag {
					reach = max(reach, body.Position().Dist(center))
				}
			}
			play(b, 1)
		}
		if math.Abs(reach-radius) > 0.25 {
			t.Errorf("with a radius of %v m it flew %v m", radius, reach)
		}
	}
}

func TestABombDroppedInsideAFrameLandsOnIt3D(t *testing.T) {
	b := newBomb3D()
	b.reset()
	b.drop(vec3D(frameCenters[0], 1, 0))
	if at := b.bombs()[1].Position(); at.Y < 2+bombRadius || at.Y > 3 {
		t.Errorf("it is at %v", at)
	}
}

// meanOf3D returns the mean position and velocity of a sample of particles.
func meanOf3D(particles phys3.ParticleSystem) (position, velocity geom3.Vec) {
	const sample = 5000
	for i := range sample {
		p := particles.At(i * particles.Len() / sample)
		position, velocity = position.AddScaled(p.Position, 1.0/sample), velocity.AddScaled(p.Velocity, 1.0/sample)
	}
	return position, velocity
}

func startSwarm3D(preset int) *swarm3D {
	s := &swarm3D{swarmSettings: defaultSwarm}
	s.preset, s.count, s.drag = preset, 0, swarmDrags[preset]
	s.reset()
	return s
}

func TestThePointerAttractsRepelsAndLetsGo3D(t *testing.T) {
	alone := startSwarm3D(nebula)
	alone.world.Step(dt)
	_, unpushed := meanOf3D(alone.particles)
	for pointer, want := range map[view.Pointer3D]float64{{Primary: true}: 1, {Secondary: true}: -1, {}: 0} {
		s := startSwarm3D(nebula)
		pointer.Point.X = 42 // from where it pulls at 1 m/s²
		s.follow(view.Pointer3D{Primary: true})
		s.follow(pointer)
		s.world.Step(dt)
		_, pushed := meanOf3D(s.particles)
		if got := (pushed.X - unpushed.X) / dt; math.Abs(got-want) > 0.02 {
			t.Errorf("%+v: the swarm speeds up by %v m/s², want %v", pointer, got, want)
		}
	}
}

func TestTheNebulaStaysFull3D(t *testing.T) {
	s := startSwarm3D(nebula)
	play(s, 5)
	if s.particles.Len() != swarmCounts[0] || swarmCounts[defaultSwarm.count] != 200_000 {
		t.Errorf("it has %d stars", s.particles.Len())
	}
}

func TestTheCloudKeepsItsShape3D(t *testing.T) {
	s := startSwarm3D(cloud)
	before, _ := meanOf3D(s.particles)
	play(s, hertz/2)
	after, velocity := meanOf3D(s.particles)
	if s.particles.Len() != swarmCounts[0] || after.Dist(before) > 0.15 || velocity.Dist(vec3D(0, cloudRise, 0)) > 0.05 {
		t.Errorf("%d droplets went from %v to %v, and move at %v", s.particles.Len(), before, after, velocity)
	}
}

func TestSnowSettlesOnShapes3D(t *testing.T) {
	if testing.Short() {
		t.Skip("takes three simulated seconds")
	}
	s := startSwarm3D(snow)
	play(s, 3*hertz)
	aloft := 0
	for i := range s.particles.Len() {
		if p := s.particles.At(i); p.Position.Y < 0 {
			t.Fatalf("a flake is at %v", p.Position)
		} else if beside := math.Abs(p.Position.X + 4); beside < 2 && p.Position.Y < 4.2-0.48*beside && pick3D(true, false) {
			t.Fatalf("a flake is in the attic, at %v", p.Position)
		} else if p.Position.Y > 2 && p.Velocity.Len() < 0.01 {
			aloft++
		}
	}
	if aloft < 300 {
		t.Errorf("%d flakes rest on shapes", aloft)
	}
}
