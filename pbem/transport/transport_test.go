package transport_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/pbem/transport/mailtest"
)

const address = "game@example.org"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) (*transport.Mailbox, *transport.SMTP) {
	t.Helper()
	server, err := mailtest.Start(t.Context(), address)
	must(t, err)
	mailbox, sender := server.Clients(address)
	t.Cleanup(func() {
		mailbox.Close()
		sender.Close()
		must(t, server.Close())
	})
	return mailbox, sender
}

func TestSendAndFetch(t *testing.T) {
	mailbox, sender := start(t)
	fetch := func(after transport.Place) (got []string, last transport.Place) {
		for m, err := range mailbox.Fetch(t.Context(), after, time.Now(), 100_000) {
			must(t, err)
			got = append(got, fmt.Sprintf("%.10s %t", m.Raw, m.HeaderOnly))
			last = m.Place
		}
		return got, last
	}
	rejection, _ := errors.AsType[*transport.Rejection](sender.Send(t.Context(), address, "nobody@example.org", nil))
	if rejection == nil || !rejection.Permanent {
		t.Errorf("an unknown recipient gives %v", rejection)
	}
	must(t, sender.Send(t.Context(), address, address, []byte("Subject: 1\r\n\r\n")))
	large := "Subject: 2\r\n\r\n" + strings.Repeat("photo\r\n", 20_000)
	must(t, sender.Send(t.Context(), address, address, []byte(large)))
	got, last := fetch(transport.Place{Folder: "INBOX"})
	if fmt.Sprint(got) != "[Subject: 1 false Subject: 2 true]" {
		t.Error(got)
	}
	mailbox.Close()
	if got, _ := fetch(last); got != nil {
		t.Errorf("fetched again: %v", got)
	}
	last.Validity++
	if func() int {
		got, _ := fetch(last)
		return len(got)
	}() != 2 {
		t.Error("a renumbered folder is not read again")
	}
}

func TestNoPasswordWithoutVerifiedTLS(t *testing.T) {
	mailbox, sender := start(t)
	untrusted := httptest.NewTLSServer(nil)
	defer untrusted.Close()
	for url, want := range map[string]string{
		strings.Replace(mailbox.URL, "://", "+starttls://", 1): "STARTTLS",
		strings.Replace(sender.URL, "://", "+starttls://", 1):  "STARTTLS",
		"imaps://" + untrusted.Listener.Addr().String():        "ca_file",
		"smtps://" + untrusted.Listener.Addr().String():        "ca_file",
	} {
		if err := use(t, transport.Account{URL: url}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", url, err, want)
		}
	}
}

func use(t *testing.T, a transport.Account) error {
	t.Helper()
	a.User = address
	a.Password = func() (string, error) { return "wrong", nil }
	if strings.HasPrefix(a.URL, "smtp") {
		return (&transport.SMTP{Account: a}).Send(t.Context(), address, address, nil)
	}
	_, err := (&transport.Mailbox{Account: a}).Folders(t.Context())
	return err
}

func TestASilentServerIsHungUpOn(t *testing.T) {
	silent, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, silent.Close()) }()
	for _, scheme := range []string{"imap", "imaps", "smtp", "smtps", "imap+starttls"} {
		err := use(t, transport.Account{URL: scheme + "://" + silent.Addr().String(), Timeout: 100 * time.Millisecond})
		if err == nil || !strings.Contains(err.Error(), "does not answer") {
			t.Errorf("%s: %v", scheme, err)
		}
	}
}

func TestMaildir(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "outbox")
	for _, text := range []string{"b", "a", "a"} {
		must(t, transport.Maildir(dir).Send(t.Context(), "", "", []byte(text)))
	}
	files, err := filepath.Glob(dir + "/*/*")
	must(t, err)
	got := ""
	for _, file := range files {
		raw, err := os.ReadFile(file)
		must(t, err)
		got += filepath.Base(filepath.Dir(file)) + ":" + string(raw) + " "
	}
	if got != "new:b new:a new:a " {
		t.Error(got)
	}
}

// A refusingServer answers RCPT or the end of DATA with an error, and notes how it was greeted.
type refusingServer struct {
	atRcpt, atData error
	conn           *smtp.Conn
	greeting       chan string
}

var errDropLine = errors.New("drop the line")

func (*refusingServer) Reset()        {}
func (*refusingServer) Logout() error { return nil }

func (s *refusingServer) Mail(string, *smtp.MailOptions) error {
	s.greeting <- s.conn.Hostname()
	return nil
}

func (s *refusingServer) Rcpt(string, *smtp.RcptOptions) error { return s.atRcpt }

func (s *refusingServer) Data(r io.Reader) error {
	if _, err := io.Copy(io.Discard, r); err != nil {
		return err
	}
	if errors.Is(s.atData, errDropLine) {
		return s.conn.Conn().Close()
	}
	return s.atData
}

func (s *refusingServer) send(t *testing.T) error {
	s.greeting = make(chan string, 1)
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		s.conn = conn
		return s, nil
	}))
	server.ErrorLog = log.New(io.Discard, "", 0)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	go func() { _ = server.Serve(listener) }() // it ends with Close
	t.Cleanup(func() { _ = server.Close() })

	sender := &transport.SMTP{Account: transport.Account{URL: "smtp://" + listener.Addr().String()}}
	defer sender.Close()
	return sender.Send(t.Context(), address, "asha@example.org", []byte("Subject: x\r\n\r\nx\r\n"))
}

func TestWhoseFaultARefusalIs(t *testing.T) {
	reply := func(code, subject, detail int) error {
		return &smtp.SMTPError{Code: code, EnhancedCode: smtp.EnhancedCode{code / 100, subject, detail}}
	}
	for name, c := range map[string]struct {
		server refusingServer
		want   *transport.Rejection // nil if it is the account's
	}{
		"no such user": {server: refusingServer{atRcpt: reply(550, 1, 1)}, want: &transport.Rejection{Permanent: true}},
		"bad sender":   {server: refusingServer{atRcpt: reply(550, 1, 8)}},
		"no login":     {server: refusingServer{atRcpt: reply(530, 7, 0)}},
		"too big":      {server: refusingServer{atData: reply(552, 3, 4)}, want: &transport.Rejection{TooBig: true}},
		"spam":         {server: refusingServer{atData: reply(554, 7, 1)}, want: &transport.Rejection{}},
		"dropped line": {server: refusingServer{atData: errDropLine}, want: &transport.Rejection{}},
	} {
		t.Run(name, func(t *testing.T) {
			err := c.server.send(t)
			got, rejected := errors.AsType[*transport.Rejection](err)
			if err == nil || rejected != (c.want != nil) {
				t.Fatalf("got %#v", err)
			}
			if rejected && (got.Permanent != c.want.Permanent || got.TooBig != c.want.TooBig) {
				t.Errorf("got %+v, want %+v", *got, *c.want)
			}
			if name := <-c.server.greeting; !strings.Contains(name, ".") {
				t.Errorf("the client calls itself %q", name)
			}
		})
	}
}
