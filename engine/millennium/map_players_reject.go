package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is how a challenge ends, if it is not accepted.

const refereeMayCorrect = "Either side may ask the referee, who can still correct it with the same die."

// reject turns the other side's challenge down, or withdraws the seat's own.
type reject struct {
	Seat seat   `json:"seat"`
	Ref  string `json:"ref"`
	Why  string `json:"why,omitempty"`
}

func (t reject) Run(c ctx) {
	s := c.State()
	verb := "rejects the"
	withdrawn := s.Declared[t.Ref].Challenger == t.Seat
	if withdrawn {
		verb = "withdraws its"
	}
	l := line("%s %s challenge to %s. %s", s.name(t.Seat), verb, t.Ref, endChallenge(c, t.Ref, !withdrawn))
	l.Quote = t.Why
	c.Announce(l)
}

// lapseChallenges ends those that have had a whole turn for an answer.
func lapseChallenges(c ctx) {
	s := c.State()
	for _, ref := range rules.Keys(s.Declared) {
		if s.Declared[ref].Lapses == s.Turn {
			c.Announce(line("The challenge to %s has had no answer, and lapses. %s", ref, endChallenge(c, ref, true)))
		}
	}
}

// endChallenge leaves a result as it was declared, and says so. If the sides still disagree
// it is closed, except that an attacker cannot close its own result by challenging it.
func endChallenge(c ctx, ref string, disagreed bool) string {
	r := c.State().Declared[ref]
	attacker, _ := r.attacker()
	r.Disputed = disagreed
	r.Accepted = disagreed && r.Challenger != attacker
	r.Challenger = ""
	r.Proposed = nil
	r.Lapses = 0
	c.Emit(declaredResultChanged{Ref: ref, To: &r})
	if disagreed {
		return "It stands as declared. " + refereeMayCorrect
	}
	return "It stands as declared."
}

// disputes lists the challenges that wait for an answer, and the results that stand against one.
func (v view) disputes() report.Table {
	t := report.Table{Title: "Disputes"}
	var standing []string
	for _, ref := range rules.Keys(v.Declared) {
		switch r := v.Declared[ref]; {
		case r.Proposed != nil:
			text := fmt.Sprintf("challenged by %s, for %s to ACCEPT or REJECT",
				v.name(r.Challenger), v.name(v.enemy(r.Challenger)))
			if r.Lapses > 0 {
				text += fmt.Sprintf("; it lapses when turn %d ends", r.Lapses)
			}
			t.Add(ref, text)
		case r.Disputed:
			standing = append(standing, ref)
		}
	}
	t.Reference = t.Rows == nil
	addIf(&t, standing != nil, "Standing, unless the referee corrects them", prose.Spell(standing))
	return t
}
