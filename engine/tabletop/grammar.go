package tabletop

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

var topics = []rules.Topic{
	{
		Name:  "answer",
		About: "Another seat has handed you the move with ASK.",
		Verbs: []string{"done", "ask"},
		Facts: []string{"turn"},
	},
	{
		Name:     "move",
		About:    "You have the move. No standing order answers this.",
		Verbs:    []string{"done", "ask"},
		Facts:    []string{"turn"},
		InPerson: true,
	},
	{
		Name:  "round",
		About: "A sealed round.",
		Verbs: []string{"secret", "choose", "pass", "remark"},
		Facts: []string{"turn"},
	},
}

var forms = slices.Concat(answerForms, anytime(journalForms), anytime(diceForms), anytime(cardForms))

func anytime(list []orders.Form) []orders.Form {
	list = slices.Clone(list)
	for i := range list {
		list[i].Common = true
	}
	return list
}

// grammar reads again the orders that tasks and scenarios hold.
var grammar = sync.OnceValue(func() *orders.Grammar { return orders.MustCompile(forms, terms) })

var answerForms = []orders.Form{
	{
		Pattern: "done [to <seat>]",
		Example: "DONE",
		About:   "Pass the move to the next seat, or to that one. After an ASK, hand it back.",
	},
	{
		Pattern: "ask <seat> <text>",
		Example: `ASK south "Do you intercept?"`,
		About:   "Hand the move over for an answer. It comes back with that seat's DONE.",
	},
	{
		Pattern: "secret <text>",
		Private: true,
		Example: `SECRET "2nd Army to Metz"`,
		About:   "In a sealed round, write text that is opened with everybody else's.",
	},
	{
		Pattern: "choose <card>... [from <name>]",
		Private: true,
		Example: `CHOOSE "Forced March"`,
		About:   "In a sealed round, name a card of your hand. It is shown at the opening, and stays in your hand.",
	},
	{Pattern: "pass", Example: "PASS", About: "In a sealed round, write nothing."},
	{
		Pattern: "remark <text>",
		Example: `REMARK "A hard choice."`,
		About:   "What the prose beside a sealed answer becomes. It is opened with the answer.",
	},
}

var journalForms = []orders.Form{
	{
		Pattern: "say <text>",
		Example: `SAY "DONE is all I have to say."`,
		About:   "What your prose becomes. Write it yourself only for a line that would be taken for an order.",
	},
	{
		Pattern: "turn (<text> | <n>)",
		Example: `TURN "Fall 1914"`,
		About:   "Begin a turn of the journal, under that label.",
	},
	{
		Pattern: "seal [with <seat>...] [<text>]",
		Example: `SEAL "Choose your opening card"`,
		About:   "Call a sealed round, for every seat or for you and those. The move then goes on where it was.",
	},
	{
		Pattern: "winner (none | cancel | <seat>...)",
		Example: "WINNER south",
		About:   "End the game with that winner, or with none as a draw, once every seat has sent the same.",
	},
	{
		Pattern: "counter <name> (<change> | to <amount>)",
		Example: "COUNTER vp +3",
		About:   "Change a public number. Each starts at 0.",
	},
	{
		Pattern:  "attached <text> <size> <sha256>",
		HostOnly: true,
		Example:  "attach the file to your mail",
		About:    "What an attached file becomes: its name, its size and its SHA-256. You cannot write it yourself.",
	},
}

// label ends an order with what it is for.
const label = " [for] [<text> | <words>]"

var diceForms = []orders.Form{
	{
		Pattern: "roll [<n>] [x] [<dice> [<modifier>...]] on [the] <name> [table] " +
			"[<change>] [column <heading>] [<change>]" + label,
		Example: `ROLL on combat +1 column 3:1 "Metz"`,
		About:   "Roll on a table, with its own dice or with those, and get the result looked up.",
	},
	{
		Pattern: "roll [<n>] [x] (<dice> [<modifier>...] | <name>)" + label,
		Example: `ROLL 2d6+1 "attack on Metz"`,
		About:   "Roll in public: 2d6+1d4-1, d%, 4d6kh3, 3d6>=5, 2d6!, 5x2d6, or some of a die that DIE has made.",
	},
	{
		Pattern: "die <name> ([<n>] [x] <text>)...",
		Example: `DIE battle 2 x "hit", "flag", 3 x "miss"`,
		About:   "Make a die with named faces.",
	},
	{
		Pattern: "table <name> [add | [<dice>] [columns <cells>]] (<range> <text>)...",
		Example: `TABLE combat d6 columns "1:1|3:1" 1-2 "AR|EX", 3-5 "EX|DR", 6+ "DR|DE"`,
		About:   "Make or replace a table, or add rows to one. An attached CSV file does the same.",
	},
}

// source says where to look for a card, if it could be in more than one place.
const source = " [from [the] (<pile> | <name>)]"

