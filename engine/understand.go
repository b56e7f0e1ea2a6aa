package engine

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/orders"
)

// An Understanding is a mail as exact orders, with any doubts about how it was read.
type Understanding = loose.Result

// A Doubt is one reason to ask a player before a mail is played.
type Doubt = loose.Doubt

// Understand is [Game.Read] for orders as people word them. It goes only by what the seat knows.
// What it returns must still pass [Game.Check], and with any doubt the player should be asked first.
func (g *Game) Understand(seat Seat, parts []string) (Understanding, error) {
	exact := g.Read(seat, parts)
	if lost, ok := g.readLostSalt(seat, parts, exact); ok && !isHashed(exact) {
		return Understanding{Reading: lost}, nil
	}
	if g.ruleset.Journal {
		return g.understandJournal(seat, parts, exact), nil
	}
	u, err := g.understandOrders(seat, parts, exact)
	u.Doubts = append(u.Doubts, g.runawayDoubts(seat, u.Orders)...)
	return u, err
}

// understandOrders reads a mail whose text is there only to give orders.
func (g *Game) understandOrders(seat Seat, parts []string, exact orders.Reading) (Understanding, error) {
	if (g.Phase() == Joining || g.Over()) && len(exact.Orders) == 0 {
		return g.withYesOrNo(exact, parts), nil
	}
	if g.Phase() == Joining || g.Over() || isHashed(exact) {
		return Understanding{Reading: exact}, nil
	}
	// A wish is not checked against the position, so one that fits a form may still be loosely worded.
	if _, wishes := exact.Find("wish"); len(exact.Unread)+len(exact.Problems()) == 0 && !wishes {
		// Exact orders and nothing else are left as they are, if the rules allow them.
		if problems, err := g.Check(seat, exact); err != nil || !orders.Refuses(problems) {
			return Understanding{Reading: exact}, err
		}
	}
	position, err := g.loosePosition(seat)
	if err != nil {
		return Understanding{}, err
	}
	position.HasFile = len(parts) > 1
	return understand(g.ruleset, g.grammar.Pieces(parts, g.askedVerbs(seat)...), position, exact), nil
}

// Understand reads a mail with no game at hand, so it refuses what only a position could settle.
// The verbs that count only when they are asked for, such as JOIN, are named in asked.
func Understand(rs *Ruleset, parts []string, asked ...string) orders.Reading {
	grammar := Grammar(rs)
	exact := grammar.Read(parts, asked...)
	if isHashed(exact) {
		return exact
	}
	if rs.Journal {
		return ordersInJournal(grammar, parts)
	}
	u := understand(rs, grammar.Pieces(parts, asked...), loose.Position{HasFile: len(parts) > 1}, exact)
	for _, d := range u.Doubts {
		d.Kind = orders.NotUnderstood
		d.Cause += " Write it as an exact order, or put # before it."
		u.Layout = append(u.Layout, d.Problem)
	}
	return u.Reading
}

// isHashed reports whether a mail's very words go into a commitment, so that none may be changed.
func isHashed(r orders.Reading) bool {
	return slices.ContainsFunc(r.Orders, func(o orders.Order) bool { return o.Verb == "reveal" || o.Verb == "commit" })
}

const noOrders = "No orders were found. Each starts with its verb: HELP lists them, and RULES explains the game."

func understand(rs *Ruleset, pieces []orders.Piece, position loose.Position, exact orders.Reading) Understanding {
	if pieces == nil {
		return Understanding{Reading: exact}
	}
	u := languageOf(rs).Read(pieces, position)
	if len(u.Orders) == 0 && len(u.Layout) == 0 {
		// The exact reader knows best what to say of a mail with no orders, or with only a second JOIN.
		if _, joins := exact.Find("join"); joins || len(exact.Orders) == 0 {
			u.Orders = exact.Orders
			u.Layout = exact.Layout
		} else {
			u.Layout = exact.Problems()
		}
		if len(u.Orders)+len(u.Layout) == 0 {
			u.Layout = []orders.Problem{{Cause: noOrders}}
		}
	}
	return u
}

func (g *Game) loosePosition(seat Seat) (loose.Position, error) {
	position := loose.Position{
		Names: g.position.Names(seat),
		Check: func(normal []string) []orders.Problem {
			problems, err := g.Check(seat, orders.Reading{Orders: g.grammar.Parse(normal...)})
			if err != nil {
				return []orders.Problem{{Kind: orders.NotAllowed, Line: len(normal), Cause: err.Error()}}
			}
			return problems
		},
		Choices: func(draft []string) []Choice {
			choices, _ := g.Choices(seat, draft) // with a fault there is nothing to suggest
			return choices
		},
		Effect: func(normal []string) string { return g.effectOf(seat, normal) },
	}
	form, err := g.Form(seat)
	if form == nil {
		return position, err
	}
	examples, _ := orders.Normalize(strings.Join(form.Examples, "\n")) // their quotes are closed
	position.Question = loose.Question{
		Topic:     form.Topic,
		Text:      form.Prompt + " " + strings.Join(form.Choices, " "),
		Verbs:     g.topic(form.Topic).Verbs,
		Default:   form.Default,
		Examples:  examples,
		Suggested: form.Lesson != "",
	}
	return position, nil
}

// effectOf returns the work that an answer would put on the agenda or, failing that, its words.
func (g *Game) effectOf(seat Seat, normal []string) string {
	list := g.grammar.Parse(normal...)
	if _, asked := g.state.Asks[seat]; asked && len(Sealable(list)) == len(list) {
		if question, err := g.pose(seat); err == nil {
			if jobs, problems := g.plan(question, list); !orders.Refuses(problems) {
				encoded, _ := json.Marshal(jobs) // jobs are stored this way
				return string(encoded)
			}
		}
	}
	return strings.Join(normal, "\n")
}

// languages holds each ruleset's language by its name, as compiling one takes longer than reading a mail.
var languages sync.Map

func languageOf(rs *Ruleset) *loose.Language {
	stored, found := languages.Load(rs.Name)
	if !found {
		stored, _ = languages.LoadOrStore(rs.Name, compileLanguage(rs))
	}
	language, _ := stored.(*loose.Language) // nothing else is stored
	return language
}

func compileLanguage(rs *Ruleset) *loose.Language {
	vocabulary, _ := fs.ReadFile(rs.Data, "vocabulary.toml") // a ruleset needs none
	var topics []loose.Topic
	for _, t := range rs.Topics {
		topics = append(topics, loose.Topic{Name: t.Name, Verbs: t.Verbs, TakesWish: t.Consequence})
	}
	return loose.MustCompile(loose.Ruleset{
		Grammar:    Grammar(rs),
		Forms:      rs.Forms,
		Inquiries:  rs.Inquiries,
		Terms:      rs.Terms,
		Jargon:     glossaryOf(rs).term(),
		Topics:     topics,
		Vocabulary: string(vocabulary),
	})
}
