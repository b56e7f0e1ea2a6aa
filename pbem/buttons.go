package pbem

import (
	"slices"

	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/templates"
)

// buttons returns the replies that a mail with this subject offers at one tap.
func (c *content) buttons(msg *message, subject string) (list []templates.Button) {
	add := func(label, body string) {
		list = append(list, templates.Button{
			Label:   label,
			To:      c.game.host.Address,
			Subject: "Re: " + subject,
			Body:    body,
		})
	}
	switch {
	case msg.confirmation != "":
		add("Yes, play these", "CONFIRM "+msg.confirmation)
		add("No", "No")
	case msg.heldUnder != "":
		add("CONFIRM", "CONFIRM "+msg.heldUnder)
	case c.showsQuestion():
		for _, normal := range c.game.engine.ShortAnswers(viewer(c.Seat)) {
			add(orders.Display(normal), orders.Display(normal))
		}
	}
	return list
}

func (c *content) showsQuestion() bool {
	hasRoom := slices.Contains([]templates.Kind{templates.Report, templates.Refusal}, c.Kind)
	return hasRoom && c.YourMove && c.Form != nil && !c.Luck && c.Reveal == ""
}
