package ruletest

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// advice returns the answers to a mail's inquiries and the preview of its other orders, or why it is refused.
// Each row of a table is a line, with ": " between its cells.
func (g *testGame[S, V]) advice(seat engine.Seat, mail string) (text string, accepted bool) {
	if _, problems := g.check(seat, mail); orders.Refuses(problems) {
		return fmt.Sprint(problems), false
	}
	list := g.game.Read(seat, []string{mail}).Orders
	tables, err := g.game.Preview(seat, list)
	must(g.t, err)
	for _, o := range list {
		if engine.IsInquiry(o) {
			tables = append(tables, g.game.Inquire(seat, o)...)
		}
	}
	return flatten(tables), true
}

func flatten(tables []report.Table) string {
	var lines []string
	for _, table := range tables {
		lines = append(lines, table.Title, strings.Join(table.Head, ": "))
		for _, row := range table.Rows {
			lines = append(lines, strings.Join(row, ": "))
		}
	}
	return strings.Join(lines, "\n")
}

// allAdvice returns all that the guide tells a seat, and its preview of a mail.
func (g *testGame[S, V]) allAdvice(seat engine.Seat, mail string) string {
	mails := []string{mail, "RULES"}
	for _, f := range g.def.Inquiries {
		mails = append(mails, f.Example)
	}
	var all []string
	for _, each := range mails {
		text, _ := g.advice(seat, each)
		all = append(all, text)
	}
	all = append(all, encode(g.t, g.choices(seat, nil)))
	return strings.Join(all, "\n")
}
