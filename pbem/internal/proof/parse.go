package proof

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
)

// Parse reads what [Proof.Sign] wrote, and checks the signature of its statement.
func Parse(text string) (Proof, error) {
	var p Proof
	if !Is(text) {
		return p, errors.New("this is not a proof that this Sortie can read")
	}
	r := &reader{Proof: &p}
	for i, line := range strings.Split(strings.TrimSpace(text), "\n")[1:] {
		if !r.line(strings.TrimSpace(line)) {
			return p, fmt.Errorf("line %d of the proof is damaged", i+2)
		}
	}
	var err error
	p.Statement, err = openStatement(text, p.Key)
	return p, err
}

// A reader fills in a proof, line by line.
type reader struct {
	*Proof
	// At most one of these is set: the roll or the commitment whose lines are being read.
	roll *Roll
	seal *engine.Opening
}

// The shapes of the values after a keyword. Scanning alone would read "3.9" as 3, and ignore what follows.
var (
	commitmentShape = regexp.MustCompile(`^[0-9]{1,9} [!-~]+ [!-~]+$`)
	rollShape       = regexp.MustCompile(`^[0-9]{1,9} [!-~]+$`)
	dieShape        = regexp.MustCompile(`^d[0-9]{1,9} [0-9]{1,9}( |$)`)
)

// line reads one line, and reports whether it is sound.
func (r *reader) line(line string) (ok bool) {
	keyword, rest, _ := strings.Cut(line, " ")
	scan := func(shape *regexp.Regexp, format string, into ...any) bool {
		_, err := fmt.Sscanf(rest, format, into...)
		return err == nil && shape.MatchString(rest)
	}
	switch field := r.textField(keyword); {
	case field != nil && *field == "":
		*field = rest
	case keyword == "shared-dice":
		r.SharedDice = true
	case keyword == "invitation":
		r.Invitation = true
	case keyword == "commitment":
		r.Seals = append(r.Seals, engine.Opening{})
		r.roll = nil
		r.seal = &r.Seals[len(r.Seals)-1]
		return scan(commitmentShape, "%d %s %s", &r.seal.Step, &r.seal.Seat, &r.seal.Commitment)
	case keyword == "roll":
		r.Rolls = append(r.Rolls, Roll{})
		r.roll = &r.Rolls[len(r.Rolls)-1]
		r.seal = nil
		return scan(rollShape, "%d %s", &r.roll.N, &r.roll.Anchor)
	case keyword == ">" && r.seal != nil:
		r.seal.Orders = append(r.seal.Orders, rest)
	case keyword == ">" && r.roll != nil && len(r.roll.Shares) > 0:
		r.roll.Shares[len(r.roll.Shares)-1].Words = rest
	case keyword == "words" && r.roll != nil:
		r.roll.Shares = append(r.roll.Shares, dice.Share{Seat: rest})
	case keyword == "die" && r.roll != nil:
		var d dice.Die
		ok = scan(dieShape, "d%d %d", &d.Sides, &d.Value)
		const before = 2 // its sides and its value
		if fields := strings.Fields(rest); len(fields) > before {
			d.For = strings.Join(fields[before:], " ")
		}
		r.roll.Dice = append(r.roll.Dice, d)
		return ok
	default:
		return keyword == "" || keyword == "#" || keyword == "printf" || keyword == "echo"
	}
	return true
}

// textField returns the field that holds the rest of a line with that keyword, or nil.
func (r *reader) textField(keyword string) *string {
	fields := map[string]*string{
		"game":        &r.Game,
		"key":         &r.Key,
		"anchor":      &r.Anchor,
		"secret-hash": &r.SecretHash,
		"secret":      &r.Secret,
		"head":        &r.Head,
		"host-plays":  &r.HostPlays,
	}
	if r.roll != nil {
		fields["link"] = &r.roll.Link
		fields["seed"] = &r.roll.Seed
	} else if r.seal != nil {
		fields["salt"] = &r.seal.Salt
	}
	return fields[keyword]
}
