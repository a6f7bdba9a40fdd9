package playground

import (
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
)

// playAlong takes steps as a booth does.
func playAlong(line *timeline, s showcase, steps int) {
	for range steps {
		line.run(unwatched, s, dt)
		play(s, 1)
	}
	line.run(unwatched, s, dt)
}

func hashOf(s showcase) uint64 {
	if flat, ok := s.reel().(reel2D); ok {
		return flat.world.Hash()
	}
	return s.reel().(reel3D).world.Hash()
}

func TestEveryShowcaseCanBeScrubbedBackAndPlaysOnAlike(t *testing.T) {
	for _, b := range newPlayground().booths {
		s, line := b.show, &b.timeline
		if p, ok := s.(*pyramid); ok {
			p.levels = 4
		}
		s.reset()
		start := hashOf(s)
		playAlong(line, s, 9)
		end := hashOf(s)
		line.seek(s, 0)
		if hashOf(s) != start {
			t.Errorf("%s: the start differs", b.title)
		}
		line.seek(s, 9)
		if hashOf(s) != end {
			t.Errorf("%s: the end differs", b.title)
		}
		line.seek(s, 0)
		playAlong(line, s, 9)
		if hashOf(s) != end {
			t.Errorf("%s: the second run differs", b.title)
		}
	}
}

func TestPlayingOnFromThePastReplacesTheFutureAndAResetAllOfIt(t *testing.T) {
	line, c := new(timeline), newCourse()
	c.reset()
	c.hero.Body().SetPosition(geom3.V(13, 2, 9)) // to fall, and be replaced
	c.stick = geom2.V(0.1, 0)
	playAlong(line, c, 120)
	line.seek(c, 20)
	playAlong(line, c, 1)
	if line.last().step != 21 || c.state.steps != 21 || c.hero.Body().Position().Z < 8 {
		t.Errorf("it ends at step %d, with %+v", line.last().step, c.state)
	}
	c.reset()
	playAlong(line, c, 0)
	if len(line.moments) != 1 || line.at != 0 {
		t.Errorf("after a reset it has %d moments, and is at %d", len(line.moments), line.at)
	}
}

func TestRewindingLeavesTheSlidersAsTheyAre(t *testing.T) {
	room, clock, cloud, game, maze := newBallRoom(), newClockwork(), startSwarm2D(cloud), newCourse(), startMaze(1, 1)
	table, bomb, panes := newBilliards(), newBomb2D(), newGlass()
	for _, c := range []struct {
		show    showcase
		slider  *float64
		apply   func()
		inWorld func() float64
	}{
		{room, &room.restitution, room.setRestitution, func() (most float64) {
			for body := range room.world.Bodies() {
				for shape := range body.Shapes() {
					most = max(most, shape.Def().Restitution)
				}
			}
			return most
		}},
		{clock, &clock.kilograms, clock.setWeight, func() float64 { return clock.weight.Def().Mass }},
		{cloud, &cloud.drag, cloud.setDrag, func() float64 { return cloud.particles.Def().Drag }},
		{show: game, slider: &game.jumpSpeed},
		{show: maze, slider: &maze.maxTilt},
		{show: table, slider: &table.speed},
		{show: bomb, slider: &bomb.radius},
		{show: panes, slider: &panes.speed},
	} {
		line := new(timeline)
		c.show.reset()
		playAlong(line, c.show, 2)
		*c.slider = 0.5
		if c.apply != nil {
			c.apply()
		}
		playAlong(line, c.show, 1)
		line.seek(c.show, 0)
		if *c.slider != 0.5 {
			t.Errorf("%T: the slider went back to %v", c.show, *c.slider)
		}
		if c.inWorld != nil && c.inWorld() != 0.5 {
			t.Errorf("%T: the world went back to %v", c.show, c.inWorld())
		}
	}
}

// A stubShow only counts steps, and claims a size.
type stubShow struct {
	showcase
	count, size int
}

func (s *stubShow) reel() reel   { return s }
func (s *stubShow) keep() func() { return keep(s) }
func (s *stubShow) steps() int   { return s.count }
func (s *stubShow) bytes() int   { return s.size }
func (s *stubShow) save(*moment) {}
func (s *stubShow) load(*moment) {}

func TestATimelineKeepsItsSpanWithinItsMemory(t *testing.T) {
	const span = 600
	for _, size := range []int{1 << 10, timelineBytes / 20, 10 * timelineBytes} {
		line, s := new(timeline), &stubShow{size: size}
		for s.count = range 5 * span {
			line.record(s, span)
		}
		if count, reach := len(line.moments), line.at-line.moments[0].step; count > max(timelineBytes/size, 2) || reach < span/2 || reach > span {
			t.Errorf("at %d bytes: %d moments reach back %d steps", size, count, reach)
		}
	}
}

func TestARewoundMazeSetsNoRecord(t *testing.T) {
	line, g := new(timeline), startMaze(1, 1)
	playAlong(line, g, 5)
	line.seek(g, 2)
	steer(t, g, g.maze.route)
	if g.state.phase != won || len(g.records.best) > 0 {
		t.Errorf("it ended as %+v, with the records %v", g.state, g.records.best)
	}
}
