package config

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/transport"
)

// Transports returns where mail comes from, which may be nil, and where it goes.
func (h Home) Transports(ctx context.Context, c Config) (*transport.Mailbox, transport.Sender, error) {
	account := transport.Account{
		User:     cmp.Or(c.User, c.Address),
		Password: func() (string, error) { return h.password(ctx, c) },
		OAuth:    c.OAuth.Provider != "",
	}
	if c.CAFile != "" {
		pem, err := os.ReadFile(h.path(c.CAFile))
		if err != nil {
			return nil, nil, fmt.Errorf("ca_file: %w", err)
		}
		account.RootCAs = x509.NewCertPool()
		if !account.RootCAs.AppendCertsFromPEM(pem) {
			return nil, nil, fmt.Errorf("ca_file: %s holds no certificate in PEM form", c.CAFile)
		}
	}
	var mailbox *transport.Mailbox
	account.URL = c.IMAP
	if c.IMAP != "" {
		mailbox = &transport.Mailbox{Account: account, Junk: c.JunkFolders}
	}
	account.URL = c.SMTP
	if c.SMTP != "" {
		return mailbox, &transport.SMTP{Account: account}, nil
	}
	return mailbox, transport.Maildir(h.Outbox()), nil
}

func (h Home) password(ctx context.Context, c Config) (string, error) {
	if c.OAuth.Provider != "" {
		return h.accessToken(ctx, c.OAuth)
	}
	if password := os.Getenv("SORTIE_PASSWORD"); password != "" {
		return password, nil
	}
	var raw []byte
	var err error
	switch {
	case c.PasswordFile != "":
		raw, err = os.ReadFile(h.path(c.PasswordFile))
	case len(c.PasswordCommand) > 0:
		raw, err = exec.CommandContext(ctx, c.PasswordCommand[0], c.PasswordCommand[1:]...).Output()
	default:
		err = errors.New("set $SORTIE_PASSWORD, or password_file or password_command in " + h.path(configFile))
	}
	if err != nil {
		return "", fmt.Errorf("no password: %w", err)
	}
	first, _, _ := strings.Cut(orders.Decode(raw), "\n")
	return strings.TrimSuffix(first, "\r"), nil
}

// Alarm runs alarm_command, if that is set, with an alarm on its standard input.
func (c Config) Alarm(ctx context.Context, subject, text string) error {
	if len(c.AlarmCommand) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, c.AlarmCommand[0], c.AlarmCommand[1:]...)
	command.Stdin = strings.NewReader(subject + "\n\n" + text + "\n")
	if err := command.Run(); err != nil {
		return fmt.Errorf("alarm_command: %w", err)
	}
	return nil
}
