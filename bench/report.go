package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/carom-physics/carom/phys3"
)

// Rows are printed as they finish, so the columns have fixed widths.
const columns = "%-21s %7v %9s %9s %9s %9s  %-18s %-16s %10s %11s  %s\n"

// row holds the runs of one scene at one worker count.
type row struct {
	benchmark   benchmark
	workers     int
	carom, peer []float64 // ms a step, in the order run; peer may be empty
	worst       []float64 // ms of each run's slowest step
	peerWorst   []float64
	last        measurement
	baseline    measurement // zero if it was not run
}

func writeHeading(w io.Writer, runs int) {
	fmt.Fprintf(w, "%s %s/%s, %d cores, %s kernels; ms a step, the median of %d\nstages: %s\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), phys3.Kernels(), runs, strings.Join(stageNames[:], "/"))
	fmt.Fprintf(w, columns, "scene", "workers", "Carom", "worst", "peer", "worst", "ratio (spread)", "stages %", "bytes/body", "allocs/step", "result")
}

func (r row) write(w io.Writer) {
	peer, peerWorst, ratio := "-", "-", "-"
	if ratios := r.ratios(); len(ratios) > 0 {
		peer, peerWorst = fmt.Sprintf("%.2f", median(r.peer)), fmt.Sprintf("%.2f", median(r.peerWorst))
		ratio = fmt.Sprintf("%.2f (%.2f-%.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	result := "sound: "
	if !r.last.sound {
		result = "UNSOUND: "
	}
	fmt.Fprintf(w, columns, r.benchmark, r.workers, fmt.Sprintf("%.2f", median(r.carom)), fmt.Sprintf("%.2f", median(r.worst)), peer, peerWorst, ratio, r.last.stages,
		fmt.Sprintf("%.0f", r.last.heap), fmt.Sprintf("%.2f", r.last.allocations), result+r.last.detail)
	if b := r.baseline; b.ms > 0 {
		fmt.Fprintf(w, "  ByteArena/box2d: %.1f ms and %.0f allocations a step; Carom takes %.3f of its time\n", b.ms, b.allocations, median(r.carom)/b.ms)
	}
}

// String gives each stage's share, in per cent.
func (s stageTimes) String() string {
	var total time.Duration
	for _, d := range s {
		total += d
	}
	var shares []string
	for _, d := range s {
		shares = append(shares, fmt.Sprintf("%.0f", 100*float64(d)/float64(max(total, 1))))
	}
	return strings.Join(shares, "/")
}

// ratios compares each run with the peer's run just before it.
func (r row) ratios() []float64 {
	ratios := make([]float64, len(r.peer))
	for i, peer := range r.peer {
		ratios[i] = r.carom[i] / peer
	}
	return ratios
}

// writeMeans prints the geometric mean of the ratios for each dimension and worker count.
func writeMeans(w io.Writer, rows []row) {
	groups := map[string][]float64{}
	for _, r := range rows {
		if len(r.peer) > 0 {
			name := fmt.Sprintf("%dD, workers %d", r.benchmark.dimensions, r.workers)
			groups[name] = append(groups[name], median(r.ratios()))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		if ratios := groups[name]; len(ratios) > 1 {
			fmt.Fprintf(w, "%s: the geometric mean of %d ratios is %.2f\n", name, len(ratios), geometricMean(ratios))
		}
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, v := range values {
		product *= v
	}
	return math.Pow(product, 1/float64(len(values)))
}
