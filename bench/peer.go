package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// peerReport matches what both peers print for one run at one worker count. A warning may come before the time.
var peerReport = regexp.MustCompile(`steps = (\d+)\s+thread count: (\d+)\s(?s:.*?)run 0 : (\S+) \(ms\)`)

// timePeer runs a peer's benchmark program once, and returns its milliseconds a step.
func timePeer(program string, b benchmark, workers int) (float64, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return 0, err
	}
	folder, err := os.MkdirTemp("", "carom-bench") // for the CSV file that it writes
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)

	count := strconv.Itoa(workers)
	cmd := exec.Command(program, "-b="+b.name, "-t="+count, "-w="+count, "-r=1")
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("%w\n%s", err, output)
	}
	return parsePeer(string(output), b.steps, workers)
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
