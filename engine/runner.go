package engine

import "github.com/sortie/sortie/engine/internal/rules"

// A runner runs tasks, and is the [rules.Runner] through which they act.
type runner struct {
	*narrator
	game   *Game
	roller *roller
	record *Record
	// lacksLuck is set when the running task asks for a die before all LUCK is in.
	lacksLuck bool
}

// run does a job that is a task or a player's own roll. If the job wants a die
// too early, all that it did is taken back, and the game waits for LUCK.
func (r *runner) run(job rules.Job) (done bool, err error) {
	var takeBack func() error
	if r.game.setup.Strict() {
		takeBack = r.checkpoint()
	}

	var events []rules.Item
	var next []rules.Job
	if job.Task != nil {
		events, next, err = r.game.position.Run(*job.Task, r)
	} else {
		order := r.game.grammar.Parse(job.Roll.Order)[0]
		r.rollOwnDice(job.Roll.Seat, order)
	}

	if r.lacksLuck {
		r.lacksLuck = false
		r.game.state.NeedsLuck = true
		return false, takeBack()
	}
	r.game.events = append(r.game.events, events...)
	r.record.Events = append(r.record.Events, events...)
	r.game.state.Agenda.push(next...)
	return true, err
}

// checkpoint returns a function that undoes the next task. That is safe only for
// a task that was shown no die, as nothing has then been learnt.
func (r *runner) checkpoint() (takeBack func() error) {
	state := &r.game.state
	takeBackNarration := r.narrator.checkpoint()
	out := state.Out
	retired := state.Retired
	return func() error {
		takeBackNarration()
		state.Outcome = nil
		state.Out = out
		state.Retired = retired
		return r.game.rebuild()
	}
}

// runInterposed does the work that no question set, as far as the phase allows.
func (r *runner) runInterposed() error {
	state := &r.game.state
	for len(state.Interposed) > 0 {
		switch r.game.Phase() {
		case Joining, Lucking, Ended:
			return nil
		}
		done, err := r.run(state.Interposed[0])
		if err != nil || !done {
			return err
		}
		state.Interposed = state.Interposed[1:]
	}
	return nil
}

// placeholderDie is given to a task that will be taken back, so that it can run to its end.
const placeholderDie = 1

func (r *runner) Roll(seat Seat, sides int, purpose string) int {
	r.lacksLuck = len(r.game.strictDice().owing()) > 0
	if r.lacksLuck {
		return placeholderDie
	}
	return r.roller.die(seat, sides, purpose)
}

func (r *runner) Draw(n int) int {
	r.lacksLuck = len(r.game.strictDice().owing()) > 0
	if r.lacksLuck {
		return placeholderDie
	}
	return r.roller.draw(n)
}

func (r *runner) Playing() []Seat { return r.game.playing() }

func (r *runner) Retire(seat Seat) {
	state := &r.game.state
	if !state.isOut(seat) {
		state.Out = append(state.Out, seat)
		state.Retired = append(state.Retired, seat)
	}
}

func (r *runner) End() {
	r.game.state.Outcome = &Outcome{Winners: r.game.position.Winners()}
	r.game.state.Asks = nil // some are still open if an order that needs no question ends the game
}
