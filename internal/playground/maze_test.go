package playground

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/view"
)

// unwatched takes the sounds and flashes of showcases that no page shows.
var unwatched = view.New(view.Options{})

func play(s showcase, steps int) {
	for range steps {
		s.step(unwatched)
	}
}

func startMaze(seed, level float64) *marbleMaze {
	g := newMarbleMaze(openRecords(""))
	g.seed, g.level = seed, level
	g.reset()
	return g
}

// tiltTowards asks for the tilt that brings the marble to rest in a room, and returns how far it has to go.
func tiltTowards(g *marbleMaze, to room) float64 {
	gap := g.maze.middle(to).Sub(g.onBoard()).Mul(geom3.V(1, 0, 1))
	push := gap.Scale(25).AddScaled(g.marble.Velocity(), -8)
	g.tilt = geom2.V(push.X, -push.Z)
	return gap.Len()
}

// steer rolls the marble through some rooms by tilt alone, until the round ends.
func steer(t *testing.T, g *marbleMaze, rooms []room) {
	t.Helper()
	for range 200 * len(rooms) {
		if tiltTowards(g, rooms[0]) < roomSide/6 && len(rooms) > 1 {
			rooms = rooms[1:]
		}
		play(g, 1)
		if g.state.phase > rolling {
			return
		}
	}
	t.Fatalf("the marble is stuck at %v, short of %v", g.onBoard(), g.maze.middle(rooms[0]))
}

func TestTiltAloneRollsTheMarbleToTheGoalAndOnToTheNextLevel(t *testing.T) {
	g := startMaze(1, 1)
	for level := 1.0; level <= 3 && (level == 1 || !testing.Short()); level++ {
		steer(t, g, g.maze.route)
		if g.state.phase != won || g.records.best[g.name()] != g.seconds() || g.seconds() < 1 {
			t.Fatalf("level %v ended as %+v at %v, with the records %v", level, g.state, g.onBoard(), g.records.best)
		}
		play(g, wonPause)
		if g.level != level+1 || g.state.phase != waiting {
			t.Fatalf("after level %v came level %v", level, g.level)
		}
	}
}

func TestARoundWaitsForThePlayersFirstMove(t *testing.T) {
	g := startMaze(1, 1)
	g.tilt = geom2.V(0.7, 0.7) // as the last round left it
	g.reset()
	start := g.onBoard()
	g.tilt.X += 0.9 * firstMove
	play(g, hertz)
	if g.state.phase != waiting || g.onBoard().Dist(start) > 0.001 {
		t.Fatalf("the marble went from %v to %v", start, g.onBoard())
	}
	g.tilt.X += 0.2 * firstMove
	play(g, hertz)
	if g.onBoard().Dist(start) < 0.003 {
		t.Errorf("after a move the marble is still at %v", g.onBoard())
	}
}

// A slowStart is a maze that is played at some speed while its clock shows its first steps.
type slowStart struct {
	*marbleMaze
	speed float64
}

func (s slowStart) step(v *view.Viewer) {
	tilt := s.tilt
	s.control(v)
	for owed := s.speed; owed < 1 && s.state.steps > 0 && s.state.steps < 5; owed += s.speed {
		s.control(v)
	}
	s.tilt = tilt
	s.marbleMaze.step(v)
}

func TestOnlyAMazeAtFullSpeedSetsARecord(t *testing.T) {
	for speed, want := range map[float64]int{1: 1, 0.5: 0} {
		g := startMaze(1, 1)
		for _, next := range g.maze.route {
			for n := 0; n < 200 && g.state.phase <= rolling && (tiltTowards(g, next) > roomSide/6 || next == g.maze.goal()); n++ {
				play(slowStart{g, speed}, 1)
			}
		}
		if g.state.phase != won || len(g.records.best) != want {
			t.Errorf("at a speed of %v it ended as %+v, with the records %v", speed, g.state, g.records.best)
		}
	}
}

func TestAHoleSendsTheMarbleBackToTheStart(t *testing.T) {
	g := startMaze(2, 1)
	hole := g.maze.holes[0]
	steer(t, g, append(slices.Clone(g.maze.route[:slices.Index(g.maze.route, g.maze.parent[hole])+1]), hole))
	if g.state.phase != lost || g.onBoard().Dist(g.maze.middle(hole)) > holeRadius {
		t.Fatalf("the round ended as %+v at %v", g.state, g.onBoard())
	}
	play(g, lostPause)
	if g.level != 1 || len(g.records.best) > 0 || g.onBoard().Dist(g.maze.middle(g.maze.route[0])) > 1.1*marbleRadius {
		t.Errorf("the marble is at %v on level %v", g.onBoard(), g.level)
	}
}

