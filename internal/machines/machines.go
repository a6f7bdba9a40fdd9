// Package machines lets tests build a program for another kind of machine, and run it on this one.
// Its own tests check that all of them give the same bits.
package machines

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// A Target is a way to build a program, and what it takes to run it.
type Target struct {
	OS, Arch string
	Level    string // of amd64; empty for v1
	Tags     string
}

// Host is the machine that the tests run on, and ARM64 one that has NEON.
var (
	Host  = Target{OS: runtime.GOOS, Arch: runtime.GOARCH}
	ARM64 = Target{OS: runtime.GOOS, Arch: "arm64"}
)

func (t Target) String() string {
	return strings.Join(strings.Fields(t.OS+" "+t.Arch+" "+t.Level+" "+t.Tags), "-")
}

// Go runs the go command for the target.
func (t Target) Go(test *testing.T, verb string, args ...string) {
	test.Helper()
	cmd := exec.CommandContext(test.Context(), "go", append([]string{verb, "-tags=" + t.Tags}, args...)...)
	cmd.Env = append(os.Environ(), "GOOS="+t.OS, "GOARCH="+t.Arch, "GOAMD64="+t.Level, "CGO_ENABLED=0")
	output(test, cmd)
}

// A Program is a built command.
type Program struct{ command []string }

// Build compiles a command; args end with its package. The test is skipped if this machine could not run it.
func (t Target) Build(test *testing.T, args ...string) Program {
	test.Helper()
	emulator := t.emulator(test)
	binary := filepath.Join(test.TempDir(), "program.exe")
	t.Go(test, "build", append([]string{"-o", binary}, args...)...)
	return Program{append(emulator, binary)}
}

// With returns the program with arguments added.
func (p Program) With(args ...string) Program { return Program{slices.Concat(p.command, args)} }

// Run returns the program's standard output. The settings are added to its environment.
func (p Program) Run(test *testing.T, input []byte, settings ...string) []byte {
	test.Helper()
	cmd := exec.CommandContext(test.Context(), p.command[0], p.command[1:]...)
	// WebAssembly has room for only a few kilobytes of environment.
	cmd.Env = slices.Concat([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, settings)
	cmd.Stdin = bytes.NewReader(input)
	return output(test, cmd)
}

// emulator returns the command that runs the target's programs, or nothing if this machine can.
func (t Target) emulator(test *testing.T) []string {
	test.Helper()
	switch {
	case t.OS == Host.OS && t.Arch == Host.Arch:
		return nil
	case t.Arch == "wasm":
		root := strings.TrimSpace(string(output(test, exec.CommandContext(test.Context(), "go", "env", "GOROOT"))))
		return []string{need(test, "node"), "--stack-size=8192", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js")}
	case t.Arch == "arm64":
		return []string{need(test, "qemu-aarch64")}
	}
	test.Fatalf("nothing here runs programs for %v", t)
	return nil
}

// need finds a tool. Without it the test is skipped, or fails if CI_STRICT is set.
func need(test *testing.T, tool string) string {
	test.Helper()
	path, err := exec.LookPath(tool)
	if err != nil && os.Getenv("CI_STRICT") == "1" {
		test.Fatalf("%s is not installed, and CI_STRICT forbids skipping", tool)
	} else if err != nil {
		test.Skipf("skipped: %s is not installed", tool)
	}
	return path
}

// DependOnSources looks at every folder and file below root. The test cache sees what a test reads, but
// not what a command that it runs does, and would otherwise repeat an old result after a change.
func DependOnSources(test *testing.T, root string) {
	test.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		test.Fatal(err)
	}
}

func output(test *testing.T, cmd *exec.Cmd) []byte {
	test.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		test.Fatalf("%v: %v\n%.4000s", cmd, err, &complaints)
	}
	return printed
}
