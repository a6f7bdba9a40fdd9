package main

import (
	"fmt"
	"io"
	"time"
)

var stageNames = [...]string{"bodies", "broad phase", "narrow phase", "solver", "impacts", "particles", "events"}

// A profile has a time for each of stageNames.
type profile [len(stageNames)]time.Duration

func (p *profile) add(step profile) {
	for i := range p {
		p[i] += step[i]
	}
}

func (p *profile) write(w io.Writer, steps int) {
	total := time.Nanosecond // a coarse clock may see no time pass
	for _, spent := range p {
		total += spent
	}
	fmt.Fprintf(w, "\n%-12s %10s %6s\n", "stage", "ms a step", "share")
	for i, spent := range p {
		fmt.Fprintf(w, "%-12s %10.4f %5.0f%%\n", stageNames[i], 1000*spent.Seconds()/float64(steps), 100*spent.Seconds()/total.Seconds())
	}
}
