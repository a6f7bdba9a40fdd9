//carom:derive

package phys3

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// To repeat one scene, such as TestWhatIsSoundStands/storeys/71:
//
//	go test ./phys3 -run TestWhatIsSoundStands/storeys -first-scene 71 -scenes 1
var (
	sceneCount = flag.Int("scenes", 0, "how many random scenes of each family the property tests try; 0 is a quick share")
	firstScene = flag.Int("first-scene", 0, "the seed of the first random scene")
)

// A sceneFamily builds random scenes of one kind.
type sceneFamily struct {
	name  string
	build func(s *randomScene)
}

// A sceneChange alters a scene in a way that mechanics cannot tell. It draws no random numbers.
type sceneChange string

const (
	unchanged    sceneChange = ""
	slackRope    sceneChange = "a slack rope"
	splitBoxes   sceneChange = "boxes split in two"
	distantCrate sceneChange = "one more body far away"
)

// A randomScene is a world made from a seed. Families give lengths in units of size.
type randomScene struct {
	gunner
	world  *World
	change sceneChange
	size   float64 // m, of a typical body
	ratio  float64 // of the heaviest mass to the lightest
	hertz  float64 // steps a second
	floor  string
	bodies []Body // the dynamic ones, without any that the change added
}

func newRandomScene(family sceneFamily, seed int, change sceneChange) *randomScene {
	stream := fnv.New64a()
	stream.Write([]byte(family.name))
	s := &randomScene{gunner: gunner{rand.New(rand.NewPCG(uint64(seed), stream.Sum64()))}, change: change, floor: "none"}
	s.world = NewWorld(earthDef())
	s.size = s.between(0.005, 100)
	s.ratio = s.between(1, 1000)
	s.hertz = []float64{30, 50, 60, 60, 120, 240}[s.IntN(6)]
	family.build(s)

	switch change {
	case slackRope:
		tied := s.bodies[seed%len(s.bodies)]
		hook := tied.Position().Add(xy(3, 20).Scale(s.size))
		s.world.AddDistance(s.world.Ground(), tied, hook, tied.Position(), JointDef{Limits: Limits{Max: Some(60 * s.size)}})
	case distantCrate:
		// It has a shelf of its own to land on, and is unlike the rest in size and mass.
		at := xy(300, 20).Scale(s.size)
		addSolid(s.world, cubeOf(20*s.size), BodyDef{Type: Static, Position: at}, ShapeDef{})
		addSolid(s.world, cubeOf(7*s.size), BodyDef{Position: at.Add(xy(0, 13.6*s.size)), Mass: 1e5 * s.lightMass()}, ShapeDef{})
	}
	return s
}

func (s *randomScene) String() string {
	return fmt.Sprintf("size %.3g m, ratio %.0f, %v Hz, %d bodies, floor %s", s.size, s.ratio, s.hertz, len(s.bodies), s.floor)
}

// eachRandomScene runs check as a subtest for each family and seed. quick is the number of seeds without the flag.
func eachRandomScene(t *testing.T, families []sceneFamily, quick int, check func(s *randomScene, family sceneFamily, seed int) error) {
	count := *sceneCount
	if count == 0 {
		count = quick
		if testing.Short() {
			count = (quick + 3) / 4
		}
	}
	for _, family := range families {
		for seed := *firstScene; seed < *firstScene+count; seed++ {
			t.Run(fmt.Sprintf("%s/%d", family.name, seed), func(t *testing.T) {
				s := newRandomScene(family, seed, unchanged)
				if err := check(s, family, seed); err != nil {
					t.Errorf("%v: %v", s, err)
				}
			})
		}
	}
}

// beat returns the time, in s, that sets the pace of a scene: a body falls by half its size in it.
func (s *randomScene) beat() float64 { return math.Sqrt(s.size / earthG) }

// height returns that of the highest point of the bodies, in m.
func (s *randomScene) height() (top float64) {
	for _, b := range s.bodies {
		for shape := range b.Shapes() {
			top = max(top, shape.Bounds().Max.Y)
		}
	}
	return top
}

// stand plays a sound structure, and checks that no part of it ever shifts by 4% of its height.
func (s *randomScene) stand() error {
	places, height := startingPlaces{}, s.height()
	for _, b := range s.bodies {
		places[b] = b.Position()
	}
	err := s.play(3+8*s.beat(), func() error {
		return atMost("the greatest shift, over the height,", places.greatestShift()/height, 0.04)
	})
	if err != nil {
		return err
	}
	return s.checkRest()
}

func TestWhatIsSoundStands(t *testing.T) {
	eachRandomScene(t, soundFamilies, 32, func(s *randomScene, _ sceneFamily, _ int) error { return s.stand() })
}

func TestHarmlessChangesAreHarmless(t *testing.T) {
	eachRandomScene(t, soundFamilies, 8, func(s *randomScene, family sceneFamily, seed int) error {
		height := s.height()
		if err := s.stand(); err != nil {
			return fmt.Errorf("unchanged: %w", err)
		}
		for _, change := range []sceneChange{distantCrate, splitBoxes, slackRope} {
			changed := newRandomScene(family, seed, change)
			if err := changed.stand(); err != nil {
				return fmt.Errorf("with %s: %w", change, err)
			}
			apart := 0.0
			for n, b := range s.bodies {
				apart = max(apart, b.Position().Dist(changed.bodies[n].Position()))
			}
			if err := atMost("the difference in place, over the height,", apart/height, 0.01); err != nil {
				return fmt.Errorf("with %s: %w", change, err)
			}
		}
		return nil
	})
}

func TestWhatFallsGainsNoEnergyAndComesToRest(t *testing.T) {
	eachRandomScene(t, fallingFamilies, 12, func(s *randomScene, _ sceneFamily, _ int) error {
		err := s.play(6+80*s.beat(), func() error {
			for _, b := range s.bodies {
				if b.CenterOfMass().Y < 0 {
					return fmt.Errorf("body %d is under the floor", b.Tag())
				}
			}
			return s.checkGaps()
		})
		if err != nil {
			return err
		}
		return s.checkRest()
	})
}

func TestWhatTumblesInSpaceKeepsItsMomentumAndGainsNoEnergy(t *testing.T) {
	eachRandomScene(t, []sceneFamily{{"tumbler", buildTumbler}}, 12, func(s *randomScene, _ sceneFamily, _ int) error {
		drift := func() geom3.Vec {
			var momentum geom3.Vec
			mass := 0.0
			for _, b := range s.bodies {
				momentum, mass = momentum.AddScaled(b.Velocity(), b.Mass()), mass+b.Mass()
			}
			return momentum.Scale(1 / mass)
		}
		start, speed := drift(), greatestSpeed(s.world)
		return s.play(1+12*s.beat(), func() error {
			if err := s.checkGaps(); err != nil {
				return err
			}
			return atMost("the change in the velocity of the whole, over the first speed,", drift().Dist(start)/speed, 0.002)
		})
	})
}
