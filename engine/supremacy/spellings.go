package supremacy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/values"
)

// A place is the name of a territory or a sea, as one word. It has capitals if the scenario gave it any.
type place string

// word returns the place as an order's normal form has it.
func (p place) word() string { return strings.ToLower(string(p)) }

func (p place) String() string {
	if string(p) != p.word() {
		return string(p)
	}
	words := strings.Split(string(p), "-")
	for i, word := range words {
		words[i] = prose.Capital(word)
	}
	return strings.Join(words, "-")
}

// spellings are the names that a scenario gives, each as the one word that orders and reports use.
type spellings struct {
	ofPlace map[string]place // by its normal form
	ofSeat  map[seat]string
	inPrint map[string]string // what each such word was made from, where that differs
}

// oneWord writes a printed name with hyphens: "Eastern U.S.A." is Eastern-USA.
func oneWord(printed string) string {
	if placeShape.MatchString(printed) {
		return printed
	}
	plain := strings.NewReplacer(".", "", "'", "", "’", "").Replace(printed)
	words := strings.FieldsFunc(plain, func(r rune) bool { return strings.ContainsRune(" -/", r) })
	return strings.Join(words, "-")
}

// placeCalled returns the place that a word of an order names, whether or not there is one.
func (s *spellings) placeCalled(word string) place { return cmp.Or(s.ofPlace[word], place(word)) }

// seatCalled does the same for a seat, which an order may also call by its printed name.
func (s *spellings) seatCalled(word string) seat {
	for who, spelling := range s.ofSeat {
		if strings.ToLower(spelling) == word {
			return who
		}
	}
	return seat(word)
}

// calledInPrint returns the ways to write a name in plain words, or none if its word is the only one.
func (s *spellings) calledInPrint(word, spelling string) []string {
	printed, differs := s.inPrint[spelling]
	if !differs {
		return nil
	}
	return []string{word, spelling, printed}
}

// name returns a territory's owner as a sentence names it.
func (s *spellings) name(who seat) string {
	switch who {
	case nobody:
		return "nobody"
	case warlord:
		return "the warlord"
	default:
		return cmp.Or(s.ofSeat[who], prose.Capital(string(who)))
	}
}

func (s *spellings) seatNames(seats []seat) string {
	names := make([]string, len(seats))
	for i, who := range seats {
		names[i] = s.name(who)
	}
	return prose.Join(names)
}

// readSpellings takes the printed names of the seats and, on the players' own board, of its places.
func (c *config) readSpellings(faults *values.Faults) {
	c.spellings = &spellings{ofPlace: map[string]place{}, ofSeat: map[seat]string{}, inPrint: map[string]string{}}
	for _, who := range c.Seats { // a file may name more powers than a game has
		if printed, given := c.PrintedPowers[who]; given {
			c.addSeat(faults, who, printed)
		}
	}
	switch {
	case len(c.PrintedPlaces) > 0 && len(c.Map) > 0:
		faults.Add("places", "a map names its own territories; remove this")
	case len(c.PrintedPlaces) > c.mostTerritories:
		faults.Add("places", "name no more than %d", c.mostTerritories)
	default:
		for _, printed := range c.PrintedPlaces {
			c.addPlace(faults, "places", printed)
		}
	}
}

const badName = "%q cannot be used; start with a letter, and use up to 32 of A-Z, 0-9, spaces and - / . '"

func (c *config) addSeat(faults *values.Faults, who seat, printed string) {
	key := "powers." + string(who)
	spelling := oneWord(printed)
	word := strings.ToLower(spelling)
	switch other := c.seatCalled(word); {
	case !placeShape.MatchString(word):
		faults.Add(key, badName, printed)
	case other != who && (other == warlord || slices.Contains(c.Seats, other)):
		faults.Add(key, "%q would be written like %s; give it a name of its own", printed, other)
	}
	c.ofSeat[who] = spelling
	c.inPrint[spelling] = printed
}

func (c *config) addPlace(faults *values.Faults, key, printed string) {
	p := place(oneWord(printed))
	other, taken := c.ofPlace[p.word()]
	isPlain := p.word() == printed // the first release took any such name
	switch {
	case !placeShape.MatchString(p.word()):
		faults.Add(key, badName, printed)
	case taken:
		faults.Add(key, "%q cannot be used, as another territory is written %s; give it a name of its own",
			printed, other)
	case !isPlain && isWordOfOrders(p.word()):
		faults.Add(key, "%q is a word of the orders; add another to it, as in %q", printed, printed+" Land")
	}
	c.ofPlace[p.word()] = p
	if !isPlain {
		c.inPrint[string(p)] = printed
	}
}

var termOrWord = regexp.MustCompile(`<[a-z-]+>|[a-z-]+`)

// isWordOfOrders reports whether a form has the word, or a term stands for it.
func isWordOfOrders(word string) bool {
	texts := []string{"and"}
	for _, f := range forms {
		texts = append(texts, f.Pattern)
	}
	for _, t := range terms {
		texts = append(texts, t.Words...)
	}
	return slices.Contains(termOrWord.FindAllString(strings.Join(texts, " "), -1), word)
}
