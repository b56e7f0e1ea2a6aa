package airwars

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
	"github.com/sortie/sortie/engine/internal/values"
)

// TestPointsStayWithinTheirBounds plays games to their last hour, and holds the final score against
// what was thought possible at each question on the way. If that were too little, a game could end too soon.
func TestPointsStayWithinTheirBounds(t *testing.T) {
	def := definition()
	def.Setup = func(set values.Set, revision rules.Revision) (*state, task, error) {
		s, start, err := newState(set, revision)
		if err == nil {
			s.config.rulebook.endsWhenDecided = false
		}
		return s, start, err
	}
	type bounds struct {
		who         seat
		least, most int
	}
	checked := 0
	for seed := range 8 {
		var all []bounds
		watch := func(q question, v view, r *rand.Rand) []string {
			// The bounds are for the end of an hour, and so leave out planning and the last hour's bombs.
			if v.Hour > 0 && v.Hour < v.config.Hours {
				for _, who := range seats {
					points, left := v.Sides[who].Points, v.pointsLeft(who)
					all = append(all, bounds{who: who, least: points - left.loss, most: points + left.gain})
				}
			}
			return q.Bot(v, r)
		}
		players := map[seat]ruletest.Player[state, view]{intruder: watch, interceptor: watch}
		end := ruletest.Match(t, def, "testdata/range.toml", seed, players)
		for _, b := range all {
			checked++
			if got := end.Sides[b.who].Points; got < b.least || got > b.most {
				t.Errorf("game %d: %s ends with %d points, outside %d to %d", seed, b.who, got, b.least, b.most)
			}
		}
	}
	if checked == 0 {
		t.Error("no bot was asked anything in an hour")
	}
}
