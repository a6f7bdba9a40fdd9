package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/internal/playground"
)

const defaultPort = 7077

// serveFlags are those of the commands that open a page.
type serveFlags struct {
	addr        string
	noOpen, lan bool
}

func (f *serveFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.addr, "addr", "", fmt.Sprintf("listen on `HOST:PORT` (default: localhost:%d, or any free port)", defaultPort))
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "print the address, but do not open a browser")
	cmd.Flags().BoolVar(&f.lan, "lan", false, "serve phones on the local network too, over HTTPS and behind a secret link")
}

// serve runs a playground until Ctrl-C.
func (f *serveFlags) serve(cmd *cobra.Command, build func(token string) *playground.Playground) error {
	listener, err := f.listen(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	defer listener.Close()
	at := listener.Addr().(*net.TCPAddr)
	link, token := url.URL{Scheme: "http", Host: at.String()}, ""
	if f.lan {
		host := lanHost(at.IP)
		certificate, err := selfSigned(host)
		if err != nil {
			return err
		}
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}})
		link, token = url.URL{Scheme: "https", Host: net.JoinHostPort(host.String(), strconv.Itoa(at.Port))}, rand.Text()
	}
	ground := build(token)
	link.Path = ground.Path

	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends even a very slow step
	server := &http.Server{
		Handler: ground, ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    log.New(io.Discard, "", 0), // a browser that doubts the certificate would fill the screen
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() {
		failed <- server.Serve(listener)
		stop()
	}()
	f.announce(cmd, link.String())
	ground.Run(ctx)
	select {
	case err := <-failed:
		return err
	default:
		return nil
	}
}

func (f *serveFlags) listen(stderr io.Writer) (net.Listener, error) {
	if f.addr == "" {
		host := "127.0.0.1"
		if f.lan {
			host = ""
		}
		return listenNear(host, defaultPort, stderr)
	}
	host, port, err := net.SplitHostPort(f.addr)
	if err != nil {
		return nil, fmt.Errorf("--addr: want HOST:PORT or :PORT, got %q", f.addr)
	}
	if !f.lan && host == "" {
		host = "127.0.0.1"
	}
	if !f.lan && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, fmt.Errorf("--addr: %s is not a loopback address; add --lan to serve other machines", host)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w (choose another port, or 0 for any)", f.addr, errors.Unwrap(err))
	}
	return listener, nil
}

// listenNear takes any free port if the usual one is busy.
func listenNear(host string, port int, stderr io.Writer) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err == nil {
		return listener, nil
	}
	fmt.Fprintf(stderr, "Port %d is busy, so this takes another.\n", port)
	return net.Listen("tcp", net.JoinHostPort(host, "0"))
}

func (f *serveFlags) announce(cmd *cobra.Command, link string) {
	fmt.Fprintf(cmd.OutOrStdout(), "Carom is at %s (Ctrl-C stops it)\n", link)
	if f.lan {
		explainLAN(cmd.OutOrStdout(), link)
	}
	if f.noOpen {
		return
	}
	go func() { // some openers wait until the browser closes
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		if browser.OpenURL(link) != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "No browser could be opened. Open that address in one yourself.")
		}
	}()
}
