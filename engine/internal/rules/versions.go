package rules

// A Revision numbers the rules. A game is played and audited for its whole life
// by the revision that it began with.
type Revision = int

// A Wording numbers the way in which facts are told: narration, pages and the
// purposes of dice. Every game gets the latest from its next input on.
type Wording = int

// A release that changes the rules or the wording raises the number once.
// docs/architecture.md says how to make each kind of change.
const (
	FirstRevision  Revision = 1
	LatestRevision Revision = 2

	FirstWording  Wording = 1
	LatestWording Wording = 2
)
