package geom2

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestALoopIsAChainWithOneMoreSegment(t *testing.T) {
	points := []Vec{{0, 0}, {1, 0}, {1, 0}, {1, 2}}
	chain, _ := NewChain(points)
	loop, _ := NewLoop(points)
	if chain.IsLoop() || !loop.IsLoop() || !slices.Equal(chain.Points(), points) || !slices.Equal(loop.Points(), points) {
		t.Errorf("they have %v and %v, with IsLoop %v and %v", chain.Points(), loop.Points(), chain.IsLoop(), loop.IsLoop())
	}
	clear(points)
	if got := fmt.Sprint(chain.Segment(2)) + "; " + fmt.Sprint(loop.Segment(3)); got != "{1 0} {1 2}; {1 2} {0 0}" {
		t.Errorf("the last segments are %s", got)
	}
}

func TestBadChainsAreRefusedByName(t *testing.T) {
	for want, points := range map[string][]Vec{
		"chain: needs at least 2 points, got 1": {{}},
		"chain: the points are all the same":    {{1, 1}, {1, 1}},
		"chain: points[1]: must be finite":      {{}, {math.NaN(), 0}},
	} {
		if _, err := NewLoop(points); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if new(Chain).Validate() == nil {
		t.Error("the zero Chain is valid")
	}
}
