package view

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"testing"

	"github.com/carom-physics/carom/view/internal/wire"
)

// A fakePage stands in for a browser tab and its socket.
type fakePage struct {
	t      testing.TB
	viewer *Viewer
	*page
}

func openPage(t testing.TB, v *Viewer) fakePage { return fakePage{t, v, v.join()} }

func (f fakePage) ask(r wire.Request) { f.viewer.receive(f.page, r) }

// click presses the pointer, and lets go at once.
func (f fakePage) click(ray wire.Ray) {
	f.ask(wire.Request{Kind: wire.Aim, Ray: ray})
	f.ask(wire.Request{Kind: wire.Select})
}

// take returns the frame that is waiting, and says that it has been drawn.
func (f fakePage) take() frame {
	f.t.Helper()
	select {
	case data := <-f.frames:
		got := readFrame(f.t, data)
		f.spare <- nil
		f.ask(wire.Request{Kind: wire.Drawn, Camera: f.camera, Overlays: f.overlays, Profile: f.profiling})
		return got
	default:
		f.t.Fatal("no frame came")
		return frame{}
	}
}

type frame struct {
	wire.Header
	sections map[wire.Tag][][]byte
}

func readFrame(t testing.TB, data []byte) frame {
	t.Helper()
	f := frame{sections: map[wire.Tag][][]byte{}}
	for len(data) > 0 {
		tag, length := wire.Tag(binary.LittleEndian.Uint32(data)), binary.LittleEndian.Uint32(data[4:])
		f.sections[tag] = append(f.sections[tag], data[8:8+length])
		data = data[8+(length+3)/4*4:]
	}
	if err := json.Unmarshal(f.sections[wire.TagHeader][0], &f.Header); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f frame) has(tag wire.Tag) bool { return len(f.sections[tag]) > 0 }

// float reads a word of the first section with some tag.
func (f frame) float(tag wire.Tag, word int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(f.sections[tag][0][4*word:])))
}

func (f frame) lineCount() int { return len(f.sections[wire.TagLines][0]) / 32 }
