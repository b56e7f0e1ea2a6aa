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
		// Other 5xx replies, such as "relaying denied", are for the host to mend.
		return reject(err, func(e *smtp.SMTPError) bool {
			return e.EnhancedCode[0] == 5 && e.EnhancedCode[1] == 1
		})
	}
	data, err := s.client.Data()
	if err == nil {
		_, err = data.Write(raw)
		if err == nil {
			err = data.Close()
		}
	}
	return reject(err, func(*smtp.SMTPError) bool { return false })
}

func reject(err error, permanent func(*smtp.SMTPError) bool) error {
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok {
		return &Rejection{Permanent: permanent(reply), Cause: err}
	}
	return err
}

func (s *SMTP) connect(ctx context.Context) error {
	conn, config, err := s.dial(ctx, "smtp")
	s.conn = conn
	if err != nil {
		return err
	}
	return s.guard(ctx, conn, func() (err error) {
		if config == nil {
			s.client = smtp.NewClient(conn)
		} else if s.client, err = smtp.NewClientStartTLS(conn, config); err != nil {
			return err
		}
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
	})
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
