package engine

import (
	"regexp"

	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/orders"
)

// A reply may have a greeting above its word, and a name or thanks below it.
var shortReply = regexp.MustCompile(`(?i)^(?:(?:hi|hello|dear)\b.{0,20}\n+)?` +
	`(?:(yes|yep|y|ok|okay|confirm|confirmed|correct)|(no|nope|n))(?:,? (?:please|thanks|thank you))?[.!]*` +
	`(?:\n+\S+(?: \S+)?){0,2}$`)

// yesOrNo reports whether a mail of prose says no more than yes, or no more than no.
func yesOrNo(prose []orders.Order) (yes, no bool) {
	if len(prose) != 1 {
		return false, false
	}
	m := shortReply.FindStringSubmatch(orders.Unescape(prose[0].Word("text")))
	return m != nil && m[1] != "", m != nil && m[2] != ""
}

// withYesOrNo adds to an exact reading whether the mail says only yes or no. A mail may be held
// even while no plain words are read as orders.
func (g *Game) withYesOrNo(exact orders.Reading, parts []string) Understanding {
	plain := understand(g.ruleset, g.grammar.Pieces(parts), loose.Position{}, exact)
	return Understanding{Reading: exact, OnlyYes: plain.OnlyYes, OnlyNo: plain.OnlyNo}
}
