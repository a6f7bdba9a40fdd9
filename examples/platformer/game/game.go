// Package game holds the platformer's rules. It needs no display.
package game

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene"
)

// Files holds the map, its tileset and the tileset's image. Open level/level.tmx in Tiled to change it.
//
//go:embed level
var Files embed.FS

// The tiles, by their place in the image. The tileset gives each one's shapes this number as their tag.
const (
	Grass = iota
	Dirt
	SlopeUp
	SlopeDown
	Plank
	Crate
	Lift
	Coin
	Flag
	Standing
	Striding
	Grenade
	Brick
	Bush
	Cloud
)

const (
	dt = 1.0 / 60 // s

	runSpeed     = 7  // m/s
	acceleration = 60 // m/s²
	jumpSpeed    = 13 // m/s
	grace        = 6  // steps after leaving a ledge in which a jump still works
	liftPeriod   = 6  // s
	pressPeriod  = 3  // s
	abyss        = -22
)

// Input is what the player does in one step.
type Input struct {
	Run        float64 // from -1, left, to 1
	Jump, Drop bool    // held
	Throw      bool    // pressed in this step
}

// Game is one attempt at the level.
type Game struct {
	*scene.Scene2D
	Hero   phys2.Character
	Sparks phys2.ParticleSystem
	Facing float64 // -1 or 1
	Coins  int
	Deaths int
	Won    bool

	start    geom2.Vec
	airborne int  // steps
	jumpHeld bool // in the last step
	lifts    []lift
	grenades []grenade
}

// A lift goes to and fro. So does a press.
type lift struct {
	body   phys2.Body
	home   geom2.Vec
	travel geom2.Vec // m
	period float64   // s
}

// liftKinds are the properties that make a lift of a body, each with the way that it goes for each metre of its value.
var liftKinds = []struct {
	property string
	way      geom2.Vec
	period   float64
}{{"travel", geom2.V(1, 0), liftPeriod}, {"stroke", geom2.V(0, -1), pressPeriod}}

// New loads the level.
func New() (*Game, error) {
	file, err := scene.LoadFS(Files, "level/level.tmx")
	if err != nil {
		return nil, err
	}
	level, err := file.Build2D(scene.Options{})
	if err != nil {
		return nil, err
	}
	hero, found := level.Character("hero")
	if !found {
		return nil, errors.New("the level has no character named hero")
	}
	g := &Game{Scene2D: level, Hero: hero, Facing: 1, start: hero.Position(), Sparks: level.World().AddParticleSystem(sparks)}
	for body := range level.World().Bodies() {
		for _, kind := range liftKinds {
			if text, given := level.Property(body, kind.property); given {
				metres, err := strconv.ParseFloat(text, 64)
				if err != nil {
					return nil, fmt.Errorf("a lift's %s: %w", kind.property, err)
				}
				g.lifts = append(g.lifts, lift{body, body.Position(), kind.way.Scale(metres), kind.period})
			}
		}
	}
	return g, nil
}

// Update advances the game by a sixtieth of a second.
func (g *Game) Update(in Input) {
	g.moveLifts()
	g.Step()
	g.collect()
	g.moveHero(in)
	if in.Throw {
		g.throw()
	}
	g.burnFuses()
	for body := range g.World().Moved() {
		if body.Type() == phys2.Dynamic && body.Position().Y < abyss {
			body.Remove()
		}
	}
}

// Time returns the seconds played.
func (g *Game) Time() float64 { return float64(g.World().Stats().Steps) * dt }

func (g *Game) moveLifts() {
	for _, l := range g.lifts {
		out := (1 - math.Cos(2*math.Pi*g.Time()/l.period)) / 2
		l.body.MoveTo(geom2.Pose{Position: l.home.AddScaled(l.travel, out)}, dt)
	}
}

func (g *Game) collect() {
	for visit := range g.World().Visits() {
		if !visit.Entered || visit.Visitor.Body() != g.Hero.Body() {
			continue
		}
		switch visit.Sensor.Tag() {
		case Coin:
			g.Coins++
			visit.Sensor.Body().Remove()
		case Flag:
			g.Won = true
		}
	}
}

func (g *Game) moveHero(in Input) {
	if in.Run != 0 {
		g.Facing = math.Copysign(1, in.Run)
	}
	g.airborne++
	if _, standing := g.Hero.Footing(); standing {
		g.airborne = 0
	}
	v := g.Hero.Velocity().AddScaled(g.World().Gravity(), dt)
	v.X += min(max(in.Run*runSpeed-v.X, -acceleration*dt), acceleration*dt)
	switch {
	case in.Jump && !g.jumpHeld && g.airborne < grace:
		v.Y, g.airborne = jumpSpeed, grace
	case !in.Jump && g.jumpHeld && v.Y > 0:
		v.Y /= 2 // a tap is a hop
	case in.Drop:
		g.Hero.Drop()
	}
	g.jumpHeld = in.Jump
	g.Hero.Move(v, dt)

	if _, crushed := g.Hero.Crushed(); crushed || g.Hero.Position().Y < abyss {
		g.die()
	}
}

// die sends the hero back to the start, at rest.
func (g *Game) die() {
	g.Deaths++
	g.Sparks.Emit(phys2.EmitterDef{
		Position: g.Hero.Position().Add(geom2.V(0, 0.4)), Velocity: geom2.V(0, 6), Spread: math.Pi, SpeedVariation: 0.8, Burst: 60, Life: 0.6,
	})
	g.Hero.SetState(phys2.CharacterState{Position: g.start})
}
