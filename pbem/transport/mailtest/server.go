// Package mailtest runs mail servers on loopback, for the demo and for tests.
package mailtest

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"sync"
	"sync/atomic"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"github.com/sortie/sortie/pbem/transport"
)

// A Server is an SMTP server that delivers to an IMAP server, both in memory.
type Server struct {
	password         string
	users            map[string]*imapmemserver.User
	imap             *imapserver.Server
	smtp             *smtp.Server
	imapURL, smtpURL string
	oauth            atomic.Pointer[oauth]
	unreadable       sync.Map // its keys are of type place
	dropsRead        atomic.Bool
}

// Start starts the servers, with a mailbox for each address.
func Start(ctx context.Context, addresses ...string) (*Server, error) {
	s := &Server{password: rand.Text(), users: map[string]*imapmemserver.User{}}
	store := imapmemserver.New()
	for _, address := range addresses {
		s.users[address] = imapmemserver.NewUser(address, s.password)
		store.AddUser(s.users[address])
		if err := errors.Join(s.users[address].Create("INBOX", nil), s.users[address].Create("Junk", nil)); err != nil {
			return nil, err
		}
	}
	quiet := log.New(io.Discard, "", 0)
	s.imap = imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &session{Session: store.NewSession(), server: s}, nil, nil
		},
		InsecureAuth: true,
		Logger:       quiet,
	})
	s.smtp = smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &delivery{server: s}, nil
	}))
	s.smtp.ErrorLog = quiet
	s.smtp.AllowInsecureAuth = true

	var config net.ListenConfig
	in, err := config.Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the IMAP server: %w", err)
	}
	out, err := config.Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting the SMTP server: %w", err), in.Close())
	}
	s.imapURL = "imap://" + in.Addr().String()
	s.smtpURL = "smtp://" + out.Addr().String()
	// Serve ends with Close, and a client sees any earlier failure.
	go func() { _ = s.imap.Serve(in) }()
	go func() { _ = s.smtp.Serve(out) }()
	return s, nil
}

// Close stops the servers.
func (s *Server) Close() error { return errors.Join(s.imap.Close(), s.smtp.Close()) }

// DropReadMail has the server delete each mail once it has been fetched, as a long game's would fill the memory.
func (s *Server) DropReadMail() { s.dropsRead.Store(true) }

// Clients returns the means to read and send as an address.
func (s *Server) Clients(address string) (*transport.Mailbox, *transport.SMTP) {
	password := func() (string, error) { return s.password, nil }
	return &transport.Mailbox{Account: transport.Account{URL: s.imapURL, User: address, Password: password}},
		&transport.SMTP{Account: transport.Account{URL: s.smtpURL}}
}

// Put files a mail in one of an address's folders, INBOX or Junk.
func (s *Server) Put(address, folder string, raw []byte) error {
	_, err := s.users[address].Append(folder, bytes.NewReader(raw), &imap.AppendOptions{})
	return err
}

// Renumber gives an address's inbox a new UIDVALIDITY, and files the mails in it again.
func (s *Server) Renumber(address string, mails [][]byte) error {
	err := errors.Join(s.users[address].Delete("INBOX"), s.users[address].Create("INBOX", nil))
	for _, raw := range mails {
		err = errors.Join(err, s.Put(address, "INBOX", raw))
	}
	return err
}

type delivery struct {
	server *Server
	to     []string
}

func (d *delivery) Reset()                               { d.to = nil }
func (d *delivery) Logout() error                        { return nil }
func (d *delivery) Mail(string, *smtp.MailOptions) error { return nil }

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	if d.server.users[to] == nil {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"}
	}
	d.to = append(d.to, to)
	return nil
}

func (d *delivery) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	for _, to := range d.to {
		if err == nil {
			err = d.server.Put(to, "INBOX", raw)
		}
	}
	return err
}
