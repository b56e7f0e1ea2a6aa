package templates

import "fmt"

// TimeToAnswer says how long a seat has, in the words of the invitation.
func (t Terms) TimeToAnswer() string {
	return fmt.Sprintf("You have %s for each answer and %s of grace.", span(t.Deadline), span(t.Grace))
}
