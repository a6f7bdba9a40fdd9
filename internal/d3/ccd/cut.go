//carom:derive

package ccd

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// An opening is one of the first events of a step, with a box round its dynamic shapes.
type opening struct {
	box   geom3.Bounds
	event int // in Pass.first
}

// A cut is a plane across an axis that passes between some openings.
type cut struct {
	axis  int
	at    float64
	worth float64 // zero if there is none
}

// bestCut returns the cut that has the most room, and the most openings on its lesser side.
func bestCut(openings []opening) (best cut) {
	span := openings[0].box
	for i := range openings {
		span = span.Union(openings[i].box)
	}
	for axis := range dims {
		if c := cutAcross(axis, *along(&span.Min, axis), *along(&span.Max, axis), openings); c.worth > best.worth {
			best = c
		}
	}
	return best
}

// cutAcross is bestCut for one axis, on which the openings lie between two places. It counts them in bins, and so needs no sort.
func cutAcross(axis int, low, high float64, openings []opening) (best cut) {
	const bins = 256
	width := float64((high - low) / bins)
	if far := max(-low, high); !(far+float64(width/4) > far) {
		return best // rounding would blur the bins
	}
	var begin, end [bins]int32
	var sizes float64
	for i := range openings {
		from, to := *along(&openings[i].box.Min, axis), *along(&openings[i].box.Max, axis)
		begin[int(min((from-low)/width, bins-1))]++
		end[int(min((to-low)/width, bins-1))]++
		sizes += to - from
	}
	// Gaps under half the mean size of a box open by chance within a group, and rebounds cross them.
	least := sizes / float64(2*len(openings))
	begun, ended, clearFrom := 0, 0, 0
	for bin := range bins {
		if begin[bin] > 0 && begun == ended {
			gap := float64(float64(bin-clearFrom) * width)
			if worth := gap * float64(min(ended, len(openings)-ended)); gap > least && worth > best.worth {
				best = cut{axis, low + float64(float64(clearFrom)*width) + float64(gap/2), worth}
			}
		}
		begun += int(begin[bin])
		if end[bin] > 0 {
			ended, clearFrom = ended+int(end[bin]), bin+1
		}
	}
	return best
}

// sides returns the two parts of a box. They share no point.
func (c cut) sides(box geom3.Bounds) (low, high geom3.Bounds) {
	low, high = box, box
	*along(&low.Max, c.axis), *along(&high.Min, c.axis) = c.at, math.Nextafter(c.at, math.Inf(1))
	return low, high
}

// partition puts the openings of the low side first, and counts them.
func (c cut) partition(openings []opening) (count int) {
	for i := range openings {
		if *along(&openings[i].box.Min, c.axis) < c.at {
			openings[count], openings[i] = openings[i], openings[count]
			count++
		}
	}
	return count
}
