package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/skip2/go-qrcode"
)

// lanHost returns the address under which a phone most likely reaches a listener.
func lanHost(listening net.IP) net.IP {
	if !listening.IsUnspecified() {
		return listening
	}
	var own []net.IP
	interfaces, _ := net.Interfaces() // without them, loopback is all there is
	for _, face := range interfaces {
		addresses, _ := face.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && face.Flags&net.FlagRunning != 0 {
				own = append(own, network.IP)
			}
		}
	}
	return likeliest(own)
}

// likeliest prefers the ranges of home routers to those that containers and VPNs tend to take.
func likeliest(addresses []net.IP) net.IP {
	for _, prefix := range []string{"192.168.", "10.", ""} {
		for _, ip := range addresses {
			if ip.To4() != nil && ip.IsGlobalUnicast() && strings.HasPrefix(ip.String(), prefix) {
				return ip
			}
		}
	}
	return net.IPv4(127, 0, 0, 1)
}

// selfSigned makes a certificate for one run. Its key is never written down.
func selfSigned(host net.IP) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Carom playground"},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 30),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		IPAddresses: []net.IP{host},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, err
}

func explainLAN(w io.Writer, link string) {
	if code, err := qrcode.New(link, qrcode.Low); err == nil {
		fmt.Fprint(w, code.ToSmallString(false))
	}
	fmt.Fprintln(w, "Anyone on this network who has the link can watch and play.")
	fmt.Fprintln(w, "The certificate was made for this run, so each browser warns of it once.")
}
