package letter

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
)

// A fault is why a mail cannot be read, in words for its sender.
type fault string

func (f fault) Error() string { return string(f) }

var (
	tooMuchText = fault(fmt.Sprintf(
		"The mail holds more than %d MB of text. Send your orders again without the quoted mail.",
		maxText>>20))
	tooDeep = fault(fmt.Sprintf("The mail's HTML is more than %d tags deep. Send your orders as plain text.",
		maxHTMLDepth))
	longHeader   = fault("A header of the mail is damaged, or far too long. Send it again.")
	tooManyParts = fault(fmt.Sprintf(
		"The mail has more than %d parts, or parts more than %d deep. "+
			"Send your orders again without the attachments.",
		maxParts, maxDepth))
)

func asFault(err error) fault {
	if f, ok := errors.AsType[fault](err); ok {
		return f
	}
	return "The mail was cut off or damaged on its way, so some orders may be missing. Send it again."
}

// A walker collects the texts of a MIME tree (RFC 2046).
type walker struct {
	*Letter
	parts     int      // seen so far
	textBytes int      // read so far
	files     []string // the texts that were attached

	// rendering says how the mail is read on this walk.
	rendering rendering
	// offersHTML and struckOut say whether another walk could give other text.
	offersHTML bool
	struckOut  bool

	// isOwnPicture has the Content-ID of each picture in the HTML. It is false for one that is only quoted.
	isOwnPicture map[string]bool
}

// A rendering is one way to read a mail that has alternatives.
type rendering int

const (
	firstAlternative rendering = iota
	lastAlternative            // which is the HTML
	withStruckText             // the same, with what the writer has struck out
)

var proofName = regexp.MustCompile(`^proof[- _(0-9)]*\.txt$`)

// entity returns the texts that may hold orders in one node of the tree.
func (w *walker) entity(h textproto.Header, body io.Reader, depth int) ([]string, error) {
	kind, params := mediaType(h.Get("Content-Type"))
	disposition, dispositionParams := mediaType(h.Get("Content-Disposition"))
	name := decodeWords(cmp.Or(dispositionParams["filename"], params["name"]))
	if strings.HasPrefix(kind, "multipart/") {
		return w.multipart(kind, params["boundary"], body, depth)
	}
	if w.takesFiles {
		name = fileName(h)
		isNamedText := strings.HasSuffix(strings.ToLower(name), ".txt")
		if !isText(kind, disposition, name) || (name != "" || disposition == "attachment") && !isNamedText {
			return nil, w.takeFile(h, body)
		}
	}
	if !isText(kind, disposition, name) {
		// Nobody puts orders in a picture or a signature, so those are not worth a warning.
		if !strings.HasPrefix(kind, "image/") && !strings.HasSuffix(kind, "-signature") {
			w.Skipped = append(w.Skipped, cmp.Or(name, clean(kind)))
		}
		return nil, nil
	}
	raw, err := w.decodeTransfer(h.Get("Content-Transfer-Encoding"), body)
	if err != nil {
		return nil, err
	}
	text := decodeCharset(raw, params["charset"])
	isProof := proofName.MatchString(name) || name != "" && strings.HasPrefix(text, "sortie/1 ")
	if w.takesFiles && name != "" {
		w.Files = append(w.Files, File{Name: name, IsRead: !isProof, IsProof: isProof})
	}
	switch {
	case isProof:
		w.Proofs = append(w.Proofs, text)
		return nil, nil
	case kind == "text/html":
		if w.takesFiles && w.rendering == firstAlternative {
			w.notePictures(text)
		}
		if w.takesFiles {
			text = emptyParagraph.ReplaceAllString(text, "<p><br></p>")
		}
		var struckOut bool
		text, struckOut, err = fromHTML(text, w.rendering == withStruckText)
		w.struckOut = w.struckOut || struckOut
	case strings.EqualFold(params["format"], "flowed"):
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	isFile := disposition == "attachment" || name != ""
	if disposition != "attachment" { // a client may show it in line, even if it has a name
		w.Bodies = append(w.Bodies, text)
	}
	text = clean(pictureMark.ReplaceAllString(text, ""))
	if isFile {
		w.files = append(w.files, text)
	}
	return []string{text}, err
}

// emptyParagraph is how Outlook writes an empty line, which in prose parts two paragraphs.
var emptyParagraph = regexp.MustCompile(`(?i)<p\b[^<>]*>(\s|&nbsp;|\x{a0}|</?(o:p|span)\b[^<>]*>)*</p>`)

// pictureMark is what mail clients put in the text where a picture stood.
var pictureMark = regexp.MustCompile(`(?i)\[(image|cid):[^\]\n]{0,200}\]` +
	`|<[^<>\n]{1,100}\.(png|jpe?g|gif|heic)>` +
	`|\x{fffc}`)

func isText(kind, disposition, fileName string) bool {
	switch {
	case strings.HasSuffix(strings.ToLower(fileName), ".txt"):
		return true
	case kind == "text/html":
		return disposition != "attachment"
	default:
		return kind == "" || kind == "text/plain"
	}
}

var parameter = regexp.MustCompile(`;\s*([\w-]+)\s*=\s*(?:"([^"]*)"|([^;]*))`)

// mediaType is mime.ParseMediaType, but makes the best of a malformed field.
func mediaType(field string) (string, map[string]string) {
	if kind, params, err := mime.ParseMediaType(field); err == nil {
		return kind, params
	}
	params := map[string]string{}
	for _, m := range parameter.FindAllStringSubmatch(field, -1) {
		params[strings.ToLower(m[1])] = strings.TrimSpace(m[2] + m[3])
	}
	kind, _, _ := strings.Cut(field, ";")
	return strings.ToLower(strings.TrimSpace(kind)), params
}

// A limitedReader fails once so much has been read. The library puts no limit on a part's header.
type limitedReader struct {
	io.Reader
	left int
}

func (m *limitedReader) Read(p []byte) (int, error) {
	if m.left <= 0 {
		return 0, longHeader
	}
	n, err := m.Reader.Read(p)
	m.left -= n
	return n, err
}

func (w *walker) multipart(kind, boundary string, body io.Reader, depth int) (texts []string, err error) {
	limited := &limitedReader{Reader: body}
	r := textproto.NewMultipartReader(limited, boundary)
	// Read to the last boundary even when done: without it, the mail was cut off.
	for {
		limited.left = maxHeader
		part, err := r.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a missing last boundary
			return texts, nil
		}
		if err != nil && limited.left <= 0 {
			err = longHeader // the library hides the cause
		}
		if err != nil {
			return nil, err
		}
		w.parts++
		if w.parts >= maxParts || depth >= maxDepth {
			return nil, tooManyParts
		}
		limited.left = MaxSize
		filesBefore := len(w.files)
		more, err := w.entity(part.Header, part, depth+1)
		if err != nil {
			return nil, err
		}
		if kind == "multipart/alternative" {
			texts = w.chooseAlternative(texts, more, w.files[filesBefore:])
		} else {
			texts = append(texts, more...)
		}
		if _, err := io.Copy(io.Discard, part); err != nil {
			return nil, err
		}
	}
}

