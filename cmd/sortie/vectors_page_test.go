package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/pbem/audit"
)

// callOn calls a function of the page, and returns its result as text.
func callOn[T any](b tab, function string, argument T) string {
	b.Helper()
	encoded, err := json.Marshal(argument)
	must(b, err)
	return b.eval(fmt.Sprintf("(%s)(%s)", function, encoded))
}

func TestTheReplayPageAgreesWithEveryVectorOfAnExport(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	v := readVectors(t)
	var page strings.Builder
	must(t, web.Replay(&page, v.files(t, auditCase{Export: "plain"})["export"]))
	b.open(page.String())
	if verdict := b.verdict(); strings.Contains(verdict, "FAILED") {
		t.Fatal(verdict)
	}

	const firstFailure = `async text => {
		const { check, kind, seq } = await checkExport({ text });
		return check ? [check, kind, seq].join(' ') : 'passes';
	}`
	beyondThePage := map[string]bool{"pinned-key": true, "known-rules": true, "redo": true}
	for _, c := range v.Audits {
		if c.Export == "" {
			continue
		}
		want := fmt.Sprintf("%s %s %d", c.Fails, cmp.Or(c.Kind, audit.Fault), c.Entry)
		if c.Fails == "" || c.Mail != nil || beyondThePage[c.Fails] {
			want = "passes"
		}
		if got := callOn(b, firstFailure, v.files(t, c)["export"]); got != want {
			t.Errorf("%s: want %s, and got %s", c.name(), want, got)
		}
	}
}
