package orders

import (
	"fmt"
	"slices"
)

// Kind tells the three sorts of feedback apart.
type Kind int

// Only a Slip lets the mail through.
const (
	NotUnderstood Kind = iota
	NotAllowed
	Slip
)

// A Problem is feedback on one order, or on the whole mail if Line is 0.
type Problem struct {
	Kind  Kind
	Line  int
	Order string // as typed
	Cause string // whole sentences, ending with what to do
	// Likely marks a Slip that is more likely a mistake than not. If the mail also has
	// text that was not read, the player is asked before it is played.
	Likely bool
}

// Where names the line and repeats it, or returns "" for the whole mail.
func (p Problem) Where() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("Line %d: %s", p.Line, clip(p.Order))
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.Cause
	}
	return p.Where() + "\n  " + p.Cause
}

// Refuses reports whether any of the problems stops the mail.
func Refuses(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Kind != Slip })
}

// clip keeps a runaway line from filling the reply.
func clip(s string) string {
	const most = 120
	if r := []rune(s); len(r) > most {
		return string(r[:most]) + "..."
	}
	return s
}
