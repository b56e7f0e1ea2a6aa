package loose_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates"
)

// This file makes the reports that sample replies are written from.

var (
	reportFolder = flag.String("reports", "", "write reports to reply to, and their games, in this `folder`")
	reportSeed   = flag.Uint64("seed", 1, "the seed of those games")
)

// A recordedGame is the start of a game between bots.
type recordedGame struct {
	Name     string `json:"name"`
	Scenario string `json:"scenario"`
	Revision int    `json:"revision,omitempty"` // of the rules; 0 stands for the first
	Moves    []move `json:"moves"`
}

type move struct {
	Seat   engine.Seat `json:"seat"`
	Orders string      `json:"orders"`
}

// A sampleReport is what a seat was sent before one move of a recorded game.
type sampleReport struct {
	move  int
	topic string
	text  string
}

func TestWriteReports(t *testing.T) {
	if *reportFolder == "" {
		t.Skip("a tool: name a folder with -reports")
	}
	must(t, os.MkdirAll(*reportFolder, 0o750))
	var games []byte
	for i, scenario := range rulesets.Scenarios() {
		r := rand.New(rand.NewPCG(*reportSeed, uint64(i)))
		recorded, reports := recordGame(t, scenario, r)
		var text strings.Builder
		last := 0
		for _, sample := range pickReports(reports, r) {
			fmt.Fprintf(&text, "######## game %s, move %d\n%s\n", recorded.Name, sample.move, sample.text)
			last = max(last, sample.move)
		}
		must(t, os.WriteFile(filepath.Join(*reportFolder, scenario+".txt"), []byte(text.String()), 0o600))

		recorded.Moves = recorded.Moves[:last+1]
		line, err := json.Marshal(recorded)
		must(t, err)
		games = fmt.Appendf(games, "%s\n", line)
	}
	must(t, os.WriteFile(filepath.Join(*reportFolder, "games.jsonl"), games, 0o600))
}

func recordGame(t *testing.T, scenario string, r *rand.Rand) (recordedGame, []sampleReport) {
	const mostMoves = 40
	set, err := templates.Load(nil)
	must(t, err)
	recorded := recordedGame{Name: fmt.Sprint(scenario, "-", *reportSeed), Scenario: scenario}
	g := newGame(t, recorded.Name, scenario)
	recorded.Revision = g.Revision()
	var reports []sampleReport
	var news []report.Line
	for len(recorded.Moves) < mostMoves && !g.Over() {
		seat := g.Waiting()[0]
		form, err := g.Form(seat)
		must(t, err)
		text, _, err := set.Render(templates.Mail{
			Kind:     templates.Report,
			Game:     recorded.Name,
			Seat:     string(seat),
			Ticket:   "k7m2-q9xd-4hfa",
			Page:     g.Page(seat),
			YourMove: true,
			Lines:    news,
			Form:     form,
		})
		must(t, err)
		reports = append(reports, sampleReport{move: len(recorded.Moves), topic: form.Topic, text: text})

		answer, err := g.Bot(seat, r)
		must(t, err)
		next := move{Seat: seat, Orders: strings.Join(answer, "\n")}
		recorded.Moves = append(recorded.Moves, next)
		if lines := g.play(seat, next.Orders).Public.Lines; len(lines) > 0 {
			news = lines
		}
	}
	return recorded, reports
}

// pickReports draws a few reports, with no topic more than twice unless there are too few topics.
func pickReports(all []sampleReport, r *rand.Rand) (picked []sampleReport) {
	const wanted = 6
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	times := map[string]int{}
	var spare []sampleReport
	for _, sample := range all {
		times[sample.topic]++
		if times[sample.topic] <= 2 {
			picked = append(picked, sample)
		} else {
			spare = append(spare, sample)
		}
	}
	picked = append(picked, spare...)
	picked = picked[:min(wanted, len(picked))]
	slices.SortFunc(picked, func(a, b sampleReport) int { return a.move - b.move })
	return picked
}
