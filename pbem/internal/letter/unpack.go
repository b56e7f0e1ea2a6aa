package letter

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/emersion/go-message"

	"github.com/sortie/sortie/orders"
)

var (
	mboxBreak   = regexp.MustCompile(`\n\r?\nFrom \S+ .*[0-9]:[0-9][0-9].*\n`)
	mboxEscaped = regexp.MustCompile(`(?m)^>(>*From )`)
)

// Unpack returns the mails in a file that a player saved: the file itself or, of an
// mbox, each mail; and after each, those that it forwards as attachments.
func Unpack(raw []byte) (mails [][]byte) {
	if bytes.IndexByte(raw[:min(len(raw), 4)], 0) >= 0 { // UTF-16
		raw = []byte(orders.Decode(raw))
	}
	if sender, rest := cutEnvelope(raw); sender != "" {
		for _, one := range mboxBreak.Split(string(rest), -1) {
			mails = withForwarded(mails, mboxEscaped.ReplaceAll([]byte(one+"\n"), []byte("$1")), 0)
		}
		return mails
	}
	return withForwarded(nil, raw, 0)
}

func withForwarded(mails [][]byte, raw []byte, depth int) [][]byte {
	raw = withLineFeeds(raw)
	mails = append(mails, raw)
	_, rest := cutEnvelope(raw)
	entity, _ := message.Read(bytes.NewReader(rest))
	if entity == nil || depth >= maxDepth {
		return mails
	}
	// What cannot be walked holds no whole mail.
	_ = entity.Walk(func(path []int, part *message.Entity, _ error) error {
		if len(path) > maxDepth {
			return tooManyParts
		}
		if holdsMail(part.Header) {
			if inner, err := io.ReadAll(io.LimitReader(part.Body, MaxSize)); err == nil {
				mails = withForwarded(mails, inner, depth+1)
			}
		}
		return nil
	})
	return mails
}

// withLineFeeds gives every line the same end. The MIME reader misses a boundary if a file mixes them.
func withLineFeeds(raw []byte) []byte {
	even := make([]byte, 0, len(raw))
	for line := range bytes.Lines(raw) {
		text, isEnded := bytes.CutSuffix(line, []byte("\n"))
		even = append(even, bytes.TrimRight(text, "\r")...)
		if isEnded {
			even = append(even, '\n')
		}
	}
	return even
}

func holdsMail(h message.Header) bool {
	kind, params := mediaType(h.Get("Content-Type"))
	_, disposition := mediaType(h.Get("Content-Disposition"))
	name := strings.ToLower(decodeWords(cmp.Or(disposition["filename"], params["name"])))
	return kind == "message/rfc822" || kind == "message/global" || strings.HasSuffix(name, ".eml")
}
