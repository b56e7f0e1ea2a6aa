package mailtest

import (
	"bytes"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

// A Filing says how a mail lies on the server.
type Filing struct {
	Folder     string // INBOX or Junk
	Arrived    time.Time
	Unreadable bool // the server lists it, but fails to return it
}

// A place is where a mail lies. Only one address's mail should be made unreadable.
type place struct {
	folder string
	uid    imap.UID
}

// File is [Server.Put] with a say in how the mail lies.
func (s *Server) File(address string, raw []byte, how Filing) error {
	filed, err := s.users[address].Append(how.Folder, bytes.NewReader(raw), &imap.AppendOptions{Time: how.Arrived})
	if err == nil && how.Unreadable {
		s.unreadable.Store(place{folder: how.Folder, uid: filed.UID}, true)
	}
	return err
}

func (s *session) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	s.folder = folder
	return s.Session.Select(folder, options)
}

func (s *session) Fetch(w *imapserver.FetchWriter, numbers imap.NumSet, options *imap.FetchOptions) error {
	uids, _ := numbers.(imap.UIDSet)
	if len(uids) == 1 && len(options.BodySection) > 0 {
		if _, found := s.server.unreadable.Load(place{folder: s.folder, uid: uids[0].Start}); found {
			return errors.New("the mail's file is damaged")
		}
	}
	err := s.Session.Fetch(w, numbers, options)
	if err != nil || len(options.BodySection) == 0 || !s.server.dropsRead.Load() {
		return err
	}
	deleted := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}
	return errors.Join(s.Store(w, numbers, deleted, nil), s.Expunge(nil, nil))
}
