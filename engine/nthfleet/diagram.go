package nthfleet

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// Sizes in pixels.
const (
	zoneWidth  = 126
	zoneHeight = 112
	margin     = 6
)

// diagram draws the zones, with the sites and strategic missions in each.
func (v view) diagram() *report.Diagram {
	_, lastRow := v.square(v.Zones[len(v.Zones)-1])
	d := &report.Diagram{
		Width:  v.Map.Width*zoneWidth + 2*margin,
		Height: (lastRow+1)*zoneHeight + 2*margin,
		Key:    []string{"Hollow with ?: it may be here.", "Hollow with a number: air points on a mission."},
	}
	for _, side := range v.byColor() {
		d.Sides = append(d.Sides, v.name(side))
	}
	for _, zone := range v.Zones {
		column, row := v.square(zone)
		d.Boxes = append(d.Boxes, report.Box{
			At:     report.Point{margin + column*zoneWidth, margin + row*zoneHeight},
			Size:   report.Point{zoneWidth, zoneHeight},
			Label:  zone.String(),
			Sea:    !slices.Contains(v.Map.Land, zone),
			Tokens: v.tokens(zone),
		})
	}
	return d
}

// byColor returns the side drawn in red, then the one in blue. Backward order of
// name suits both "soviet" and "nato", and "red" and "blue".
func (c *config) byColor() []seat {
	seats := slices.Clone(c.seats())
	slices.Reverse(seats)
	return seats
}

func (v view) tokens(zone place) []report.Token {
	var tokens []report.Token
	for i, side := range v.byColor() {
		for _, name := range v.sitesOf(side) {
			text := name.String()
			switch v.kind(name) {
			case carrier:
				text = "CV " + text
			case submarine:
				text = "Sub " + text
			}
			switch station := v.stations[name]; {
			case station == zone:
				tokens = append(tokens, report.Token{Side: i + 1, Text: text})
			case station == "" && slices.Contains(v.site(name).Zones, zone):
				tokens = append(tokens, report.Token{Side: i + 1, Text: text + "?", Faint: true})
			}
		}
		for _, m := range strategicMissions {
			if points := v.Airborne.on(duty{Side: side, Mission: m, Target: zone}).points(); points > 0 {
				tokens = append(tokens, report.Token{Side: i + 1, Text: fmt.Sprint(points, " ", m), Faint: true})
			}
		}
	}
	return tokens
}
