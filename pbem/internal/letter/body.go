package letter

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"slices"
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
	parts     int // seen so far
	textBytes int // read so far
}

var proofName = regexp.MustCompile(`^proof[- _(0-9)]*\.txt$`)

// entity returns the texts that may hold orders in one node of the tree.
func (w *walker) entity(h textproto.Header, body io.Reader, depth int) ([]string, error) {
	kind, params := mediaType(h.Get("Content-Type"))
	disposition, dispositionParams := mediaType(h.Get("Content-Disposition"))
	name := decodeWords(cmp.Or(dispositionParams["filename"], params["name"]))
	if strings.HasPrefix(kind, "multipart/") {
		return w.multipart(kind, params["boundary"], body, depth)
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
	switch {
	case proofName.MatchString(name), name != "" && strings.HasPrefix(text, "sortie/1 "):
		w.Proofs = append(w.Proofs, text)
		return nil, nil
	case kind == "text/html":
		text, err = fromHTML(text)
	case strings.EqualFold(params["format"], "flowed"):
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	return []string{clean(text)}, err
}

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
		// Of alternatives, only the first that has any text is read.
		alternative := kind == "multipart/alternative"
		hasText := slices.ContainsFunc(texts, func(t string) bool { return strings.TrimSpace(t) != "" })
		if !alternative || !hasText {
			more, err := w.entity(part.Header, part, depth+1)
			if err != nil {
				return nil, err
			}
			if alternative {
				texts = nil
			}
			texts = append(texts, more...)
		}
		if _, err := io.Copy(io.Discard, part); err != nil {
			return nil, err
		}
	}
}

func (w *walker) decodeTransfer(encoding string, body io.Reader) ([]byte, error) {
	var h message.Header
	encoding = strings.ToLower(strings.Trim(encoding, "\"; \t"))
	switch strings.NewReplacer("-", "", " ", "", "_", "").Replace(encoding) {
	case "base64":
		h.Set("Content-Transfer-Encoding", "base64")
	case "quotedprintable":
		h.Set("Content-Transfer-Encoding", "quoted-printable")
	case "xuuencode", "uuencode", "xuue":
		return nil, fault("The mail is uuencoded, which Sortie cannot read. Send your orders as plain text.")
	}
	entity, err := message.New(h, body)
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(entity.Body, int64(maxText-w.textBytes+1)))
	w.textBytes += len(raw)
	if w.textBytes > maxText {
		return nil, tooMuchText
	}
	return raw, err
}
