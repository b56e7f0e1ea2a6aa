package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// takeLosses applies what is left of the firers' results to enemy air units.
type takeLosses struct {
	Seats []seat `json:"seats"` // the firers
}

func (t takeLosses) Run(c ctx) {
	s := c.State()
	var victims []seat
	for _, firer := range t.Seats {
		victims = append(victims, s.enemy(firer))
	}
	askEach(c, victims, func(who seat) question {
		return chooseLosses(c, who, askLosses{AirResult: s.Sides[s.enemy(who)].AirResult})
	})
	// Only now, as a weapon could kill a unit that the other side has picked to lose.
	for _, who := range victims {
		c.Then(abortedWeapons{Seat: who})
	}
}

// chooseLosses returns q if the victim has a choice. If not, it queues the losses and returns nil.
func chooseLosses(c ctx, victim seat, q askLosses) question {
	s := c.State()
	switch e := q.exposure(s.openState, victim); {
	case q.AirResult.size() == 0:
	case len(e.stacks) == 0:
		c.Announce(line("%s has no air unit that the result can hit.", s.name(victim)))
	case e.forced() && len(q.zones(s.openState, victim)) < 2:
		c.Then(lose{Seat: victim, Losses: e.choice().finish()})
	default:
		return q
	}
	return nil
}

type askLosses struct {
	AirResult airResult `json:"volley"`
	// Anywhere is a special weapon's kill, which reaches every box and type.
	Anywhere bool `json:"anywhere,omitempty"`
}

func (q askLosses) exposure(o openState, victim seat) exposure {
	if q.Anywhere {
		return o.exposureWhere(victim, q.AirResult, func(stack) bool { return true })
	}
	return o.exposure(victim, q.AirResult)
}

// zones returns the hexes of the interdiction that the result could lift.
func (q askLosses) zones(o openState, victim seat) []hex {
	if !q.Anywhere || o.config.zonesOutliveUnits {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(o.Sides[victim].Interdiction)))
}

const evenRule = "The Air Superiority box may take any number. " +
	"No other box may take two more than another that still has a unit to lose."

func (q askLosses) Form(v view) rules.Form {
	e := q.exposure(v.openState, v.seat)
	kills, aborts := e.due()
	f := v.form("losses", fmt.Sprintf("Choose the air units that take %s.", airResult{Aborts: aborts, Kills: kills}))
	f.Choices = []string{"These can be hit: " + e.String() + "."}
	if e.even && kills+aborts > 1 {
		f.Choices = append(f.Choices, evenRule)
	}
	if e.Quota != nil {
		f.Choices = append(f.Choices, "The enemy has picked the boxes: "+quotaText(e.Quota)+".")
	}
	if zones := q.zones(v.openState, v.seat); zones != nil {
		f.Choices = append(f.Choices, fmt.Sprintf(
			"An interdicting unit takes its zone with it. To say which, add at and one of: %s.", prose.Spell(zones)))
	}
	for _, l := range e.choice().finish() {
		verb := "abort"
		if l.Killed {
			verb = "lose"
		}
		f.Default = append(f.Default, fmt.Sprintf("%s %d %s from %s", verb, l.N, e.kindInOrders(l.stack), l.Box))
		f.Examples = append(f.Examples, orders.Display(f.Default[len(f.Default)-1]))
	}
	f.Facts["aborts"] = aborts
	f.Facts["kills"] = kills
	return f
}

func (q askLosses) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	p := q.exposure(v.openState, v.seat).choice()
	// Numbers are demands, so they are met before the preferences.
	problems := p.takeOrders(list, true)
	p.takeOrders(list, false)
	if rest := (airResult{Aborts: p.left[false], Kills: p.left[true]}); rest.size() > 0 && problems == nil {
		problems = append(problems, list[0].Query("Your orders leave %s, which will fall by default.", rest))
	}
	t := lose{Seat: v.seat, Losses: p.finish()}
	for _, o := range rules.Where(list, func(o orders.Order) bool { return o.Has("hex") }) {
		t.Zone = hex(o.Word("hex"))
		if zones := q.zones(v.openState, v.seat); !slices.Contains(zones, t.Zone) || t.Losses[0].Box != interdiction {
			problems = append(problems, o.Refuse(
				"A hex is for an interdicting unit that a special weapon kills. Leave it out, or choose from: %s.",
				prose.OrNone(prose.Spell(zones))))
		}
	}
	return []task{t}, problems
}

