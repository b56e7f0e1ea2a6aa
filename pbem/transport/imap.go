package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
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
	conn    net.Conn
	client  *imapclient.Client
	changed chan struct{}
}

// Close hangs up.
func (m *Mailbox) Close() {
	if m.conn != nil {
		_ = m.conn.Close() // nothing is ever written that could be lost
	}
	m.conn = nil
	m.client = nil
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
	if _, refused := errors.AsType[*imap.Error](err); refused {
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
			if isJunk(folder) && !slices.Contains(folder.Attrs, imap.MailboxAttrNoSelect) {
				names = append(names, folder.Mailbox)
			}
		}
		return nil
	})
	return append(names, inbox), err
}

// junkNames are what servers that do not mark their junk folder call it.
var junkNames = []string{"junk", "spam", "junk email", "bulk mail"}

func isJunk(folder *imap.ListData) bool {
	name := strings.ToLower(folder.Mailbox)
	name = strings.TrimPrefix(name, "inbox"+string(folder.Delim))
	return slices.Contains(folder.Attrs, imap.MailboxAttrJunk) || slices.Contains(junkNames, name)
}

// Fetch yields a folder's mail after the given place, the oldest first. If the
// server has renumbered the folder, it yields all that arrived since the given time.
func (m *Mailbox) Fetch(ctx context.Context, after Place, since time.Time, maxSize int64) iter.Seq2[Mail, error] {
	return func(yield func(Mail, error) bool) {
		var uids []imap.UID
		err := m.do(ctx, func() (err error) {
			uids, err = m.search(&after, since)
			return err
		})
		if err != nil {
			yield(Mail{}, err)
			return
		}
		for _, uid := range uids {
			mail := Mail{Place: Place{Folder: after.Folder, Validity: after.Validity, UID: uint32(uid)}}
			if err := m.do(ctx, func() error { return m.read(&mail, maxSize) }); err != nil {
				yield(Mail{}, err)
				return
			}
			if mail.Raw != nil && !yield(mail, nil) {
				return
			}
		}
	}
}

// search opens the folder, and returns the numbers of its mail after the place, in
// order. If the folder has been renumbered, it first moves the place to its start.
func (m *Mailbox) search(after *Place, since time.Time) ([]imap.UID, error) {
	folder, err := m.client.Select(after.Folder, &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", after.Folder, err)
	}
	if folder.UIDValidity != after.Validity {
		after.Validity = folder.UIDValidity
		after.UID = 0
	}
	found, err := m.client.UIDSearch(&imap.SearchCriteria{
		UID:   []imap.UIDSet{{{Start: imap.UID(after.UID + 1)}}},
		Since: since.AddDate(0, 0, -1), // SINCE goes by the server's calendar day
	}, nil).Wait()
	if err != nil {
		return nil, fmt.Errorf("searching %s: %w", after.Folder, err)
	}
	// "n:*" finds the last mail even if it is before n (RFC 9051, section 6.4.9).
	uids := slices.DeleteFunc(found.AllUIDs(), func(uid imap.UID) bool { return uint32(uid) <= after.UID })
	slices.Sort(uids)
	return uids, nil
}

// read fetches the mail at its place. It leaves Raw nil if the mail has been deleted meanwhile.
func (m *Mailbox) read(mail *Mail, maxSize int64) error {
	uid := imap.UIDSetNum(imap.UID(mail.UID))
	found, err := m.client.Fetch(uid, &imap.FetchOptions{RFC822Size: true, InternalDate: true}).Collect()
	if err != nil {
		return fmt.Errorf("fetching mail %d of %s: %w", mail.UID, mail.Folder, err)
	}
	if len(found) == 0 {
		return nil
	}
	mail.Arrived = found[0].InternalDate
	mail.HeaderOnly = found[0].RFC822Size > maxSize
	section := &imap.FetchItemBodySection{Peek: true}
	if mail.HeaderOnly {
		section.Partial = &imap.SectionPartial{Size: headerBytes}
	}
	fetch := m.client.Fetch(uid, &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{section}})
	for message := fetch.Next(); message != nil && err == nil; message = fetch.Next() {
		for item := message.Next(); item != nil && err == nil; item = message.Next() {
			// The library would read a literal of any size, whatever size the server gave before.
			if body, ok := item.(imapclient.FetchItemDataBodySection); ok && body.Literal != nil {
				mail.Raw = make([]byte, min(body.Literal.Size(), max(maxSize+1, headerBytes)))
				_, err = io.ReadFull(body.Literal, mail.Raw)
			}
		}
	}
	return errors.Join(err, fetch.Close())
}

// Wait returns when mail may have come to the folder last fetched, or after the
// given time: IDLE can stall without a word, so it is never relied on alone.
func (m *Mailbox) Wait(ctx context.Context, longest time.Duration) error {
	var idle *imapclient.IdleCommand
	err := m.do(ctx, func() (err error) {
		if m.client.Caps().Has(imap.CapIdle) && m.client.State() == imap.ConnStateSelected {
			idle, err = m.client.Idle()
		}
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
