package bench

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
)

func must(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// A played is a finished toy game in a real ledger.
type played struct {
	host *pbem.Host
	testing.TB
	moves int
}

func play(b testing.TB, moves int) played {
	b.Helper()
	db, err := ledger.Open(b.Context(), filepath.Join(b.TempDir(), "ledger.db"))
	must(b, err)
	b.Cleanup(func() { must(b, db.Close()) })
	keys, err := pbem.NewKeys()
	must(b, err)
	host := &pbem.Host{
		Ledger:   db,
		Rulesets: engine.Rulesets{toyRuleset(moves)},
		Keys:     keys,
		Log:      slog.Default(),
		Links:    moves/movesAMail + 1,
	}
	must(b, host.Start(b.Context(), pbem.Plan{
		Name:     "g",
		Scenario: engine.Scenario{Ruleset: "toy"},
		Players:  map[engine.Seat]string{"a": pbem.Bot, "b": pbem.Bot},
	}))
	return played{host: host, TB: b, moves: moves}
}

// rebuild does what the host does for each mail.
func (p played) rebuild() {
	must(p, p.host.Ledger.View(p.Context(), func(tx *ledger.Tx) error {
		entries, err := tx.RefereeEntries("g")
		must(p, err)
		game, _, err := history.Resume(p.host.Rulesets, entries)
		must(p, err)
		if !strings.Contains(game.Page("").Title, fmt.Sprint(" ", p.moves, " moves")) {
			p.Fatal("moves were dropped")
		}
		return nil
	}))
}

func (p played) export() chain.Export {
	x, _, err := p.host.Ledger.Export(p.Context(), "g")
	must(p, err)
	return x
}

func (p played) audit() {
	r := audit.Game(p.host.Rulesets, audit.Evidence{Export: p.export()})
	if !r.Passed || !strings.Contains(fmt.Sprint(r.Checked), "the same results") {
		p.Fatal(r)
	}
}

// floor only reads and hashes the rows.
func (p played) floor() { must(p, chain.Verify(p.export().Entries)) }

func rate(b *testing.B, work func(played)) {
	p := play(b, 10_000)
	for b.Loop() {
		work(p)
	}
	b.ReportMetric(float64(b.N*p.moves)/b.Elapsed().Seconds(), "moves/s")
}

func BenchmarkToyRebuild(b *testing.B) { rate(b, played.rebuild) }
func BenchmarkToyAudit(b *testing.B)   { rate(b, played.audit) }
func BenchmarkToyFloor(b *testing.B)   { rate(b, played.floor) }

// BenchmarkTenTimesAsLong reports how many times as long 100,000 moves take as 10,000.
func BenchmarkTenTimesAsLong(b *testing.B) {
	short := play(b, 10_000)
	long := play(b, 100_000)
	for name, work := range map[string]func(played){"rebuild": played.rebuild, "audit": played.audit} {
		b.Run(name, func(b *testing.B) {
			var tenShort, oneLong time.Duration
			for b.Loop() {
				start := time.Now()
				for range 10 {
					work(short)
				}
				between := time.Now()
				work(long)
				tenShort += between.Sub(start)
				oneLong += time.Since(between)
			}
			b.ReportMetric(10*float64(oneLong)/float64(tenShort), "times")
		})
	}
}

func TestTheToyRebuildsAndAudits(t *testing.T) {
	p := play(t, 100)
	p.rebuild()
	p.audit()
}
