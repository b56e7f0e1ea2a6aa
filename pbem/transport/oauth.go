package transport

import "github.com/emersion/go-sasl"

// bearer returns the login with a token that the server offers: the standard one
// (RFC 7628), or else XOAUTH2, which is all that Microsoft takes.
func bearer(user, token string, offers func(mechanism string) bool) sasl.Client {
	if offers(sasl.OAuthBearer) {
		return sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: user, Token: token})
	}
	return xoauth2{user: user, token: token}
}

type xoauth2 struct{ user, token string }

func (x xoauth2) Start() (string, []byte, error) {
	return "XOAUTH2", []byte("user=" + x.user + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next answers a challenge, which is always an error, with the empty line that ends the exchange.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }
