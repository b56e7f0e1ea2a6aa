package templates

import (
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/sortie/sortie/engine/report"
)

// functions are what a template may call. Hosts' own templates use them, so the names never change.
var functions = template.FuncMap{
	"wrap":     wrap,
	"para":     Paragraph,
	"bullet":   func(text string) string { return wrap("- ", "  ", text) },
	"quote":    func(text string) string { return wrap("> ", "> ", text) },
	"line":     Line,
	"prose":    paragraphs,
	"table":    mailTable,
	"join":     strings.Join,
	"order":    order,
	"orders":   ordersOnALine,
	"where":    where,
	"more":     more,
	"headline": headline,
	"terrain":  terrain,
	"dice":     kindOfDice,
	"luck":     luck,
	"ahead":    ahead,
	"due":      due,
	"seat":     report.SeatName,
	"remedy":   remedy,
	"silence":  silence,
	"span":     span,
}

// order writes an order in normal form with its verb in capitals.
func order(normal string) string {
	verb, _, _ := strings.Cut(normal, " ")
	return strings.ToUpper(verb) + normal[len(verb):]
}

func ordersOnALine(normal []string) string {
	shown := make([]string, len(normal))
	for i, text := range normal {
		shown[i] = order(text)
	}
	return strings.Join(shown, "; ")
}

// where says which game and step a mail is of.
func where(m Mail) string {
	if m.Revision == 0 {
		return fmt.Sprintf("Game %s, step %d.", m.Game, m.Step)
	}
	return fmt.Sprintf("Game %s, step %d, rules revision %d.", m.Game, m.Step, m.Revision)
}

// more says what else the reader can ask for.
func more(m Mail) string {
	switch {
	case !m.Observer:
		return "Reply HELP for all the orders, RULES, or STATUS for the full position."
	case m.Over:
		return "You observe this game."
	default:
		return "You observe this game. To leave its list, reply STOP."
	}
}

// headline says whose move it is.
func headline(m Mail) string {
	text := m.Page.Title + ". "
	switch {
	case m.Over:
		return text + "GAME OVER."
	case m.YourMove && m.Joining && m.Journal: // where one seat has the move, and it may be another
		text += report.SeatName(m.Seat) + ": please JOIN."
	case m.YourMove:
		text += report.SeatName(m.Seat) + ": YOUR MOVE."
	default:
		text += "Waiting for " + report.SeatName(strings.Join(m.Waiting, ", ")) + "."
	}
	return text
}

// kindOfDice says what the dice can be trusted for.
func kindOfDice(m Mail) string {
	if m.SharedDice {
		return "Dice: shared, so each roll takes a link from every seat's own chain."
	}
	if m.HostPlays == "" {
		return "Dice: a neutral host's, fixed before play."
	}
	return "Dice: the host plays " + report.SeatName(m.HostPlays) + ", so each roll takes new words from the guest."
}

// luck says what LUCK the reader is to send.
func luck(m Mail) string {
	if m.SharedDice {
		return fmt.Sprintf("your next link, which your sealing page gives, or: sortie seal --luck %.12s", m.LastLink)
	}
	return "new words that the host cannot guess."
}

// remedy says which line a refused player must send, if the question does not.
func remedy(m Mail) string {
	switch {
	case !m.YourMove:
		return ""
	case m.Joining && m.SharedDice:
		return "To join, send the line that this prints: sortie seal --chain"
	case m.Joining:
		return "To take your seat, start a line with JOIN, as in: JOIN monsoon over the pass"
	case m.SharedDice && m.Reveal != "" && m.LuckWelcome:
		return "LUCK takes " + luck(m)
	default:
		return ""
	}
}

// silence says what follows when the grace has run out.
func silence(m Mail) string {
	if m.Journal {
		return "After that a miss is counted: you keep a move, hand back an ASK, and pass in a sealed round."
	}
	return "After that you get the default."
}

// ahead shows the line that would have saved this mail. Only hosts' own templates use it.
func ahead(f report.Form) string {
	if f.Minor {
		var lines []string
		for _, normal := range f.Default {
			lines = append(lines, "STANDING "+f.Topic+" THEN "+order(normal))
		}
		return "To be spared this question, send STANDING auto, or: " + strings.Join(lines, "; ")
	}
	return "To answer this question in advance: STANDING " + f.Topic + " THEN ..."
}

func due(m Mail) string {
	if m.Paused {
		return "The game is paused, and no deadline runs."
	}
	if m.Due.IsZero() {
		return ""
	}
	return "Due " + m.Due.Format("Mon 2 Jan, 15:04 MST") + "."
}

var timeUnits = []struct {
	name   string
	length time.Duration
}{
	{name: "day", length: 24 * time.Hour},
	{name: "hour", length: time.Hour},
	{name: "minute", length: time.Minute},
}

// span writes a duration as people say it, in the largest unit that divides it.
func span(d time.Duration) string {
	for _, unit := range timeUnits {
		if d%unit.length != 0 {
			continue
		}
		if d == unit.length {
			return "1 " + unit.name
		}
		return fmt.Sprintf("%d %ss", d/unit.length, unit.name)
	}
	return d.String()
}
