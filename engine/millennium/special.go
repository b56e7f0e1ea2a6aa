package millennium

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// detonate resolves an attack on the Special Weapons Attack Table.
func (a attack) detonate(c ctx) (cell result, removedFleet bool) {
	s := c.State()
	g, declared := a.observe(c)
	die := rolled(c.Roll(a.Seat, 6, fmt.Sprintf("%s: special weapon at %s", s.name(a.Seat), a.Hex)))
	if a.nato() {
		die.add("NATO", s.config.Modifiers.NATOWeapon)
	}
	if a.HQ {
		die.add("HQ", s.config.Modifiers.WeaponHeadquarters)
	}
	cell, house := s.config.read(weaponsTable, die.value(), 0)
	where := string(a.Hex)
	if a.Hex == remote {
		where = "a remote hex"
	}
	l := newPassage("A special weapon of %s, carried by %s, strikes %s. %s %s: %s",
		s.name(a.Seat), a.Units, where, declared, die, cell)
	l.House = house
	l.record(weaponRolled{Hex: a.Hex, Die: die, Cell: cell})
	if cell == "N" {
		l.Text += ", no effect."
	} else {
		l.Text += ", and the hex is contaminated."
		if a.Hex != remote {
			a.wreck(c, true, l)
			s.occupants(s.enemy(a.Seat), a.Hex).suffer(c, map[result]harm{
				"D": disruptAll,
				"C": reduceAll,
				"E": eliminateAll,
			}[cell], "", l)
		}
		l.instruct(c, markContaminated{Hex: a.Hex})
	}
	removedFleet = a.Fleet && (cell == "D" || cell == "E" || cell == "C" && s.config.Options.CRemovesFleet)
	if removedFleet {
		a.removeEveryFleet(c, l)
	}
	l.announce(c)
	if cell == "E" && a.Occupied {
		askEach(c, []seat{s.enemy(a.Seat)}, func(victim seat) question {
			return chooseLosses(c, victim, askLosses{Volley: volley{Kills: 1}, Anywhere: true})
		})
	}
	c.Then(politicalReaction{Seat: a.Seat, Effect: cell != "N", NearTown: *g.NearTown})
	return cell, removedFleet
}

// removeEveryFleet sends each enemy fleet in the hex away for two turns, and scores
// it. On the players' map, an order declares one.
func (a attack) removeEveryFleet(c ctx, l *passage) {
	s := c.State()
	fleets := max(1, len(s.field().fleets(s.enemy(a.Seat), a.Hex, 0)))
	if s.config.weaponRemovesOneFleet {
		fleets = 1
	}
	for range fleets {
		a.removeFleet(c, 2, l)
	}
}

// politicalReaction rolls on the Special Weapons Political Reaction Table.
type politicalReaction struct {
	Seat     seat `json:"seat"`
	Effect   bool `json:"effect"`
	NearTown bool `json:"near-town"`
}

func (t politicalReaction) Run(c ctx) {
	s := c.State()
	enemy := s.enemy(t.Seat)
	die := rolled(c.Roll("", 6, "political reaction to "+s.name(t.Seat)))
	if t.Effect {
		die.add("damage", 1)
	}
	if t.NearTown {
		die.add("town", 1)
	}
	if !s.WeaponUsed {
		die.add("first use", 1)
		c.Emit(weaponUsed{})
	}
	cell, house := s.config.read(reactionTable, die.value(), 0)
	l := newPassage("The world reacts. %s: %s.", die, cell)
	l.House = house
	l.record(reactionRolled{Die: die, Cell: cell})
	if cell != "N" {
		toward := enemy
		if cell[0] == 'R' {
			toward = t.Seat
		}
		total := 0
		dice := []string{}
		for range int(cell[1] - '0') {
			n := c.Roll(toward, 6, "index shift toward "+s.name(toward))
			total = total + n
			dice = append(dice, strconv.Itoa(n))
		}
		l.Text += fmt.Sprintf(" Rolled %s. %s", strings.Join(dice, " + "), shift(c, toward, total))
	}
	switch _, extra, _ := strings.Cut(string(cell), "+"); extra {
	case "CD":
		l.Text += " " + degrade(c, t.Seat) + " " + degrade(c, enemy)
	case "S":
		free := s.Sides[enemy].Units[pool].only(func(k kind) bool { return k.Type == weapon }).first(1)
		stockWeapons(c, enemy, free)
		l.Text += fmt.Sprintf(" Free to %s, from its pool: %s.", s.name(enemy), free)
	}
	l.announce(c)
}

