package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/carom-physics/carom/scene"
)

const maxListedBodies = 20 // so that a summary fits on a screen

func writeHeading(w io.Writer, name string, file *scene.File) {
	fmt.Fprintf(w, "%s (%dD, %g Hz)\n", printable(cmp.Or(file.Title(), name)), file.Dimensions(), file.Hertz())
	if description := file.Description(); description != "" {
		fmt.Fprintln(w, printable(description))
	}
}

func writeSummary(w io.Writer, s state) error {
	table := newTable(w)
	counts := fmt.Sprintf("%s (%d awake), %s", count(s.bodies, "body", "bodies"), s.awake, count(s.contacts, "contact", "contacts"))
	if s.particles > 0 {
		counts += ", " + count(s.particles, "particle", "particles")
	}
	fmt.Fprintf(table, "\nStep %d, %.4g s: %s, hash %s\n", s.Step, s.Time, counts, s.Hash)
	listed := s.Bodies[:min(len(s.Bodies), maxListedBodies)]
	if len(listed) > 0 {
		fmt.Fprintln(table, "  body\tposition (m)\tvelocity (m/s)\tstate")
	}
	for _, b := range listed {
		fmt.Fprintf(table, "  %s\t%v\t%v\t%s\n", printable(b.Name), b.Position, b.Velocity, b.status)
	}
	if more := len(s.Bodies) - len(listed); more > 0 {
		fmt.Fprintf(table, "  and %d more, which --json lists\n", more)
	}
	for _, system := range s.Particles[:min(len(s.Particles), maxListedBodies)] {
		fmt.Fprintf(table, "  %s: %s\n", printable(system.Name), count(system.Count, "particle", "particles"))
	}
	return table.Flush()
}

func writeSpeed(w io.Writer, s state, steps int, elapsed time.Duration, workers int) {
	seconds := max(elapsed, time.Nanosecond).Seconds() // a coarse clock may see no time pass
	fmt.Fprintf(w, "\n%.3f ms a step, %.1f times real time (%s, %s kernels)\n",
		1000*seconds/float64(steps), s.Time/float64(s.Step)*float64(steps)/seconds, count(workers, "worker", "workers"), s.Kernels)
}

func writeFault(w io.Writer, step int, name string) {
	body := "a body without a name"
	if name != "" {
		body = fmt.Sprintf("body %q", name)
	}
	fmt.Fprintf(w, "step %d: the motion of %s is no longer finite, so it was disabled\n", step, body)
}

// String lines the components up, to the millimetre.
func (n numbers) String() string {
	parts := make([]string, len(n))
	for i, x := range n {
		parts[i] = strings.Replace(fmt.Sprintf("%7.3f", x), "-0.000", " 0.000", 1)
	}
	return strings.Join(parts, " ")
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 3, ' ', 0) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// printable keeps a file's text from breaking a table or commanding the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
