package supremacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// A territory's box has room for its name and four tokens. All are in pixels.
const (
	boxWidth  = 112
	boxHeight = 72
	gap       = 26
)

func (m *territoryMap) diagram(v view) *report.Diagram {
	d := &report.Diagram{Key: []string{
		"* home; pale land is a warlord's or nobody's",
		"F factory, S silo, P spaceport; arrows are attacks",
	}}
	for _, who := range v.byColour() {
		d.Sides = append(d.Sides, v.name(who))
	}
	for _, p := range m.inOrder {
		box := m.box(v, p)
		d.Boxes = append(d.Boxes, box)
		d.Width = max(d.Width, box.At[0]+boxWidth+gap)
		d.Height = max(d.Height, box.At[1]+boxHeight+gap)
	}
	for _, l := range m.links {
		d.Paths = append(d.Paths, m.draw(l, report.Path{Kind: report.Link}, d.Height)...)
	}
	for _, at := range slices.Concat(v.LastAttacks, v.Attacks) {
		arrow := report.Path{Kind: report.Route, Side: v.colour(at.Seat)}
		for i := 1; i < len(at.Path); i++ {
			border := m.between(at.Path[i-1], at.Path[i])
			d.Paths = append(d.Paths, m.draw(border, arrow, d.Height)...)
		}
	}
	if slices.ContainsFunc(m.links, func(l link) bool { return l.wraps }) {
		d.Key = append(d.Key, "The foot of the map joins its head")
	}
	return d
}

// colours names those in which a diagram draws its first sides.
var colours = []seat{"red", "blue", "green", "purple"}

// byColour returns the seats as the diagram's sides, so that one called blue is not drawn in red.
func (v view) byColour() []seat {
	seats := slices.Clone(v.config.Seats)
	for i, colour := range colours {
		if j := slices.Index(seats, colour); j >= 0 && i < len(seats) {
			seats[i], seats[j] = seats[j], seats[i]
		}
	}
	return seats
}

// colour returns a seat's side in the diagram, or 0 for anybody else.
func (v view) colour(who seat) int { return slices.Index(v.byColour(), who) + 1 }

func (m *territoryMap) box(v view, p place) report.Box {
	t := v.Territories[p]
	side := v.colour(t.Owner)
	box := report.Box{
		At:    m.corner(p),
		Size:  report.Point{boxWidth, boxHeight},
		Label: p.String(),
		Side:  side,
		Sea:   t.Sea,
	}
	if t.Sea {
		box.Label += " (sea)"
		box.Side = 0 // a tint would make it look like land
	}
	if t.Home != nobody {
		box.Label += " *"
	}
	for _, u := range t.Force.kinds() {
		box.Tokens = append(box.Tokens, report.Token{Side: side, Text: fmt.Sprintf("%d %s", t.Force[u], u)})
	}
	letters := map[installation]string{factory: "F", silo: "S", spaceport: "P"}
	var marks []string
	for _, i := range t.Installations.kinds() {
		marks = append(marks, fmt.Sprint(t.Installations[i], letters[i]))
	}
	if marks != nil {
		box.Tokens = append(box.Tokens, report.Token{Side: side, Text: strings.Join(marks, " "), Faint: true})
	}
	return box
}

func (m *territoryMap) corner(p place) report.Point {
	s := m.sites[p]
	return report.Point{gap + s.column*(boxWidth+gap), gap + s.row*(boxHeight+gap)}
}

// between returns the border between two territories, as crossed in that direction.
func (m *territoryMap) between(from, to place) link {
	direct := slices.Contains(m.links, link{from: from, to: to}) || slices.Contains(m.links, link{from: to, to: from})
	return link{from: from, to: to, wraps: !direct}
}

// draw gives a path its points, from the edge of one box to the edge of the other.
// A link that wraps is drawn in two parts, which run off the picture.
func (m *territoryMap) draw(l link, path report.Path, height int) []report.Path {
	from := m.corner(l.from)
	to := m.corner(l.to)
	across := sign(to[0] - from[0])
	down := sign(to[1] - from[1])
	if l.wraps {
		down = -down
	}
	start := report.Point{from[0] + (1+across)*boxWidth/2, from[1] + (1+down)*boxHeight/2}
	end := report.Point{to[0] + (1-across)*boxWidth/2, to[1] + (1-down)*boxHeight/2}
	if !l.wraps {
		path.Points = []report.Point{start, end}
		return []report.Path{path}
	}
	exit := height * (1 + down) / 2
	leaving := path
	arriving := path
	leaving.Points = []report.Point{start, {start[0], exit}}
	arriving.Points = []report.Point{{end[0], height - exit}, end}
	return []report.Path{leaving, arriving}
}

func sign(n int) int { return min(1, max(-1, n)) }
