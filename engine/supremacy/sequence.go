package supremacy

import (
	"slices"

	"github.com/sortie/sortie/orders"
)

// A stage is a part of the turn. Every seat finishes one before the next begins.
type stage string

const (
	reporting  stage = "reports" // declarations for others, which their own then override
	declaring  stage = "declarations"
	paying     stage = "salaries" // Stage 1
	trading    stage = "market"
	fighting   stage = "battles"
	moving     stage = "movement"  // Stage 5
	building   stage = "building"  // Stage 6
	purchasing stage = "purchases" // the end of Stage 6, when every offer has been made
)

var stages = []stage{reporting, declaring, paying, trading, fighting, moving, building, purchasing}

// stagesThrough returns the stages from the first to that one.
func stagesThrough(last stage) []stage { return stages[:slices.Index(stages, last)+1] }

// stagesAfter returns the rest of them.
func stagesAfter(s stage) []stage { return stages[len(stagesThrough(s)):] }

// A rule carries out one order.
type rule func(actor, orders.Order) *refusal

// ruleFor returns an order's stage and its rule. An attack has no rule of this
// kind, as it needs dice.
func ruleFor(o orders.Order) (stage, rule) {
	switch o.Verb {
	case "declare":
		if o.Has("for") {
			return reporting, actor.declare
		}
		return declaring, actor.declare
	case "event":
		return declaring, actor.declareEvent
	case "disband":
		return paying, actor.disband
	case "buy", "sell":
		return ruleForTrade(o)
	case "attack", "bomb":
		return fighting, nil
	case "move", "fly":
		return moving, actor.move
	case "airlift":
		return moving, actor.airlift
	case "ship":
		return moving, actor.ship
	case "build":
		if o.Has("sum") {
			return building, actor.recordBuilding
		}
		return building, actor.build
	case "rebuild":
		return building, actor.rebuild
	case "research":
		if o.Has("sum") {
			return building, actor.recordResearch
		}
		return building, actor.research
	case "detente":
		return purchasing, actor.vote
	default: // PASS belongs to no stage
		return "", nil
	}
}

func ruleForTrade(o orders.Order) (stage, rule) {
	switch {
	case !o.Has("unit") && o.Has("sum"):
		return trading, actor.recordTrade
	case !o.Has("unit"):
		return trading, actor.trade
	case o.Verb == "sell":
		return building, actor.sell
	case o.Has("power"):
		return purchasing, actor.acceptOffer
	default:
		return building, actor.buyFromWarlord
	}
}

// ordersIn returns the orders that belong to the stage, as they were written.
func ordersIn(s stage, list []orders.Order) []orders.Order {
	return slices.DeleteFunc(slices.Clone(list), func(o orders.Order) bool {
		own, _ := ruleFor(o)
		return own != s
	})
}

// play takes the seat through a stage. Its attacks go to fight, and the orders
// that cannot be carried out go to skip.
func (a actor) play(s stage, list []orders.Order, fight rule, skip func(orders.Order, *refusal)) {
	if s == moving {
		a.unload()
	}
	for _, o := range ordersIn(s, list) {
		_, carryOut := ruleFor(o)
		if s == fighting {
			carryOut = fight
		}
		if refused := carryOut(a, o); refused != nil {
			skip(o, refused)
		}
	}
	if s == paying {
		a.collectIncome()
		a.paySalaries()
	}
}

// initiative returns the seats in the order that they act. The lead passes on each turn.
func (w *world) initiative() []seat {
	seats := w.config.Seats
	first := (max(0, slices.Index(seats, w.FirstLead)) + max(0, w.Turn-1)) % len(seats)
	return slices.Concat(seats[first:], seats[:first])
}

// inPlay returns those of the seats that have neither been conquered nor resigned.
func inPlay(c ctx, seats []seat) []seat {
	return slices.DeleteFunc(slices.Clone(seats), func(who seat) bool {
		return c.State().Powers[who].Out || !slices.Contains(c.Playing(), who)
	})
}

// rollForLead starts the game. It pays to act late in the first turn, so no seat is given that place.
type rollForLead struct{}

func (rollForLead) Run(c ctx) {
	seats := c.State().config.Seats
	die := c.Roll(nobody, len(seats), "the lead")
	c.Emit(leadRolled{Seat: seats[die-1]})
	c.Announce(line("The roll for the lead is %d: %s acts first.", die, c.State().name(seats[die-1])))
	c.Then(gameTurn{})
}

type gameTurn struct{}

func (gameTurn) Run(c ctx) {
	c.Emit(turnBegan{})
	s := c.State()
	seats := s.initiative()
	if s.config.Options.OneByOne {
		for _, who := range seats {
			c.Then(round{Seats: []seat{who}})
		}
	} else {
		c.Then(round{Seats: seats})
	}
	c.Then(endTurn{})
}

// A round asks some seats for their orders, and takes them through the stages together.
type round struct {
	Seats []seat `json:"seats"`
}

func (t round) Run(c ctx) {
	if len(inPlay(c, c.State().config.Seats)) < 2 {
		return
	}
	var asks []ask
	for _, who := range inPlay(c, t.Seats) {
		asks = append(asks, ask{Seat: who, Question: askTurn{}})
	}
	c.Ask(asks...)
	if c.State().config.hearsClaims() {
		c.Then(reviewOrders(t))
	}
	for _, s := range stages {
		if s == fighting {
			c.Then(stepA(t))
		}
		c.Then(playStage{Stage: s, Seats: t.Seats})
	}
	c.Then(endRound{})
}

type fileOrders ordersFiled

func (t fileOrders) Run(c ctx) { c.Emit(ordersFiled(t)) }

type playStage struct {
	Stage stage  `json:"stage"`
	Seats []seat `json:"seats"`
}

func (t playStage) Run(c ctx) {
	fight := func(a actor, o orders.Order) *refusal { return combat{actor: a, game: c}.fight(o) }
	for _, who := range inPlay(c, t.Seats) {
		if c.State().Powers[who].Out { // conquered earlier in this stage
			continue
		}
		skip := func(o orders.Order, refused *refusal) {
			c.Tell(who, line("Your order %s is skipped. %s", orders.Display(o.Text), refused.cause))
		}
		acting(c, who).play(t.Stage, grammar.Parse(c.State().Orders[who]...), fight, skip)
	}
	for _, who := range c.Playing() {
		if c.State().Powers[who].Out {
			c.Retire(who)
		}
	}
}

type endRound struct{}

func (endRound) Run(c ctx) { c.Emit(roundEnded{}) }
