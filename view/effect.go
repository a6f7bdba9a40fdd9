package view

import (
	"cmp"
	"image/color"
	"math/bits"

	"github.com/carom-physics/carom/view/internal/wire"
)

// maxEffects bounds the flashes and sounds that wait for a page's next frame.
const maxEffects = 192

// A Finish says how a surface takes the light.
type Finish uint8

// The finishes. In 2D the first four look alike.
const (
	// Plain is a glossy paint, with markings that show the spin of round shapes.
	Plain Finish = iota
	// Matte has no shine and no markings.
	Matte
	// Metal mirrors its surroundings.
	Metal
	// Wood has a grain.
	Wood
	// Glow shines by itself.
	Glow
	// Glass is nearly clear, casts no shadow, and lets the pointer through. Sensors have it unless told otherwise.
	Glass
	// Hidden is not drawn at all.
	Hidden
	// Liquid is tinted and clear, and shows the waves of water. Water has it unless told otherwise.
	Liquid
)

// Paint says how a shape looks. The zero value leaves that to the viewer.
type Paint struct {
	// Color is the viewer's choice if its alpha is zero. Alpha is otherwise ignored.
	Color color.NRGBA
	// Finish is Plain by default.
	Finish Finish
}

// A Sound is a note that is struck and dies away. The zero value is silent.
type Sound struct {
	// Volume is from 0 to 1.
	Volume float64
	// Pitch is in Hz; zero means 440.
	Pitch float64
	// Seconds is how long it rings; zero means 0.1.
	Seconds float64
	// Noise is from 0, a pure tone, to 1, a hiss or a rumble.
	Noise float64
}

// Play makes a sound on every open page. Browsers stay silent until the user has clicked or pressed a key.
func (v *Viewer) Play(sound Sound) {
	v.effect(wire.Effect{
		Volume: wire.Number(sound.Volume), Noise: wire.Number(sound.Noise),
		Pitch: wire.Number(cmp.Or(sound.Pitch, 440)), Seconds: wire.Number(cmp.Or(sound.Seconds, 0.1)),
	})
}

func (v *Viewer) effect(effect wire.Effect) {
	if !v.lock() {
		return
	}
	defer v.mu.Unlock()
	for _, p := range v.pages {
		if len(p.effects) == maxEffects { // the page is slow, and old effects would come too late
			p.effects = append(p.effects[:0], p.effects[maxEffects/2:]...)
		}
		p.effects = append(p.effects, effect)
	}
}

// palette colours dynamic bodies, as 0xRRGGBB.
var palette = [...]uint32{0xff6b57, 0xffb23f, 0x2fc6b2, 0x4f9dff, 0xa684ff, 0xf4ead5, 0xff7fb0}

const (
	staticColor    = 0x56648a
	groundColor    = 0x333e5c
	kinematicColor = 0x7fa6d9
	sensorColor    = 0x5ff0b0
	waterColor     = 0x2f9be0
)

// opaque packs 0xRRGGBB as the page reads colours: red in the low byte, and alpha in the high one.
func opaque(rgb uint32) uint32 { return bits.ReverseBytes32(rgb<<8 | 0xff) }

func packColor(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}
