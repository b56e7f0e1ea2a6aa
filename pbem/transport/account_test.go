package transport

import (
	"strings"
	"testing"
)

func TestPlainTextIsOnlyForLoopback(t *testing.T) {
	for url, want := range map[string]endpoint{
		"imaps://mail.example.org":       {"mail.example.org", "993", implicitTLS},
		"imap://mail.example.org":        {"mail.example.org", "143", startTLS},
		"imap://192.0.2.1:1143/":         {"192.0.2.1", "1143", startTLS},
		"imap://127.0.0.1.example.org":   {"127.0.0.1.example.org", "143", startTLS},
		"imap://localhost":               {"localhost", "143", plainText},
		"imap://[::1]:1143":              {"::1", "1143", plainText},
		"imap+starttls://127.0.0.1:1143": {"127.0.0.1", "1143", startTLS},
	} {
		if got, err := parseURL("imap", url); got != want || err != nil {
			t.Errorf("%s: got %v, %v", url, got, err)
		}
	}
	for _, url := range []string{
		"mail.example.org",
		"smtps://mail.example.org",
		"imaps://",
		"imaps://me:hunter2@mail.example.org",
	} {
		err := CheckURL("imap", url)
		showsExample := err != nil && strings.Contains(err.Error(), "imaps://mail.example.org:993")
		if !showsExample || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
}
