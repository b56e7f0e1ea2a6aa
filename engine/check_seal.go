package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sortie/sortie/orders"
)

// commitTags checks what a COMMIT says that it was made for. The hash itself
// shows nothing, so without its tags a wrong one is found only at the reveal.
func (c checker) commitTags() []orders.Problem {
	g := c.game
	commit := c.mail.commit
	tags := []struct{ name, right string }{
		{name: "game", right: g.setup.Game},
		{name: "step", right: strconv.Itoa(g.state.Step)},
		{name: "seat", right: string(c.seat)},
		{name: "ruleset", right: g.ruleset.Name},
	}
	var wrong []string
	for _, tag := range tags {
		if given := commit.Tag(tag.name); given != "" && given != tag.right {
			wrong = append(wrong, fmt.Sprintf("%s %.32s, not %s", tag.name, given, tag.right))
		}
	}

	here := fmt.Sprintf("game %s, step %d and seat %s", g.setup.Game, g.state.Step, c.seat)
	switch {
	case wrong != nil:
		return []orders.Problem{commit.Refuse("These orders were sealed for %s. Changing the line cannot mend that. "+
			"Seal them again for %s, by the ruleset %s, and send the new COMMIT line.",
			strings.Join(wrong, ", and for "), here, g.ruleset.Name)}
	case commit.Tag("game") == "" || commit.Tag("step") == "" || commit.Tag("seat") == "":
		return []orders.Problem{commit.Query(
			"This line does not say what it was sealed for. It will open only if that was %s.", here)}
	}
	return nil
}
