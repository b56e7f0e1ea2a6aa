package nthfleet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// On the players' own board, an air combat rests on their word that the aircraft could get there.
// So either seat may challenge one, and it is struck out if the other seat or the referee agrees.

// A pastCombat is an air combat on the players' own board.
type pastCombat struct {
	Ref      string   `json:"ref"` // the number of the line that began it
	Place    place    `json:"place"`
	Turn     int      `json:"turn"`
	Raiders  force    `json:"raiders,omitempty"`
	Killed   force    `json:"killed,omitempty"`
	Standing standing `json:"standing,omitempty"`
	// Challenger is the seat that last challenged it.
	Challenger seat `json:"challenger,omitempty"`
}

// combatBegins makes a fact of the number by which players name a combat.
type combatBegins struct {
	sinceWording2
	Place place `json:"place"`
}

// A standing is how far a combat's dispute has gone.
type standing string

const (
	challenged standing = "challenged"
	rejected   standing = "rejected"
	withdrawn  standing = "withdrawn"
	void       standing = "void"
)

// combatAt returns the combat that began at a line, or nil.
func (o openState) combatAt(ref string) *pastCombat {
	i := slices.IndexFunc(o.Combats, func(past pastCombat) bool { return past.Ref == ref })
	if i < 0 {
		return nil
	}
	return &o.Combats[i]
}

func (o openState) isVoid(ref string) bool {
	past := o.combatAt(ref)
	return past != nil && past.Standing == void
}

// refuseDispute says why no dispute can be had over a line, or returns "".
func (v view) refuseDispute(ref string) string {
	const mostListed = 6

	switch {
	case v.board().refuseDeclarations() != "":
		return "Sortie keeps the whole of this scenario, so no combat rests on a player's word."
	case !v.recordsCombats:
		return "This game began before combats could be challenged. The referee can rewind it."
	case v.isVoid(ref):
		return fmt.Sprintf("The combat %s has been struck out already.", ref)
	case v.combatAt(ref) != nil:
		return ""
	}
	var latest []string
	for _, past := range v.Combats[max(0, len(v.Combats)-mostListed):] {
		latest = append(latest, fmt.Sprint(past.Ref, " at ", past.Place))
	}
	return fmt.Sprintf("No air combat begins at line %s. The latest: %s.", ref, prose.OrNone(prose.Join(latest)))
}

// readDispute reads a CHALLENGE, an ACCEPT or a REJECT.
func (v view) readDispute(o orders.Order) (t dispute, refusal string) {
	ref := o.Word("result-number")
	if refusal := v.refuseDispute(ref); refusal != "" {
		return t, refusal
	}
	past := v.combatAt(ref)
	t = dispute{Side: v.seat, Ref: ref, Reason: o.Word("text")}
	switch {
	case o.Verb == "challenge" && past.Standing == challenged:
		return t, fmt.Sprintf("%s has challenged it already, and %s must answer with ACCEPT or REJECT.",
			v.name(past.Challenger), v.name(v.enemy(past.Challenger)))
	case o.Verb == "challenge" && past.Standing == rejected && past.Challenger == v.seat:
		return t, "Your challenge to it has been rejected. Only the referee can take it further."
	case o.Verb == "challenge":
		t.Standing = challenged
	case o.Verb == "reject" && past.Standing == challenged && past.Challenger == v.seat:
		t.Standing = withdrawn
	case past.Standing == withdrawn || past.Challenger != v.enemy(v.seat):
		return t, fmt.Sprintf("%s has not challenged it, so there is nothing to answer.", v.name(v.enemy(v.seat)))
	case o.Verb == "accept":
		t.Standing = void
	default:
		t.Standing = rejected
	}
	return t, ""
}

// correct strikes out a combat at the referee's word, or rejects the challenge to it.
func correct(v view, ruling orders.Order) (task, error) {
	ref := ruling.Word("result-number")
	if refusal := v.refuseDispute(ref); refusal != "" {
		return nil, errors.New(refusal)
	}
	if ruling.Verb == "reject" {
		return dispute{Ref: ref, Standing: rejected}, nil
	}
	return dispute{Ref: ref, Standing: void}, nil
}

// dispute takes a combat's dispute one step further.
type dispute struct {
	Side     seat     `json:"side,omitempty"` // none for the referee
	Ref      string   `json:"ref"`
	Standing standing `json:"standing"`
	Reason   string   `json:"reason,omitempty"`
}

func (t dispute) Run(c ctx) {
	s := c.State()
	if s.isVoid(t.Ref) { // by an earlier order of the same mail
		return
	}
	past := *s.combatAt(t.Ref)
	if t.Standing == challenged {
		past.Challenger = t.Side
	}
	c.Emit(disputed{Ref: t.Ref, Standing: t.Standing, Challenger: past.Challenger})

	var l report.Line
	switch t.Standing {
	case challenged:
		l = prose.Line("%s challenges the combat %s at %s. It stands unless %s sends ACCEPT %s, or the referee rules.",
			s.name(t.Side), t.Ref, past.Place, s.name(s.enemy(t.Side)), t.Ref)
	case rejected:
		l = prose.Line("%s rejects the challenge to %s. The combat stands, unless the referee rules.",
			s.name(t.Side), t.Ref)
		if t.Side == "" {
			l = prose.Line("The combat %s at %s stands.", t.Ref, past.Place)
		}
	case withdrawn:
		l = prose.Line("%s withdraws its challenge to %s.", s.name(t.Side), t.Ref)
	case void:
		strikeOut(c, past)
		return
	}
	l.Quote = t.Reason
	c.Announce(l)
}

// strikeOut gives both sides back what they lost in a combat.
func strikeOut(c ctx, past pastCombat) {
	s := c.State()
	to := used
	if past.Turn < s.Turn {
		to = unused
	}
	c.Emit(restored{Flights: past.Killed, Track: to})
	l := prose.Line("The combat %s at %s is struck out. Back on the %s track: %s.",
		past.Ref, past.Place, to, prose.OrNone(past.Killed.String()))
	var results []rules.Result[state]
	for _, d := range past.Raiders.duties() {
		raid := raidUnopposed{Duty: d, Value: s.raidValue(past.Raiders.on(d))}
		results = append(results, raid)
		l.Map = append(l.Map, fmt.Sprintf("%s: if the %s %s could get here, its value is %d",
			d.Target, s.name(d.Side), d.Mission, raid.Value))
	}
	c.AnnounceResults(l, results...)
}

// raidUnopposed is what a raid comes to without the combat that is struck out.
type raidUnopposed struct {
	sinceWording2
	Duty  duty `json:"duty"`
	Value int  `json:"value"`
}

func (v view) challengesTable() report.Table {
	t := report.Table{Title: "Open challenges"}
	for _, past := range v.Combats {
		if past.Standing == challenged {
			t.Add(fmt.Sprint(past.Ref, " at ", past.Place),
				fmt.Sprintf("%s is to send ACCEPT %s or REJECT %[2]s", v.name(v.enemy(past.Challenger)), past.Ref))
		}
	}
	return t
}
