package main

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/sortie/internal/client"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/transport"
)

// A crowd is a home with many games of Kashmir, each at its first allocation, and no mail left to send.
type crowd struct {
	service
	reports []client.Mail // India's latest, for some of the games
}

func newCrowd(b *testing.B, games int) crowd {
	b.Helper()
	a := &app{homeFlag: b.TempDir(), err: &terminal{w: os.Stderr}}
	p, err := a.service(b.Context(), slog.LevelWarn)
	must(b, err)
	b.Cleanup(func() { must(b, a.close()) })
	plan, err := termFlags{
		scenario: "kashmir",
		dice:     "host",
		settings: []string{"random-events.ceasefire=[0,0]"},
	}.plan(nil)
	must(b, err)
	plan.Deadline = 72 * time.Hour
	p.Links = 1000
	c := crowd{service: p}
	for i := range games {
		plan.Name = fmt.Sprint("g", i)
		plan.Players["india"] = plan.Name + "@example.org"
		plan.Players["pakistan"] = pbem.Bot
		must(b, p.Start(b.Context(), plan))
		c.reply(b, c.collect(b), "JOIN")
		if report := c.collect(b); i%(games/10) == 0 {
			c.reports = append(c.reports, report)
		}
	}
	return c
}

// collect takes the queued mail as sent, and returns the last.
func (c crowd) collect(b *testing.B) (last client.Mail) {
	must(b, c.Ledger.Update(b.Context(), func(tx *ledger.Tx) error {
		queued, err := tx.Unsent()
		for _, m := range queued {
			last, err = client.Read(m.Raw)
			must(b, err)
			m.State = ledger.Sent
			must(b, tx.PutAttempt(m))
		}
		return err
	}))
	return last
}

func (c crowd) reply(b *testing.B, to client.Mail, text string) time.Duration {
	raw := to.Reply(to.To, c.Address, text)
	start := time.Now()
	if outcome, err := c.Receive(b.Context(), transport.Mail{Raw: raw}); outcome != ledger.Accepted {
		b.Fatal(outcome, err)
	}
	return time.Since(start)
}

func BenchmarkTenThousandGames(b *testing.B) {
	few := newCrowd(b, 10)
	many := newCrowd(b, 10_000)
	b.Run("mail", func(b *testing.B) {
		var withFew, withMany time.Duration
		for i := 0; b.Loop(); i++ {
			withFew += few.reply(b, few.reports[i%10], `PRESS "Good luck"`)
			withMany += many.reply(b, many.reports[i%10], `PRESS "Good luck"`)
			few.collect(b)
			many.collect(b)
		}
		b.ReportMetric(withMany.Seconds()*1000/float64(b.N), "ms/mail")
		b.ReportMetric(float64(withMany)/float64(withFew), "times")
	})
	b.Run("idle-tick", func(b *testing.B) {
		for b.Loop() {
			must(b, many.Tick(b.Context(), nil, many.sender))
		}
	})
	// The worst tick: every game's deadline has passed at once.
	b.Run("serve-memory", func(b *testing.B) {
		for b.Loop() {
			serve := exec.CommandContext(b.Context(), "sortie", "serve", "--once", "--home", string(many.home))
			serve.Env = append(os.Environ(), "NOW="+time.Now().Add(73*time.Hour).Format(time.RFC3339))
			must(b, serve.Start())
			b.ReportMetric(peakMemory(serve.Process.Pid), "MB")
			must(b, serve.Wait())
		}
	})
}

// peakMemory watches a process until it exits. Its rusage would count this process's memory too.
func peakMemory(pid int) (megabytes float64) {
	for ; ; time.Sleep(20 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		found := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)
		if found == nil {
			return megabytes
		}
		kilobytes, _ := strconv.Atoi(string(found[1])) // it is digits
		megabytes = float64(kilobytes) / 1000
	}
}

// BenchmarkShow times the whole process, at the last turn of a finished game.
func BenchmarkShow(b *testing.B) {
	home := b.TempDir()
	sortie(b, home, "new", "g", "--scenario", "long-summer", "--set", "random-events.ceasefire=[0,0]",
		"--player", "red=bot", "--player", "blue=bot")
	for b.Loop() {
		out, err := exec.CommandContext(b.Context(), "sortie", "show", "g", "--turn", "8", "--home", home).Output()
		if err != nil || !strings.Contains(string(out), "turn 8") {
			b.Fatal(err, string(out))
		}
	}
}

// BenchmarkMailToReply times a report with a map from the submission of the mail that asks
// for it to its arrival in the player's mailbox: two passes through Postfix and Dovecot.
func BenchmarkMailToReply(b *testing.B) {
	r := startRig(b)
	home := b.TempDir()
	b.Setenv("SORTIE_PASSWORD", rigPassword)
	sortie(b, home, "init", "--address", "game@pbem.test", "--imap", r.url("imaps"), "--smtp", r.url("smtps"),
		"--ca-file", filepath.Join(r.dir, "cert.pem"))
	sortie(b, home, "new", "g", "--scenario", "long-summer", "--player", "red=india@pbem.test", "--player", "blue=bot")
	serve := exec.CommandContext(b.Context(), "sortie", "serve", "--home", home)
	must(b, serve.Start())
	defer func() {
		must(b, serve.Process.Signal(syscall.SIGTERM))
		must(b, serve.Wait())
	}()
	mailbox := &transport.Mailbox{Account: r.account("imaps", "india")}
	sender := &transport.SMTP{Account: r.account("smtps", "india")}
	defer mailbox.Close()
	defer sender.Close()
	place := transport.Place{Folder: "INBOX"}
	next := func() (latest client.Mail) {
		r.until("the reply comes", func() bool {
			for m, err := range mailbox.Fetch(b.Context(), place, time.Unix(0, 0), math.MaxInt32) {
				must(b, err)
				place = m.Place
				latest, err = client.Read(m.Raw)
				must(b, err)
			}
			return latest.ID != ""
		})
		return latest
	}
	var times []time.Duration
	latest := next()
	text := "JOIN"
	for b.Loop() {
		start := time.Now()
		reply := latest.Reply("india@pbem.test", "game@pbem.test", text)
		must(b, sender.Send(b.Context(), "india@pbem.test", "game@pbem.test", reply))
		latest = next()
		text = "DEFAULT"
		times = append(times, time.Since(start))
	}
	b.ReportMetric(slices.Max(times).Seconds()*1000, "worst-ms")
}
