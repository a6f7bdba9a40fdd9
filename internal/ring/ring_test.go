package ring

import "testing"

func TestARingIsReadInPlace(t *testing.T) {
	corners := []Corner[int]{{At: 1}, {At: 2}}
	r := New(corners, 0.5)
	if got := r.Corners(); len(got) != 2 || &got[0] != &corners[0] || r.Radius() != 0.5 {
		t.Errorf("got a copy, or %v with a radius of %v", got, r.Radius())
	}
}
