package config

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/endpoints"
)

const tokenFile = "token.json"

// OAuth is an application that the host has registered with its provider.
type OAuth struct {
	Provider     string `toml:"provider"`
	ClientID     string `toml:"client_id"`
	ClientSecret string `toml:"client_secret"`
	AuthURL      string `toml:"auth_url"` // these two replace the provider's
	TokenURL     string `toml:"token_url"`
}

var oauthProviders = map[string]oauth2.Config{
	"google": {Endpoint: endpoints.Google, Scopes: []string{"https://mail.google.com/"}},
	"microsoft": {
		Endpoint: endpoints.AzureAD("common"),
		Scopes: []string{
			"offline_access",
			"https://outlook.office.com/IMAP.AccessAsUser.All",
			"https://outlook.office.com/SMTP.Send",
		},
	},
}

var safeURL = regexp.MustCompile(`^($|https://|http://127\.0\.0\.1[:/])`)

func (o OAuth) check() error {
	switch _, known := oauthProviders[o.Provider]; {
	case o == OAuth{}:
	case !known || o.ClientID == "":
		return errors.New(`[oauth] needs a provider, "google" or "microsoft", and the client_id that it gave you`)
	case !safeURL.MatchString(o.AuthURL) || !safeURL.MatchString(o.TokenURL):
		return errors.New("[oauth] URLs must start with https://")
	}
	return nil
}

func (o OAuth) config() *oauth2.Config {
	c := oauthProviders[o.Provider]
	c.ClientID = o.ClientID
	c.ClientSecret = o.ClientSecret
	c.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	c.Endpoint.AuthURL = cmp.Or(o.AuthURL, c.Endpoint.AuthURL)
	c.Endpoint.TokenURL = cmp.Or(o.TokenURL, c.Endpoint.TokenURL)
	return &c
}

// accessToken returns the stored token, refreshed if it has expired.
func (h Home) accessToken(ctx context.Context, o OAuth) (string, error) {
	var old oauth2.Token
	if raw, err := os.ReadFile(h.path(tokenFile)); err != nil || json.Unmarshal(raw, &old) != nil {
		return "", errors.New(`there is no OAuth token; run "sortie login"`)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	token, err := o.config().TokenSource(ctx, &old).Token()
	if err != nil {
		return "", fmt.Errorf(`the OAuth token cannot be renewed (%w); if this lasts, run "sortie login"`, err)
	}
	if token.AccessToken != old.AccessToken { // and the refresh token may be new too
		err = h.keepToken(token)
	}
	return token.AccessToken, err
}

func (h Home) keepToken(token *oauth2.Token) error {
	raw, err := json.Marshal(token)
	if err != nil {
		return err
	}
	return h.write(tokenFile, raw, os.Rename)
}

// Login gets a token by the flow for native programs (RFC 8252). visit is given
// the page to open. The answer comes to a server on loopback or, if the browser is
// on another machine, as the address that the user copies from it to pasted.
func (h Home) Login(ctx context.Context, o OAuth, visit func(page string), pasted <-chan string) error {
	if o.Provider == "" {
		return fmt.Errorf("fill in the [oauth] section of %s first", h.path(configFile))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("listening for the browser's answer: %w", err)
	}
	c := o.config()
	state := rand.Text()
	verifier := oauth2.GenerateVerifier()
	answers := make(chan url.Values, 1)
	c.RedirectURL = "http://" + listener.Addr().String()
	if o.Provider == "microsoft" {
		// This is the only name for which Microsoft allows any port.
		c.RedirectURL = strings.Replace(c.RedirectURL, "127.0.0.1", "localhost", 1)
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: answerHandler(state, answers)}
	go func() { _ = server.Serve(listener) }() // it ends with Shutdown
	defer func() { _ = server.Shutdown(ctx) }()
	visit(c.AuthCodeURL(state, oauth2.AccessTypeOffline, oauth2.ApprovalForce, oauth2.S256ChallengeOption(verifier)))

	var answer url.Values
	select {
	case answer = <-answers:
	case address := <-pasted:
		_, query, _ := strings.Cut(strings.TrimSpace(address), "?")
		answer, _ = url.ParseQuery(query) // a damaged one lacks the state
	case <-ctx.Done():
		return ctx.Err()
	}
	if answer.Get("state") != state || answer.Get("code") == "" {
		return fmt.Errorf("the provider gave no permission %s; run this again, and allow the access", answer["error"])
	}
	token, err := c.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return fmt.Errorf("%w; check client_id and client_secret", err)
	}
	return h.keepToken(token)
}

// answerHandler passes on the first request that carries the state of this login.
func answerHandler(state string, answers chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("state") != state {
			http.NotFound(w, r)
			return
		}
		_, _ = fmt.Fprintln(w, "Sortie has the answer. You can close this page.") // only a courtesy
		select {
		case answers <- r.Form:
		default:
		}
	}
}
