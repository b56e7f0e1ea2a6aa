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

// A Check is one try of an account.
type Check struct {
	Config   config.Config
	Mailbox  *transport.Mailbox // or nil
	Sender   transport.Sender
	Patience time.Duration // how long to wait for the test mail
	Say      func(format string, a ...any)
}

// Run returns an error that says what to mend, or nil if all is well.
func (c Check) Run(ctx context.Context) error {
	if c.Mailbox != nil {
		defer c.Mailbox.Close()
	}
	folders, errIMAP := c.listFolders(ctx)
	mark := rand.Text()
	errSMTP := c.sendTestMail(ctx, mark)
	if err := errors.Join(errIMAP, errSMTP); err != nil {
		return err
	}
	if c.Mailbox == nil {
		return nil
	}
	return c.awaitTestMail(ctx, folders, mark)
}

func (c Check) listFolders(ctx context.Context) ([]string, error) {
	if c.Mailbox == nil {
		c.Say("Note: no imap is set, so mail must be handed to \"sortie deliver\".\n")
		return nil, nil
	}
	folders, err := c.Mailbox.Folders(ctx)
	if err != nil {
		return nil, c.diagnose("imap", err)
	}
	c.Say("OK: logged in to %s, and will read: %s.\n", c.Config.IMAP, strings.Join(folders, ", "))
	return folders, nil
}

// sendTestMail mails the host's own address. The mark tells that mail from all others.
func (c Check) sendTestMail(ctx context.Context, mark string) error {
	if c.Config.SMTP == "" {
		return errors.New("no smtp is set, so no mail leaves this machine; set it in sortie.toml")
	}
	defer c.Sender.Close()
	address := c.Config.Address
	lines := []string{
		"From: " + address,
		"To: " + address,
		"Subject: Sortie test " + mark,
		"Date: " + time.Now().Format(time.RFC1123Z),
		"Message-ID: <" + mark + "." + address + ">",
		"Auto-Submitted: auto-generated",
		"",
		"You can delete this.",
	}
	raw := []byte(strings.Join(lines, "\r\n") + "\r\n")
	if err := c.Sender.Send(ctx, address, address, raw); err != nil {
		return c.diagnose("smtp", err)
	}
	c.Say("OK: %s took a test mail for %s.\n", c.Config.SMTP, address)
	return nil
}

// largestRead is ample for the test mail, and spares fetching others whole.
const largestRead = 1 << 16

func (c Check) awaitTestMail(ctx context.Context, folders []string, mark string) error {
	places := map[string]transport.Place{}
	giveUp := time.Now().Add(c.Patience)
	for {
		for _, folder := range folders {
			after := cmp.Or(places[folder], transport.Place{Folder: folder})
			for m, err := range c.Mailbox.Fetch(ctx, after, time.Now(), largestRead) {
				places[folder] = m.Place
				if err != nil {
					return c.diagnose("imap", err)
				}
				if bytes.Contains(m.Raw, []byte(mark)) {
					c.Say("OK: the test mail came back, in %s. The account works.\n", folder)
					return nil
				}
			}
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf(
				"the test mail has not come back after %v. "+
					"Check that mail for %s lands in the mailbox that imap and user name, "+
					"and that no filter moves it",
				c.Patience, c.Config.Address)
		}
		if err := c.Mailbox.Wait(ctx, time.Second); err != nil {
			return c.diagnose("imap", err)
		}
	}
}

// diagnose adds to a failure what is most likely to mend it.
func (c Check) diagnose(key string, err error) error {
	_, unknownHost := errors.AsType[*net.DNSError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	_, rejected := errors.AsType[*transport.Rejection](err)
	var cure string
	switch {
	case errors.Is(err, transport.ErrLogin) && c.Config.OAuth.Provider != "":
		cure = "The server does not take the token. Check too that the account allows IMAP and SMTP."
	case errors.Is(err, transport.ErrLogin):
		cure = "Check user and the password. " + cmp.Or(c.Config.Advice(),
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
