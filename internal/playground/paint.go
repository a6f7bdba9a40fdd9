package playground

import (
	"image/color"

	"github.com/carom-physics/carom/view"
)

// Colours, as 0xRRGGBB.
const (
	coral  = 0xff6b57
	amber  = 0xffb23f
	teal   = 0x2fc6b2
	blue   = 0x4f9dff
	violet = 0xa684ff
	pink   = 0xff7fb0
	cream  = 0xf4ead5
	steel  = 0xc9d2e3
	slate  = 0x46527a
	soot   = 0x15171f
	mint   = 0x4dffa6
	oak    = 0xe0b27c
	walnut = 0x9a5f38
)

var brights = [...]uint32{coral, amber, teal, blue, violet, pink}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// painted returns the tag for a shape of some colour and finish.
func painted(hex uint32, finish view.Finish) uint64 { return uint64(finish)<<24 | uint64(hex) }

// paintOf reads a shape's tag. One of zero leaves the paint to the viewer.
func paintOf(tag uint64) view.Paint {
	if tag == 0 {
		return view.Paint{}
	}
	return view.Paint{Color: rgb(uint32(tag)), Finish: view.Finish(tag >> 24)}
}

// gradient returns the colour a share t of the way along a row of colours.
func gradient(t float64, stops ...uint32) (hex uint32) {
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(stops[i]>>shift&0xff), float64(stops[i+1]>>shift&0xff)
		hex |= uint32(from+(to-from)*(t-float64(i))) << shift
	}
	return hex
}