// takeOrders places the results that the orders name with a number, or else those that they name without.
func (p *lossChoice) takeOrders(list []orders.Order, exact bool) (problems []orders.Problem) {
	for _, o := range list {
		for _, item := range o.Each("type", "mission") {
			if item.Has("n") != exact {
				continue
			}
			killed := o.Verb == "lose"
			want := item.Int("n", p.size())
			left := p.left[killed]
			match := func(s stack) bool { return matcher(item)(s) && (s.Box == interdiction || !o.Has("hex")) }
			if p.take(killed, want, match) < want && exact {
				problems = append(problems, o.Refuse("%s", p.shortfall(killed, want, left, match)))
			}
		}
	}
	return problems
}

// kindInOrders names a stack's kind so that an order can mean no other.
func (e exposure) kindInOrders(s stack) string {
	if !s.Kind.NATO && e.sizes[stack{Box: s.Box, Kind: kind{Type: s.Kind.Type, NATO: true}}] > 0 {
		return "non-nato " + string(s.Kind.Type)
	}
	return strings.ToLower(s.Kind.String())
}

// matcher returns a test for the stacks that part of an order names.
func matcher(item orders.Args) func(stack) bool {
	return func(s stack) bool {
		return (!item.Has("type") || item.Word("type") == string(s.Kind.Type)) &&
			(!item.Has("mission") || item.Word("mission") == string(s.Box)) &&
			(!item.Has("class") || s.Kind.NATO == (item.Word("class") == "nato"))
	}
}

// shortfall says why a demand for losses could not be met.
func (p *lossChoice) shortfall(killed bool, want, left int, match func(stack) bool) string {
	noun := "abort"
	if killed {
		noun = "kill"
	}
	switch {
	case want > left:
		return fmt.Sprintf("You have %s left to place. Name no more than that.", prose.Count(left, noun))
	case !slices.ContainsFunc(p.stacks, func(s stack) bool { return match(s) && p.taken[s] < p.sizes[s] }):
		return "Not that many of those can be hit. Choose from: " + p.String() + "."
	case p.Quota != nil:
		return "The enemy has picked the boxes: " + quotaText(p.Quota) + ". Choose within them."
	}
	return "Losses must be spread evenly. " + evenRule
}

// lose takes aborted and eliminated units off their missions.
type lose struct {
	Seat   seat   `json:"seat"`
	Losses []loss `json:"losses"`
	Zone   hex    `json:"zone,omitempty"` // of the interdicting unit that is killed
}

func (t lose) Run(c ctx) {
	s := c.State()
	var parts []string
	var dropped []kind
	points := 0
	for _, l := range t.Losses {
		fate := "eliminated"
		to := s.placeOfLoss(l.Kind.Type)
		switch {
		case l.Killed:
			points += l.N * s.config.worth(l.Kind)
		case l.Kind.Type.missile():
			fate = "aborted, which destroys a missile"
		default:
			fate = "aborted"
			to = ready
		}
		moveAirUnits(c, t.Seat, l.Box, to, force{l.Kind: l.N})
		if l.Box == specialWeapons {
			c.Emit(weaponsChanged{Seat: t.Seat, By: force{{Type: weapon, NATO: l.Kind.NATO}: -l.N}})
			if to == ready {
				dropped = append(dropped, slices.Repeat([]kind{l.Kind}, l.N)...)
			} else {
				fate += ", with its weapon"
			}
		}
		parts = append(parts, fmt.Sprintf("%d %s in %s %s", l.N, l.Kind, l.Box, fate))
	}
	l := line("%s takes its losses: %s.", s.name(t.Seat), strings.Join(parts, "; "))
	if points != 0 {
		l.Text += " " + shiftIndex(c, s.enemy(t.Seat), points, forAirUnits)
		l.House = s.config.source.House("points.air-unit", "points.nato-air-unit")
	}
	c.Announce(l)
	liftZone(c, t.Seat, t.Zone)
	if dropped != nil {
		c.Emit(carriersAborted{Seat: t.Seat, Carriers: dropped})
	}
}

// worth returns what eliminating an air unit scores (Political Point Table).
func (c *config) worth(k kind) int {
	switch {
	case k.Type.missile():
		return 0
	case k.NATO != c.Options.SwapAirLossPoints:
		return c.Points.NATOAirUnit
	}
	return c.Points.AirUnit
}
