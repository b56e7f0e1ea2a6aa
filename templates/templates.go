// Package templates turns reports into text and HTML.
//
// The templates are embedded. A host can replace any of them with a file of the
// same name, or redefine one block of parts.txt or parts.html.
package templates

import (
	"embed"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"
	texttemplate "text/template"
)

//go:embed files
var builtIn embed.FS

// A Set is the templates in use.
type Set struct {
	text *texttemplate.Template
	html *htmltemplate.Template
}

// Load returns the built-in templates, replaced by any in overrides, which may be nil.
func Load(overrides fs.FS) (*Set, error) {
	s := &Set{text: texttemplate.New("").Funcs(functions), html: htmltemplate.New("").Funcs(functions)}
	files, err := fs.Sub(builtIn, "files")
	if err != nil {
		return nil, err
	}
	if err := s.parse(files, files); err != nil {
		return nil, err
	}
	if overrides == nil {
		return s, nil
	}
	if err := s.parse(overrides, files); err != nil {
		return nil, err
	}
	// Find a broken template now, and not when a player's mail depends on it.
	for _, kind := range []Kind{Invitation, Receipt, Refusal, Report, Notice} {
		if _, _, err := s.Render(Mail{Kind: kind, Terms: &Terms{}}); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// parse adds the templates in dir. Each must have the name of one that is known.
func (s *Set) parse(dir, known fs.FS) error {
	entries, err := fs.ReadDir(dir, ".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("listing the templates: %w", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if ext := path.Ext(name); ext != ".txt" && ext != ".html" {
			continue
		}
		if _, err := fs.Stat(known, name); err != nil {
			return fmt.Errorf(
				"%s replaces no template; name it invitation, receipt, refusal, report, notice or parts, "+
					"with .txt or .html",
				name)
		}
		raw, err := fs.ReadFile(dir, name)
		if err != nil {
			return fmt.Errorf("reading a template: %w", err)
		}
		source := strings.TrimPrefix(string(raw), "\ufeff")
		source = strings.ReplaceAll(source, "\r\n", "\n")
		if path.Ext(name) == ".txt" {
			_, err = s.text.New(name).Parse(source)
		} else {
			_, err = s.html.New(name).Parse(source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	falseEnd   = regexp.MustCompile(`END\s+SORTIE`)
	blankLines = regexp.MustCompile(`\n{3,}`)
)

// htmlFrame, like the templates, gives text no colour, so that it follows the reader's light or dark mode.
const htmlFrame = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"></head>
<body><div style="font:16px/1.45 system-ui,sans-serif;max-width:40em;overflow-wrap:anywhere">
<div style="opacity:.75;font-size:12px">%s</div>
%s
<div style="opacity:.75;font-size:12px;margin-top:1.5em">%s</div>
</div></body></html>
`

// Render returns a mail's two bodies. The markers that keep a copy of it from
// being read as orders are put on here, so that no template can lose them.
func (s *Set) Render(m Mail) (text, html string, err error) {
	var plain, rich strings.Builder
	err = errors.Join(
		s.text.ExecuteTemplate(&plain, string(m.Kind)+".txt", m),
		s.html.ExecuteTemplate(&rich, string(m.Kind)+".html", m),
	)
	start := "=== SORTIE " + m.Ticket + ": write above this line ==="
	end := "=== END SORTIE " + m.Ticket + " ==="
	text = start + "\n" + tidy(plain.String()) + "\n\n" + end + "\n"
	html = fmt.Sprintf(htmlFrame, start, tidy(rich.String()), end)
	return text, html, err
}

// tidy closes up blank lines, and spoils any end marker that a player's text has brought in.
func tidy(body string) string {
	body = falseEnd.ReplaceAllString(body, "END-SORTIE")
	body = blankLines.ReplaceAllString(body, "\n\n")
	return strings.TrimSpace(body)
}
