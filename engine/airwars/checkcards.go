package airwars

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

const (
	mostClauses = 8
	longestText = 600 // characters
)

// readCards checks a side's cards, and gives each its clauses.
func (k checker) readCards(who seat) {
	group := "cards." + string(who)
	if k.tooMany(group, len(k.Cards[who])) {
		return
	}
	checkNames(k, group, rules.Keys(k.Cards[who]), nameShape, "Aces")
	for _, name := range rules.Keys(k.Cards[who]) {
		c := k.Cards[who][name]
		key := fmt.Sprintf("%s.%s", group, name)
		k.readText(key, &c)
		k.readClauses(key, who, name, &c)
		k.Cards[who][name] = c
		if timings := c.timings(name); len(timings) == 0 {
			k.Add(key+".effects", "there is no time at which all of these could be played; split the card")
		} else {
			oneOf(k, key+".when", c.When, timings)
		}
		k.checkDisposition(key, name, c)
		if c.reinforces() && !k.brings(who, name) {
			k.Add(key+".effect", "this card brings nothing; add card = %q to a unit", string(name))
		}
	}
	if _, together := k.Cards[who][wildEffect]; together != (len(k.wildCards(who)) > 0) {
		k.Add(fmt.Sprintf("%s.%s", group, wildEffect),
			"a deck with wild cards needs this entry, for what they do together, and no other deck may have it")
	}
}

func (k checker) checkDisposition(key string, name cardName, c card) {
	switch {
	case c.Wild && name == wildEffect:
		k.Add(key+".wild", "this entry is what the wild cards do together, and is not one of them; remove the key")
	case (c.Wild || name == wildEffect) && c.After != "":
		k.Add(key+".after", "the rules say what becomes of wild cards; remove the key")
	case c.Wild || name == wildEffect:
	case c.When == inCombat:
		oneOf(k, key+".after", c.After, []disposition{discardCard, reshuffleCard})
	default:
		oneOf(k, key+".after", c.After, []disposition{discardCard, reshuffleCard, permanentCard})
	}
}

// brings reports whether any of a side's units waits for the card.
func (c *config) brings(who seat, name cardName) bool {
	return slices.ContainsFunc(c.roster, func(u *counter) bool { return u.side == who && u.Card == name })
}

// readText makes a card's text one line.
func (k checker) readText(key string, c *card) {
	c.Text = strings.Join(strings.Fields(c.Text), " ")
	switch {
	case utf8.RuneCountInString(c.Text) > longestText:
		k.Add(key+".text", "it has %d characters; keep at most %d", utf8.RuneCountInString(c.Text), longestText)
	case strings.ContainsFunc(c.Text, func(r rune) bool { return !unicode.IsGraphic(r) }):
		k.Add(key+".text", "it has a character that cannot be shown; type it again")
	}
}

func (k checker) readClauses(key string, who seat, name cardName, c *card) {
	written := map[string]clause{}
	var keys []string
	simple := clause{Effect: c.Effect, Amount: c.Amount, Each: c.Each, Only: c.Only, Enemy: c.Enemy}
	hasSimpleKeys := c.Effect != "" || c.Amount != 0 || c.Each || c.Only != "" || c.Enemy
	switch {
	case len(c.Effects) > mostClauses:
		k.Add(key+".effects", "there are %d; keep at most %d", len(c.Effects), mostClauses)
		return
	case hasSimpleKeys && c.Effects != nil:
		k.Add(key+".effect", "this card has effects too; make this one of them")
	case hasSimpleKeys:
		keys = []string{key}
		written[key] = simple
	case c.isSimple():
		k.Add(key+".effect", "give the card an effect, several effects, or a text")
	}
	for _, label := range rules.Keys(c.Effects) {
		keys = append(keys, key+".effects."+label)
		written[key+".effects."+label] = c.Effects[label]
	}
	for _, at := range keys {
		cl := written[at]
		oneOf(k, at+".effect", cl.Effect, rules.Keys(effectRules))
		if _, known := effectRules[cl.Effect]; !known {
			continue
		}
		k.checkAmount(at, cl)
		k.checkKeys(at, cl)
		k.readSubjects(at, who, &cl)
		k.readCondition(at+".if", &cl.If)
		if !cl.Effect.rule().once {
			cl.Lasts = cmp.Or(cl.Lasts, c.usualDuration())
		}
		if cl.Effect == revealEffect && cl.In == nil && cl.Near == nil {
			cl.Near = new(cl.Amount)
		}
		cl.house = k.houseCard(who, name)
		k.effectsUsed[cl.Effect] = true
		c.clauses = append(c.clauses, cl)
	}
}

func (k checker) checkAmount(key string, c clause) {
	key += ".amount"
	switch c.Effect.rule().amount {
	case signedAmount:
		if c.Amount == 0 || abs(c.Amount) > highest {
			k.Add(key, "give a number from -%d to %d, other than 0", highest, highest)
		}
	case positiveAmount:
		k.Between(key, c.Amount, 1, highest)
	case optionalAmount:
		k.Between(key, c.Amount, 0, highest)
	case noAmount:
		if c.Amount != 0 {
			k.Add(key, "the effect %s has no amount; remove the key", c.Effect)
		}
	}
}

