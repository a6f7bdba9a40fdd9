//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

const degree = math.Pi / 180

// A puppet is a ragdoll with a servo in each joint, whose hips are held in the air.
type puppet struct {
	joints []Joint
	first  []geom3.Rot // of each joint's B in its A
}

func addPuppet(w *World, at geom3.Vec) (p puppet) {
	addRagdoll(w, at, origin, ShapeDef{Filter: Filter{Group: -1}})
	for j := range w.Joints() {
		if a, b := j.Bodies(); a.Position().Dist(at) < 1 {
			j.SetDef(JointDef{Spring: Spring{Stiffness: 1000, Viscosity: 40, MaxForce: Some(60)}})
			p.joints, p.first = append(p.joints, j), append(p.first, a.Rotation().Inverse().Mul(b.Rotation()))
		}
	}
	hips, _ := p.joints[0].Bodies()
	hips.SetType(Kinematic)
	return p
}

// animate gives each joint its part of a dance at some time, and returns the largest error from that, in rad.
func (p *puppet) animate(time float64) (worst float64) {
	for n, j := range p.joints {
		sway := 0.3 * math.Sin(time+float64(n))
		turn := aboutXYZ(sway, -sway/2, sway)
		if j.Type() == HingeJoint {
			turn = aboutZ(sway)
		}
		a, b := j.Bodies()
		target := p.first[n].Mul(geom3.Turn(turn))
		j.SetTargetRotation(target)
		worst = max(worst, space.Len(a.Rotation().Mul(target).Inverse().Mul(b.Rotation()).Angular()))
	}
	return worst
}

func TestAPoweredRagdollTracksAnAnimationAndRecoversFromAHit(t *testing.T) {
	w := restlessWorld(earthG)
	p, time := addPuppet(w, xy(0, 2)), 0.0
	worstFor := func(seconds float64) (worst float64) {
		runEach(w, seconds, func() {
			time += tick
			worst = max(worst, p.animate(time))
		})
		return worst
	}
	worstFor(1)
	// It lags by Viscosity/Stiffness and a step, at 0.45 rad/s: 1.5°. A limb's weight adds up to 1°.
	if worst := worstFor(2); worst > 2.5*degree {
		t.Errorf("it strays from the animation by %.2f°", worst/degree)
	}
	_, head := p.joints[0].Bodies()
	shoot(w, head.Position().Add(xy(-0.5, 0)), xy(40, 0), 1, ShapeDef{})
	if worst := worstFor(0.5); worst < 15*degree {
		t.Errorf("it gives way to a hit of 40 N·s by only %.2f°", worst/degree)
	}
	worstFor(1.5)
	if worst := worstFor(0.5); worst > 2.5*degree {
		t.Errorf("2 s after the hit it still strays by %.2f°", worst/degree)
	}
}

// The arm's joints turn about each angular axis in turn. Each is rated for the torque of the outstretched arm.
func TestAnArmOfSixGeneralJointsHoldsAPoseUnderItsRatedLoadAndSagsBeyondIt(t *testing.T) {
	const length, mass, rated = 0.3, 2.0, 5.0
	pose := []float64{0.3, -0.2, 0.4, -0.3, 0.5, 0.2}
	stray := func(load, seconds float64) (sum float64) {
		w := restlessWorld(earthG)
		last, joints := w.Ground(), []Joint{}
		axisOf := func(n int) JointAxis { return AboutZ - JointAxis(n%(len(Axes{})-dimensions)) }
		for n, angle := range pose {
			left := float64(len(pose) - n)
			torque := earthG * left * length * (rated + mass*left/2)
			var axes Axes
			axes[axisOf(n)] = AxisDef{Free: true, Spring: Spring{Rest: angle, Stiffness: 1000 * torque, Viscosity: 200 * torque, MaxForce: Some(1.1 * torque)}}
			link := addSolid(w, geom3.Box{Size: xyz(length, 0.1, 0.1)}, BodyDef{Position: xy((float64(n)+0.5)*length, 0), Mass: mass}, ShapeDef{})
			joints, last = append(joints, w.AddGeneral(last, link, geom3.Pose{Position: xy(float64(n)*length, 0)}, axes, JointDef{})), link
		}
		hand := xy(float64(len(pose))*length, 0)
		w.AddWeld(last, addBob(w, hand, load), hand, JointDef{})
		runFor(w, seconds)
		for n, j := range joints {
			sum += math.Abs(j.AxisPosition(axisOf(n)) - pose[n])
		}
		return sum
	}
	if got := stray(rated, 2.5); got > 0.5*degree {
		t.Errorf("under the rated load the joints stray by %.2f° in all", got/degree)
	}
	if got := stray(2*rated, 0.75); got < 15*degree {
		t.Errorf("under twice the rated load they stray by only %.2f°", got/degree)
	}
}
