//carom:derive

package check

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAnErrorNamesTheFieldAndTheBoundThatItBroke(t *testing.T) {
	for _, c := range []struct {
		err  error
		want string
	}{
		{Range("Mass", 0, 0, 1), "<nil>"},
		{Range("Mass", 1, 0, 1), "<nil>"},
		{Range("Mass", 2, 0, 1), "Mass: must be at most 1, got 2"},
		{Range("Mass", -1, 0, 1), "Mass: must not be negative, got -1"},
		{Range("Mass", 1, 2, 3), "Mass: must be at least 2, got 1"},
		{Range("Mass", math.NaN(), 0, 1), "Mass: must be finite, got NaN"},
		{Range("Mass", math.Inf(1), 0, Unlimited), "Mass: must be finite, got +Inf"},
	} {
		if got := fmt.Sprint(c.err); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAVectorIsBoundedInEachComponent(t *testing.T) {
	if err := Vec("V", geom3.Vec{X: 2, Y: -2}, 2); err != nil {
		t.Error(err)
	}
	for _, v := range []geom3.Vec{{X: 3}, {Y: -3}, {X: math.NaN()}, {Y: math.Inf(1)}} {
		if Vec("V", v, 2) == nil {
			t.Errorf("%v passed", v)
		}
	}
}

func TestAnIndexMustBeFromZeroUpToItsLimit(t *testing.T) {
	if !AllBelow([]int32{0, 2}, 3) || AllBelow([]int32{0, 3}, 3) || AllBelow([]int32{-1}, 3) {
		t.Error("a bound is wrong")
	}
}
