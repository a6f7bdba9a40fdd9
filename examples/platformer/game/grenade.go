package game

import (
	"image/color"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

const (
	fuse         = 1.2 // s
	blastRadius  = 5   // m
	blastImpulse = 160 // N·s
	breakRadius  = 2.6 // m, within which bricks break
)

var sparks = phys2.ParticleSystemDef{
	Capacity: 4000, Drag: 3, GravityScale: phys2.Some(0.3), Collide: true, Restitution: 0.4,
	Sizes:  []float64{0.35, 0.22, 0.08},
	Colors: []color.NRGBA{{R: 255, G: 250, B: 200, A: 255}, {R: 255, G: 170, B: 40, A: 255}, {R: 220, G: 70, B: 40, A: 230}, {R: 70, G: 60, B: 70}},
}

type grenade struct {
	body phys2.Body
	due  float64 // s
}

func (g *Game) throw() {
	hand := g.Hero.Position().Add(geom2.V(0, 0.6))
	body := g.World().AddBody(phys2.BodyDef{
		Position: hand, Velocity: geom2.V(g.Facing*8+g.Hero.Velocity().X/2, 8), AngularVelocity: -10 * g.Facing, Mass: 0.3,
	})
	// It starts inside the hero, so it passes through the hero's layer.
	body.AddShape(geom2.Circle{Radius: 0.22}, phys2.ShapeDef{
		Restitution: 0.35, RollingResistance: 0.3, Filter: phys2.Filter{Ignores: g.Hero.Def().Filter.Layers}, Tag: Grenade,
	})
	g.grenades = append(g.grenades, grenade{body, g.Time() + fuse})
}

func (g *Game) burnFuses() {
	for _, grenade := range g.grenades {
		if grenade.body.Valid() && g.Time() >= grenade.due {
			center := grenade.body.Position()
			grenade.body.Remove()
			g.explode(center)
		}
	}
	g.grenades = slices.DeleteFunc(g.grenades, func(grenade grenade) bool { return !grenade.body.Valid() })
}

func (g *Game) explode(center geom2.Vec) {
	for _, shape := range g.World().OverlapShape(geom2.Circle{Radius: breakRadius}, geom2.Pose{Position: center}, phys2.QueryFilter{}, nil) {
		if grid, is := shape.Geometry().(*geom2.Grid); is && shape.Tag() == Brick {
			for cell := range grid.Cells() {
				if shape.Pose().Apply(grid.CellBounds(cell).Center()).Dist(center) < breakRadius {
					shape.SetCell(cell, false)
				}
			}
		}
	}
	g.World().Explode(phys2.BlastDef{Center: center, Radius: blastRadius, Impulse: blastImpulse})
	g.Sparks.Emit(phys2.EmitterDef{
		Position: center, Velocity: geom2.V(0, 14), Spread: math.Pi, SpeedVariation: 0.9, Burst: 300, Life: 0.9, LifeVariation: 0.5,
	})
}
