package letter

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// This file reads a mail's attachments, for a game that passes them on.

// A File is an attachment. In a mail that has come in, all of it is only the sender's word.
type File struct {
	Name    string
	Kind    string // its media type
	Content []byte

	Charset  string // as labelled
	Embedded bool   // it stands in the mail's text, as a picture may
	Quoted   bool   // it stands only in the mail that this one quotes
	IsRead   bool   // it is a text file, and its text is among the letter's parts
	IsProof  bool   // it is one of Sortie's own

	id string // its Content-ID
}

// WithFiles returns the letter as a game that takes files reads it. Only a .txt file is then
// read as text, whatever type the others claim, and each attachment is among the Files.
func (l Letter) WithFiles() Letter {
	if l.takesFiles || l.body == nil {
		return l
	}
	l.takesFiles = true
	l.Parts, l.HTMLParts, l.UnstruckParts = nil, nil, nil
	l.Bodies, l.Proofs, l.Skipped = nil, nil, nil
	l.Fault = ""
	l.readBody(l.header, l.body)
	return l
}

// fingerprints returns what tells the files from those of another mail.
func (l Letter) fingerprints() []string {
	var list []string
	for _, file := range l.Files {
		if !file.IsRead {
			list = append(list, fmt.Sprintf("%s %x", file.Name, sha256.Sum256(file.Content)))
		}
	}
	return list
}

// isForMachines reports whether a part is a signature, or the Mac's notes on a file. No sender knows of attaching it.
func isForMachines(kind string) bool {
	return strings.HasSuffix(kind, "-signature") || kind == "application/applefile"
}

// takeFile reads a part that is not read as text.
func (w *walker) takeFile(h textproto.Header, body io.Reader) error {
	kind, params := mediaType(h.Get("Content-Type"))
	if w.rendering != firstAlternative || isForMachines(kind) {
		return nil
	}
	encoded, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	decoder, err := transferDecoder(h.Get("Content-Transfer-Encoding"), encoded)
	if err != nil {
		return err
	}
	content, err := io.ReadAll(decoder)
	w.Files = append(w.Files, File{
		Name:    fileName(h),
		Kind:    kind,
		Content: content,
		Charset: params["charset"],
		id:      strings.Trim(h.Get("Content-Id"), "<> "),
	})
	return err
}

// Text returns the content in UTF-8.
func (f File) Text() string { return decodeCharset(f.Content, f.Charset) }

var (
	// nameCharset finds the charset of a parameter (RFC 2231, section 4).
	nameCharset = regexp.MustCompile(`(?i)(name(?:\*0)?\*="?)([\w-]*)'`)
	// bareName finds such a parameter that has no quotes. Some clients leave brackets and the like unescaped in it.
	bareName = regexp.MustCompile(`(?i)(name(?:\*[0-9]+)?\*=)([^";]+)`)
)

// fileName returns a part's name, in whatever charset it is written.
func fileName(h textproto.Header) string {
	parameter := func(field, key string) string {
		field = bareName.ReplaceAllString(field, `$1"$2"`)
		charset := ""
		if found := nameCharset.FindStringSubmatch(field); found != nil {
			charset = found[2]
		}
		// The library drops a value in any other charset, but passes the bytes of this one through.
		_, params := mediaType(nameCharset.ReplaceAllString(field, "${1}utf-8'"))
		return decodeCharset([]byte(params[key]), charset)
	}
	name := cmp.Or(parameter(h.Get("Content-Disposition"), "filename"), parameter(h.Get("Content-Type"), "name"))
	return decodeWords(name)
}

// notePictures records where the HTML shows each picture.
func (w *walker) notePictures(source string) {
	quotes := 0     // that are open
	inCopy := false // of Sortie's mail, which Outlook does not mark as a quote
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && strings.Contains(token.Data, "=== SORTIE"):
			inCopy = true
		case token.DataAtom == atom.Blockquote && token.Type == html.StartTagToken:
			quotes++
		case token.DataAtom == atom.Blockquote:
			quotes = max(0, quotes-1)
		case token.DataAtom == atom.Img:
			at := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "src" })
			if at >= 0 {
				id := strings.TrimPrefix(token.Attr[at].Val, "cid:")
				w.isOwnPicture[id] = w.isOwnPicture[id] || quotes == 0 && !inCopy
			}
		}
	}
}

// placePictures marks the files that the HTML shows.
func (w *walker) placePictures() {
	for i, file := range w.Files {
		isOwn, isShown := w.isOwnPicture[file.id]
		w.Files[i].Embedded = isShown && file.id != ""
		w.Files[i].Quoted = w.Files[i].Embedded && !isOwn
	}
}
