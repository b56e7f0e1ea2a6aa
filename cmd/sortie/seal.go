package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/sealing"
	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

type sealFlags struct {
	game, seat, scenario, salt, reveal, luck, output string
	chain, page                                      bool
	step                                             int
}

const sealHelp = `It reads your orders from the file or standard input, checks how they are written,
and prints the COMMIT line to mail. A sealed step's report gives the flags. When
you are asked to reveal, "sortie seal --reveal COMMITMENT" prints what to mail.`

func (a *app) sealCommand() *cobra.Command {
	var f sealFlags
	cmd := a.command("seal --game GAME --step N --seat SEAT [FILE]",
		"Make a commitment to orders, and keep the reveal for later", cobra.MaximumNArgs(1),
		func(_ context.Context, args []string) error {
			switch {
			case f.page:
				return a.writeOutput(cmp.Or(f.output, strings.Join(args, "")), writeSealingPage)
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
	draft, err := a.readDraft(f, args)
	if err != nil {
		return err
	}
	seal := sealing.Seal{Game: f.game, Step: f.step, Seat: engine.Seat(f.seat), Salt: f.salt, Orders: draft.Orders}
	if f.scenario != "" {
		seal.Ruleset = draft.Ruleset.Name
	}
	home, err := a.home()
	if err != nil {
		return err
	}
	path, err := home.KeepReveal(seal.Commitment(), seal.Reveal())
	if err != nil {
		return err
	}

	a.out.printf("%s\n", seal.Commit())
	a.err.printf("Mail that whole line. It seals:\n  %s\n", strings.Join(seal.Orders, "\n  "))
	a.err.printf("The reveal is kept in %s\n%s\n", path, notChecked)
	for _, slip := range draft.Problems {
		a.err.printf("Warning: %s\n", slip)
	}
	return nil
}

const notChecked = `Not checked: whether these orders answer your question, and are legal in your
position. Read them over, as one that is not will be skipped.`

// readDraft returns the orders to seal. If they have worse problems than slips, it prints them and fails.
func (a *app) readDraft(f sealFlags, args []string) (sealing.Draft, error) {
	read, err := draftReader(f.scenario, engine.Seat(f.seat))
	if err != nil {
		return sealing.Draft{}, err
	}
	raw, err := a.readInput(args)
	if err != nil {
		return sealing.Draft{}, err
	}
	draft := read(raw)
	if !orders.Refuses(draft.Problems) {
		return draft, nil
	}

	for _, p := range draft.Problems {
		if p.Kind != orders.Slip {
			a.err.printf("%s\n", p)
		}
	}
	meant := pbem.ReadFile(draft.Ruleset, raw)
	exact := orders.Texts(meant.Orders)
	if !orders.Refuses(meant.Problems()) && !slices.Equal(exact, draft.Orders) {
		a.err.printf("Only exact orders can be sealed. You may have meant:\n  %s\n", strings.Join(exact, "\n  "))
	}
	return sealing.Draft{}, fmt.Errorf("nothing was sealed; see the problems above, by the orders of %s",
		draft.Ruleset.Title)
}

// draftReader returns a function that checks a text, and the seat, by what --scenario names.
func draftReader(name string, seat engine.Seat) (func(raw []byte) sealing.Draft, error) {
	if name == "" {
		return readByAnyRuleset, nil
	}
	target, err := targetNamed(name)
	if err != nil {
		return nil, err
	}
	rs, err := rulesets.Named(target.Ruleset)
	return func(raw []byte) sealing.Draft {
		draft := sealing.Read(rs, raw)
		draft.Problems = append(draft.Problems, target.CheckSeat(seat)...)
		return draft
	}, err
}

func readByAnyRuleset(raw []byte) sealing.Draft {
	draft := sealing.ReadByAny(rulesets, raw)
	draft.Problems = append(draft.Problems, orders.Problem{
		Kind: orders.Slip,
		Cause: fmt.Sprintf("These pass as orders of %s, which may not be your game, and the seat is not checked. "+
			"Give --scenario as your report does.", draft.Ruleset.Title),
	})
	return draft
}

func writeSealingPage(w io.Writer) error {
	rules, err := sealing.Describe(rulesets)
	if err != nil {
		return err
	}
	return web.SealingPage(w, rules)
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
	if err != nil {
		return fmt.Errorf("%w; if the reveal is lost, reply DEFAULT to take the default now", err)
	}
	a.out.printf("%s", text)
	return nil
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