var cardForms = []orders.Form{
	{
		Pattern: "deck <name> [add] ([<n>] [x] <text> [number <number>] [notes <text>])...",
		Example: `DECK events "Forced March" number 1, "Rain, Then Mud" number 2, 3 x "Lull"`,
		About:   "Make a deck or a cup of chits, or add cards to one. An attached CSV file makes one too.",
	},
	{
		Pattern: "draw [[up] to] [<n> | a] [<cards>] [from <name>] [face up]",
		Example: "DRAW 2 from events",
		About:   "Draw into your hand, or up to that hand size. Face up, the cards are shown and go to the discards.",
	},
	{
		Pattern: "deal [up to] <n> [<cards>] [from <name>] [to (all | <seat>...)]",
		Example: "DEAL up to 7 from events",
		About:   "Deal that many to every seat, or to those, or fill their hands up to that size.",
	},
	{
		Pattern: "play <card>..." + source + " [(for | as) (<text> | <words>)]",
		Example: `PLAY "Forced March" for ops`,
		About:   "Show a card from your hand, and put it on the discards.",
	},
	{
		Pattern: "leave <card>..." + source + " [in play] [(for | as) (<text> | <words>)]",
		Example: `LEAVE "Forced March" in play`,
		About:   "Put a card from your hand or the discards face up before you.",
	},
	{
		Pattern: "discard ([<n> | a] [<cards>] [at] random [<cards>] | <card>...)" + source + " [face (up | down)]",
		Private: true,
		Example: `DISCARD "Lull" face down`,
		About:   "Discard from your hand or from play, by name or at random. It is face up unless you say so.",
	},
	{
		Pattern: "remove <card>... [from [the] (game | <pile> | <name>)]",
		Example: `REMOVE "Forced March"`,
		About:   "Take a card out of the game, face up, from your hand, from play or from the discards.",
	},
	{
		Pattern: "give <card>..." + source + " to <seat>",
		Private: true,
		Example: `GIVE "Lull" to south`,
		About:   "Pass a card from your hand to another's. Only you two see it.",
	},
	{
		Pattern: "show ([my] hand | <card>...) [from <name>] [to (all | <seat>...)]",
		Private: true,
		Example: `SHOW "Lull" to south`,
		About:   "Show a card, or your whole hand, to everybody or to those seats. You keep it.",
	},
	{
		Pattern: "retrieve <card>..." + source,
		Example: `RETRIEVE "Forced March"`,
		About:   "Take a card into your hand, from the face-up discards or from play.",
	},
	{
		Pattern: "return <card>..." + source,
		Private: true,
		Example: `RETURN "Lull"`,
		About:   "Shuffle a card back into its deck. One from your hand goes unseen.",
	},
	{
		Pattern: "peek [at] [<n>] [<cards>] [at | from] [<name>]",
		Example: "PEEK 3 at events",
		About:   "Look at a deck's top cards. They stay on top, in that order, until it is shuffled.",
	},
	{
		Pattern: "take [<n> | a] [<cards>] [[at] random] [<cards>] [of <name>] from <seat> [at random]",
		Example: "TAKE 1 at random from south",
		About:   "Take cards at random from that seat's hand. Only you two see them.",
	},
	{
		Pattern: "add <name> to <name>",
		Example: "ADD late-war to events",
		About:   "Shuffle one deck into another, of which it is a part from then on.",
	},
	{
		Pattern: "reshuffle [<name>]",
		Example: "RESHUFFLE events",
		About:   "Shuffle a deck together with its discards.",
	},
}

var (
	nameShape   = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	numberShape = regexp.MustCompile(`^[a-z]{0,4}-?[0-9]{1,5}[a-z]?$`)
	diceShape   = regexp.MustCompile(`^([0-9]+[x×])?[0-9]*d([0-9%]|f\b)\S*$`)
)

var terms = []orders.Term{
	{Name: "seat", About: "a seat", Shape: regexp.MustCompile(`^[a-z0-9-]{1,32}$`)},
	{Name: "name", About: "the name of a deck, a die, a table or a counter", Shape: nameShape},
	{
		Name:   "card",
		About:  "a card's number, or a unique part of its name in double quotes",
		Shape:  regexp.MustCompile(`^("[^"]+"|[^"]+)$`),
		Except: strings.Fields("as at face for from in to"),
	},
	{Name: "cards", About: `"cards"`, Words: []string{"card|chit"}},
	{Name: "pile", About: "a pile", Words: []string{"hand", "play", "discards|discard", "removed"}},
	{Name: "number", About: "a card's number, such as 12 or cp12", Shape: numberShape},
	{Name: "dice", About: "dice, such as 2d6+1", Shape: diceShape},
	{
		Name:  "modifier",
		About: "more of the dice, such as +1 or >=5",
		Shape: regexp.MustCompile(`^([-+]|[<>]=?|=|[-+]?[0-9]*d?[0-9%][-+0-9dhklx!%*]*)$`),
	},
	{Name: "change", About: "a number with its sign, such as +3", Shape: regexp.MustCompile(`^[-+][0-9]{1,6}$`)},
	{Name: "amount", About: "a whole number", Shape: regexp.MustCompile(`^-?[0-9]{1,6}$`)},
	{Name: "range", About: "the rolls of a row: 7, 2-6, 10+ (or more) or 1- (or less)", Shape: rangeShape},
	{Name: "cells", About: "headings in double quotes, with | between them", Shape: regexp.MustCompile(`^"[^"]+"$`)},
	{Name: "heading", About: "a column's heading, in double quotes if it has spaces", Shape: regexp.MustCompile(`.`)},
	{Name: "size", About: "a size in bytes", Shape: regexp.MustCompile(`^[0-9]{1,12}$`)},
	{Name: "sha256", About: "a SHA-256 of 64 hex digits", Shape: regexp.MustCompile(`^[0-9a-f]{64}$`)},
}

// oneLine returns quoted text as it was meant, for a name or a label.
func oneLine(text string) string { return strings.Join(strings.Fields(orders.Unescape(text)), " ") }

// labelOf returns what the order says that it is for.
func labelOf(o orders.Order) string { return oneLine(o.Word("text") + o.Word("words")) }

func unquoted(word string) string { return strings.Trim(word, `"`) }
