package picture

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// A keyItem explains one symbol. Its icon is two ems wide, where an em is the size of the legend's letters.
type keyItem struct {
	label string
	icon  func(at point, em float64)
}

// A legend is items in rows below the map.
type legend struct {
	items  []keyItem
	starts []point // of each item, at its left
	em     float64
	height int
}

// emsAcross sizes the letters by the picture, so that they are 9 px high on a phone whatever the map.
const emsAcross = 38

func (d *drawing) layOut(items []keyItem, view image.Rectangle) legend {
	l := legend{items: items, em: float64(view.Dx()) / emsAcross}
	if len(items) == 0 {
		return l
	}
	left := float64(view.Min.X) + l.em/3
	pen := complex(left, float64(view.Max.Y)+1.1*l.em)
	for _, item := range items {
		span := 2.3*l.em + d.measure(l.em, item.label)
		if real(pen)+span > float64(view.Max.X) {
			pen = complex(left, imag(pen)+1.7*l.em)
		}
		l.starts = append(l.starts, pen)
		pen += complex(span+.8*l.em, 0)
	}
	l.height = int(imag(pen)+l.em) - view.Max.Y
	return l
}

func (d *drawing) legend(l legend) {
	for i, item := range l.items {
		item.icon(l.starts[i]+complex(l.em, 0), l.em)
		d.write(ink, l.starts[i]+complex(2.3*l.em+d.measure(l.em, item.label)/2, 0), l.em, item.label)
	}
}

// sideKey explains the counters.
func (d *drawing) sideKey() (key []keyItem) {
	add := func(label string, c report.Counter) {
		key = append(key, keyItem{label: label, icon: func(at point, em float64) {
			d.plate(c.Side, at, 2*em, 1.3*em)
			d.values(c, field{centre: at, width: 1.6 * em, height: .9 * em})
		}})
	}
	for side, name := range d.Sides {
		add(name, report.Counter{Side: side})
	}
	hasBothValues := func(c report.Counter) bool { return strings.Contains(c.Value, "-") }
	if i := slices.IndexFunc(d.Counters, hasBothValues); i >= 0 {
		add("strength-move", report.Counter{Side: d.Counters[i].Side, Value: d.Counters[i].Value})
	}
	if i := slices.IndexFunc(d.Counters, isHidden); i >= 0 {
		add("hidden", report.Counter{Side: d.Counters[i].Side, Value: "?"})
	}
	if slices.ContainsFunc(d.Counters, func(c report.Counter) bool { return c.Disrupted }) {
		add("disrupted", report.Counter{Disrupted: true})
	}
	return key
}

// typeKey explains the symbols of the units in some columns and rows.
func (d *drawing) typeKey(cells image.Rectangle) (key []keyItem) {
	shown := map[string]bool{}
	for _, c := range d.Counters {
		if c.Type != "" && !isHidden(c) && cell(c.At).In(cells) {
			shown[c.Type] = true
		}
	}
	for _, unitType := range slices.Sorted(maps.Keys(shown)) {
		key = append(key, keyItem{label: unitType, icon: func(at point, em float64) {
			d.symbol(unitType, field{centre: at, width: 1.8 * em, height: 1.1 * em})
		}})
	}
	return key
}

func (d *drawing) closeUpKey() []keyItem {
	return []keyItem{{label: "close-up", icon: func(at point, em float64) {
		d.closeUpFrame(around(box(at, 1.6*em, 1.2*em)...))
	}}}
}

// mapKey explains whatever else is on this board.
func (d *drawing) mapKey() (key []keyItem) {
	add := func(label string, icon func(at point, em float64)) {
		if !slices.ContainsFunc(key, func(item keyItem) bool { return item.label == label }) {
			key = append(key, keyItem{label: label, icon: icon})
		}
	}
	for _, a := range d.Arrows {
		add(d.arrowKey(a))
	}
	for _, m := range d.Marks {
		add(d.markKey(m))
	}
	for _, p := range d.Places {
		add(string(p.Kind), func(at point, em float64) { d.placeSymbol(p.Kind, at, 1.9*em) })
	}
	if len(d.Rivers) > 0 {
		add("river", func(at point, em float64) { d.stroke(water, .4*em, at-wide(.7*em), at+wide(.7*em)) })
	}
	if len(d.Roads) > 0 {
		add("road", func(at point, em float64) { d.road(2.6*em, at-wide(.7*em), at+wide(.7*em)) })
	}
	add("border", func(at point, em float64) { d.dashes(ink, .18*em, at-wide(em), at+wide(em)) })
	letters := strings.ToLower(strings.Join(d.Rows, ""))
	for _, letter := range slices.Sorted(maps.Keys(report.Terrains)) {
		if name := report.Terrains[letter]; strings.ContainsRune(letters, letter) {
			add(name, func(at point, em float64) { d.terrain(name, at, .92*em) })
		}
	}
	return key
}

func wide(pixels float64) point { return complex(pixels, 0) }

// arrowKey allows for how far from its hexes each kind of arrow is drawn.
func (d *drawing) arrowKey(a report.Arrow) (label string, icon func(at point, em float64)) {
	label = string(a.Kind)
	from, to := -.4+0i, 1.2+0i
	switch a.Kind {
	case report.Attack:
		from, to = -1-.35i, 1-.35i
	case report.Strike:
		label = "air attack"
		to = -burstOffset
	case report.Move, report.Retreat:
	}
	return label, func(at point, em float64) { d.arrow(a.Kind, a.Side, at+from*wide(2*em), at+to*wide(2*em), 2*em) }
}

func (d *drawing) markKey(m report.Mark) (label string, icon func(at point, em float64)) {
	if m.Kind != report.Zone {
		return string(m.Kind), func(at point, em float64) { d.marker(m.Kind, at, em) }
	}
	return "interdiction", func(at point, em float64) {
		d.zoneEdge(0, 2.6*em, at+complex(-.7*em, -.3*em), at+complex(.7*em, -.3*em))
		d.zoneEdge(1, 2.6*em, at+complex(-.7*em, .3*em), at+complex(.7*em, .3*em))
	}
}