// checkKeys makes sure that a clause has no key that its effect would ignore.
func (k checker) checkKeys(key string, c clause) {
	rule := c.Effect.rule()
	if c.Each && !c.Effect.isDice() {
		k.Add(key+".each", "only dice can be changed for each unit; remove the key")
	}
	if c.Effect == tableEffect {
		oneOf(k, key+".table", c.Table, tableNames)
		k.checkTable(key+".results", c.Results, c.Table.results())
	}
	alwaysOneSide := rule.hostile || c.Effect == reinforceEffect
	for name, isUseless := range map[string]bool{
		"table":   c.Table != "" && c.Effect != tableEffect,
		"results": c.Results != nil && c.Effect != tableEffect,
		"enemy":   c.Enemy && alwaysOneSide,
		"both":    c.Both && alwaysOneSide,
		"only":    c.Only != "" && rule.scope != someUnits,
		"units":   c.Units != nil && rule.scope != someUnits,
		"places":  c.Places != nil && rule.scope != somePlaces,
		"in":      c.In != nil && rule.scope == wholeSide,
		"near":    c.Near != nil && rule.scope == wholeSide,
		"lasts":   c.Lasts != duration{} && rule.once,
	} {
		if isUseless {
			k.Add(key+"."+name, "the effect %s has no use for this; remove the key", c.Effect)
		}
	}
	for name, clashes := range map[string]bool{
		"enemy or both": c.Enemy && c.Both,
		"only or units": c.Only != "" && c.Units != nil,
		"in or near":    c.In != nil && c.Near != nil,
	} {
		if first, _, _ := strings.Cut(name, " "); clashes {
			k.Add(key+"."+first, "give %s, and not the two together", name)
		}
	}
}

// readSubjects checks what a clause is confined to, and spells its names as the scenario's own lists do.
func (k checker) readSubjects(key string, player seat, c *clause) {
	k.checkArea(key+".in", c.In)
	if c.Near != nil {
		k.Between(key+".near", *c.Near, 0, highest)
	}
	if c.Only != "" {
		c.Only = spelling(k, key+".only", c.Only, k.typeNames())
		base := cmp.Or(k.Types[c.Only].Type, c.Only)
		if rollers := c.Effect.rule().rollers; rollers != nil && !slices.Contains(rollers, base) {
			k.Add(key+".only", "name a type that rolls these dice: %s", prose.Join(rollers))
		}
	}
	if c.Effect.isDice() && !c.Each && (c.Only != "" || c.Units != nil) {
		k.Add(key+".each", "dice for some units only are for each of them; add each = true")
	}
	var units []unitName
	for _, u := range k.roster {
		if c.bearsOn(u.side, player) {
			units = append(units, u.name)
		}
	}
	var places []installationName
	for _, p := range k.installations {
		if c.bearsOn(p.Side, player) {
			places = append(places, p.name)
		}
	}
	c.Units = spellings(k, key+".units", c.Units, units)
	c.Places = spellings(k, key+".places", c.Places, places)
}

func (k checker) readCondition(key string, c *condition) {
	k.checkNumbers(key+".days", c.Days, mostDays)
	k.checkNumbers(key+".hours", c.Hours, mostHours)
	if c.Standing != "" {
		c.Standing = spelling(k, key+".standing", c.Standing, rules.Keys(k.Places))
	}
	if c.Bombed != "" {
		c.Bombed = spelling(k, key+".bombed", c.Bombed, rules.Keys(k.Places))
	}
	if c.Score != "" {
		oneOf(k, key+".score", c.Score, []placing{ahead, behind})
	}
	if c.Role != "" {
		oneOf(k, key+".role", c.Role, []role{asAttacker, asDefender})
	}
}

func (k checker) checkNumbers(key string, numbers []int, most int) {
	if numbers != nil && (len(numbers) == 0 || len(numbers) > most) {
		k.Add(key, "give 1 to %d numbers, or remove the key", most)
	}
	for _, n := range numbers {
		k.Between(key, n, 1, most)
	}
}

// spelling returns the one of the names that a value means.
func spelling[T ~string](k checker, key string, value T, names []T) T {
	name, found := findName(names, string(value))
	if !found {
		k.Add(key, "%q is none of: %s", string(value), prose.OrNone(prose.Join(names)))
	}
	return name
}

func spellings[T ~string](k checker, key string, list, names []T) (spelt []T) {
	if list != nil && (len(list) == 0 || len(list) > mostOfAKind) {
		k.Add(key, "give 1 to %d names, or remove the key", mostOfAKind)
		return nil
	}
	for _, value := range list {
		spelt = append(spelt, spelling(k, key, value, names))
	}
	return spelt
}
