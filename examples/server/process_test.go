//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

const asNode = "CAROM_TEST_NODE"

// TestMain lets the test binary be the server's command.
func TestMain(m *testing.M) {
	if os.Getenv(asNode) == "" {
		os.Exit(m.Run())
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // ends with the test, however that does
		os.Exit(2)
	}()
	main()
}

// A process is a node.
type process struct {
	*exec.Cmd
	address string
	said    sync.Map // its lines
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(os.Args[0], append(args, "-listen", "127.0.0.1:0")...)}
	p.Env = append(os.Environ(), asNode+"=1", "TMPDIR="+t.TempDir())
	_, err := p.StdinPipe()
	must(t, err)
	stderr, err := p.StderrPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() {
		_ = p.Process.Kill()
		_ = p.Wait()
		for line := range p.said.Range {
			t.Log(p.Process.Pid, line)
		}
	})
	lines := bufio.NewScanner(stderr)
	lines.Scan()
	_, address, found := strings.Cut(strings.TrimSuffix(lines.Text(), "/watch/"), "http://")
	if !found {
		t.Fatal("the node says:", lines.Text())
	}
	p.address = address
	go func() {
		for lines.Scan() {
			p.said.Store(lines.Text(), true)
		}
	}()
	return p
}

func (p *process) hasSaid(words string) bool {
	for line := range p.said.Range {
		if strings.Contains(line.(string), words) {
			return true
		}
	}
	return false
}

func TestOneCommandRunsItAll(t *testing.T) {
	t.Parallel()
	p := start(t, "-rooms", "1")
	c, err := join(t.Context(), "ws://"+p.address+"/rooms/0")
	must(t, err)
	waitUntil(t, "a bot of its own moves", func() bool {
		must(t, c.step(t.Context(), input{}))
		return c.latest.Inputs != [seats]input{}
	})
	must(t, p.Process.Signal(os.Interrupt))
	must(t, p.Wait())
}
