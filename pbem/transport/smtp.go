package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A Sender delivers finished mail.
type Sender interface {
	// Send returns a [*Rejection] if this mail is at fault, and not the sender.
	Send(ctx context.Context, from, to string, raw []byte) error
	// Close ends a batch. A later Send starts another.
	Close()
}

// A Rejection is a server's refusal of one mail.
type Rejection struct {
	Permanent bool // the recipient does not exist
	Cause     error
}

func (r *Rejection) Error() string { return r.Cause.Error() }

// SMTP submits mail to a server. It is not safe for concurrent use.
type SMTP struct {
	Account
	conn   net.Conn
	client *smtp.Client
}

// Send implements [Sender].
func (s *SMTP) Send(ctx context.Context, from, to string, raw []byte) error {
	var err error
	if s.client == nil {
		err = s.connect(ctx)
	}
	if err == nil {
		err = s.guard(ctx, s.conn, func() error { return s.submit(from, to, raw) })
	}
	if err != nil {
		s.Close()
		return s.explain(err)
	}
	return nil
}

func (s *SMTP) submit(from, to string, raw []byte) error {
	if err := s.client.Mail(from, nil); err != nil {
		return err
	}
	if err := s.client.Rcpt(to, nil); err != nil {
		return asRejection(err, isBadAddress(err))
	}
	data, err := s.client.Data()
	if err != nil {
		return asRejection(err, false)
	}
	if _, err := data.Write(raw); err != nil {
		return asRejection(err, false)
	}
	return asRejection(data.Close(), false)
}

// isBadAddress reports whether the server's reply has the status 5.1.x (RFC 3463, section 3.2).
// Other 5xx replies, such as "relaying denied", are for the host to mend.
func isBadAddress(err error) bool {
	reply, ok := errors.AsType[*smtp.SMTPError](err)
	return ok && reply.EnhancedCode[0] == 5 && reply.EnhancedCode[1] == 1
}

// asRejection turns a server's reply into a [Rejection], and leaves any other error as it is.
func asRejection(err error, permanent bool) error {
	if _, isReply := errors.AsType[*smtp.SMTPError](err); isReply {
		return &Rejection{Permanent: permanent, Cause: err}
	}
	return err
}

func (s *SMTP) connect(ctx context.Context) error {
	conn, config, err := s.dial(ctx, "smtp")
	s.conn = conn
	if err != nil {
		return err
	}
	return s.guard(ctx, conn, func() error {
		if config == nil {
			s.client = smtp.NewClient(conn)
			return s.logIn()
		}
		client, err := smtp.NewClientStartTLS(conn, config)
		if err != nil {
			return fmt.Errorf("starting TLS: %w", err)
		}
		s.client = client
		return s.logIn()
	})
}

func (s *SMTP) logIn() error {
	if err := s.client.Noop(); err != nil { // surfaces a failed greeting or handshake
		return err
	}
	// A relay on the same machine often takes mail with no login.
	if offered, _ := s.client.Extension("AUTH"); !offered || s.User == "" {
		return nil
	}
	password, err := s.Password()
	if err != nil {
		return err
	}
	mechanism := sasl.NewPlainClient("", s.User, password)
	if s.OAuth {
		mechanism = bearer(s.User, password, s.client.SupportsAuth)
	} else if !s.client.SupportsAuth(sasl.Plain) {
		mechanism = sasl.NewLoginClient(s.User, password)
	}
	if err := s.client.Auth(mechanism); err != nil {
		return fmt.Errorf("%w as %s: %w", ErrLogin, s.User, err)
	}
	return nil
}

// Close implements [Sender]. A failure to say goodbye loses no mail.
func (s *SMTP) Close() {
	const goodbye = 5 * time.Second
	if s.client != nil {
		_ = Account{Timeout: goodbye}.guard(context.Background(), s.conn, s.client.Quit)
	}
	if s.conn != nil {
		_ = s.conn.Close()
	}
	s.conn = nil
	s.client = nil
}
