package supremacy

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// The grid that a map is drawn on. A larger picture could not be read on a phone.
const (
	mostColumns = 12
	mostRows    = 18
)

// A region is one entry of a scenario's map. Without names it is one territory,
// called by its name or else its key. With them every seat gets a copy, and the copies form a ring.
type region struct {
	Name          string    `json:"name"`
	Names         []string  `json:"names"`
	At            []int     `json:"at"` // column and row
	Borders       []string  `json:"borders"`
	Next          []string  `json:"next"` // its borders in the next seat's copy
	Sea           bool      `json:"sea"`
	Home          bool      `json:"home"`
	Owner         seat      `json:"owner"`
	Force         force     `json:"force"`
	Installations buildings `json:"installations"`
	Yield         stock     `json:"yield"`
}

// copies returns how many times the map's regions are laid out.
func (c *config) copies() int {
	for _, r := range c.Map {
		if len(r.Names) > 0 {
			return len(c.Seats)
		}
	}
	return 1
}

// printedName returns the name of a region's nth copy, as the scenario has it.
func (c *config) printedName(key string, n int) string {
	r := c.Map[key]
	if len(r.Names) > 0 {
		return r.Names[n]
	}
	return cmp.Or(r.Name, key)
}

// nameOf returns that name as one word.
func (c *config) nameOf(key string, n int) place { return place(oneWord(c.printedName(key, n))) }

// checkMap reports whether the map is sound enough to be laid out.
func (c *config) checkMap(faults *values.Faults) bool {
	copies := c.copies()
	placed := map[[2]int]bool{}
	for _, key := range rules.Keys(c.Map) {
		r := c.Map[key]
		group := "map." + key
		c.checkRegion(faults, group, r)
		if copies > 1 && len(r.Names) < copies {
			faults.Add(group+".names", "give a name for each of the %d seats", copies)
			continue
		}
		for n := range copies {
			c.addPlace(faults, group, c.printedName(key, n))
		}
		rows := mostRows / max(1, copies)
		onGrid := len(r.At) == 2 && slices.Min(r.At) >= 0 && r.At[0] < mostColumns && r.At[1] < rows
		if !onGrid || placed[[2]int(r.At)] {
			faults.Add(group+".at", "give a [column, row] of its own, from [0, 0] to [%d, %d]", mostColumns-1, rows-1)
			continue
		}
		placed[[2]int(r.At)] = true
	}
	return faults.Err() == nil
}

func (c *config) checkRegion(faults *values.Faults, group string, r region) {
	checkKeys(faults, group+".force", r.Force)
	checkKeys(faults, group+".installations", r.Installations)
	checkKeys(faults, group+".yield", r.Yield)
	for field, keys := range map[string][]string{"borders": r.Borders, "next": r.Next} {
		for _, key := range keys {
			if _, known := c.Map[key]; !known {
				faults.Add(group+"."+field, "the map has no %q; choose from: %s", key, prose.Join(rules.Keys(c.Map)))
			}
		}
	}
	copied := len(r.Names) > 0
	switch navies := r.Force[navy]; {
	case copied && r.Name != "":
		faults.Add(group+".name", "a region with names takes each copy's from there; remove this")
	case !copied && len(r.Next) > 0:
		faults.Add(group+".next", "only a map with names is copied for each seat; use borders")
	case copied && r.Home && r.Owner != nobody:
		faults.Add(group+".owner", "each copy of a home belongs to its own seat; remove the owner")
	case r.Owner != nobody && r.Owner != warlord && !slices.Contains(c.Seats, r.Owner):
		faults.Add(group+".owner", "choose from: %s, %s", prose.Join(c.Seats), warlord)
	case r.Home && !copied && !slices.Contains(c.Seats, r.Owner):
		faults.Add(group+".owner", "say whose home this is; choose from: %s", prose.Join(c.Seats))
	case r.Force.size() > 0 && r.Owner == nobody && !r.Home:
		faults.Add(group+".owner", "say whose units these are; choose from: %s, %s", prose.Join(c.Seats), warlord)
	case r.Force[laden] > 0:
		faults.Add(group+".force.laden", "air units start without cargo; count them as air")
	case r.Sea && navies < r.Force.size()+r.Installations.size(), !r.Sea && navies > 0:
		faults.Add(group+".force", "a sea holds only navies, and land holds none; move them, or change sea")
	case r.Owner == warlord && r.Force[air] > c.Warlords.AirLimit:
		faults.Add(group+".force.air", "give a warlord no more than %d", c.Warlords.AirLimit)
	}
}

// layOut turns a checked map into its territories. Each copy lies below the last.
func (c *config) layOut() (*territoryMap, map[place]territory) {
	m := &territoryMap{sites: map[place]site{}}
	territories := map[place]territory{}
	keys := rules.Keys(c.Map)
	height := 0
	copies := c.copies()
	for _, r := range c.Map {
		height = max(height, r.At[1]+1)
	}
	slices.SortFunc(keys, func(x, y string) int {
		p := c.Map[x].At
		q := c.Map[y].At
		return slices.Compare([]int{p[1], p[0]}, []int{q[1], q[0]})
	})
	for n := range copies {
		for _, key := range keys {
			r := c.Map[key]
			p := c.nameOf(key, n)
			m.inOrder = append(m.inOrder, p)
			m.sites[p] = site{column: r.At[0], row: n*height + r.At[1], yield: r.Yield}
			territories[p] = r.territory(c.Seats[n])
			for _, other := range r.Borders {
				m.links = append(m.links, link{from: p, to: c.nameOf(other, n)})
			}
			for _, other := range r.Next {
				m.links = append(m.links, link{from: p, to: c.nameOf(other, (n+1)%copies), wraps: n+1 == copies})
			}
		}
	}
	for _, l := range m.links {
		m.connect(l.from, l.to)
		m.connect(l.to, l.from)
	}
	return m, territories
}

// territory returns the region as it starts, in the copy that is the seat's.
func (r region) territory(who seat) territory {
	t := territory{Owner: r.Owner, Sea: r.Sea, Force: r.Force, Installations: r.Installations}
	if r.Home && t.Owner == nobody {
		t.Owner = who
	}
	if r.Home && !r.Sea {
		t.Home = t.Owner
	}
	return t
}

func (m *territoryMap) connect(from, to place) {
	if from == to || m.adjacent(from, to) {
		return
	}
	s := m.sites[from]
	s.borders = append(s.borders, to)
	slices.Sort(s.borders)
	m.sites[from] = s
}
