package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// A territoryMap is Sortie's own map: the part of it that play does not change.
type territoryMap struct {
	inOrder []place // from the top left
	sites   map[place]site
	links   []link
}

type site struct {
	column, row int
	borders     []place
	yield       stock
}

// A link is a border. One that wraps leaves the foot of the picture and comes in at its head.
type link struct {
	from, to place
	wraps    bool
}

func (m *territoryMap) places(*world) []place { return slices.Clone(m.inOrder) }

func (m *territoryMap) has(p place) bool {
	_, known := m.sites[p]
	return known
}

func (m *territoryMap) neighbours(_ *world, p place) []place { return m.sites[p].borders }

func (m *territoryMap) adjacent(from, to place) bool {
	return slices.Contains(m.sites[from].borders, to)
}

// entered finds the shortest way, unless the order names its own.
func (m *territoryMap) entered(t trip, through passage) ([]place, *refusal) {
	if len(t.via) == 0 {
		return m.shortest(t.from, t.to, through.open), nil
	}
	last := t.from
	for _, p := range t.waypointsAndEnd() {
		if !m.adjacent(last, p) {
			return nil, refuse("%s does not border %s.", last, p).
				advise("Name every territory on the way, or none.")
		}
		last = p
	}
	return t.waypointsAndEnd(), nil
}

// shortest returns the territories entered on a shortest way that crosses only
// open ones, or nil if there is none.
func (m *territoryMap) shortest(from, to place, open func(place) bool) []place {
	ways := map[place][]place{from: nil}
	for queue := []place{from}; len(queue) > 0; queue = queue[1:] {
		for _, p := range m.sites[queue[0]].borders {
			if _, reached := ways[p]; reached {
				continue
			}
			ways[p] = append(slices.Clone(ways[queue[0]]), p)
			if open(p) {
				queue = append(queue, p)
			}
		}
	}
	return ways[to]
}

func (m *territoryMap) offHomeCoast(a actor, sea place) bool {
	return slices.ContainsFunc(m.sites[sea].borders, func(p place) bool {
		return a.Territories[p].Home == a.seat && a.Territories[p].Owner == a.seat
	})
}

func (m *territoryMap) yield(p place) stock { return m.sites[p].yield }

func (*territoryMap) checkTarget(_ actor, at attack, vacant bool) *refusal {
	if at.mode != airborne || vacant {
		return nil
	}
	return refuse("Air units may not make an airborne assault, and on this map nothing else can.").
		advise("Attack across a border, or by convoy.")
}

func (*territoryMap) checkDeclaration() *refusal {
	return refuse("Sortie keeps this map, so there is nothing to declare.").advise("Leave this out.")
}

func (*territoryMap) checkEvent() *refusal {
	return refuse("This scenario uses no other expansion.").advise("Leave this out.")
}

func (*territoryMap) adviceIfShort(c *config) string {
	if c.Market.Buy > 0 {
		return "Order less, or BUY or SELL supplies."
	}
	return "Order less."
}

func (*territoryMap) adviceIfNotHeld(a actor) string {
	return "Name one of yours: " + prose.Join(a.holdings(a.seat)) + "."
}

func (*territoryMap) instructions(*world, []place) []territoryHolds { return nil }

func (*territoryMap) treasuryChoices(_ *config, left stock) []string {
	return []string{fmt.Sprintf("After income and salaries you will have %s.", left)}
}

func (*territoryMap) lists(territory) bool { return true }

func (m *territoryMap) addToPage(v view, page *report.Page) {
	t := report.Table{Title: "Borders and yields", Reference: true}
	for _, p := range m.inOrder {
		s := m.sites[p]
		text := prose.Join(s.borders)
		if s.yield.size() > 0 {
			text += "; " + s.yield.String()
		}
		t.Add(p.String(), text)
	}
	page.Title += fmt.Sprint(" of ", v.config.Turns)
	page.Tables = append(page.Tables, t)
	page.Diagram = m.diagram(v)
}

func (*territoryMap) prepareBot(*bot) {}

func (*territoryMap) takesAnyName() bool { return false }

func (*territoryMap) isSorties() bool { return true }
