package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// A served is a carom that is serving pages on loopback.
type served struct {
	cmd            *exec.Cmd
	ctx            context.Context // ends if the test hangs
	link           string
	stdout, stderr *bufio.Reader
}

// startServing runs carom where it finds no browser and no settings.
func startServing(t *testing.T, args ...string) *served {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	cmd := exec.CommandContext(ctx, "carom", append(args, "--addr", "127.0.0.1:0")...)
	empty := t.TempDir()
	cmd.Env = append(os.Environ(), "PATH="+empty, "HOME="+empty, "XDG_CONFIG_HOME="+empty, "GORACE=atexit_sleep_ms=0")
	stdout, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cancel(); _ = cmd.Wait() })
	s := &served{cmd: cmd, ctx: ctx, stdout: bufio.NewReader(stdout), stderr: bufio.NewReader(stderr)}
	if _, err := fmt.Fscanf(s.stdout, "Carom is at %s", &s.link); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *served) get(t *testing.T, link string) (status int, body string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}} // it signs its own
	request, _ := http.NewRequestWithContext(s.ctx, http.MethodGet, link, nil)
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// watch opens a page's socket, and returns a function that takes frames until one holds each of some texts.
func (s *served) watch(t *testing.T, folder string) (await func(texts ...string)) {
	conn, _, err := websocket.Dial(s.ctx, s.link+folder+"socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return func(texts ...string) {
		t.Helper()
		for {
			_, frame, err := conn.Read(s.ctx)
			if err != nil || conn.Write(s.ctx, websocket.MessageText, []byte(`{"kind":"drawn"}`)) != nil {
				t.Fatalf("waiting for %q: %v", texts, err)
			}
			if !slices.ContainsFunc(texts, func(text string) bool { return !bytes.Contains(frame, []byte(text)) }) {
				return
			}
		}
	}
}

func TestAloneItServesThePlaygroundUntilCtrlC(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere an empty PATH may not hide the browser")
	}
	s := startServing(t)
	if line, _ := s.stderr.ReadString('\n'); !strings.Contains(line, "No browser could be opened") {
		t.Errorf("without a browser it says %q", line)
	}
	if status, body := s.get(t, s.link); status != http.StatusOK || !strings.Contains(body, "<canvas") {
		t.Errorf("got %d and %.50q", status, body)
	}
	s.watch(t, "ball-room/")(`"bodies":36`)
	s.watch(t, "car-3d/")(`"error":""`, `"joints":4`)
	if err := errors.Join(s.cmd.Process.Signal(os.Interrupt), s.cmd.Wait()); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}

func TestPlayReloadsOnSaveAndKeepsTheLastGoodScene(t *testing.T) {
	file := filepath.Join(t.TempDir(), "level.json")
	save := func(text string) { // as editors do, by replacing the file
		if err := errors.Join(os.WriteFile(file+"~", []byte(text), 0o644), os.Rename(file+"~", file)); err != nil {
			t.Fatal(err)
		}
	}
	save(`{"carom": 1}`)
	await := startServing(t, "play", file, "--no-open").watch(t, "scene/")
	await(`level.json:1:1`)
	save(`{"carom": 1, "dimensions": 3, "title": "First"}`)
	await(`"title":"First"`, `"error":""`)
	save(`{"carom": 1, "dimensions": 4}`)
	await(`"title":"First"`, `level.json:1:28: dimensions`)
	save(`{"carom": 1, "dimensions": 2, "title": "Second"}`)
	await(`"title":"Second"`, `"error":""`, `"dimensions":2`)
}

func TestPlayReloadsWhenAFileThatTheSceneNamesIsSaved(t *testing.T) {
	folder := t.TempDir()
	save := func(name, text string) {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	const triangle = "v 0 0 0\nv %d 0 0\nv 0 0 1\nf 1 3 2\n"
	save("levels/one.json", `{"carom": 1, "dimensions": 3,
		"bodies": [{"type": "static", "shapes": [{"type": "mesh", "file": "../art/meshes/floor.obj"}]}]}`)
	await := startServing(t, "play", filepath.Join(folder, "levels", "one.json"), "--no-open").watch(t, "scene/")
	await(`floor.obj`) // neither it nor its folder is there yet
	save("art/meshes/floor.obj", fmt.Sprintf(triangle, 4321))
	await(`"error":""`, `[4321`)
	save("art/meshes/floor.obj", "v 0 0 0\nf 1 2 3\n")
	await(`floor.obj`)
	save("art/meshes/floor.obj", fmt.Sprintf(triangle, 8765))
	await(`"error":""`, `[8765`)
}

func TestLANServesHTTPSOnlyBehindItsToken(t *testing.T) {
	s := startServing(t, "--lan", "--no-open")
	link, _ := url.Parse(s.link)
	if code, _ := s.stdout.Peek(200); link.Scheme != "https" || len(link.Path) < 26 || !bytes.Contains(code, []byte("██")) {
		t.Errorf("it printed %s and %q", link, code)
	}
	if status, _ := s.get(t, s.link); status != http.StatusOK {
		t.Errorf("with the token: got %d", status)
	}
	for _, path := range []string{"/", "/ball-room/", "/ball-room/socket"} {
		if status, body := s.get(t, "https://"+link.Host+path); status != http.StatusNotFound || strings.Contains(body, strings.Trim(link.Path, "/")) {
			t.Errorf("%s: got %d and %q", path, status, body)
		}
	}
}

func TestABusyPortIsAnErrorOnlyIfItWasAskedFor(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	if _, err := (&serveFlags{addr: busy.Addr().String()}).listen(io.Discard); err == nil || !strings.Contains(err.Error(), "choose another port") {
		t.Errorf("got %v", err)
	}
	var stderr strings.Builder
	other, err := listenNear("127.0.0.1", busy.Addr().(*net.TCPAddr).Port, &stderr)
	if err != nil || !strings.Contains(stderr.String(), "is busy") {
		t.Fatalf("got %v and %q", err, &stderr)
	}
	other.Close()
}

func TestTheLinkForPhonesPrefersAHomeNetwork(t *testing.T) {
	var addresses []net.IP
	for _, c := range [][2]string{{"fe80::1", "127.0.0.1"}, {"172.17.0.1", "172.17.0.1"}, {"192.168.1.5", "192.168.1.5"}, {"10.8.0.2", "192.168.1.5"}} {
		addresses = append(addresses, net.ParseIP(c[0]))
		if likeliest(addresses).String() != c[1] {
			t.Errorf("of %v it chose %v", addresses, likeliest(addresses))
		}
	}
}
