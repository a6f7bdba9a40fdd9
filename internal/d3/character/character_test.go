//carom:derive

package character

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// room is a Host in which only the character moves.
type room struct {
	store.Store
	set Set
}

func (*room) Wake(int32)                                {}
func (*room) SetMotion(int32, geom3.Vec, geom3.Angular) {}
func (*room) Joined(_, _ *store.Shape) bool             { return false }
func (*room) Touched(_ int32, shapes []int32) []int32   { return shapes }
func (r *room) Place(body int32, position geom3.Vec)    { r.Bodies[body].Pose.Position = position }

// newRoom returns a character on a floor, before a block of some height that begins at x = 2.
func newRoom(def *Def, height float64) (*room, *Character) {
	r := new(room)
	r.set.Init(&r.Store, r)
	ground, block := r.NewBody(&store.BodyDef{Type: store.Static}), collide.NewShape(geom3.Box{Size: space.Uniform(10)})
	r.Bodies[ground].InPlay = true
	for _, center := range []geom3.Vec{{Y: -5}, {X: 7, Y: height - 5}} {
		i := r.NewShape(ground, &block, &store.ShapeDef{Pose: geom3.Pose{Position: center}}, 0)
		r.Shapes[i].InPlay = true
		r.EnterBroadPhase(i)
	}
	c := &Character{Body: r.NewBody(&store.BodyDef{Type: store.Kinematic})}
	r.Bodies[c.Body].InPlay = true
	c.SetDef(def, geom3.Vec{Y: 1})
	r.set.Add(c)
	return r, r.set.Of(c.Body)
}

// walkAtBlock walks a person of radius 0.3 m at 2 m/s for 2 s, towards a block of some height.
func walkAtBlock(height float64) *Character {
	r, c := newRoom(&Def{}, height)
	for range 120 {
		r.set.Move(c, geom3.Vec{X: 2, Y: -1}, 1.0/60)
	}
	return c
}

func TestAWallStopsACharacterAtItsRadius(t *testing.T) {
	c := walkAtBlock(3)
	near(t, "its distance from the wall", 2-c.At.X, 0.3, 0.01)
	near(t, "its height", c.At.Y, 0, 0.01)
	near(t, "its speed", c.Velocity.Len(), 0, 1e-6)
	near(t, "the normal of its ground", c.Ground.Normal.Y, 1, 1e-6)
	near(t, "the normal of what stopped it", c.Bumps[0].Normal.X, -1, 1e-6)
}

func TestACharacterClimbsOnlyUpToItsStepHeight(t *testing.T) {
	low := walkAtBlock(0.25)
	near(t, "its height past a low step", low.At.Y, 0.25, 0.01)
	near(t, "its way past a low step", low.At.X, 4, 0.1)
	near(t, "its way at a high step", walkAtBlock(0.35).At.X, 1.7, 0.01)
}

func TestFeetGripOnlyWhatIsUnderThemAndWithinBounds(t *testing.T) {
	grip := func(def Def, gravity, cosine float64) float64 {
		r, c := newRoom(&def, 0)
		r.Gravity.Y = -gravity
		r.set.Move(c, geom3.Vec{}, 1.0/60)
		friction, _ := r.set.Grip(c, r.set.shapeOf(&c.Ground), geom3.Vec{X: math.Sqrt(1 - cosine*cosine), Y: cosine})
		return friction
	}
	near(t, "the friction on a steep edge", grip(Def{}, 10, 0.11), 25*1.8/10, 1e-9)
	near(t, "that on a wall", grip(Def{}, 10, 0.09), 0, 0)
	near(t, "that under slight gravity", grip(Def{}, 0.5, 1), 90, 1e-9)
	near(t, "that under almost none", grip(Def{}, 1e-300, 1), 100, 0)
	near(t, "that of a weak one, which must still stand on its steepest slope", grip(Def{MaxPush: optional.Some(0)}, 100, 1), 2, 1e-9)
}
