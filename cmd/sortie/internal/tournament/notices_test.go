package tournament

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/templates"
)

func TestTheRecordMustKeepWhatWasAnnounced(t *testing.T) {
	cup := &Tournament{
		Name:    "cup",
		Format:  RoundRobin,
		Length:  3,
		Terms:   Terms{Seats: [2]engine.Seat{"red", "blue"}},
		Players: []Player{{Name: "Ann Lee"}, {Name: "Bo"}, {Name: "Cy"}},
		Rounds:  []Round{{{Board: 1, Sides: [2]seed{0, 1}, Game: "cup-1-1"}}},
	}
	pairing := &cup.Rounds[0][0]
	var notices []audit.Notice
	announce := func() {
		notices = append(notices, audit.Notice{Subject: cup.subject("round 1"), Text: templates.Page(cup.Page())})
	}
	announce()
	pairing.Done = true
	pairing.Halves = [2]int{halvesForWin, 0}
	announce()
	notices = append(notices, audit.Notice{Subject: "Tournament other: round 1", Text: "ROUND 1\nGame\nother-1-1"})
	if checked, err := cup.CheckNotices(notices); checked != 2 || err != nil {
		t.Fatalf("%d were checked: %v", checked, err)
	}

	honest := *pairing
	for name, forge := range map[string]func(){
		"another opponent": func() { pairing.Sides[1] = 2 },
		"other sides":      func() { pairing.Sides = [2]seed{1, 0} },
		"another result":   func() { pairing.Halves = [2]int{0, halvesForWin} },
	} {
		*pairing = honest
		forge()
		if _, err := cup.CheckNotices(notices); err == nil || !strings.Contains(err.Error(), "cup-1-1 Ann Lee Bo") {
			t.Errorf("with %s: %v", name, err)
		}
	}
}
