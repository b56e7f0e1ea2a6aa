// Package transport moves mail as bytes: in by IMAP, and out by SMTP or a Maildir.
package transport

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// An Account is a login at a mail server.
type Account struct {
	// URL is imaps:// or smtps:// for TLS from the start, or imap:// or smtp:// for
	// STARTTLS. On loopback those two are plain, unless "+starttls" follows them.
	URL      string
	User     string
	Password func() (string, error)
	OAuth    bool           // the password is an access token
	RootCAs  *x509.CertPool // nil for the system's
	Timeout  time.Duration  // for one command; zero for two minutes
}

// ErrLogin is wrapped by the error when a server turns a login down.
var ErrLogin = errors.New("cannot log in")

type security int

const (
	implicitTLS security = iota
	startTLS
	plainText
)

type endpoint struct {
	host, port string
	security   security
}

var defaultPorts = map[string]string{"imaps": "993", "imap": "143", "smtps": "465", "smtp": "587"}

// CheckURL reports whether a URL names a server of the protocol, "imap" or "smtp".
func CheckURL(protocol, address string) error {
	_, err := parseURL(protocol, address)
	return err
}

func parseURL(protocol, address string) (endpoint, error) {
	example := fmt.Sprintf("write it like %ss://mail.example.org:%s", protocol, defaultPorts[protocol+"s"])
	u, err := url.Parse(address)
	switch {
	case strings.Contains(address, "@"): // not repeated, as it may hold a password
		return endpoint{}, fmt.Errorf("the %s URL must hold no user or password; %s", protocol, example)
	case err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.RawQuery != "":
		return endpoint{}, fmt.Errorf("%q is not a server's URL; %s", address, example)
	}
	scheme, forced := strings.CutSuffix(u.Scheme, "+starttls")
	e := endpoint{host: u.Hostname(), port: u.Port()}
	if e.port == "" {
		e.port = defaultPorts[scheme]
	}
	ip, _ := netip.ParseAddr(e.host) // a name gives the zero address
	switch {
	case scheme == protocol+"s" && !forced:
	case scheme != protocol:
		return e, fmt.Errorf("%q is not an %s URL; %s", address, strings.ToUpper(protocol), example)
	case !forced && (ip.IsLoopback() || e.host == "localhost"):
		e.security = plainText
	default:
		e.security = startTLS
	}
	return e, nil
}

func (a Account) timeout() time.Duration {
	if a.Timeout > 0 {
		return a.Timeout
	}
	return 2 * time.Minute
}

// dial connects. If it returns a TLS config, the caller must start TLS with it.
func (a Account) dial(ctx context.Context, protocol string) (net.Conn, *tls.Config, error) {
	e, err := parseURL(protocol, a.URL)
	if err != nil {
		return nil, nil, err
	}
	config := &tls.Config{ServerName: e.host, RootCAs: a.RootCAs, MinVersion: tls.VersionTLS12}
	dialer := net.Dialer{Timeout: a.timeout()}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(e.host, e.port))
	switch {
	case err != nil:
		return nil, nil, err
	case e.security == implicitTLS:
		secure := tls.Client(conn, config)
		return secure, nil, a.guard(ctx, conn, func() error { return secure.HandshakeContext(ctx) })
	case e.security == startTLS:
		return conn, config, nil
	}
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); !ok || !peer.IP.IsLoopback() {
		return nil, nil, errors.Join(errors.New("localhost is not on loopback, so plain text is refused"), conn.Close())
	}
	return conn, nil, nil
}

// guard runs commands, and cuts the line if the context ends or they take too
// long. The mail libraries take no context, and would wait for ever.
func (a Account) guard(ctx context.Context, conn net.Conn, commands func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, a.timeout(), errors.New("the server does not answer"))
	defer cancel()
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() }) // the commands report the failure
	err := commands()
	if !stop() && err != nil {
		return context.Cause(ctx)
	}
	return err
}

// explain names the server and, where it can, what to do.
func (a Account) explain(err error) error {
	if a.OAuth && errors.Is(err, ErrLogin) {
		return fmt.Errorf(`%s: %w; run "sortie login" as this account`, a.URL, err)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%s: %w; check the host name, or name the certificate to trust as ca_file", a.URL, err)
	}
	return fmt.Errorf("%s: %w", a.URL, err)
}
