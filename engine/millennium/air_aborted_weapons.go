package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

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

type askAbortedWeapon struct {
	Owner   seat `json:"owner"`
	Carrier kind `json:"carrier"`
}

func (q askAbortedWeapon) Form(v view) rules.Form {
	f := v.form("aborted-weapon", fmt.Sprintf(
		"A %s of %s was aborted with a special weapon. Where does the weapon fall?",
		q.Carrier, v.name(q.Owner)))
	f.Choices = []string{fmt.Sprintf("Any hex with no unit of %s. It goes off on a 1, 2 or 3.", v.name(q.Owner))}
	v.board().describeAbortedWeapon(v, &f)
	if v.config.Options.AbortedWeaponOptional {
		f.Choices = append(f.Choices, "PASS gives the weapon up unused.")
		f.Default = pass
	}
	return f
}

func (q askAbortedWeapon) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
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
	return []task{dropWeapon{Attack: a}}, problems
}

// highestDetonation is the highest die on which an aborted weapon goes off.
const highestDetonation = 3

// dropWeapon rolls for whether an aborted carrier's weapon goes off.
type dropWeapon struct {
	Attack airAttack `json:"attack"`
}

func (t dropWeapon) Run(c ctx) {
	name := c.State().name(t.Attack.Seat)
	die := c.Roll("", 6, name+": aborted special weapon")
	goesOff := die <= highestDetonation
	effect := "it does not go off"
	if goesOff {
		effect = "it goes off"
	}
	l := narrate("The aborted weapon of %s falls on %s. Die %d: %s.", name, t.Attack.Hex, die, effect)
	l.record(weaponFell{Hex: t.Attack.Hex, Die: die, GoesOff: goesOff})
	l.announce(c)
	if goesOff {
		t.Attack.detonate(c)
	}
}
