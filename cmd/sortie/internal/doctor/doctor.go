// Package doctor tries a host's mail account from end to end.
package doctor

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
	"github.com/sortie/sortie/pbem/transport"
)

// An Exam is one try of an account.
type Exam struct {
	Config   config.Config
	Mailbox  *transport.Mailbox // or nil
	Sender   transport.Sender
	Patience time.Duration
	Say      func(format string, a ...any)
}

// Run returns an error that says what to mend, or nil if all is well.
func (e Exam) Run(ctx context.Context) error {
	var faults []error
	var folders []string
	if e.Mailbox == nil {
		e.Say("Note: no imap is set, so mail must be handed to \"sortie deliver\".\n")
	} else {
		defer e.Mailbox.Close()
		var err error
		folders, err = e.Mailbox.Folders(ctx)
		if err == nil {
			e.Say("OK: logged in to %s, and will read: %s.\n", e.Config.IMAP, strings.Join(folders, ", "))
		}
		faults = append(faults, e.diagnose("imap", err))
	}
	if e.Config.SMTP == "" {
		return errors.Join(append(faults, errors.New(
			"no smtp is set, so no mail leaves this machine; set it in sortie.toml"))...)
	}
	defer e.Sender.Close()
	mark := rand.Text()
	address := e.Config.Address
	err := e.Sender.Send(ctx, address, address, fmt.Appendf(nil,
		"From: %s\r\nTo: %[1]s\r\nSubject: Sortie test %s\r\nDate: %s\r\nMessage-ID: <%[2]s.%[1]s>\r\nAuto-Submitted: auto-generated\r\n\r\nYou can delete this.\r\n",
		address, mark, time.Now().Format(time.RFC1123Z)))
	if err == nil {
		e.Say("OK: %s took a test mail for %s.\n", e.Config.SMTP, address)
	}
	if err := errors.Join(append(faults, e.diagnose("smtp", err))...); err != nil || e.Mailbox == nil {
		return err
	}
	return e.await(ctx, folders, mark)
}

func (e Exam) await(ctx context.Context, folders []string, mark string) error {
	places := map[string]transport.Place{}
	for limit := time.Now().Add(e.Patience); ; {
		for _, folder := range folders {
			for m, err := range e.Mailbox.Fetch(ctx, cmp.Or(places[folder], transport.Place{Folder: folder}), time.Now(), 1<<16) {
				places[folder] = m.Place
				if err != nil {
					return e.diagnose("imap", err)
				}
				if bytes.Contains(m.Raw, []byte(mark)) {
					e.Say("OK: the test mail came back, in %s. The account works.\n", folder)
					return nil
				}
			}
		}
		if time.Now().After(limit) {
			return fmt.Errorf(
				"the test mail has not come back after %v. "+
					"Check that mail for %s lands in the mailbox that imap and user name, "+
					"and that no filter moves it",
				e.Patience, e.Config.Address)
		}
		if err := e.Mailbox.Wait(ctx, time.Second); err != nil {
			return e.diagnose("imap", err)
		}
	}
}

// diagnose adds to a failure what is most likely to mend it.
func (e Exam) diagnose(key string, err error) error {
	_, unknownHost := errors.AsType[*net.DNSError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	_, rejected := errors.AsType[*transport.Rejection](err)
	var cure string
	switch {
	case err == nil:
		return nil
	case errors.Is(err, transport.ErrLogin) && e.Config.OAuth.Provider != "":
		cure = `The server does not take the token. Run "sortie login" as this very account, and check that the account allows IMAP and SMTP.`
	case errors.Is(err, transport.ErrLogin):
		cure = "Check user and the password. " + cmp.Or(e.Config.Advice(),
			"Many providers want an app password here, not the account's own.")
	case unknownHost:
		cure = fmt.Sprintf("Check the server's name in %s, and that this machine is online.", key)
	case errors.Is(err, syscall.ECONNREFUSED):
		cure = fmt.Sprintf("Nothing listens there. Check the port in %s.", key)
	case notTLS:
		cure = fmt.Sprintf("That port does not start with TLS. Write %s:// in place of %[1]ss://, or change the port.",
			key)
	case rejected:
		cure = "The server turns the mail down. Check that address belongs to this account."
	case strings.Contains(err.Error(), "does not answer"):
		cure = fmt.Sprintf("A firewall may block the port, or it may need %ss:// in place of %[1]s://.", key)
	default:
		return err
	}
	return fmt.Errorf("%w\n  %s", err, cure)
}
