package ruletest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/templates"
)

// shownTo returns all that a seat is shown now, and would be told of the mail.
func (g *testGame[S, V]) shownTo(seat engine.Seat, mail string) string {
	form := g.form(seat)
	_, problems := g.check(seat, mail)
	shown := encode(g.t, g.game.Page(seat)) + encode(g.t, form) + encode(g.t, problems)
	// Advice is slow to make, so only some steps ask for it.
	if g.game.Step()%5 == 0 {
		shown += g.allAdvice(seat, mail)
	}
	return shown
}

// checkSecrets changes what the asked seat may not know, and expects it to be shown the
// same. It does so for the public too, and returns all that the two were shown.
func (s Subject[S, V]) checkSecrets(g *testGame[S, V], asked engine.Seat, r *rand.Rand) string {
	mail := g.guess(asked, r)
	var shown []string
	for _, seat := range []engine.Seat{asked, ""} {
		before := g.shownTo(seat, mail)
		page := g.game.Page(seat)
		undo := s.Disguise(g.state, seat, r)
		// Drawing is slow, and a picture is made from the page alone, which is always compared.
		if r.IntN(60) == 0 && draw(g.t, page) != draw(g.t, g.game.Page(seat)) {
			g.t.Fatalf("a secret changed the picture that %q sees", seat)
		}
		if after := g.shownTo(seat, mail); after != before {
			g.t.Fatalf("a secret changed what %q sees, from\n%s\nto\n%s", seat, before, after)
		}
		undo()
		shown = append(shown, before)
	}
	return strings.Join(shown, "\n")
}

func draw(t *testing.T, page report.Page) string {
	t.Helper()
	png, err := templates.Picture(page)
	must(t, err)
	return string(png)
}

// checkSeal gives the seat two different answers in twin games. Apart from its
// commitment, nobody else may see a difference.
func checkSeal[S, V any](g *testGame[S, V], sealer engine.Seat, r *rand.Rand) {
	probe := g.guess(sealer, r)
	reading := g.game.Read(sealer, []string{g.botOrders(sealer, r)})
	answer := strings.Join(orders.Texts(engine.Sealable(reading.Orders)), "\n")

	one := g.shownToOthers(sealer, "DEFAULT", probe)
	other := g.shownToOthers(sealer, answer+"\nSTANDING auto", probe)
	if one != other {
		g.t.Fatalf("the sealed orders of %s changed what others see, from\n%s\nto\n%s", sealer, one, other)
	}
}

// shownToOthers seals an answer in a copy of the game, and returns what everyone else is then shown.
func (g *testGame[S, V]) shownToOthers(sealer engine.Seat, answer, probe string) string {
	twin := g.rebuilt()
	in, _ := twin.check(sealer, answer)
	d := twin.decide(in)
	delete(d.Public.Commitments, sealer)

	shown := []string{encode(g.t, d.Public), twin.shownTo("", probe)}
	for _, seat := range twin.game.Seats() {
		if seat != sealer {
			shown = append(shown, encode(g.t, d.Private[seat]), twin.shownTo(seat, probe))
		}
	}
	return strings.Join(shown, "\n")
}
