package playground

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	lastLevel = 12
	// tiltEase is the share of the way to the asked tilt that the board turns in a step.
	tiltEase = 0.18
	// firstMove is how much the asked tilt must change for a round to start. It is more than a phone trembles in a hand.
	firstMove = 0.1
	// These are how long each ending is shown, in steps.
	lostPause, wonPause = 50, 130
)

type mazePhase uint8

const (
	waiting mazePhase = iota // with the board level, for the player's first move
	rolling
	lost
	won
)

// marbleMaze is a game: tilt a board to roll a marble past holes to the goal.
type marbleMaze struct {
	set3D
	maze          *maze
	board, marble phys3.Body
	records       *records

	level, seed, maxTilt float64 // the tilt is in degrees
	tilt                 geom2.Vec
	state                mazeState
}

type mazeState struct {
	phase    mazePhase
	resting  geom2.Vec // the asked tilt when the round was set up
	steps    int       // since the marble left its room
	paused   int       // steps since the ending
	stepped  bool      // in this frame
	record   bool
	practice bool // it was paused, slowed or rewound, so its time does not count
}

func newMarbleMaze(records *records) *marbleMaze {
	return &marbleMaze{records: records, level: 1, seed: 1, maxTilt: 9}
}

func (g *marbleMaze) reset() {
	g.newWorld()
	g.state = mazeState{resting: g.tilt}
	g.maze = newMaze(uint64(g.seed), int(g.level))
	g.addFloor(phys3.ShapeDef{Position: geom3.V(0, -0.025-g.maze.size().Len()*0.17, 0)})
	g.board = g.world.AddBody(phys3.BodyDef{Type: phys3.Kinematic})
	g.maze.build(g.board)
	g.marble = g.world.AddBody(phys3.BodyDef{Position: g.maze.middle(g.maze.route[0]).Add(geom3.V(0, marbleRadius, 0))})
	g.marble.AddShape(geom3.Sphere{Radius: marbleRadius}, phys3.ShapeDef{
		Density: phys3.Some(2500), RollingResistance: 0.004, Tag: painted(0x2f8bff, view.Plain),
	})
}

// arcball returns the turn for a pointer at some offset within the unit disc. The offset is lifted onto a ball, and
// the quaternion is the cross and dot product of the ball's top with that point, after Ken Shoemake.
func arcball(offset geom2.Vec, maxAngle float64) geom3.Rot {
	offset = offset.Scale(math.Sin(maxAngle/2) / max(offset.Len(), 1))
	top, point := geom3.V(0, 1, 0), geom3.V(offset.X, math.Sqrt(1-offset.LenSq()), -offset.Y)
	axis := top.Cross(point)
	return geom3.Quat(axis.X, axis.Y, axis.Z, top.Dot(point))
}

func (g *marbleMaze) control(v *view.Viewer) float64 {
	v.Heading("Marble maze", "Tilt the board with the pointer, arrow keys, a gamepad or your phone. Drop the marble in the green hole.")
	level := v.Slider("Level", &g.level, 1, lastLevel, 1)
	seed := v.Slider("Seed", &g.seed, 1, 99, 1)
	if level || seed {
		g.reset()
	}
	v.Slider("Greatest tilt, degrees", &g.maxTilt, 3, 15, 1)
	g.tilt = v.Tilt()
	// A frame without a step gives the player time that the clock does not see.
	g.state.practice = g.state.practice || g.state.phase == rolling && g.state.steps > 0 && !g.state.stepped
	g.state.stepped = false

	best := "–"
	if seconds, ok := g.records.best[g.name()]; ok {
		best = fmt.Sprintf("%.2f s", seconds)
	}
	v.Readout("Level", fmt.Sprint(g.level))
	switch {
	case g.state.phase == waiting:
		v.Readout("Time", "Move to start")
	case g.state.practice:
		v.Readout("Practice", fmt.Sprintf("%.2f s", g.seconds()))
	default:
		v.Readout("Time", fmt.Sprintf("%.2f s", g.seconds()))
	}
	v.Readout("Best", best)
	v.Alert(g.records.err)
	switch {
	case g.state.phase == lost:
		v.Banner("Down the hole!")
	case g.state.record:
		v.Banner(fmt.Sprintf("A new best: %.2f s", g.seconds()))
	case g.state.phase == won:
		v.Banner(fmt.Sprintf("Home in %.2f s", g.seconds()))
	}
	return 1
}

func (g *marbleMaze) name() string     { return fmt.Sprintf("seed %v, level %v", g.seed, g.level) }
func (g *marbleMaze) seconds() float64 { return float64(g.state.steps) * dt }

// onBoard returns where the marble is in the board's frame.
func (g *marbleMaze) onBoard() geom3.Vec { return g.board.Pose().Unapply(g.marble.Position()) }

func (g *marbleMaze) step(v *view.Viewer) {
	g.state.stepped = true
	if g.state.phase == waiting && g.tilt.Dist(g.state.resting) > firstMove {
		g.state.phase = rolling
	}
	asked := arcball(g.tilt, g.maxTilt*math.Pi/180)
	if g.state.phase != rolling {
		asked = geom3.Rot{} // level between rounds
	}
	g.board.MoveTo(geom3.Pose{Rotation: g.board.Rotation().Slerp(asked, tiltEase)}, dt)
	g.world.Step(dt)
	knock3D(v, g.world, view.Sound{Volume: 0.8, Pitch: 950, Seconds: 0.05, Noise: 0.4}, 0.5)
	switch g.state.phase {
	case waiting:
	case rolling:
		g.trackRound(v)
	case lost, won:
		g.linger(v)
	}
}

func (g *marbleMaze) trackRound(v *view.Viewer) {
	at := g.onBoard()
	if g.state.steps > 0 || at.Dist(g.maze.middle(g.maze.route[0])) > roomSide/2 {
		g.state.steps++
	}
	switch {
	case at.Y > 0:
	case at.Dist(g.maze.middle(g.maze.goal())) < roomSide/2:
		g.state.phase, g.state.record = won, !g.state.practice && g.records.enter(g.name(), g.seconds())
		v.Flash3D(g.marble.Position(), 3*roomSide, rgb(mint))
	default:
		g.state.phase = lost
		v.Play(view.Sound{Volume: 0.8, Pitch: 110, Seconds: 0.5, Noise: 0.1})
	}
}

func (g *marbleMaze) linger(v *view.Viewer) {
	const beat = 7 // steps
	fanfare := [...]float64{523, 659, 784, 1047}
	if note := g.state.paused / beat; g.state.phase == won && g.state.paused%beat == 0 && note < len(fanfare) {
		v.Play(view.Sound{Volume: 0.6, Pitch: fanfare[note], Seconds: 0.7})
	}
	g.state.paused++
	switch {
	case g.state.phase == lost && g.state.paused == lostPause:
		g.reset()
	case g.state.paused == wonPause && g.level == lastLevel:
		g.level, g.seed = 1, math.Mod(g.seed, 99)+1
		g.reset()
	case g.state.paused == wonPause:
		g.level++
		g.reset()
	}
}

func (g *marbleMaze) keep() (restore func()) {
	kept := g.state
	kept.practice = true
	return func() { g.state = kept }
}

func (g *marbleMaze) show(v *view.Viewer) {
	half := g.maze.size().Scale(0.5).Add(geom3.V(frameThick, wallHeight, frameThick))
	v.Show3D(g.world, view.Look3D{
		Paint: paint3D, Camera: view.Camera3D{Frame: geom3.Bounds{Min: half.Neg(), Max: half}, From: geom3.V(0, 1, 0.42)},
	})
}