// chooseAlternative returns the texts to go on with, once another alternative has been read.
// Some clients attach files inside the last one, and those count whichever is chosen.
func (w *walker) chooseAlternative(chosen, next, nextFiles []string) []string {
	hasText := func(texts []string) bool { return strings.TrimSpace(strings.Join(texts, "")) != "" }
	switch {
	case len(next) == 0, !hasText(next) && !w.struckOut:
		return chosen
	case !hasText(chosen), w.rendering != firstAlternative, gluesLines(chosen[0], next[0]):
		return next
	}
	w.offersHTML = true
	return append(chosen, nextFiles...)
}

// gluesLines reports whether a text part is the HTML's lines run together, as some tablets send it.
func gluesLines(text, html string) bool {
	nonBlank := func(s string) []string {
		return strings.FieldsFunc(s[:min(len(s), 4096)], func(r rune) bool { return r == '\n' || r == '\r' })
	}
	textLines := nonBlank(text)
	htmlLines := nonBlank(html)
	return len(textLines) > 0 && len(htmlLines) > 1 && strings.HasPrefix(textLines[0], htmlLines[0]+htmlLines[1])
}

// joinedBase64 finds data after padding. A filter that appends to a mail can leave that.
var joinedBase64 = regexp.MustCompile(`=\s*[A-Za-z0-9+/]`)

func (w *walker) decodeTransfer(encoding string, body io.Reader) ([]byte, error) {
	// Encoding makes text at most a few times as long.
	encoded, err := io.ReadAll(io.LimitReader(body, 4*maxText))
	if err != nil {
		return nil, err
	}
	if len(encoded) == 4*maxText {
		return nil, tooMuchText
	}
	decoder, err := transferDecoder(encoding, encoded)
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(decoder, int64(maxText-w.textBytes+1)))
	w.textBytes += len(raw)
	if w.textBytes > maxText {
		return nil, tooMuchText
	}
	return raw, err
}

func transferDecoder(encoding string, encoded []byte) (io.Reader, error) {
	var h message.Header
	encoding = strings.ToLower(strings.Trim(encoding, "\"; \t"))
	switch strings.NewReplacer("-", "", " ", "", "_", "").Replace(encoding) {
	case "base64":
		if joinedBase64.Match(encoded) {
			return nil, fault("The mail's text is base64 in several joined pieces, as some mail filters leave it, " +
				"and cannot be read whole. Send your orders again in plain text, or as an attached .txt file.")
		}
		h.Set("Content-Transfer-Encoding", "base64")
	case "quotedprintable":
		h.Set("Content-Transfer-Encoding", "quoted-printable")
	case "xuuencode", "uuencode", "xuue":
		return nil, fault("The mail is uuencoded, which Sortie cannot read. Send your orders as plain text.")
	}
	// The decoder fails on a line that is longer than its reader's buffer.
	entity, err := message.New(h, bufio.NewReaderSize(bytes.NewReader(encoded), max(len(encoded)+1, 4096)))
	if err != nil {
		return nil, err
	}
	return entity.Body, nil
}
