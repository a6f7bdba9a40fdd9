package view

const (
	// maxLineBytes holds a frame's overlays to about 130,000 lines.
	maxLineBytes = 4 << 20
	// markShare is the length of a normal, as a share of half the view.
	markShare = 0.05
	// velocitySeconds is how far ahead a velocity's line reaches.
	velocitySeconds = 0.2
)

// An ink is a line's width in pixels, and its packed colour.
type ink struct {
	width float64
	color uint32
}

func newInk(width float64, rgb uint32, alpha uint8) ink {
	return ink{width, opaque(rgb)&0xffffff | uint32(alpha)<<24}
}

var (
	jointInk    = newInk(1.6, 0xdfe6f7, 220)
	anchorInk   = newInk(4.5, 0xffffff, 235)
	targetInk   = newInk(2.5, 0xffd873, 255)
	fieldInk    = newInk(1.3, 0x7fd4ff, 190)
	sourceInk   = newInk(8, 0x7fd4ff, 255)
	contactInk  = newInk(7, 0xff4d6d, 255)
	crushInk    = newInk(16, 0xff8a00, 255)
	normalInk   = newInk(2, 0xffe066, 255)
	boundsInk   = newInk(1, 0xc8b6ff, 150)
	velocityInk = newInk(2, 0x6ef3c5, 230)
	tipInk      = newInk(5, 0x6ef3c5, 255)
	armInk      = newInk(1.2, 0xdfe6f7, 130)
	// islandInks are by how often an island's substeps have been doubled.
	islandInks = [...]ink{newInk(1.3, 0x6ef3c5, 200), newInk(2, 0xffe066, 255), newInk(2, 0xff8a00, 255), newInk(2.5, 0xff4d6d, 255)}
)
