package templates

import (
	"fmt"
	"slices"
	"strings"
)

// MapChanges returns a line for each thing to change on the players' own maps.
// A change that comes several times running is given once, with their number.
func (m Mail) MapChanges() (lines []string) {
	var changes []mapChange
	for _, l := range m.Lines {
		for _, text := range l.Map {
			if l.Restates {
				isOutdated := func(old mapChange) bool { return placeOf(old.text) == placeOf(text) }
				changes = slices.DeleteFunc(changes, isOutdated)
			}
			if len(changes) == 0 || changes[len(changes)-1].text != text {
				changes = append(changes, mapChange{text: text})
			}
			last := &changes[len(changes)-1]
			last.refs = append(last.refs, l.Ref)
		}
	}
	for _, change := range changes {
		lines = append(lines, change.String())
	}
	return lines
}

// A mapChange is an instruction, with the number of a line for each time that it is to be followed.
type mapChange struct {
	text string
	refs []string
}

func (c mapChange) String() string {
	refs := strings.Join(slices.Compact(slices.Clone(c.refs)), ", ")
	if len(c.refs) > 1 {
		return fmt.Sprintf("%s; %d times over (%s).", c.text, len(c.refs), refs)
	}
	return fmt.Sprintf("%s (%s).", c.text, refs)
}

func placeOf(instruction string) string {
	place, _, _ := strings.Cut(instruction, ":")
	return place
}
