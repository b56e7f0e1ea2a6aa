package loose_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/orders"
)

// TestCases reads each file of testdata/cases. A line "@ SCENARIO TOPIC" starts a game, and takes defaults until
// that topic is asked. A line "> ORDERS" plays on. Any other is a mail,
// with \n between its lines, and then what must come of it:
//
//	MAIL => plain: ORDERS
//	MAIL => asked: ORDERS
//	MAIL => refused: WORDS OF THE CAUSE, OR A SUGGESTION
//	MAIL => unplayed
func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/cases/*.txt")
	must(t, err)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			must(t, err)
			var g *game
			for line := range strings.SplitSeq(string(text), "\n") {
				if position, starts := strings.CutPrefix(line, "@ "); starts {
					scenario, topic, _ := strings.Cut(position, " ")
					g = gameAtTopic(t, scenario, topic)
				} else if exact, plays := strings.CutPrefix(line, "> "); plays {
					g.play(g.Waiting()[0], exact)
				} else if typed, want, isCase := strings.Cut(line, " => "); isCase {
					g.expect(strings.ReplaceAll(typed, `\n`, "\n"), want)
				}
			}
		})
	}
}

func gameAtTopic(t testing.TB, scenario string, topics ...string) *game {
	g := newGame(t, "asides", scenario)
	for !g.Over() {
		form, err := g.Form(g.Waiting()[0])
		must(t, err)
		if slices.Contains(topics, form.Topic) {
			return g
		}
		g.play(g.Waiting()[0], "default")
	}
	t.Fatalf("%s never asks %s", scenario, topics)
	return nil
}

func (g *game) expect(typed, want string) {
	seat := g.Waiting()[0]
	u, problems := g.understand(seat, typed)
	verdict, detail, _ := strings.Cut(want, ": ")
	got := "plain: " + strings.Join(orders.Texts(u.Orders), "; ")
	switch {
	case orders.Refuses(problems):
		got = "refused: " + strings.Join(append(causesOf(problems), g.suggestions(seat, typed)...), " | ")
	case len(u.Doubts) > 0:
		got = strings.Replace(got, "plain", "asked", 1)
	}
	isAsWanted := got == want ||
		verdict == "refused" && orders.Refuses(problems) && strings.Contains(got, detail) ||
		verdict == "unplayed" && !strings.HasPrefix(got, "plain")
	if !isAsWanted {
		g.t.Errorf("%q\n got %s\nwant %s", typed, got, want)
	}
}

func causesOf(problems []orders.Problem) (causes []string) {
	for _, p := range problems {
		causes = append(causes, p.Cause)
	}
	return causes
}

func TestTakesTheSuggestedOrders(t *testing.T) {
	for _, typed := range []string{"go with your suggestion", "First game, so I'll go with what you suggest."} {
		g := gameAtTopic(t, "border-war", "allocation")
		form, err := g.Form(g.Waiting()[0])
		must(t, err)
		suggested, err := orders.Normalize(strings.Join(form.Examples, "\n"))
		must(t, err)
		g.expect(typed, "plain: "+strings.Join(suggested, "; "))
	}
}
