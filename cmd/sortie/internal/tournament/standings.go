package tournament

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// A record is what a player has done so far.
type record struct {
	seed                seed
	halves              int
	wins, draws, losses int
	met                 []seed // nobody stands for a bye
	scored              []int  // against each of them, in half points
	balance             int    // games on the first side, less those on the second
	last                int    // 1 or -1, likewise
	survived            int    // rounds of a knockout

	buchholz  int // the opponents' half points
	sonneborn int // the same, times the half points taken from each
}

func (t *Tournament) records() []record {
	records := make([]record, len(t.Players))
	for _, round := range t.Rounds {
		for _, p := range round {
			for side, s := range p.Sides {
				if s != nobody && p.Done {
					records[s].add(p, side)
				}
			}
		}
		if t.Format == Knockout && !slices.ContainsFunc(round, func(p Pairing) bool { return !p.Done }) {
			for _, s := range round.survivors() {
				records[s].survived++
			}
		}
	}
	for s := range records {
		r := &records[s]
		r.seed = seed(s)
		for i, opponent := range r.met {
			if opponent != nobody {
				r.buchholz += records[opponent].halves
				r.sonneborn += records[opponent].halves * r.scored[i]
			}
		}
	}
	return records
}

func (r *record) add(p Pairing, side int) {
	score := p.Halves[side]
	opponent := p.Sides[1-side]
	r.halves += score
	r.met = append(r.met, opponent)
	r.scored = append(r.scored, score)
	if p.Game != "" {
		r.last = 1 - 2*side
		r.balance += r.last
	}
	switch {
	case opponent == nobody:
	case score == halvesForWin:
		r.wins++
	case score == 0:
		r.losses++
	default:
		r.draws++
	}
}

// tieBreaks says how each format ranks its players.
var tieBreaks = map[Format]string{
	RoundRobin: "Ranked by points, then Sonneborn-Berger (each opponent's points, times the score against them), " +
		"then wins, then seed.",
	Swiss: "Ranked by points, then Buchholz (the opponents' points), then Sonneborn-Berger (the same, " +
		"times the score against each), then wins, then seed.",
	Knockout: "Ranked by rounds survived, then seed. " +
		"A drawn game is played again with the sides swapped; after a second draw the higher seed goes on.",
}

func (t *Tournament) ranked() []record {
	records := t.records()
	slices.SortStableFunc(records, func(a, b record) int {
		switch t.Format {
		case Knockout:
			return b.survived - a.survived
		case Swiss:
			return cmp.Or(b.halves-a.halves, b.buchholz-a.buchholz, b.sonneborn-a.sonneborn, b.wins-a.wins)
		default:
			return cmp.Or(b.halves-a.halves, b.sonneborn-a.sonneborn, b.wins-a.wins)
		}
	})
	return records
}

func points(n, per int) string { return strconv.FormatFloat(float64(n)/float64(per), 'f', -1, 64) }

func (t *Tournament) standings() report.Table {
	table := report.Table{
		Title: "Standings",
		Head:  []string{"Rank", "Player", "Points", "Won", "Drawn", "Lost", "Buchholz", "S-B", "Seed", "Note"},
	}
	for i, r := range t.ranked() {
		note := ""
		if t.Players[r.seed].Withdrawn {
			note = "withdrawn"
		}
		table.Add(
			strconv.Itoa(i+1),
			t.Players[r.seed].Name,
			points(r.halves, 2),
			strconv.Itoa(r.wins),
			strconv.Itoa(r.draws),
			strconv.Itoa(r.losses),
			points(r.buchholz, 2),
			points(r.sonneborn, 4),
			strconv.Itoa(int(r.seed)+1),
			note,
		)
	}
	return table
}

func (t *Tournament) event() string {
	return fmt.Sprintf("%s: %s, %s", t.Name, t.Terms.Scenario.Title, t.Format)
}

func (p Pairing) score() string { return points(p.Halves[0], 2) + " to " + points(p.Halves[1], 2) }

func (t *Tournament) title() string {
	event := t.event()
	if !t.Over {
		return fmt.Sprintf("%s, round %d of %d", event, len(t.Rounds), t.Length)
	}
	if first := t.Players[t.ranked()[0].seed]; !first.Withdrawn {
		return event + ", over, won by " + first.Name
	}
	return event + ", over"
}

// Page returns the standings and every round, the latest first. It holds no address.
func (t *Tournament) Page() report.Page {
	page := report.Page{Title: t.title(), Tables: []report.Table{t.standings()}}
	for n, round := range slices.Backward(t.Rounds) {
		table := report.Table{
			Title: fmt.Sprint("Round ", n+1),
			Head:  []string{"Game", string(t.Terms.Seats[0]), string(t.Terms.Seats[1]), "Result"},
		}
		for _, p := range round {
			second := "(bye)"
			result := playing
			if p.Sides[1] != nobody {
				second = t.Players[p.Sides[1]].Name
			}
			if p.Done {
				result = p.score()
			}
			table.Add(cmp.Or(p.Game, "(none)"), t.Players[p.Sides[0]].Name, second, result)
		}
		page.Tables = append(page.Tables, table)
	}
	rules := report.Table{Title: "Rules"}
	rules.Add("Score", "1 for a win or a bye, 0.5 for a draw, 0 for a loss, a forfeit or a void game.")
	rules.Add("Order", tieBreaks[t.Format])
	if n := t.Terms.Misses; n > 0 && t.Terms.Deadline > 0 {
		rules.Add("Forfeit", fmt.Sprintf(
			"A player who misses %d deadlines running, or does not join in as long, loses the game and is withdrawn.",
			n))
	}
	page.Tables = append(page.Tables, rules)
	return page
}

// playing stands for the result of a game that is not over.
const playing = "playing"

// WriteCSV writes the standings for a spreadsheet.
func (t *Tournament) WriteCSV(w io.Writer) error {
	table := t.standings()
	for _, row := range table.Rows {
		// A spreadsheet would take these for a formula, or for a number or a date.
		if name := row[1]; strings.ContainsAny(name[:1], "=+-@0123456789") {
			row[1] = "'" + name
		}
	}
	// Without a byte-order mark, Excel reads UTF-8 as Windows-1252.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(append([][]string{table.Head}, table.Rows...))
}
