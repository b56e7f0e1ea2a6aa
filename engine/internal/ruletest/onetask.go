package ruletest

import "github.com/sortie/sortie/engine/internal/rules"

// The tasks that begin and end a rule case.
const (
	startCase = "case: start"
	stopCase  = "case: stop"
)

// A oneTaskPosition runs one task with a case's dice, and then ends the game.
type oneTaskPosition struct {
	rules.Position
	task rules.Item
	roll func() int
}

func (p oneTaskPosition) Run(task rules.Item, r rules.Runner) ([]rules.Item, []rules.Job, error) {
	switch task.Type {
	case startCase:
		return nil, []rules.Job{{Task: &p.task}, {Task: &rules.Item{Type: stopCase}}}, nil
	case stopCase:
		r.End()
		return nil, nil, nil
	}
	return p.Position.Run(task, loadedDice{Runner: r, roll: p.roll})
}

type loadedDice struct {
	rules.Runner
	roll func() int
}

func (l loadedDice) Roll(rules.Seat, int, string) int { return l.roll() }
func (l loadedDice) Draw(int) int                     { return l.roll() }
