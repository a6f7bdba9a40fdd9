package view

import (
	"bytes"
	"cmp"
	"crypto/subtle"
	"embed"
	"errors"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

//go:embed web/*.html web/*.css web/*.js web/*.svg
var web embed.FS

// ServeHTTP serves the page at any path that ends in a slash, and its files and socket beside it.
// Without [Options.Token], it answers only this machine, and only under a name for the loopback address.
// It never answers a page of another origin.
func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := v.admit(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The viewer's files can only be read.", http.StatusMethodNotAllowed)
		return
	}
	_, name := path.Split(r.URL.Path)
	if name == "socket" {
		v.serveSocket(w, r)
		return
	}
	name = cmp.Or(name, "index.html")
	data, err := web.ReadFile("web/" + name)
	if err != nil {
		http.Error(w, "No such file. The address of a viewer's page ends in a slash.", http.StatusNotFound)
		return
	}
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'")
	header.Set("Referrer-Policy", "no-referrer") // the address may hold the token
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// admit returns the reason to refuse a request, or nil.
func (v *Viewer) admit(r *http.Request) error {
	if origin := r.Header.Get("Origin"); origin != "" {
		if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, r.Host) {
			return errors.New("The viewer does not answer pages from other sites.")
		}
	}
	switch {
	case v.token != "" && !hasToken(r.URL.Path, v.token):
		return errors.New("This address lacks the viewer's token. Use the whole link that the program printed.")
	case v.token == "" && !(isLoopback(r.Host) && isLoopback(r.RemoteAddr)):
		return errors.New("Without a token, the viewer answers only on its own machine, as localhost.")
	default:
		return nil
	}
}

func hasToken(path, token string) bool {
	for element := range strings.SplitSeq(path, "/") {
		if subtle.ConstantTimeCompare([]byte(element), []byte(token)) == 1 {
			return true
		}
	}
	return false
}

// isLoopback never asks DNS, which a foreign site can make say anything.
func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
