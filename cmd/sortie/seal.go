package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

type sealFlags struct {
	game, seat, scenario, salt, reveal, luck, output string
	chain, page                                      bool
	step                                             int
}

const sealHelp = `It reads your orders from the file or standard input, and prints the COMMIT line
to mail. A sealed step's report gives the flags. When you are asked to reveal,
"sortie seal --reveal COMMITMENT" prints what to mail.`

func (a *app) sealCommand() *cobra.Command {
	var f sealFlags
	cmd := a.command("seal --game GAME --step N --seat SEAT [FILE]",
		"Make a commitment to orders, and keep the reveal for later", cobra.MaximumNArgs(1),
		func(_ context.Context, args []string) error {
			switch {
			case f.page:
				return a.writeOutput(cmp.Or(f.output, strings.Join(args, "")), web.SealingPage)
			case f.chain:
				return a.newChain()
			case f.luck != "":
				return a.nextLink(strings.ToLower(f.luck))
			case f.reveal != "":
				return a.reveal(strings.ToLower(f.reveal))
			}
			return a.seal(f, args)
		})
	cmd.Long = cmd.Short + ".\n\n" + sealHelp
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", "", "the game's `name`")
	flags.IntVar(&f.step, "step", 0, "the step's `number`")
	flags.StringVar(&f.seat, "seat", "", "your `seat`")
	flags.StringVar(&f.scenario, "scenario", "", scenarioHelp)
	flags.StringVar(&f.salt, "salt", "", "a `salt` of your own, 16 to 64 of a-z and 0-9 (default: a random one)")
	flags.StringVar(&f.reveal, "reveal", "", "print the reveal for the `commitment` that starts so")
	flags.BoolVar(&f.chain, "chain", false, "for shared dice: make a dice chain, and print the JOIN line")
	flags.StringVar(&f.luck, "luck", "", "for shared dice: print the LUCK line that follows the `link` that starts so")
	flags.BoolVar(&f.page, "page", false, "write a web page that does all this offline, and verifies mail")
	flags.StringVarP(&f.output, "output", "o", "", "with --page: write to this `file`")
	cmd.MarkFlagsMutuallyExclusive("reveal", "chain", "luck", "page")
	return cmd
}

var (
	saltShape   = regexp.MustCompile(`^[a-z0-9]{16,64}$`)
	prefixShape = regexp.MustCompile(`^[0-9a-f]{4,64}$`)
)

func (a *app) seal(f sealFlags, args []string) error {
	if f.salt == "" {
		f.salt = strings.ToLower(rand.Text())
	}
	switch {
	case engine.CheckName(f.game) != nil || engine.CheckName(f.seat) != nil || f.step < 1:
		return usage("give --game, --step and --seat as your report shows them")
	case !saltShape.MatchString(f.salt):
		return usage("--salt must be 16 to 64 of a-z and 0-9")
	}
	r, err := a.readOrders(f.scenario, args)
	if err != nil {
		return err
	}
	if r.Unread != nil {
		return errors.New(
			"what is sealed is final, so every line must be an order; correct those lines, or put # before them")
	}
	normal := orders.Texts(engine.Sealable(r.Orders))
	if len(normal) < len(r.Orders) {
		return errors.New(
			"a commitment covers only the game's own orders and DEFAULT; " +
				"take the others out, and mail them beside your COMMIT")
	}
	home, err := a.home()
	if err != nil {
		return err
	}
	commitment := orders.Commitment(f.game, f.step, f.seat, f.salt, normal)
	reveal := fmt.Sprintf("ORDERS\nREVEAL %s\n%s\nEND\n", f.salt, strings.Join(normal, "\n"))
	path, err := home.KeepReveal(commitment, reveal)
	if err != nil {
		return err
	}
	a.out.printf("COMMIT %s\n", commitment)
	a.err.printf("Mail that line. It seals:\n  %s\nThe reveal is kept in %s\n", strings.Join(normal, "\n  "), path)
	return nil
}

func (a *app) reveal(prefix string) error {
	if !prefixShape.MatchString(prefix) {
		return usage("--reveal takes a commitment, or at least its first 4 digits")
	}
	home, err := a.home()
	if err != nil {
		return err
	}
	text, err := home.Reveal(prefix)
	a.out.printf("%s", text)
	return err
}

func (a *app) newChain() error {
	home, err := a.home()
	if err != nil {
		return err
	}
	anchor, path, err := home.NewChain()
	if err != nil {
		return err
	}
	a.out.printf("JOIN %s\n", anchor)
	a.err.printf(
		"Mail that line, for one game only. The chain is kept in %s\n"+
			"Keep that file secret, and do not lose it: every roll needs it.\n",
		path)
	return nil
}

func (a *app) nextLink(prefix string) error {
	if !prefixShape.MatchString(prefix) || len(prefix) < 12 {
		return usage("--luck takes the 12 digits that the mail gives")
	}
	home, err := a.home()
	if err != nil {
		return err
	}
	link, err := home.LinkAfter(prefix)
	if err == nil {
		a.out.printf("LUCK %s\n", link)
	}
	return err
}
