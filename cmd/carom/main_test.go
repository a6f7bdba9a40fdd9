package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on the PATH as carom.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"carom": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command lingers for a second
		return nil
	}})
}

func TestABadFileExitsWith1(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "carom", "run", "main.go")
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v", err)
	}
}

func TestCtrlCPrintsTheStateReachedAndExitsWith130(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	const endless = "2000000000"
	cmd := exec.CommandContext(t.Context(), "carom", "run", "bounce", "--json", "--steps", endless, "--every", endless)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	pipe, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start carom", err)
	}
	stdout := bufio.NewReader(pipe)
	if _, err := stdout.ReadString('\n'); err != nil { // step 0 shows that it is running
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	var last struct{ Step int }
	if rest, _ := io.ReadAll(stdout); json.Unmarshal(rest, &last) != nil || last.Step == 0 {
		t.Errorf("after Ctrl-C it printed %q", rest)
	}
	err = cmd.Wait()
	if want := fmt.Sprintf("interrupted at step %d of %s\n", last.Step, endless); cmd.ProcessState.ExitCode() != 130 || stderr.String() != want {
		t.Errorf("got %v and %q, want status 130 and %q", err, &stderr, want)
	}
}

// faulty is a simulation whose every step sets two bodies aside.
type faulty struct{ simulation }

func (faulty) Step()            {}
func (faulty) times() profile   { return profile{} }
func (faulty) faults() []string { return []string{"ball", ""} }
func (faulty) state() state {
	return state{Bodies: []bodyState{{Position: numbers{math.NaN(), 1}, Rotation: numbers{math.Inf(1)}}}}
}

func TestFaultsAreReportedAndLeaveTheJSONValid(t *testing.T) {
	var stdout, stderr strings.Builder
	r := runner{runFlags: runFlags{steps: 1, json: true}, sim: faulty{}, stdout: &stdout, stderr: &stderr, progress: &progress{}}
	if err := r.run(t.Context()); err != nil || !strings.Contains(stdout.String(), `"position":[null,1],"rotation":null`) {
		t.Errorf("got %v and %s", err, &stdout)
	}
	for _, want := range []string{`step 1: the motion of body "ball" is`, "a body without a name"} {
		if !strings.Contains(stderr.String(), want) {
			t.Errorf("no %q in %q", want, &stderr)
		}
	}
}

func TestTheBarIsOnlyForLongRunsOnATerminal(t *testing.T) {
	var screen strings.Builder
	if newProgress(&screen, 10).bar != nil {
		t.Error("there is a bar without a terminal")
	}
	p := &progress{bar: newBar(&screen, 10), due: time.Now().Add(time.Hour)}
	p.show(1)
	if screen.Len() > 0 {
		t.Errorf("a short run shows %q", &screen)
	}
	p.due = time.Time{}
	p.show(5)
	if !strings.Contains(screen.String(), "5/10") {
		t.Errorf("a long run shows %q", &screen)
	}
}

func TestEveryBuiltInSceneRunsWithoutAFault(t *testing.T) {
	for _, name := range builtInNames() {
		var stdout, stderr strings.Builder
		cmd := newRootCommand()
		cmd.SetArgs([]string{"run", name})
		cmd.SetOut(&stdout)
		cmd.SetErr(&stderr)
		if err := cmd.Execute(); err != nil || stderr.Len() > 0 || !strings.Contains(stdout.String(), "Step 600, 10 s") {
			t.Errorf("%s: got %v and\n%s%s", name, err, &stdout, &stderr)
		}
	}
}
