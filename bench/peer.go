package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// peerReport matches what both peers print for one run at one worker count. A warning may come before the time.
var peerReport = regexp.MustCompile(`steps = (\d+)\s+thread count: (\d+)\s(?s:.*?)run 0 : (\S+) \(ms\)`)

// timePeer runs a peer's benchmark program once, and returns the milliseconds of its mean step and of its slowest.
func timePeer(program string, b benchmark, workers int) (mean, worst float64, err error) {
	program, err = filepath.Abs(program)
	if err != nil {
		return 0, 0, err
	}
	folder, err := os.MkdirTemp("", "carom-bench") // for the files that it writes
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(folder)

	count := strconv.Itoa(workers)
	cmd := exec.Command(program, "-b="+b.name, "-t="+count, "-w="+count, "-r=1", "-s")
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		return 0, 0, fmt.Errorf("%w\n%s", err, output)
	}
	mean, err = parsePeer(string(output), b.steps, workers)
	if err != nil {
		return 0, 0, err
	}
	record, err := os.ReadFile(filepath.Join(folder, b.name+"_t"+count+".dat"))
	if err != nil {
		return 0, 0, err
	}
	worst, err = slowestStep(string(record))
	return mean, worst, err
}

// slowestStep reads a peer's record, in which each step's line begins with its time. The first step does not count.
func slowestStep(record string) (worst float64, err error) {
	_, rest, _ := strings.Cut(record, "\n")
	for line := range strings.Lines(rest) {
		var ms float64
		if _, err := fmt.Sscan(line, &ms); err != nil {
			return 0, fmt.Errorf("no time in its record of steps: %w", err)
		}
		worst = max(worst, ms)
	}
	return worst, nil
}

func parsePeer(output string, steps, workers int) (float64, error) {
	match := peerReport.FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("no time in its output:\n%s", output)
	}
	if match[1] != strconv.Itoa(steps) || match[2] != strconv.Itoa(workers) {
		return 0, fmt.Errorf("it ran %s steps with %s workers, not %d with %d", match[1], match[2], steps, workers)
	}
	total, err := strconv.ParseFloat(match[3], 64)
	return total / float64(steps-1), err // the total leaves out the first step
}
