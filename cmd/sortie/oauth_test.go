package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"github.com/sortie/sortie/pbem/transport/mailtest"
)

// A tokenServer gives tokens that expire at once, and takes each refresh token only once.
type tokenServer struct {
	sync.Mutex
	challenge string
	issued    int
}

func (s *tokenServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Path == "/auth":
		s.challenge = r.FormValue("code_challenge")
		state := url.QueryEscape(r.FormValue("state"))
		w.Header().Set("Location", r.FormValue("redirect_uri")+"/?code=granted&state="+state)
		w.WriteHeader(http.StatusFound)
	case r.FormValue("code") == "granted" &&
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == s.challenge,
		r.FormValue("refresh_token") == fmt.Sprint("refresh-", s.issued):
		s.issued++
		_, _ = fmt.Fprintf(w, `{"access_token":"access-%d","refresh_token":"refresh-%[1]d","expires_in":1}`, s.issued)
	default:
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"error":"invalid_grant"}`)
	}
}

func (s *tokenServer) valid(token string) bool {
	s.Lock()
	defer s.Unlock()
	return token == fmt.Sprint("access-", s.issued)
}

func TestOAuth(t *testing.T) {
	skipIfShort(t, "signing in polls by the real clock")
	for provider, mechanism := range map[string]string{"microsoft": "XOAUTH2", "google": "OAUTHBEARER"} {
		t.Run(provider, func(t *testing.T) {
			const address = "game@example.org"
			server, err := mailtest.Start(t.Context(), address)
			must(t, err)
			defer func() { must(t, server.Close()) }()
			tokens := &tokenServer{}
			home := t.TempDir()
			web := httptest.NewServer(tokens)
			defer web.Close()
			server.OfferOAuth(mechanism, tokens.valid)
			mailbox, sender := server.Clients(address)
			must(t, os.WriteFile(filepath.Join(home, "sortie.toml"), fmt.Appendf(nil,
				"address = %q\nimap = %q\nsmtp = %q\n"+
					"[oauth]\nprovider = %q\nclient_id = 'id'\nauth_url = '%s/auth'\ntoken_url = '%[5]s/token'\n",
				address, mailbox.URL, sender.URL, provider, web.URL), 0o600))
			sortie := func(in io.Reader, out io.Writer, command string, status int, want string) {
				var all bytes.Buffer
				a := &app{
					in:  in,
					out: &terminal{w: io.MultiWriter(&all, cmp.Or(out, io.Discard))},
					err: &terminal{w: &all},
				}
				got := run(t.Context(), a, []string{command, "--home", home})
				if got != status || !strings.Contains(all.String(), want) || strings.Contains(all.String(), "access-") {
					t.Errorf("%s exits with %d, and prints:\n%s", command, got, &all)
				}
			}
			sortie(nil, nil, "doctor", 1, `run "sortie login"`)

			keyboard, typing := io.Pipe()
			screen, printing := io.Pipe()
			go browse(t, screen, typing, provider == "microsoft")
			sortie(keyboard, printing, "login", 0, "Logged in")
			must(t, printing.Close())

			sortie(nil, nil, "doctor", 0, "The account works")
			info, err := os.Stat(filepath.Join(home, "token.json"))
			if err != nil || info.Mode().Perm() != 0o600 || !tokens.valid("access-3") {
				t.Errorf("the token was not renewed for each login and kept private: %v", err)
			}
			server.OfferOAuth(mechanism, func(string) bool { return false })
			sortie(nil, nil, "doctor", 1, "does not take the token")
		})
	}
}

// browse opens the page that login prints. A browser on another machine cannot
// follow the redirect, so its user pastes the address.
func browse(t *testing.T, screen io.Reader, typing io.WriteCloser, elsewhere bool) {
	defer func() { _ = typing.Close() }()
	browser := &http.Client{}
	if elsewhere {
		browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), "http://127.0.0.1:") {
			continue
		}
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, lines.Text(), nil)
		response, err := browser.Do(request)
		if err != nil {
			t.Error(err)
			continue
		}
		_ = response.Body.Close()
		if elsewhere {
			_, _ = fmt.Fprintln(typing, response.Header.Get("Location"))
		}
	}
}
