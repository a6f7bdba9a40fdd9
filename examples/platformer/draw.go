package main

import (
	"fmt"
	"image"
	"image/color"
	_ "image/png"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/carom-physics/carom/examples/platformer/game"
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

const (
	zoom       = 32 // px a metre
	tileSize   = 16 // px in the image
	levelWidth = 64 // m
)

var oneTile = geom2.V(1, 1)

// follow eases the view towards the hero.
func (w *window) follow() {
	want := min(max(w.game.Hero.Position().X-width/zoom/2, 0), levelWidth-width/zoom)
	w.scroll += (want - w.scroll) / 8
}

// onScreen scrolls by whole pixels, so that no gaps open between tiles.
func (w *window) onScreen(p geom2.Vec) (x, y float64) {
	return p.X*zoom - math.Round(w.scroll*zoom), -p.Y * zoom
}

func (w *window) Draw(screen *ebiten.Image) {
	w.drawScenery(screen)
	for body := range w.game.World().Bodies() {
		if body != w.game.Hero.Body() {
			for shape := range body.Shapes() {
				w.drawShape(screen, shape)
			}
		}
	}
	w.drawHero(screen)
	w.drawSparks(screen)

	status := fmt.Sprintf("Coins %d     Deaths %d     Arrows: run, drop    Space: jump    X: grenade    R: restart", w.game.Coins, w.game.Deaths)
	if w.game.Won {
		status = fmt.Sprintf("Coins %d     You made it!     R: play again", w.game.Coins)
	}
	vector.FillRect(screen, 0, 0, width, 26, color.NRGBA{R: 25, G: 35, B: 65, A: 210}, false)
	ebitenutil.DebugPrintAt(screen, status, 12, 5)
}

// drawTile draws a tile of some size in m about a pose. A negative width mirrors it.
func (w *window) drawTile(screen *ebiten.Image, tile int, at geom2.Pose, size geom2.Vec) {
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(-tileSize/2, -tileSize/2)
	op.GeoM.Scale(size.X*zoom/tileSize, size.Y*zoom/tileSize)
	op.GeoM.Rotate(-at.Rotation.Angle())
	op.GeoM.Translate(w.onScreen(at.Position))
	screen.DrawImage(w.tiles.SubImage(image.Rect(tile*tileSize, 0, (tile+1)*tileSize, tileSize)).(*ebiten.Image), &op)
}

func (w *window) drawShape(screen *ebiten.Image, shape phys2.Shape) {
	tile := int(shape.Tag())
	switch g := shape.Geometry().(type) {
	case *geom2.Grid:
		for cell := range g.Cells() {
			at := shape.Pose().Apply(g.CellBounds(cell).Center())
			w.drawTile(screen, tile, geom2.Pose{Position: at}, oneTile)
			if tile == game.Grass && cell.X*cell.X%13 == 3 {
				w.drawTile(screen, game.Bush, geom2.Pose{Position: at.Add(geom2.V(0, 1))}, oneTile)
			}
		}
	case *geom2.Polygon:
		w.drawTile(screen, tile, geom2.Pose{Position: shape.Bounds().Center()}, oneTile)
	case geom2.Box:
		at := shape.Pose()
		if tile == game.Plank { // which is only the top of its tile
			at.Position.Y -= (1 - g.Size.Y) / 2
			g.Size = oneTile
		}
		w.drawTile(screen, tile, at, g.Size)
	case geom2.Circle:
		size := oneTile.Scale(2 * g.Radius)
		if tile == game.Coin {
			size = geom2.V(math.Cos(3*w.game.Time()+shape.Pose().Position.X), 1)
		}
		w.drawTile(screen, tile, shape.Pose(), size)
	}
}

func (w *window) drawHero(screen *ebiten.Image) {
	hero, tile := w.game.Hero, game.Standing
	if _, standing := hero.Footing(); !standing || math.Abs(hero.Velocity().X) > 1 && int(w.game.Time()*10)%2 == 0 {
		tile = game.Striding
	}
	w.drawTile(screen, tile, geom2.Pose{Position: hero.Position().Add(geom2.V(0, 0.5))}, geom2.V(w.game.Facing, 1))
}

func (w *window) drawSparks(screen *ebiten.Image) {
	sparks := w.game.Sparks
	w.positions = sparks.AppendPositions(w.positions[:0], geom2.V(w.scroll, 0))
	w.sizes, w.colors = sparks.AppendSizes(w.sizes[:0]), sparks.AppendColors(w.colors[:0])
	for i, size := range w.sizes {
		x, y, c := w.positions[2*i], -w.positions[2*i+1], w.colors[4*i:]
		tint := color.NRGBA{R: uint8(255 * c[0]), G: uint8(255 * c[1]), B: uint8(255 * c[2]), A: uint8(255 * c[3])}
		vector.FillRect(screen, (x-size/2)*zoom, (y-size/2)*zoom, size*zoom, size*zoom, tint, false)
	}
}

// drawScenery draws sky, clouds and hills. The farther, the slower they scroll.
func (w *window) drawScenery(screen *ebiten.Image) {
	const band = 8 // px
	for y := 0; y < height; y += band {
		vector.FillRect(screen, 0, float32(y), width, band, color.NRGBA{R: uint8(92 + y/4), G: uint8(168 + y/8), B: 245, A: 255}, false)
	}
	for i := range 6 {
		at := geom2.V(float64(3+7*i)+0.8*w.scroll, -3-float64(i*i%5)*0.7)
		w.drawTile(screen, game.Cloud, geom2.Pose{Position: at}, geom2.V(4, 3))
	}
	for i, tint := range []color.NRGBA{{R: 140, G: 190, B: 215, A: 255}, {R: 112, G: 176, B: 170, A: 255}} {
		near := float64(i + 1)
		for x := 0; x < width; x += band / 2 {
			along := (float64(x)/zoom + w.scroll*near/5) * near / 5
			top := float32(math.Round((230+60*near+36*math.Sin(along+near)+14*math.Sin(2.7*along))/4) * 4)
			vector.FillRect(screen, float32(x), top, band/2, height-top, tint, false)
		}
	}
}
