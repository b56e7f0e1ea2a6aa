package pbem

import (
	"slices"
	"sync"

	"github.com/sortie/sortie/engine"
)

// scenarioToSealBy returns what "sortie seal --scenario" is to be given in a sealed step. That is
// its scenario if every player's program has it, with these seats, and otherwise its ruleset.
func scenarioToSealBy(game *engine.Game) string {
	if game.Phase() != engine.Sealing {
		return ""
	}
	rs := game.Ruleset()
	builtIn := builtInScenarioTitled(rs, game.Setup().Scenario.Title)
	if builtIn.anySeats || slices.Equal(builtIn.seats, game.Seats()) {
		return builtIn.name
	}
	return rs.Name
}

type builtInScenario struct {
	name     string
	seats    []engine.Seat
	anySeats bool // the host names them
}

// builtInScenarios holds each by its ruleset and title, as finding one takes longer than writing a mail.
var builtInScenarios sync.Map

// builtInScenarioTitled goes by the title, as a game does not store its scenario's name.
// It returns the zero value if there is none.
func builtInScenarioTitled(rs *engine.Ruleset, title string) builtInScenario {
	key := [2]string{rs.Name, title}
	stored, _ := builtInScenarios.Load(key)
	found, known := stored.(builtInScenario)
	if known {
		return found
	}
	own := engine.Rulesets{rs}
	for _, name := range own.Scenarios() {
		if s, err := own.Scenario(name); err == nil && s.Title == title {
			seats, _ := own.Seats(s) // with a fault there are none, and the ruleset is named
			_, anySeats := s.Values["seats"]
			found = builtInScenario{name: name, seats: seats, anySeats: anySeats}
			break
		}
	}
	builtInScenarios.Store(key, found)
	return found
}
