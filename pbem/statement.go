package pbem

import (
	"slices"

	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/pbem/internal/shown"
)

// sign adds the proof and any receipt to a mail whose bodies are finished.
// The proof's statement holds the host to what those say.
func (c *content) sign(draft *letter.Draft, receipt *proof.Receipt) (err error) {
	key := c.game.host.Keys.Private
	statement := proof.Statement{Seat: viewer(c.Seat), Due: c.Due, Told: c.told}
	if receipt != nil {
		draft.Receipt, err = receipt.Sign(key)
		if err != nil {
			return err
		}
		statement.Receipt = receipt.Hash()
	}

	told := c.Mail
	told.Lines = c.narration
	told.Page.Tables = c.position
	passages := slices.Concat(c.proof.Passages(c.Due, receipt), shown.OfMail(told))
	for _, text := range draft.Readings() {
		words, _ := shown.Copy(text)
		body := proof.Body{Words: words.Fingerprint(), Omits: words.Omits(passages)}
		statement.Bodies = append(statement.Bodies, body)
	}
	draft.Proof, err = c.proof.Sign(statement, key)
	return err
}
