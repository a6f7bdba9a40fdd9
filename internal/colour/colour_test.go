package colour

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestConstraintsOfOneColourShareNoDynamicBody(t *testing.T) {
	type constraint struct {
		a, b   int32
		colour int
	}
	random := rand.New(rand.NewPCG(1, 1))
	var palette Palette
	var live []constraint
	overflowed := 0
	for range 5000 {
		if at := random.IntN(300); at < len(live) {
			palette.Release(live[at].a, live[at].b, live[at].colour)
			live = slices.Delete(live, at, at+1)
			continue
		}
		a, b := random.Int32N(15)-1, random.Int32N(14)
		if a == b {
			continue
		}
		taken := constraint{a, b, palette.Take(a, b)}
		if taken.colour == Overflow {
			overflowed++
		}
		for _, c := range live {
			if c.colour == taken.colour && c.colour != Overflow && (c.a == b || c.b == b || a != Fixed && (c.a == a || c.b == a)) {
				t.Fatalf("%v and %v share a body", c, taken)
			}
		}
		live = append(live, taken)
	}
	if overflowed == 0 || overflowed > 1000 {
		t.Errorf("%d constraints overflowed, want some but not most", overflowed)
	}
}

func TestABusyBodyStillHasLateColoursForFixedPartners(t *testing.T) {
	var palette Palette
	latest := 0
	for other := int32(1); other <= Count; other++ {
		if colour := palette.Take(other, 0); colour != Overflow {
			latest = max(latest, colour)
		}
	}
	for range reservedForFixed {
		if colour := palette.Take(Fixed, 0); colour <= latest || colour == Overflow {
			t.Errorf("got colour %d, want one after %d", colour, latest)
		}
	}
	if colour := palette.Take(Fixed, 0); colour != Overflow {
		t.Errorf("with all colours taken, got %d", colour)
	}
}
