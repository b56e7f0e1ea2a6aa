package millennium

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/orders"
)

func TestAMoveThatTheRecordContradictsIsQueried(t *testing.T) {
	g := kashmirAtIndiasTurn(t)
	g.send("india", "record 1-arm at 1512")
	for mail, want := range map[string]string{
		"MOVE 1-Arm from 1513 to 1311":           "1-ARM was last recorded in 1512, and not in 1513.",
		"DECLARE lost 1-Arm; MOVE 1-Arm to 1311": "1-ARM was declared eliminated, and this puts it back on the map.",
	} {
		u, err := g.Understand("india", strings.Split(mail, "; "))
		must(t, err)
		problems, err := g.Check("india", orders.Reading{Orders: u.Orders})
		must(t, err)
		if len(problems) != 1 || problems[0].Kind != orders.Slip || problems[0].Cause != want {
			t.Errorf("%s: got %v, want the slip %q", mail, problems, want)
		}
	}
}

func TestARetreatOrAnAdvanceInPlainWordsIsRecorded(t *testing.T) {
	g := kashmirAtIndiasTurn(t)
	g.send("india", "attack 1312 assault 16 v 4 on plain", "reassess")
	g.send("pakistan", "pass")
	g.understands("pakistan", map[string]string{"retreat 7-Inf to 1210": "record retreat 7-inf to 1210"})
	g.understands("india", map[string]string{"advance 1-Arm to 1312": "record advance 1-arm to 1312"})
}
