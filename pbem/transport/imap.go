package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

// A Place is a mail's place in an IMAP folder.
type Place struct {
	Folder        string
	Validity, UID uint32
}

// A Mail is a mail as it arrived.
type Mail struct {
	Raw        []byte
	HeaderOnly bool      // the whole was too big
	Arrived    time.Time // at the host's mail server; zero for now
	Unreadable bool      // the server has it, but cannot return it, so Raw is nil
	Place                // zero unless it came by IMAP
}

const (
	inbox       = "INBOX"
	headerBytes = 64 << 10
)

// A Mailbox reads an IMAP account, and never changes it. It connects when needed,
// and again after any failure. It is not safe for concurrent use.
type Mailbox struct {
	Account
	// Junk names more folders to read, besides those that are known for junk by their flag or their name.
	Junk []string

	selected string // the folder that is open
	conn     net.Conn
	client   *imapclient.Client
	changed  chan struct{}
}

// Close hangs up.
func (m *Mailbox) Close() {
	if m.conn != nil {
		_ = m.conn.Close() // nothing is ever written that could be lost
	}
	m.conn = nil
	m.client = nil
	m.selected = ""
}

// do runs commands on a live connection.
func (m *Mailbox) do(ctx context.Context, commands func() error) error {
	var err error
	if m.client == nil {
		err = m.connect(ctx)
	}
	if err == nil {
		err = m.guard(ctx, m.conn, commands)
	}
	if err != nil {
		m.Close()
		return m.explain(err)
	}
	return nil
}

func (m *Mailbox) connect(ctx context.Context) error {
	password, err := m.Password()
	if err != nil {
		return err
	}
	conn, config, err := m.dial(ctx, "imap")
	m.conn = conn
	if err != nil {
		return err
	}
	changed := make(chan struct{}, 1)
	m.changed = changed
	options := &imapclient.Options{
		TLSConfig: config,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{
			Mailbox: func(*imapclient.UnilateralDataMailbox) {
				select {
				case changed <- struct{}{}:
				default:
				}
			},
		},
	}
	return m.guard(ctx, conn, func() error {
		if config == nil {
			m.client = imapclient.New(conn, options)
			return m.logIn(password)
		}
		client, err := imapclient.NewStartTLS(conn, options)
		if err != nil {
			return fmt.Errorf("starting TLS: %w", err)
		}
		m.client = client
		return m.logIn(password)
	})
}

func (m *Mailbox) logIn(password string) (err error) {
	if m.OAuth {
		offers := func(mechanism string) bool { return m.client.Caps().Has(imap.AuthCap(mechanism)) }
		err = m.client.Authenticate(bearer(m.User, password, offers))
	} else {
		err = m.client.Login(m.User, password).Wait()
	}
	_, refused := errors.AsType[*imap.Error](err)
	_, badToken := errors.AsType[*sasl.OAuthBearerError](err)
	if refused || badToken {
		return fmt.Errorf("%w as %s: %w", ErrLogin, m.User, err)
	}
	return err
}

// Folders returns the junk folders, where providers put some players' mail, and
// then the inbox.
func (m *Mailbox) Folders(ctx context.Context) (names []string, err error) {
	err = m.do(ctx, func() error {
		list, err := m.client.List("", "*", nil).Collect()
		if err != nil {
			return fmt.Errorf("listing the folders: %w", err)
		}
		for _, folder := range list {
			isNamed := slices.Contains(m.Junk, folder.Mailbox) && folder.Mailbox != inbox
			if (isNamed || isJunk(folder)) && !slices.Contains(folder.Attrs, imap.MailboxAttrNoSelect) {
				names = append(names, folder.Mailbox)
			}
		}
		return nil
	})
	return append(names, inbox), err
}

// junkNames are what servers that do not mark their junk folder call it.
var junkNames = []string{
	"junk", "spam", "junk email", "junk e-mail", "junk mail", "junk-e-mail", "bulk", "bulk mail",
	"spamverdacht", "courrier indésirable", "correo no deseado", "posta indesiderata", "迷惑メール",
}

func isJunk(folder *imap.ListData) bool {
	name := strings.ToLower(folder.Mailbox)
	name = name[strings.LastIndex(name, string(folder.Delim))+1:] // as in INBOX.Junk or [Gmail]/Spam
	return slices.Contains(folder.Attrs, imap.MailboxAttrJunk) || slices.Contains(junkNames, name)
}

// Wait returns when mail may have come to the folder last fetched, or after the
// given time: IDLE can stall without a word, so it is never relied on alone.
func (m *Mailbox) Wait(ctx context.Context, longest time.Duration) error {
	var idle *imapclient.IdleCommand
	err := m.do(ctx, func() (err error) {
		if !m.client.Caps().Has(imap.CapIdle) || m.selected == "" {
			return nil
		}
		idle, err = m.client.Idle()
		return err
	})
	if err != nil {
		return err
	}
	select {
	case <-m.changed:
	case <-m.client.Closed():
	case <-ctx.Done():
	case <-time.After(longest):
	}
	if idle == nil {
		return nil
	}
	return m.do(ctx, func() error { return errors.Join(idle.Close(), idle.Wait()) })
}
