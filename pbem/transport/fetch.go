package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// Fetch yields a folder's mail after the given place, the oldest first. If the
// server has renumbered the folder, it yields all that arrived since the given time.
func (m *Mailbox) Fetch(ctx context.Context, after Place, since time.Time, maxSize int64) iter.Seq2[Mail, error] {
	return m.FetchAll(ctx, []Place{after}, since, maxSize)
}

// FetchAll is [Mailbox.Fetch] for several folders, whose mail it yields in order of arrival.
func (m *Mailbox) FetchAll(ctx context.Context, after []Place, since time.Time, maxSize int64) iter.Seq2[Mail, error] {
	return func(yield func(Mail, error) bool) {
		waiting, err := m.listAll(ctx, after, since)
		if err != nil {
			yield(Mail{}, err)
			return
		}
		for _, mail := range waiting {
			if err := m.readOrGiveUp(ctx, &mail, maxSize); err != nil {
				yield(Mail{}, err)
				return
			}
			wasDeleted := mail.Raw == nil && !mail.Unreadable
			if !wasDeleted && !yield(mail, nil) {
				return
			}
		}
		// Wait watches the folder that is open, which should be the last.
		if len(waiting) > 0 {
			if err := m.watch(ctx, after[len(after)-1].Folder); err != nil {
				yield(Mail{}, err)
			}
		}
	}
}

func (m *Mailbox) watch(ctx context.Context, folder string) error {
	return m.do(ctx, func() (err error) {
		if m.selected != folder {
			_, err = m.open(folder)
		}
		return err
	})
}

// listAll returns the folders' new mail, without its bytes. Each folder's own order is kept,
// even against the dates, as a cursor can only move forward.
func (m *Mailbox) listAll(ctx context.Context, after []Place, since time.Time) ([]Mail, error) {
	var all []Mail
	for _, place := range after {
		var list []Mail
		err := m.do(ctx, func() (err error) {
			list, err = m.list(place, since)
			return err
		})
		if err != nil {
			return nil, err
		}
		all = mergeByArrival(all, list)
	}
	return all, nil
}

func mergeByArrival(a, b []Mail) (merged []Mail) {
	for len(a) > 0 && len(b) > 0 {
		if b[0].Arrived.Before(a[0].Arrived) {
			merged = append(merged, b[0])
			b = b[1:]
		} else {
			merged = append(merged, a[0])
			a = a[1:]
		}
	}
	return slices.Concat(merged, a, b)
}

// open opens a folder, and returns its UIDVALIDITY.
func (m *Mailbox) open(name string) (validity uint32, err error) {
	folder, err := m.client.Select(name, &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return 0, fmt.Errorf("opening %s: %w", name, err)
	}
	m.selected = name
	return folder.UIDValidity, nil
}

// list returns one folder's mail after the place or, if it has been renumbered, from its start.
func (m *Mailbox) list(after Place, since time.Time) (list []Mail, err error) {
	validity, err := m.open(after.Folder)
	if err != nil {
		return nil, err
	}
	if validity != after.Validity {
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
	if len(uids) == 0 {
		return nil, nil
	}

	// The size is asked for with each mail, as a server may have to read a mail to know it.
	dated, err := m.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{UID: true, InternalDate: true}).Collect()
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", after.Folder, err)
	}
	for _, message := range dated {
		place := Place{Folder: after.Folder, Validity: validity, UID: uint32(message.UID)}
		if place.UID > after.UID && !message.InternalDate.IsZero() { // a server may add news of other mail
			list = append(list, Mail{Place: place, Arrived: message.InternalDate})
		}
	}
	slices.SortFunc(list, func(a, b Mail) int { return cmp.Compare(a.UID, b.UID) })
	return list, nil
}

// triesToRead tells a mail that the server cannot return from a line that happens to drop.
const triesToRead = 3

// readOrGiveUp fetches a mail. If that keeps failing while its folder can be opened, it marks the mail unreadable.
func (m *Mailbox) readOrGiveUp(ctx context.Context, mail *Mail, maxSize int64) error {
	for tries := 0; ; tries++ {
		if err := m.do(ctx, func() error { return m.reopen(mail.Place) }); err != nil {
			return err
		}
		if tries == triesToRead {
			mail.Unreadable = true
			return nil
		}
		err := m.do(ctx, func() error { return m.read(mail, maxSize) })
		if err == nil || ctx.Err() != nil {
			return err
		}
		mail.Raw = nil
	}
}

// reopen makes sure that a place's folder is open, and still numbered as it was.
func (m *Mailbox) reopen(place Place) error {
	if m.selected == place.Folder {
		return nil
	}
	validity, err := m.open(place.Folder)
	if err == nil && validity != place.Validity {
		err = fmt.Errorf("%s was renumbered while it was being read", place.Folder)
	}
	return err
}

// read fetches the mail at its place. It leaves Raw nil if the mail has been deleted meanwhile.
func (m *Mailbox) read(mail *Mail, maxSize int64) error {
	uid := imap.UIDSetNum(imap.UID(mail.UID))
	found, err := m.client.Fetch(uid, &imap.FetchOptions{RFC822Size: true}).Collect()
	if err != nil || len(found) == 0 {
		return err
	}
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
	if err == nil && mail.Raw == nil {
		err = errors.New("the server lists the mail, but returns no body")
	}
	return errors.Join(err, fetch.Close())
}
