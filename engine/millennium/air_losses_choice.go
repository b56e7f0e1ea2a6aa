package millennium

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A stack is the units of one kind in one box.
type stack struct {
	Box  place `json:"box"`
	Kind kind  `json:"kind"`
}

// A loss is units of one stack that are eliminated or aborted.
type loss struct {
	stack
	Killed bool `json:"killed"`
	N      int  `json:"n"`
}

// An exposure is the units that a result can hit (Allocating Losses).
type exposure struct {
	airResult
	stacks []stack // in the order of the default choice
	sizes  map[stack]int
	even   bool // the losses outside the Air Superiority box must be spread evenly
}

// exposure returns what air superiority fire can hit.
func (o openState) exposure(victim seat, v airResult) exposure {
	e := o.exposureWhere(victim, v, func(s stack) bool {
		return s.Box != reserve && (v.High || !s.Kind.Type.elusive())
	})
	e.even = v.Quota == nil
	return e
}

func (o openState) exposureWhere(victim seat, v airResult, exposed func(stack) bool) exposure {
	e := exposure{airResult: v, sizes: map[stack]int{}}
	for _, box := range missions {
		units := o.Sides[victim].Units[box]
		for _, k := range units.kinds() {
			if s := (stack{Box: box, Kind: k}); exposed(s) {
				e.stacks = append(e.stacks, s)
				e.sizes[s] = units[k]
			}
		}
	}
	// Carriers of special weapons go last, and before them the dearest types.
	worth := func(s stack) int {
		n := slices.Index([]unitType{ssm, pgm, tac, ew, sac, stealth}, s.Kind.Type)
		if s.Box == specialWeapons {
			n += len(unitTypes)
		}
		return n
	}
	slices.SortStableFunc(e.stacks, func(a, b stack) int { return cmp.Compare(worth(a), worth(b)) })
	return e
}

func (e exposure) boxSizes() map[place]int {
	sizes := map[place]int{}
	for s, n := range e.sizes {
		sizes[s.Box] += n
	}
	return sizes
}

// due returns the results that find a unit. Kills come first, and the rest are lost.
func (e exposure) due() (kills, aborts int) {
	units := 0
	for _, n := range e.sizes {
		units += n
	}
	kills = min(e.Kills, units)
	return kills, min(e.Aborts, units-kills)
}

func (e exposure) String() string {
	var parts []string
	for _, s := range e.stacks {
		parts = append(parts, fmt.Sprintf("%d %s in %s", e.sizes[s], s.Kind, s.Box))
	}
	return strings.Join(parts, ", ")
}

// A lossChoice is a choice of losses being made. It can always be finished legally.
type lossChoice struct {
	exposure
	left   map[bool]int // results to place, by whether they kill
	taken  map[stack]int
	losses map[loss]int // keyed with N at 0
}

func (e exposure) choice() *lossChoice {
	kills, aborts := e.due()
	return &lossChoice{
		exposure: e,
		left:     map[bool]int{true: kills, false: aborts},
		taken:    map[stack]int{},
		losses:   map[loss]int{},
	}
}

// take places up to n results on the stacks that match, and returns how many it did.
func (p *lossChoice) take(killed bool, n int, match func(stack) bool) int {
	for placed := range n {
		i := slices.IndexFunc(p.stacks, func(s stack) bool { return match(s) && p.allows(s) })
		if i < 0 || p.left[killed] == 0 {
			return placed
		}
		p.left[killed]--
		p.taken[p.stacks[i]]++
		p.losses[loss{stack: p.stacks[i], Killed: killed}]++
	}
	return n
}

func (p *lossChoice) allows(s stack) bool {
	perBox := map[place]int{s.Box: 1}
	for other, n := range p.taken {
		perBox[other.Box] += n
	}
	if p.taken[s] == p.sizes[s] || p.Quota != nil && perBox[s.Box] > p.Quota[s.Box] {
		return false
	}
	if !p.even {
		return true
	}
	// Enough results must remain to bring every other box within one of the worst hit.
	sizes := p.boxSizes()
	delete(sizes, airSuperiority)
	worst := 0
	needed := 0
	for box := range sizes {
		worst = max(worst, perBox[box])
	}
	for box, size := range sizes {
		needed += max(0, min(size, worst-1)-perBox[box])
	}
	return needed < p.left[true]+p.left[false]
}

// finish places the remaining results by default, and returns all the losses.
func (p *lossChoice) finish() []loss {
	anyStack := func(stack) bool { return true }
	p.take(true, p.Kills, anyStack)
	// An aborted fighter has mostly done its work, while an aborted missile is lost.
	p.take(false, p.Aborts, func(s stack) bool { return s.Box == airSuperiority })
	p.take(false, p.Aborts, func(s stack) bool { return !s.Kind.Type.missile() && s.Box != specialWeapons })
	p.take(false, p.Aborts, anyStack)
	var losses []loss
	for _, killed := range []bool{true, false} {
		for _, s := range p.stacks {
			if n := p.losses[loss{stack: s, Killed: killed}]; n > 0 {
				losses = append(losses, loss{stack: s, Killed: killed, N: n})
			}
		}
	}
	return losses
}

// forced reports whether the losses can fall in only one way. That is so if
// favouring each stack in turn, for kills and for aborts, changes nothing.
func (e exposure) forced() bool {
	usual := e.choice()
	usual.finish()
	for _, favourite := range e.stacks {
		for _, killed := range []bool{true, false} {
			p := e.choice()
			p.take(killed, e.size(), func(s stack) bool { return s == favourite })
			p.finish()
			if !maps.Equal(p.losses, usual.losses) {
				return false
			}
		}
	}
	return true
}
