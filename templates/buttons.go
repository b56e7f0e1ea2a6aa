package templates

import (
	"html/template"
	"net/url"
	"strings"
)

// A Button opens a reply that is ready to send.
type Button struct {
	Label   string
	To      string // the host's address
	Subject string // it carries the ticket, as such a reply has no In-Reply-To
	Body    string
}

// Link returns the button's mailto: address (RFC 6068).
func (b Button) Link() template.URL {
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	to := strings.Replace(escape(b.To), "%40", "@", 1)
	return template.URL("mailto:" + to + "?subject=" + escape(b.Subject) + "&body=" + escape(b.Body))
}
