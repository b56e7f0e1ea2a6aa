package millennium

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

type unitType string

const (
	tac     unitType = "tac"
	sac     unitType = "sac"
	stealth unitType = "stealth"
	ew      unitType = "ew"
	pgm     unitType = "pgm"
	ssm     unitType = "ssm"
	// A special weapon is no air unit, but it is counted and bought like one.
	weapon unitType = "special-weapon"
)

var unitTypes = []unitType{tac, sac, stealth, ew, pgm, ssm, weapon}

func (t *unitType) UnmarshalText(text []byte) error { return oneOf(t, text, unitTypes) }

func (t unitType) missile() bool { return t == pgm || t == ssm }
func (t unitType) precise() bool { return t == pgm || t == stealth }

// elusive units are hit only by an air superiority roll of 6 or 7.
func (t unitType) elusive() bool { return t == stealth || t.missile() }

func oneOf[T ~string](into *T, text []byte, choices []T) error {
	if !slices.Contains(choices, T(text)) {
		return fmt.Errorf("%q is not one of: %s", text, prose.Spell(choices))
	}
	*into = T(text)
	return nil
}

// A kind is what tells one counter from another.
type kind struct {
	Type unitType
	NATO bool
}

func (k kind) MarshalText() ([]byte, error) {
	if k.NATO {
		return []byte("nato-" + k.Type), nil
	}
	return []byte(k.Type), nil
}

func (k *kind) UnmarshalText(text []byte) error {
	name, nato := strings.CutPrefix(string(text), "nato-")
	k.NATO = nato
	return k.Type.UnmarshalText([]byte(name))
}

func (k kind) String() string {
	name := strings.ToUpper(string(k.Type))
	if k.Type == weapon {
		name = "special weapon"
	}
	if k.NATO {
		return "NATO " + name
	}
	return name
}

// words returns n of the kind as an order names them.
func (k kind) words(n int) string { return strings.ToLower(fmt.Sprint(n, " ", k)) }

// A force is a number of counters of each kind. It holds no zeros.
type force map[kind]int

// kinds returns the kinds in the force, always in the same order.
func (f force) kinds() []kind {
	var kinds []kind
	for _, nato := range []bool{false, true} {
		for _, t := range unitTypes {
			if k := (kind{Type: t, NATO: nato}); f[k] != 0 {
				kinds = append(kinds, k)
			}
		}
	}
	return kinds
}

func (f force) size() int {
	n := 0
	for _, count := range f {
		n += count
	}
	return n
}

func (f force) plus(other force) force  { return f.combine(other, 1) }
func (f force) minus(other force) force { return f.combine(other, -1) }

func (f force) combine(other force, sign int) force {
	sum := force{}
	maps.Copy(sum, f)
	for k, n := range other {
		sum[k] += sign * n
		if sum[k] == 0 {
			delete(sum, k)
		}
	}
	return sum
}

func (f force) only(keep func(kind) bool) force {
	kept := maps.Clone(f)
	maps.DeleteFunc(kept, func(k kind, _ int) bool { return !keep(k) })
	return kept
}

func (f force) ofClass(nato bool) force {
	return f.only(func(k kind) bool { return k.NATO == nato })
}

// first returns up to n of the force's counters.
func (f force) first(n int) force {
	taken := force{}
	for _, k := range f.kinds() {
		if left := n - taken.size(); left > 0 {
			taken[k] = min(f[k], left)
		}
	}
	return taken
}

func (f force) String() string {
	var parts []string
	for _, k := range f.kinds() {
		if k.Type == weapon {
			parts = append(parts, prose.Count(f[k], k.String()))
		} else {
			parts = append(parts, fmt.Sprint(f[k], " ", k))
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}

// meant returns the kind that part of an order names. A bare type is non-NATO,
// unless the force holds only NATO units of it.
func (f force) meant(a orders.Args, t unitType) kind {
	if a.Has("class") {
		return kind{Type: t, NATO: a.Word("class") == "nato"}
	}
	return kind{Type: t, NATO: f[kind{Type: t, NATO: false}] == 0 && f[kind{Type: t, NATO: true}] > 0}
}

// A place is where a side keeps counters: a mission box, or one of the others.
type place string

const (
	airSuperiority place = "air-superiority"
	airToGround    place = "air-to-ground"
	airToNaval     place = "air-to-naval"
	bombardment    place = "bombardment"
	closeSupport   place = "close-support"
	interdiction   place = "interdiction"
	c4i            place = "c4i"
	specialWeapons place = "special-weapons"
	reserve        place = "reserve"

	ready place = "ready"
	pool  place = "pool"  // reinforcements not yet bought
	lost  place = "lost"  // eliminated, and replaceable
	spent place = "spent" // gone for good
)

var (
	missions = []place{
		airSuperiority,
		airToGround,
		airToNaval,
		bombardment,
		closeSupport,
		interdiction,
		c4i,
		specialWeapons,
		reserve,
	}
	places = slices.Concat([]place{ready}, missions, []place{pool, lost, spent})
)

func (p *place) UnmarshalText(text []byte) error { return oneOf(p, text, places) }
