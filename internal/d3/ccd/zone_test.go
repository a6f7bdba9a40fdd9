//carom:derive

package ccd_test

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

func TestAZoneFollowsTheVelocityOfAJointedLeaderAndThePathOfAnyOther(t *testing.T) {
	for jointed, want := range map[bool]float64{true: 0.03, false: 5} {
		s, moving := newSim(0), geom3.Vec{X: 3}
		leader := add(s, store.BodyDef{Velocity: moving}, ball, store.ShapeDef{})
		other := add(s, store.BodyDef{Pose: at(0, -1), Velocity: moving}, ball, store.ShapeDef{})
		member := add(s, store.BodyDef{Pose: at(0, 1)}, ball, store.ShapeDef{})
		if jointed {
			s.Joints.Add(joint.Weld, [2]int32{leader, other}, [2]geom3.Pose{}, &joint.Def{})
		}
		s.Step(0.01)
		s.Motions[leader].Travel.X = 5 // as a projection may have bent its path
		s.Joints.FindAnchors()
		s.Pass.Merge(leader, member, 0)
		moved := 0
		for _, end := range s.Pass.Hit {
			near(t, "a member's travel", end.Center.X, want, 1e-6)
			moved++
		}
		near(t, "the members", float64(moved), 2, 0)
	}
}

func TestAZoneTurnsAboutAHingeByNoMoreThanItsMembersCanFollow(t *testing.T) {
	for turn, want := range map[float64]float64{0.7: 0.7, 3: tuning.MaxZoneTurn} {
		s := newSim(0)
		leader := add(s, store.BodyDef{}, ball, store.ShapeDef{})
		member := add(s, store.BodyDef{Pose: at(1, 0)}, ball, store.ShapeDef{})
		s.Joints.Add(joint.Hinge, [2]int32{store.Ground, leader}, [2]geom3.Pose{}, &joint.Def{})
		s.Step(0.01)
		axis := geom3.Vec{X: 1}.Cross(geom3.Vec{Y: 1})
		s.Motions[leader].Turn = space.Scale(axis, turn)
		s.Joints.FindAnchors()
		s.Pass.Merge(leader, member, 0)
		var place geom3.Vec
		for body, end := range s.Pass.Hit {
			if body == member {
				place = end.Center
			}
		}
		near(t, "the member's distance from its place", place.Dist(geom3.Turn(space.Scale(axis, want)).Apply(geom3.Vec{X: 1})), 0, 1e-6)
	}
}
