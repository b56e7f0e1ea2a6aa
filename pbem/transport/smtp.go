package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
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
	TooBig    bool // it may pass if it is made smaller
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
		err = s.connect(ctx, greetingName(from))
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
		return refusalOfRecipient(err)
	}
	data, err := s.client.Data()
	if err == nil {
		_, err = data.Write(raw)
	}
	if err == nil {
		err = data.Close()
	}
	return refusalOfData(err)
}

// refusalOfRecipient returns a [Rejection] for a reply to RCPT, unless that is about the sender.
// Many servers keep their verdict on the sender until then.
func refusalOfRecipient(err error) error {
	reply, isReply := errors.AsType[*smtp.SMTPError](err)
	if !isReply {
		return &Rejection{Cause: err} // the line was sound until this recipient
	}
	if isAboutSender(reply) {
		return err
	}
	// 5.1.0 may be about either address (RFC 3463, section 3.2). Replies such as "relaying denied" may be mended.
	status := reply.EnhancedCode
	return &Rejection{Permanent: status[0] == 5 && status[1] == 1 && status[2] > 0, Cause: err}
}

// refusalOfData returns a [Rejection] for any failure once the mail itself is being handed over.
// Even a dropped line may be this mail's fault, as when it crashes a filter.
func refusalOfData(err error) error {
	reply, isReply := errors.AsType[*smtp.SMTPError](err)
	if err == nil || isReply && isAboutSender(reply) {
		return err
	}
	tooBig := isReply && (reply.Code == 552 || reply.EnhancedCode == smtp.EnhancedCode{5, 3, 4})
	return &Rejection{TooBig: tooBig, Cause: err}
}

// isAboutSender knows the replies for a bad sender's address (RFC 3463) and for a missing login (RFC 4954).
func isAboutSender(reply *smtp.SMTPError) bool {
	status := reply.EnhancedCode
	return status[1] == 1 && (status[2] == 7 || status[2] == 8) || reply.Code == 530
}

// greetingName returns the name that a client gives itself. Strict servers refuse "localhost".
func greetingName(from string) string {
	if name, err := os.Hostname(); err == nil && strings.Contains(name, ".") && !strings.HasPrefix(name, "localhost") {
		return name
	}
	_, domain, _ := strings.Cut(from, "@")
	return cmp.Or(domain, "localhost")
}

func (s *SMTP) connect(ctx context.Context, name string) error {
	conn, config, err := s.dial(ctx, "smtp")
	s.conn = conn
	if err != nil {
		return err
	}
	return s.guard(ctx, conn, func() error {
		if config == nil {
			s.client = smtp.NewClient(conn)
			return s.logIn(name)
		}
		client, err := smtp.NewClientStartTLS(conn, config)
		if err != nil {
			return fmt.Errorf("starting TLS: %w", err)
		}
		s.client = client
		return s.logIn(name)
	})
}

func (s *SMTP) logIn(name string) error {
	if err := s.client.Hello(name); err != nil {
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