// abortedWeapons asks where each aborted carrier's weapon falls.
type abortedWeapons struct {
	Seat seat `json:"seat"`
}

func (t abortedWeapons) Run(c ctx) {
	s := c.State()
	aimer := t.Seat
	if s.config.Options.EnemyAimsAbortedWeapon {
		aimer = s.enemy(t.Seat)
	}
	for _, k := range s.Sides[t.Seat].AbortedCarriers {
		c.Ask(ask{Seat: aimer, Question: askAbortedWeapon{Owner: t.Seat, Carrier: k}})
	}
}

// wilderness returns the hex that is furthest from every unit and place.
func (f field) wilderness() (best hex) {
	taken := append(f.pieces.hexes(), rules.Keys(f.config.Map.Places)...)
	most := -1
	for _, at := range f.config.atlas.cells {
		nearest := 99
		for _, h := range taken {
			if h != "" {
				nearest = min(nearest, h.Distance(at.hex))
			}
		}
		if nearest > most {
			best = at.hex
			most = nearest
		}
	}
	return best
}

type askAbortedWeapon struct {
	Owner   seat `json:"owner"`
	Carrier kind `json:"carrier"`
}

func (q askAbortedWeapon) Form(v view) rules.Form {
	f := v.form("aborted-weapon", fmt.Sprintf(
		"A %s of %s was aborted with a special weapon. Where does the weapon fall?",
		q.Carrier, v.name(q.Owner)))
	f.Choices = []string{fmt.Sprintf("Any hex with no unit of %s. It goes off on a 1, 2 or 3.", v.name(q.Owner))}
	f.Examples = []string{"LAUNCH 1716 on near-town empty"}
	f.Default = []string{"launch remote"}
	if v.mapped() {
		f.Default = []string{"launch " + string(v.wilderness())}
		f.Examples = []string{orders.Display(f.Default[0])}
	}
	if v.config.Options.AbortedWeaponOptional {
		f.Choices = append(f.Choices, "PASS gives the weapon up unused.")
		f.Default = pass
	}
	return f
}

func (q askAbortedWeapon) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := sole(list)
	if o.Verb == "pass" {
		if !v.config.Options.AbortedWeaponOptional {
			problems = append(problems, o.Refuse("The weapon must fall somewhere. DEFAULT does the least harm."))
		}
		return nil, problems
	}
	v.seat = q.Owner // whose units the weapon must not fall on
	a, refusal := v.readAttack(o, map[place]force{specialWeapons: {q.Carrier: 1}})
	if refusal != "" {
		problems = append(problems, o.Refuse("%s", refusal))
	}
	return []task{jettison{Attack: a}}, problems
}

func (q askAbortedWeapon) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

// jettison rolls for whether an aborted carrier's weapon goes off.
type jettison struct {
	Attack attack `json:"attack"`
}

func (t jettison) Run(c ctx) {
	name := c.State().name(t.Attack.Seat)
	die := c.Roll("", 6, name+": aborted special weapon")
	goesOff := die <= 3
	effect := "it does not go off"
	if goesOff {
		effect = "it goes off"
	}
	l := newPassage("The aborted weapon of %s falls on %s. Die %d: %s.", name, t.Attack.Hex, die, effect)
	l.record(weaponFell{Hex: t.Attack.Hex, Die: die, GoesOff: goesOff})
	l.announce(c)
	if goesOff {
		t.Attack.detonate(c)
	}
}
