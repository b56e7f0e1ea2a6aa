package pbem_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/pbem/transport/mailtest"
)

var seeds = flag.Int("seeds", 6, "games in the simulation; -run Simulation/N$ replays one")

const hostAddress = "game@example.org"

// A storm is a game played over a network and a host that fail at random.
type storm struct {
	*office
	rand    *rand.Rand
	server  *mailtest.Server
	mailbox *transport.Mailbox

	inFlight, inInbox [][]byte
	answered          map[string]int // by seat, how much of the tray it had seen

	entropy io.Reader
	fuse    int    // how many more steps the host takes before it dies
	die     func() // ends its context, which rolls its transaction back
}

type crash struct{}

// burn is a point at which the host may die.
func (s *storm) burn() bool {
	s.fuse--
	return s.fuse == 0
}

// Read is called all through a transaction, for salts and Message-IDs.
func (s *storm) Read(p []byte) (int, error) {
	if s.burn() {
		s.die()
	}
	return s.entropy.Read(p)
}

func (s *storm) Close() {}

func (s *storm) Send(ctx context.Context, from, to string, raw []byte) error {
	switch luck := s.rand.IntN(12); {
	case s.burn(): // after the commit
		panic(crash{})
	case luck == 0:
		return errors.New("the connection dropped")
	case luck == 1:
		return &transport.Rejection{Cause: errors.New("451 try later")}
	case luck == 2: // the server took it, but its answer was lost
		return errors.Join(tray{office: s.office}.Send(ctx, from, to, raw), errors.New("the connection dropped"))
	}
	err := tray{office: s.office}.Send(ctx, from, to, raw)
	if s.burn() { // before it is recorded as sent
		panic(crash{})
	}
	return err
}

// tick runs the host once. If it dies, it starts again from its files.
func (s *storm) tick() {
	ctx, die := context.WithCancel(context.Background())
	defer die()
	// The clock is read between fetching and each transaction.
	s.Now = func() time.Time {
		if s.burn() {
			s.mailbox.Close()
			die()
		}
		return s.clock
	}
	s.fuse = s.rand.IntN(60)
	s.die = die
	s.clock = s.clock.Add(10 * time.Minute)
	defer func() {
		if cause := recover(); cause != nil && cause != (crash{}) {
			panic(cause)
		}
		if s.fuse <= 0 {
			s.mailbox.Close()
			must(s.t, s.Ledger.Close())
			s.open(s.path)
		}
	}()
	_ = s.Tick(ctx, s.mailbox, s) // what matters is what is left afterwards
}

// carry delivers some of the players' mail: late, twice, out of order, or as junk.
func (s *storm) carry() {
	s.rand.Shuffle(len(s.inFlight), func(i, j int) { s.inFlight[i], s.inFlight[j] = s.inFlight[j], s.inFlight[i] })
	s.inFlight = slices.DeleteFunc(s.inFlight, func(raw []byte) bool {
		luck := s.rand.IntN(8)
		if luck == 0 {
			must(s.t, s.server.Put(hostAddress, "Junk", raw))
		} else if luck < 6 {
			must(s.t, s.server.Put(hostAddress, "INBOX", raw))
			s.inInbox = append(s.inInbox, raw)
		}
		return luck < 4
	})
	if s.rand.IntN(25) == 0 {
		s.mailbox.Close()
		must(s.t, s.server.Renumber(hostAddress, s.inInbox))
	}
}

// players answer whatever says that it is their move, and now and then chat. Each
// mail holds press of its own, by which it is counted.
func (s *storm) players() {
	for _, seat := range []string{"india", "pakistan"} {
		m := s.last(seat)
		orders := ""
		for _, fresh := range s.tray[s.answered[seat]:] {
			if fresh.to == seat && strings.Contains(fresh.text, "TO TAKE YOUR SEAT") {
				m = fresh
				orders = "JOIN"
			} else if fresh.to == seat && strings.Contains(fresh.text, "WHAT YOU ARE ASKED") {
				m = fresh
				orders = "DEFAULT"
			}
		}
		s.answered[seat] = len(s.tray)
		if orders == "" && s.rand.IntN(15) > 0 {
			continue
		}
		body := fmt.Sprintf("%s\nPRESS \"note %d\"", orders, s.letters)
		s.inFlight = append(s.inFlight, s.write(seat, replyTo(m), body))
	}
}

