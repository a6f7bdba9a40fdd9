// Platformer is a small game on Ebitengine, with a level from the Tiled editor. Package game has its
// rules and all its physics; this one reads the keyboard and draws.
//
//	go run ./platformer
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/carom-physics/carom/examples/platformer/game"
)

const width, height = 960, 544 // px

type window struct {
	game   *game.Game
	tiles  *ebiten.Image
	scroll float64 // m, of the screen's left edge

	positions, sizes, colors []float32 // of sparks; kept to spare the allocations
}

func main() {
	g, err := game.New()
	if err != nil {
		log.Fatal(err)
	}
	tiles, _, err := ebitenutil.NewImageFromFileSystem(game.Files, "level/tiles.png")
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Carom platformer")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(&window{game: g, tiles: tiles}); err != nil {
		log.Fatal(err)
	}
}

func (*window) Layout(int, int) (int, int) { return width, height }

// Update is called 60 times a second, which is the rate of the game's steps.
func (w *window) Update() (err error) {
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		w.game, err = game.New()
		return err
	}
	in := game.Input{
		Jump:  held(ebiten.KeySpace, ebiten.KeyUp, ebiten.KeyW),
		Drop:  held(ebiten.KeyDown, ebiten.KeyS),
		Throw: inpututil.IsKeyJustPressed(ebiten.KeyX),
	}
	if held(ebiten.KeyLeft, ebiten.KeyA) {
		in.Run--
	}
	if held(ebiten.KeyRight, ebiten.KeyD) {
		in.Run++
	}
	w.game.Update(in)
	w.follow()
	return nil
}

func held(keys ...ebiten.Key) bool {
	for _, key := range keys {
		if ebiten.IsKeyPressed(key) {
			return true
		}
	}
	return false
}
