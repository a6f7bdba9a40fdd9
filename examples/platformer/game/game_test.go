package game

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// startAt returns a game whose hero stands at a place.
func startAt(t *testing.T, x, y float64) *Game {
	t.Helper()
	g, err := New()
	if err != nil {
		t.Fatal(err)
	}
	g.Hero.SetPosition(geom2.V(x, y))
	g.play(0.1, Input{})
	return g
}

func (g *Game) play(seconds float64, in Input) {
	for range int(math.Round(seconds / dt)) {
		g.Update(in)
		in.Throw = false
	}
}

func (g *Game) expectAt(t *testing.T, what string, x, y float64) {
	t.Helper()
	if at := g.Hero.Position(); math.Abs(at.X-x) > 0.2 || math.Abs(at.Y-y) > 0.05 {
		t.Errorf("%s: the hero is at %.2f, want {%.2f %.2f}", what, at, x, y)
	}
}

func (g *Game) bodyAt(x, y float64) phys2.Body {
	return g.World().OverlapPoint(geom2.V(x, y), phys2.QueryFilter{}, nil)[0].Body()
}

func TestTheHeroJumpsThroughAPlankToACoinAndDropsBack(t *testing.T) {
	g := startAt(t, 5.5, -13)
	g.play(1.5, Input{Jump: true})
	g.expectAt(t, "on the plank", 5.5, -11)
	g.play(1, Input{Drop: true})
	g.expectAt(t, "below it", 5.5, -13)
	if g.Coins != 1 {
		t.Errorf("%d coins", g.Coins)
	}
}

func TestTheHeroPushesCrates(t *testing.T) {
	g := startAt(t, 17, -11)
	crate := g.bodyAt(18.5, -10.5)
	g.play(1, Input{Run: 1})
	if crate.Position().X < 20 {
		t.Errorf("the crate is at %.2f", crate.Position())
	}
}

func TestTheLiftCarriesTheHeroOverThePit(t *testing.T) {
	g := startAt(t, 29.5, -13)
	g.play(liftPeriod/2, Input{})
	g.expectAt(t, "on the far side", 36.5, -13)
}

func TestAFallIntoThePitLeadsBackToTheStart(t *testing.T) {
	g := startAt(t, 35, -13)
	g.play(3, Input{})
	g.expectAt(t, "afterwards", g.start.X, g.start.Y)
}

func TestThePressKillsAHeroUnderItAndSparesOneBeside(t *testing.T) {
	for x, deaths := range map[float64]int{25: 1, 26.3: 1, 26.4: 0} {
		g := startAt(t, x, -13)
		g.play(pressPeriod, Input{})
		if deaths > 0 {
			g.expectAt(t, "afterwards", g.start.X, g.start.Y)
		}
		if g.Deaths != deaths {
			t.Errorf("at %v the hero dies %d times, want %d", x, g.Deaths, deaths)
		}
	}
}

func TestTheHeroStandsLevelOnTheBrinkOfThePit(t *testing.T) {
	g := startAt(t, 37.7, -13)
	g.play(1, Input{})
	g.expectAt(t, "by its heel", 37.7, -13)
}

func TestAGrenadeThrowsCrates(t *testing.T) {
	g := startAt(t, 48.5, -13)
	top := g.bodyAt(54.15, -9.5)
	before := top.Position()
	g.play(fuse+0.4, Input{Throw: true})
	if top.Position().Dist(before) < 0.5 || g.Sparks.Len() == 0 || len(g.grenades) != 0 {
		t.Errorf("the top crate went from %.2f to %.2f, among %d sparks", before, top.Position(), g.Sparks.Len())
	}
}

// The player runs right, hops at what stops it, waits for the press and the lift, and bombs the wall if it may.
func TestTheLevelIsWonOnlyWithGrenades(t *testing.T) {
	for _, armed := range []bool{true, false} {
		g := startAt(t, 2.5, -13)
		lift, press := g.lifts[0].body, g.lifts[1].body
		for step := 0; step < 40/dt && !g.Won; step++ {
			x := g.Hero.Position().X
			in := Input{Run: 1, Jump: step%60 < 30 && (x < 20 || x > 39), Throw: armed && x > 43 && step%90 == 0}
			if ashore, aboard := x > 26.5 && x < 28, x >= 28 && x < 37.5; ashore && lift.Position().X > 29.7 || aboard && x > lift.Position().X-0.8 && lift.Position().X < 36.3 {
				in.Run = 0
			}
			if x > 21 && x < 22.5 && (press.Velocity().Y <= 0 || press.Position().Y < -11) {
				in.Run = 0
			}
			if x > 61 {
				in.Run = -1 // it has jumped over the flag
			}
			g.Update(in)
		}
		if at := g.Hero.Position(); g.Won != armed || at.X < 43 || g.Deaths > 0 {
			t.Errorf("armed %v: won %v, at %.2f, after %d deaths", armed, g.Won, at, g.Deaths)
		}
	}
}