func TestSimulation(t *testing.T) {
	t.Parallel()
	games := *seeds
	if testing.Short() {
		games = 1
	}
	for seed := range games {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			server, err := mailtest.Start(t.Context(), hostAddress)
			must(t, err)
			s := &storm{
				office:   newOffice(t),
				rand:     rand.New(rand.NewPCG(uint64(seed), 4)),
				server:   server,
				answered: map[string]int{},
			}
			s.clock = time.Now().Add(-time.Hour)
			s.turns = 1
			s.RepliesADay = 1000
			s.start("kashmir")
			s.entropy = rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed)))
			s.Entropy = s
			s.mailbox, _ = server.Clients(hostAddress)
			defer func() {
				s.mailbox.Close()
				must(t, server.Close())
			}()
			for round := 0; !s.game().Over || len(s.inFlight) > 0; round++ {
				if round > 400 {
					t.Fatalf("the game is stuck at step %d", s.game().Step)
				}
				if !s.game().Over {
					s.players()
				}
				s.carry()
				s.tick()
			}
			s.Now = func() time.Time { return s.clock }
			s.Entropy = s.entropy
			s.clock = s.clock.Add(2 * time.Hour)
			must(t, s.Tick(t.Context(), s.mailbox, tray{office: s.office}))
			s.judge()
		})
	}
}

func (s *storm) judge() {
	x, game := s.export()
	h, err := history.Read(x.Entries)
	must(s.t, err)
	inLedger := map[string]int{}
	acknowledged := map[string]int{}
	for _, m := range h.Moments {
		for _, p := range m.Public.Press {
			inLedger[p.Text]++
		}
	}
	copies := map[string]string{}
	reports := map[string]bool{}
	for _, m := range s.tray {
		if first, seen := copies[m.id]; seen && first != string(m.raw) {
			s.t.Errorf("two copies of %s differ", m.id)
		}
		copies[m.id] = string(m.raw)
		note := regexp.MustCompile(`PRESS "(note \d+)"`).FindStringSubmatch(m.text)
		if note != nil && strings.Contains(m.text, "AS UNDERSTOOD") {
			acknowledged[note[1]] = 1
		}
		if strings.Contains(m.text, "THE WAR SO FAR") {
			reports[m.to+regexp.MustCompile(`, step \d+`).FindString(m.text)] = true
		}
	}
	if fmt.Sprint(inLedger) != fmt.Sprint(acknowledged) || len(inLedger) == 0 {
		s.t.Errorf("the ledger counts %v, but the receipts %v", inLedger, acknowledged)
	}
	if len(reports) != 2*game.Step {
		s.t.Errorf("of two reports for each of %d steps, these arrived: %v", game.Step, reports)
	}
	must(s.t, s.Ledger.View(context.Background(), func(tx *ledger.Tx) error {
		parked, err := tx.CountParked()
		if parked > 0 {
			s.t.Errorf("mail was parked:\n%s", &s.log)
		}
		return err
	}))
	// The log has a line for each time that a mail's transaction was committed.
	dealtWith := strings.Count(s.log.String(), "outcome=") - strings.Count(s.log.String(), "outcome=duplicate")
	if findings := s.audit().Findings; len(findings) > 0 || dealtWith != s.letters {
		s.t.Errorf("%d of %d mails were dealt with, and the audit finds %v", dealtWith, s.letters, findings)
	}
}

func TestTwoHostsSendEachMailOnce(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	for range 20 {
		_, err := o.Receive(t.Context(), transport.Mail{Raw: o.write("india", "", "STATUS")})
		must(t, err)
	}
	var hosts sync.WaitGroup
	var trays [2]office
	for i := range trays {
		host := *o.Host
		trays[i].t = t
		trays[i].Host = &host
		trays[i].open(o.path)
		hosts.Go(func() {
			if err := host.Send(t.Context(), tray{office: &trays[i]}); err != nil {
				t.Error(err)
			}
		})
	}
	hosts.Wait()
	if len(trays[0].tray)+len(trays[1].tray) != 20 {
		t.Errorf("they sent %d and %d", len(trays[0].tray), len(trays[1].tray))
	}
}
