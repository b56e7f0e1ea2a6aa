package supremacy

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (v view) page() report.Page {
	p := report.Page{Title: fmt.Sprint("turn ", max(1, v.Turn))}
	p.Tables = []report.Table{v.resultTable(), v.claimTable(), v.offerTable(), v.powerTable()}
	p.Tables = append(p.Tables, v.territoryTables()...)
	v.config.board.addToPage(v, &p)
	p.Tables = prose.Filled(p.Tables...)
	return p
}

func (v view) resultTable() report.Table {
	t := report.Table{Title: "The end"}
	if len(v.Winners) > 0 {
		t.Add("Result", v.result())
	}
	return t
}

func (v view) claimTable() report.Table {
	t := report.Table{Title: "Open claims"}
	for _, c := range rules.Where(v.Claims, claim.isOpen) {
		t.Add(c.Ref, fmt.Sprintf("%s Not accepted by %s.", v.describeClaim(c), v.seatNames(c.Against)))
	}
	return t
}

func (v view) offerTable() report.Table {
	t := report.Table{Title: "Offers"}
	for _, o := range v.Offers {
		text := fmt.Sprintf("%s, until the end of turn %d.", o, o.Turn+1)
		if o.Buyer == v.seat {
			text += " To agree, send: " + o.acceptance()
		}
		t.Add(v.name(o.Seller)+" to "+v.name(o.Buyer), text)
	}
	return t
}

func (v view) powerTable() report.Table {
	t := report.Table{Title: "Powers", Head: []string{"Power", "$M", "Grain", "Oil", "Min", "Tech", "Worth"}}
	for _, who := range v.config.Seats {
		p := v.Powers[who]
		row := []string{v.name(who)}
		if p.Out {
			t.Add(v.name(who), "-", "-", "-", "-", "-", "out")
			continue
		}
		for _, n := range []int{p.Stock[money], p.Stock[grain], p.Stock[oil], p.Stock[minerals], p.Tech, v.worth(who)} {
			row = append(row, strconv.Itoa(n))
		}
		t.Add(row...)
	}
	return t
}

// territoryTables has a table for each owner, and the reader's own first. What lies
// beyond the reader's borders is left for reference.
func (v view) territoryTables() []report.Table {
	owners := append(slices.Clone(v.config.Seats), warlord, nobody)
	if i := slices.Index(v.config.Seats, v.seat); i > 0 {
		owners = slices.Insert(slices.Delete(owners, i, i+1), 0, v.seat)
	}
	near := v.nearby()
	farther := report.Table{Title: "Farther off", Reference: true}
	var tables []report.Table
	for _, who := range owners {
		table := report.Table{Title: "Held by " + v.name(who)}
		if who == warlord {
			table.Title = "Held by warlords"
		}
		for _, p := range v.holdings(who) {
			t := v.Territories[p]
			switch {
			case who == nobody && !v.config.board.lists(t):
			case near[p] || len(near) == 0:
				table.Add(v.label(p), t.contents()+v.bordersIfOwn(p))
			default:
				farther.Add(v.label(p), v.describe(t))
			}
		}
		tables = append(tables, table)
	}
	return append(tables, farther)
}

// nearby returns the reader's territories and those beside them, or none if all should be shown.
func (v view) nearby() map[place]bool {
	near := map[place]bool{}
	if !v.plays() || !v.config.board.isSorties() {
		return near
	}
	for _, p := range v.holdings(v.seat) {
		near[p] = true
		for _, beside := range v.neighbours(p) {
			near[beside] = true
		}
	}
	return near
}

func (v view) bordersIfOwn(p place) string {
	if !v.plays() || v.Territories[p].Owner != v.seat || !v.config.board.isSorties() {
		return ""
	}
	return ". Borders " + prose.Join(v.neighbours(p))
}

func (w *world) label(p place) string {
	t := w.Territories[p]
	switch {
	case t.Sea:
		return p.String() + " (sea)"
	case t.Home != nobody && t.Home == t.Owner:
		return p.String() + " (home)"
	case t.Home != nobody:
		return p.String() + " (home of " + w.name(t.Home) + ")"
	default:
		return p.String()
	}
}

func (t territory) contents() string {
	text := "no units"
	if t.Force.size() > 0 {
		text = t.Force.String()
	}
	if t.Cargo.size() > 0 {
		text += "; aboard: " + t.Cargo.String()
	}
	if t.Installations.size() > 0 {
		text += "; " + t.Installations.String()
	}
	if t.Ruins.size() > 0 {
		text += "; in ruins: " + t.Ruins.String()
	}
	return text
}

func (w *world) describe(t territory) string {
	return fmt.Sprintf("%s; held by %s", t.contents(), w.name(t.Owner))
}
