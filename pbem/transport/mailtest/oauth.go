package mailtest

import (
	"errors"
	"regexp"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-sasl"
)

type oauth struct {
	mechanism string
	valid     func(token string) bool
}

// OfferOAuth makes both servers offer XOAUTH2 or OAUTHBEARER, and take the tokens that valid does.
func (s *Server) OfferOAuth(mechanism string, valid func(token string) bool) {
	s.oauth.Store(&oauth{mechanism: mechanism, valid: valid})
}

func (s *Server) mechanisms() []string {
	if o := s.oauth.Load(); o != nil {
		return []string{o.mechanism}
	}
	return nil
}

// The first response of each mechanism, with its user and token.
var responses = map[string]*regexp.Regexp{
	"XOAUTH2":        regexp.MustCompile("^user=([^\x01]+)\x01auth=Bearer ([^\x01]+)\x01\x01$"),
	sasl.OAuthBearer: regexp.MustCompile("^n,a=([^,]+),\x01(?:[a-z]+=[^\x01]*\x01)*?auth=Bearer ([^\x01]+)\x01\x01$"),
}

type tokenLogin struct {
	*oauth
	admit func(user string) error
}

func (l tokenLogin) Next(response []byte) (challenge []byte, done bool, err error) {
	if response == nil {
		return nil, false, nil
	}
	m := responses[l.mechanism].FindSubmatch(response)
	if m == nil || !l.valid(string(m[2])) {
		return nil, true, imapserver.ErrAuthFailed
	}
	return nil, true, l.admit(string(m[1]))
}

func (s *Server) tokenLogin(mechanism string, admit func(user string) error) (sasl.Server, error) {
	if o := s.oauth.Load(); o != nil && o.mechanism == mechanism {
		return tokenLogin{oauth: o, admit: admit}, nil
	}
	return nil, errors.New("that mechanism is not offered")
}

type session struct {
	imapserver.Session
	folder string // that is open
	server *Server
}

func (s *session) AuthenticateMechanisms() []string { return s.server.mechanisms() }

func (s *session) Authenticate(mechanism string) (sasl.Server, error) {
	return s.server.tokenLogin(mechanism, func(user string) error { return s.Login(user, s.server.password) })
}

func (d *delivery) AuthMechanisms() []string { return d.server.mechanisms() }

func (d *delivery) Auth(mechanism string) (sasl.Server, error) {
	return d.server.tokenLogin(mechanism, func(string) error { return nil })
}
