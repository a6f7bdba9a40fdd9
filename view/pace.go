package view

import (
	"cmp"
	"slices"
	"time"
)

const (
	// window is how many frames may be on their way to a page, or waiting to be drawn.
	window = 3

	// A page that takes longer than slow to draw a frame gets fewer particles, and one quicker than quick gets more.
	slow, quick = 150 * time.Millisecond, 60 * time.Millisecond
	// These bound the particles in a frame.
	leastParticles, firstParticles, mostParticles = 1 << 15, 1 << 18, 1 << 21
	// settling is how many frames in a row must agree before the number changes, as each change shows.
	settling = 8
)

// pace follows how quickly a page takes its frames.
type pace struct {
	sentAt    []time.Time // of the frames not yet drawn, oldest first
	particles int
	trend     int // frames in a row that were quick, or slow if it is negative
}

func (p *pace) ready() bool { return len(p.sentAt) < window }

func (p *pace) sent(now time.Time) { p.sentAt = append(p.sentAt, now) }

// budget returns the most particles that a frame should hold.
func (p *pace) budget() int { return cmp.Or(p.particles, firstParticles) }

func (p *pace) drawn(now time.Time) {
	if len(p.sentAt) == 0 {
		return
	}
	delay := now.Sub(p.sentAt[0])
	p.sentAt = slices.Delete(p.sentAt, 0, 1)
	switch {
	case delay > slow:
		p.trend = min(p.trend, 0) - 1
	case delay < quick:
		p.trend = max(p.trend, 0) + 1
	default:
		p.trend = 0
	}
	switch {
	case p.trend <= -settling:
		p.particles, p.trend = max(p.budget()/2, leastParticles), 0
	case p.trend >= 4*settling:
		p.particles, p.trend = min(p.budget()*2, mostParticles), 0
	}
}
