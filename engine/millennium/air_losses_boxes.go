package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// pickBoxes follows the note under the Air Superiority Table, by which the firer
// picks the boxes that losses come from. The rulebook's own text says otherwise.
type pickBoxes struct {
	Seats []seat `json:"seats"`
}

func (t pickBoxes) Run(c ctx) {
	s := c.State()
	askEach(c, t.Seats, func(who seat) question {
		e := s.exposure(s.enemy(who), s.Sides[who].AirResult)
		units := 0
		for _, n := range e.sizes {
			units += n
		}
		if e.size() == 0 || e.size() >= units || len(e.boxSizes()) < 2 {
			return nil
		}
		return askBoxes{}
	})
}

type assignBoxes struct {
	Seat  seat          `json:"seat"`
	Quota map[place]int `json:"quota"`
}

func (t assignBoxes) Run(c ctx) {
	v := c.State().Sides[t.Seat].AirResult
	v.Quota = t.Quota
	c.Emit(fired{Seat: t.Seat, AirResult: v})
	c.Announce(line("%s picks the boxes: %s.", c.State().name(t.Seat), quotaText(t.Quota)))
}

func quotaText(quota map[place]int) string {
	var parts []string
	for _, box := range missions {
		if quota[box] > 0 {
			parts = append(parts, fmt.Sprint(quota[box], " ", box))
		}
	}
	return strings.Join(parts, ", ")
}

// dangerFirst is the default order of boxes.
var dangerFirst = []place{
	specialWeapons,
	airToGround,
	bombardment,
	airToNaval,
	closeSupport,
	interdiction,
	c4i,
	airSuperiority,
}

type askBoxes struct{}

func (askBoxes) Form(v view) rules.Form {
	result := v.own().AirResult
	e := v.exposure(v.enemy(v.seat), result)
	f := v.form("boxes", fmt.Sprintf("Pick the boxes that take your %s.", result))
	f.Choices = []string{
		"These can be hit: " + e.String() + ".",
		"List boxes, first choice first. A number asks for exactly that many.",
	}
	occupied := slices.DeleteFunc(slices.Clone(dangerFirst), func(box place) bool { return e.boxSizes()[box] == 0 })
	f.Default = []string{"target " + prose.Spell(occupied)}
	f.Examples = []string{orders.Display(f.Default[0])}
	f.Facts["aborts"] = result.Aborts
	f.Facts["kills"] = result.Kills
	return f
}

func (askBoxes) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	e := v.exposure(v.enemy(v.seat), v.own().AirResult)
	quota := map[place]int{}
	left := e.size()
	take := func(box place, want int) int {
		n := min(want, left, e.boxSizes()[box]-quota[box])
		quota[box] += n
		left -= n
		return n
	}
	for _, item := range o.Each("n") {
		if want := item.Int("n", 0); take(place(item.Word("mission")), want) < want {
			problems = append(problems, o.Refuse("You have %s to place, on: %s. Ask for no more than that.",
				prose.Count(e.size(), "result"), e))
		}
	}
	for _, item := range o.Each("mission") {
		if !item.Has("n") {
			take(place(item.Word("mission")), left)
		}
	}
	for _, box := range dangerFirst {
		take(box, left)
	}
	return []task{assignBoxes{Seat: v.seat, Quota: quota}}, problems
}
