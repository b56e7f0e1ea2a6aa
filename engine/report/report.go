// Package report describes what a reader is shown. It is data only: package
// templates turns it into text and HTML.
package report

// A Page is a position as one reader knows it.
type Page struct {
	Title  string  `json:"title"`
	Tables []Table `json:"tables"`
	// A page has at most one of these.
	Board   *Board   `json:"board,omitempty"`
	Diagram *Diagram `json:"diagram,omitempty"`
}

// A Table is rows of cells. One with no Head is a list: each row is a label and
// its value, or one sentence.
type Table struct {
	Title string     `json:"title"`
	Head  []string   `json:"head,omitempty"`
	Rows  [][]string `json:"rows"`
	// Reference marks a table that seldom changes. The invitation and STATUS have it, and other reports do not.
	Reference bool `json:"reference,omitempty"`
	// Digest, if set, is what those other reports have in place of the rows. It has no head.
	Digest [][]string `json:"digest,omitempty"`
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// A Line is one piece of narration.
type Line struct {
	Ref   string   `json:"ref,omitempty"` // turn and number, such as "2.3"; the engine sets it
	Text  string   `json:"text"`
	Quote string   `json:"quote,omitempty"` // a player's own words
	Map   []string `json:"map,omitempty"`   // what players change on their own tables
	House bool     `json:"house,omitempty"` // the result rests on a value that is not printed
	// Restates says that each of Map is a place, a colon, and all that it now holds. Only a mail's last is needed.
	Restates bool `json:"restates,omitempty"`
	// Author is the seat whose prose Quote is, in a journal. Such a quote has line ends and paragraphs.
	Author string `json:"author,omitempty"`
}

// A Form is a question as the player is shown it.
type Form struct {
	Topic    string
	Minor    bool // STANDING auto could have answered it
	Prompt   string
	Choices  []string // what is legal now, in sentences
	Examples []string // orders to copy and change
	// With a lesson for a newcomer, the examples are sound orders for this very position.
	Lesson string
	// Default is the orders, in normal form, that DEFAULT or silence stands for. With none, the seat is asked again.
	Default []string
	// Wishes, in normal form, would answer the questions that are likely to follow. They may go with any answer.
	Wishes []string
}
