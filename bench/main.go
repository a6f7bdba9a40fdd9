// Bench times Carom on the 21 scenes that Box2D and Box3D time themselves on.
//
//	go run . --scenes 3d/large_pyramid --workers 1,2 --box3d PATH
//
// Given the path of a peer's own benchmark program, it runs the two in turn, so that both meet the
// same load on the machine, and reports the ratio of their times. Below 1, Carom is faster. A time
// counts only with a sound result, so an unsound one makes the exit status 1.
//
// Each scene's worst step is beside its mean. "--scenes worst" runs a further group, of scenes that
// are hard on the impact pass in a few steps.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"strconv"
	"strings"
)

type settings struct {
	benchmarks []benchmark
	workers    []int
	runs       int
	peers      map[int]string // programs, by dimensions; "" for none
	profile    string
	baseline   bool
}

func main() {
	s, err := parseFlags(os.Args[1:])
	if err == nil {
		err = s.run(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags(args []string) (settings, error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	scenes := flags.String("scenes", "", "run the scenes whose names contain one of these comma-separated `words` (default: all but those of the group \"worst\")")
	workers := flags.String("workers", "1,2", "comma-separated worker `counts`")
	runs := flags.Int("runs", 3, "how many times each engine runs each scene")
	box2d := flags.String("box2d", "", "`path` of Box2D's benchmark program")
	box3d := flags.String("box3d", "", "`path` of Box3D's benchmark program")
	baseline := flags.Bool("go-baseline", false, "also run ByteArena/box2d once on each of the first five 2D scenes; it takes minutes")
	profile := flags.String("cpuprofile", "", "write Carom's CPU profile to this `file`")
	_ = flags.Parse(args) // it exits on an error

	s := settings{runs: *runs, peers: map[int]string{2: *box2d, 3: *box3d}, profile: *profile, baseline: *baseline}
	if flags.NArg() > 0 {
		return s, fmt.Errorf("unexpected argument %q: choose scenes with --scenes", flags.Arg(0))
	}
	if s.runs < 1 {
		return s, fmt.Errorf("--runs: must be at least 1, got %d", s.runs)
	}
	for word := range strings.SplitSeq(*workers, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || n < 1 {
			return s, fmt.Errorf("--workers: must be whole numbers from 1, got %q", word)
		}
		s.workers = append(s.workers, n)
	}
	var err error
	s.benchmarks, err = selectBenchmarks(strings.Split(*scenes, ","))
	return s, err
}

func (s settings) run(w io.Writer) (err error) {
	if s.profile != "" {
		file, createErr := os.Create(s.profile)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	return s.compareAll(w)
}

func (s settings) compareAll(w io.Writer) error {
	writeHeading(w, s.runs)
	var rows []row
	var unsound []error
	for _, b := range s.benchmarks {
		for _, workers := range s.workers {
			r, err := s.compare(b, workers)
			if err != nil {
				return err
			}
			r.write(w)
			rows = append(rows, r)
			if !r.last.sound {
				unsound = append(unsound, fmt.Errorf("%v is unsound with %d workers", b, workers))
			}
		}
	}
	writeMeans(w, rows)
	return errors.Join(unsound...)
}

func (s settings) compare(b benchmark, workers int) (row, error) {
	r := row{benchmark: b, workers: workers}
	for range s.runs {
		if program := s.peers[b.dimensions]; program != "" && b.hasPeer() {
			ms, worst, err := timePeer(program, b, workers)
			if err != nil {
				return r, fmt.Errorf("%s on %v: %w", program, b, err)
			}
			r.peer, r.peerWorst = append(r.peer, ms), append(r.peerWorst, worst)
		}
		r.last = measure(b, workers)
		r.carom, r.worst = append(r.carom, r.last.ms), append(r.worst, r.last.worst)
	}
	if s.baseline && b.hasBaseline() && workers == 1 {
		r.baseline = measure(baselineOf(b), workers)
	}
	return r, nil
}
