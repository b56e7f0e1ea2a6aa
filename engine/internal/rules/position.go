package rules

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"

	fast "github.com/go-json-experiment/json/v1" // reads as encoding/json does

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A position is a ruleset's state behind the [Position] interface.
type position[S, V any] struct {
	def   *Def[S, V]
	state *S
}

func (p position[S, V]) Seats() []Seat { return p.def.Seats(p.state) }
func (p position[S, V]) Turn() int     { return p.def.Turn(p.state) }
func (p position[S, V]) Page(seat Seat) report.Page {
	return p.def.Page(p.def.View(p.state, seat))
}
func (p position[S, V]) MarshalJSON() ([]byte, error) { return json.Marshal(p.state) }

func (p position[S, V]) Apply(item Item) error {
	event, err := decode(p.def.Events, item)
	if err == nil {
		event.Apply(p.state)
	}
	return err
}

func (p position[S, V]) Run(item Item, r Runner) ([]Item, []Job, error) {
	task, err := decode(p.def.Tasks, item)
	if err != nil {
		return nil, nil, err
	}
	c := &ctx[S, V]{Runner: r, position: p}
	task.Run(c)
	return c.events, c.jobs, nil
}

func (p position[S, V]) Pose(seat Seat, item Item) (Posed, error) {
	question, err := decode(p.def.Questions, item)
	return posed[S, V]{def: p.def, question: question, view: p.def.View(p.state, seat)}, err
}

func (p position[S, V]) Anytime(seat Seat, list []orders.Order) ([]Job, []orders.Problem) {
	if len(list) == 0 {
		return nil, nil
	}
	tasks, problems := p.def.Anytime(p.def.View(p.state, seat), list)
	return p.def.jobs(tasks), problems
}

func (p position[S, V]) Moved(seat Seat) []Job {
	if p.def.Moved == nil {
		return nil
	}
	return p.def.jobs([]Task[S, V]{p.def.Moved(seat)})
}

func (p position[S, V]) Correct(challenge orders.Order) (Job, error) {
	task, err := p.def.Correct(p.def.View(p.state, ""), challenge)
	if err != nil {
		return Job{}, err
	}
	return p.def.jobs([]Task[S, V]{task})[0], nil
}

func (p position[S, V]) DiceMeant(written Dice) Dice {
	if p.def.DiceMeant == nil {
		return written
	}
	return p.def.DiceMeant(p.state, written)
}

func (p position[S, V]) Winners() []Seat {
	if p.def.Winners == nil {
		return nil
	}
	return p.def.Winners(p.state)
}

func (p position[S, V]) Files() []File {
	if p.def.Files == nil {
		return nil
	}
	return p.def.Files(p.state)
}

func (p position[S, V]) Names(seat Seat) loose.Names {
	if p.def.Names == nil {
		return loose.Names{}
	}
	return p.def.Names(p.def.View(p.state, seat))
}

func (p position[S, V]) Guide(seat Seat) SeatGuide {
	return seatGuide[S, V]{guide: p.def.Guide, view: p.def.View(p.state, seat)}
}

// A ctx is the [Ctx] of one running task. It collects what the task emits and adds.
type ctx[S, V any] struct {
	Runner
	position position[S, V]
	events   []Item
	jobs     []Job
}

func (c *ctx[S, V]) State() *S { return c.position.state }

func (c *ctx[S, V]) Emit(e Event[S]) {
	item := encode(c.position.def.Events, e)
	c.events = append(c.events, item)
	// Applying what was stored, not e itself, keeps live and rebuilt games alike.
	if err := c.position.Apply(item); err != nil {
		panic(fmt.Sprintf("rules: %T does not survive storing: %v", e, err))
	}
}

func (c *ctx[S, V]) AnnounceResults(line report.Line, results ...Result[S]) string {
	stored := make([]StoredResult, len(results))
	for i, result := range results {
		stored[i] = StoredResult{
			Item:       encode(c.position.def.Results, result),
			InWording1: func() Told { return result.InWording1(c.position.state) },
		}
	}
	return c.AnnounceStored(line, stored)
}

func (c *ctx[S, V]) Then(tasks ...Task[S, V]) {
	c.jobs = append(c.jobs, c.position.def.jobs(tasks)...)
}

func (c *ctx[S, V]) Ask(asks ...Ask[S, V]) {
	if len(asks) == 0 {
		return
	}
	job := Job{Asks: map[Seat]Item{}}
	for _, a := range asks {
		job.Asks[a.Seat] = encode(c.position.def.Questions, a.Question)
	}
	c.jobs = append(c.jobs, job)
}

type posed[S, V any] struct {
	def      *Def[S, V]
	question Question[S, V]
	view     V
}

// Asked returns the question and the view behind one that a Def of these types has posed.
func Asked[S, V any](p Posed) (Question[S, V], V) {
	own, _ := p.(posed[S, V])
	return own.question, own.view
}

func (p posed[S, V]) Form() Form                { return p.question.Form(p.view) }
func (p posed[S, V]) Bot(r *rand.Rand) []string { return p.question.Bot(p.view, r) }

func (p posed[S, V]) Plan(list []orders.Order) ([]Job, []orders.Problem) {
	tasks, problems := p.question.Plan(p.view, list)
	return p.def.jobs(tasks), problems
}

func (p posed[S, V]) Choices(draft []orders.Order) []choice.Choice {
	return Where(p.question.Choices(p.view, draft), choice.Choice.Possible)
}

func (p posed[S, V]) Preview(list, wished []orders.Order) []report.Table {
	tasks, problems := p.question.Plan(p.view, list)
	if p.def.Guide.Preview == nil || orders.Refuses(problems) {
		return nil
	}
	if p.def.Guide.Wishing != nil {
		p.view = p.def.Guide.Wishing(p.view, wished)
	}
	return p.def.Guide.Preview(p.view, p.question, tasks)
}

func (d *Def[S, V]) jobs(tasks []Task[S, V]) []Job {
	jobs := make([]Job, len(tasks))
	for i, task := range tasks {
		jobs[i].Task = new(encode(d.Tasks, task))
	}
	return jobs
}

// encode panics on a type that the ruleset forgot to name or that cannot be stored.
func encode[T any](names map[string]T, value T) Item {
	for name, known := range names {
		if reflect.TypeOf(known) == reflect.TypeOf(value) {
			data, err := json.Marshal(value)
			if err != nil {
				panic(fmt.Sprintf("rules: %T cannot be stored: %v", value, err))
			}
			return Item{Type: name, Data: data}
		}
	}
	panic(fmt.Sprintf("rules: %T has no stored name", value))
}

func decode[T any](names map[string]T, item Item) (T, error) {
	known, ok := names[item.Type]
	if !ok {
		return known, fmt.Errorf("the ruleset has no %q; the game may come from a newer Sortie", item.Type)
	}
	value := reflect.New(reflect.TypeOf(known))
	if err := fast.Unmarshal(item.Data, value.Interface()); err != nil {
		return known, fmt.Errorf("reading %q: %w", item.Type, err)
	}
	decoded, _ := reflect.TypeAssert[T](value.Elem()) // it has the type of known
	return decoded, nil
}
