package pbem

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/templates"
)

// A map takes longer to draw than all else in a mail. So it is drawn when the mail
// is first sent, and not in the transaction that queues it, which would hold up other writers.

// An unfinishedMail is what the outbox keeps in order to write a mail anew.
type unfinishedMail struct {
	letter.Draft
	Map *report.Page `json:",omitempty"` // set until it has been drawn
}

// withPicture returns a mail with its map drawn in. One whose map cannot be drawn goes without.
func (h *Host) withPicture(m ledger.Outgoing) (finished ledger.Outgoing, changed bool) {
	var mail unfinishedMail
	if json.Unmarshal(m.Draft, &mail) != nil || mail.Map == nil {
		return m, false
	}
	finished, err := drawInto(m, mail)
	if err != nil {
		h.Log.Error("a map could not be drawn", "game", m.Game, "cause", err)
		return withoutAttachments(m)
	}
	return finished, true
}

func drawInto(m ledger.Outgoing, mail unfinishedMail) (_ ledger.Outgoing, err error) {
	defer catchPanic(&err)
	drawn := mail.Draft
	drawn.Picture, err = templates.Picture(*mail.Map)
	if err != nil {
		return m, err
	}
	var errRaw, errDraft error
	m.Raw, errRaw = drawn.Bytes()
	m.Draft, errDraft = json.Marshal(unfinishedMail{Draft: mail.Draft})
	return m, errors.Join(errRaw, errDraft)
}

var pictureTag = regexp.MustCompile(`<img[^<>]*cid:[^<>]*>`)

// namePicture gives the map a Content-ID of its own, as some clients keep a picture by that and would
// show an old map. A host's template that shows it by other means than <img> keeps the common one.
func (m *unfinishedMail) namePicture(id string) {
	const common = "cid:" + templates.PictureID
	renamed := pictureTag.ReplaceAllStringFunc(m.HTML, func(tag string) string {
		return strings.ReplaceAll(tag, common, "cid:"+id)
	})
	if !strings.Contains(renamed, common) {
		m.HTML = renamed
		m.PictureID = id
	}
}

// withoutAttachments returns a mail without its map or a game's export, if it has either.
func withoutAttachments(m ledger.Outgoing) (smaller ledger.Outgoing, changed bool) {
	var mail unfinishedMail
	if json.Unmarshal(m.Draft, &mail) != nil {
		return m, false
	}
	mail.Archive = nil
	mail.HTML = pictureTag.ReplaceAllString(mail.HTML, "The map could not be sent with this mail.")
	raw, err := mail.Bytes()
	if err != nil {
		return m, false
	}
	m.Raw = raw
	m.Draft = nil
	return m, true
}
