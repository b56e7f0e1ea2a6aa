package supremacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A heading is a kind of thing that counts at détente.
type heading string

const (
	inLand          heading = "land"
	inInstallations heading = "installations"
	inUnits         heading = "units"
	inMoney         heading = "money"
	inSupplies      heading = "supplies"
	inAssets        heading = "declared assets"
)

var headings = []heading{inLand, inInstallations, inUnits, inMoney, inSupplies, inAssets}

// An asset is some like things that a seat owns.
type asset struct {
	heading heading
	what    string // such as "3 armies"; empty for a sum of money
	count   int
	each    int
}

// An estate is all that makes up a seat's worth.
type estate []asset

// estate counts money and air units, and whatever else the scenario values or the seat has declared.
func (w *world) estate(who seat) estate {
	c := w.config
	p := w.Powers[who]
	land := w.land(who)
	var standing buildings
	for _, at := range land {
		standing = standing.plus(w.Territories[at].Installations)
	}
	pieces := w.pieces(who)
	supplies := p.Stock.only(good.isSupply)

	e := estate{{heading: inLand, what: territories.count(len(land)), count: len(land), each: c.TerritoryWorth}}
	for _, i := range standing.kinds() {
		n := standing[i]
		e = append(e, asset{heading: inInstallations, what: i.count(n), count: n, each: c.Installations[i].Worth})
	}
	for _, u := range pieces.kinds() {
		n := pieces[u]
		e = append(e, asset{heading: inUnits, what: u.count(n), count: n, each: c.Units[u].Worth})
	}
	e = append(e,
		asset{heading: inMoney, count: 1, each: p.Stock[money]},
		asset{heading: inSupplies, what: supplies.String(), count: supplies.size(), each: c.Market.Sell},
		asset{heading: inAssets, count: 1, each: p.Assets},
	)
	return slices.DeleteFunc(e, func(a asset) bool { return a.worth() == 0 })
}

func (a asset) worth() int { return a.count * a.each }

func (e estate) worth() (total int) {
	for _, a := range e {
		total += a.worth()
	}
	return total
}

// under returns the worth of what comes under one heading.
func (e estate) under(h heading) int {
	return rules.Where(e, func(a asset) bool { return a.heading == h }).worth()
}

// summary returns the sum under each heading, to follow the total in a sentence.
func (e estate) summary() string {
	var parts []string
	for _, h := range headings {
		if sum := e.under(h); sum > 0 {
			parts = append(parts, fmt.Sprintf("%s $%dM", h, sum))
		}
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}

func (w *world) worth(who seat) int { return w.estate(who).worth() }