func TestTheMarbleRollsWithoutSlippingAndBouncesAtTheWallsRestitution(t *testing.T) {
	g := startMaze(1, 1)
	const speed = 0.5
	g.marble.SetPosition(g.marble.Position().Add(geom3.V(0, 0.002, 0))) // so that the floor does not slow it first
	g.marble.SetVelocity(geom3.V(-speed, 0, 0))
	play(g, 1)
	if math.Abs(g.marble.Velocity().X/speed-0.4) > 0.001 {
		t.Errorf("it came back at %v", g.marble.Velocity())
	}
	play(g, 4)
	if v, spin := g.marble.Velocity().X, g.marble.AngularVelocity().Z; v <= 0 || math.Abs(-spin*marbleRadius/v-1) > 0.02 {
		t.Errorf("it moves at %v m/s and turns at %v rad/s", v, spin)
	}
}

func TestAShakenMarbleLeavesTheFloorOnlyThroughAHole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for level := 1.0; level <= lastLevel && (level == 1 || !testing.Short()); level++ {
		g := startMaze(level, level)
		g.maxTilt = 15
		for range 60 {
			g.tilt = geom2.V(random.NormFloat64(), random.NormFloat64())
			play(g, 1+random.IntN(30))
			at := g.onBoard()
			overHole := slices.ContainsFunc(append(g.maze.holes, g.maze.goal()), func(hole room) bool {
				return at.Sub(g.maze.middle(hole)).Mul(geom3.V(1, 0, 1)).Len() < holeRadius
			})
			if !overHole && (at.Y < 0.95*marbleRadius || at.Y > wallHeight+marbleRadius) {
				t.Fatalf("level %v, step %d: the marble is at %v", level, g.world.Stats().Steps, at)
			}
		}
	}
}

func TestTheBoardDipsTowardsThePointer(t *testing.T) {
	const angle = 0.2
	for offset, want := range map[geom2.Vec]geom3.Vec{
		{}:     {Y: 1},
		{X: 1}: {X: math.Sin(angle), Y: math.Cos(angle)},
		{Y: 7}: {Z: -math.Sin(angle), Y: math.Cos(angle)},
	} {
		if up := arcball(offset, angle).Apply(geom3.V(0, 1, 0)); up.Dist(want) > 1e-12 {
			t.Errorf("at %v the board's up is %v, want %v", offset, up, want)
		}
	}
}

func TestEveryMazeHasAClearRouteAndGrowsWithItsLevel(t *testing.T) {
	for seed := range uint64(20) {
		rooms := 0
		for level := 1; level <= lastLevel; level++ {
			m := newMaze(seed, level)
			if len(m.parent) != m.columns*m.rows || len(m.parent) <= rooms || len(m.holes) == 0 || !slices.Equal(m.route, newMaze(seed, level).route) {
				t.Fatalf("seed %d, level %d: %+v", seed, level, m)
			}
			rooms = len(m.parent)
			for i, at := range m.route[1:] {
				if from := m.route[i]; m.walled(from, at) || slices.Contains(m.holes, at) || m.middle(from).Dist(m.middle(at)) > 1.01*roomSide {
					t.Fatalf("seed %d, level %d: there is no way from %v to %v", seed, level, from, at)
				}
			}
		}
	}
}

func TestBestTimesOutlastTheProgram(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "times.json")
	first, second := openRecords(file), openRecords(file)
	if !first.enter("a", 5) || first.enter("a", 6) || !second.enter("b", 2) || !first.enter("a", 4) {
		t.Error("a time was misjudged")
	}
	if r := openRecords(file); r.err != nil || r.best["a"] != 4 || r.best["b"] != 2 {
		t.Errorf("got %+v", r)
	}
}

// Each release has a folder in testdata, which never changes. A time is found by its maze's name, so that is stored too.
func TestBestTimesOfEachReleaseOpen(t *testing.T) {
	files, err := filepath.Glob("testdata/*/best-times.json")
	if len(files) == 0 {
		t.Fatal("found no file:", err)
	}
	for _, file := range files {
		folder := t.TempDir() // as a migration may write
		if err := os.CopyFS(folder, os.DirFS(filepath.Dir(file))); err != nil {
			t.Fatal(err)
		}
		r := openRecords(filepath.Join(folder, filepath.Base(file)))
		first, other := r.best[startMaze(1, 1).name()], r.best[startMaze(99, 3).name()]
		if r.err != nil || len(r.best) != 2 || first != 12.5 || other != 2843.0/60 {
			t.Errorf("%s: got %+v", file, r)
		}
	}
}

func TestADamagedFileOfTimesIsReportedAndLeftAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "times.json")
	if err := os.WriteFile(file, []byte("{oops"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := openRecords(file)
	entered := r.enter("a", 5)
	if kept, _ := os.ReadFile(file); !entered || string(kept) != "{oops" || r.err == nil || !strings.Contains(r.err.Error(), file) {
		t.Errorf("got %v, and the file holds %q", r.err, kept)
	}
}
