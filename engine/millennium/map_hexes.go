package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/hexgrid"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// A hex is four digits, or one of the constants of its type.
type hex = hexgrid.Hex

// remote stands for any empty hex far from a town.
const remote hex = "remote"

type terrain string

const (
	town  terrain = "town"
	city  terrain = "city"
	sea   terrain = "sea"
	river terrain = "river"
	road  terrain = "road"
)

var terrains = []terrain{
	"plain",
	"desert",
	"rough",
	"swamp",
	"forest",
	"jungle",
	"mountain",
	"glacier",
	"lake",
	town,
	city,
}

func (t *terrain) UnmarshalText(text []byte) error {
	return oneOf(t, text, slices.Concat(terrains, []terrain{river, road}))
}

// A ground is what players have said of a hex, and the markers in it.
type ground struct {
	Terrain    terrain `json:"terrain,omitempty"`
	Settlement terrain `json:"settlement,omitempty"` // town or city
	NearTown   *bool   `json:"near-town,omitempty"`  // in or next to a town or city

	Destroyed    bool `json:"destroyed,omitempty"` // what is printed in it
	Contaminated bool `json:"contaminated,omitempty"`
}

func (g ground) hasTerrain() bool { return g.Terrain != "" || g.Settlement != "" }

func (g ground) facts() []string {
	var facts []string
	if g.Terrain != "" {
		facts = append(facts, string(g.Terrain))
	}
	if g.Settlement != "" {
		facts = append(facts, string(g.Settlement))
	}
	switch {
	case g.NearTown == nil || g.Settlement != "":
		return facts
	case *g.NearTown:
		return append(facts, "near-town")
	}
	return append(facts, "no-town")
}

// A statedGround is what one order says of a hex.
type statedGround struct {
	Stated    ground `json:"stated"`
	Corrected bool   `json:"corrected,omitempty"`
}

// readGround collects an order's facts that do not change, or says why it cannot.
func readGround(o orders.Order) (s statedGround, refusal string) {
	for _, pair := range [][2]string{
		{"hq", "no-hq"},
		{"fort", "no-fort"},
		{"near-town", "no-town"},
		{"occupied", "empty"},
	} {
		if says(o, pair[0]) && says(o, pair[1]) {
			return s, fmt.Sprintf("The order says both %s and %s. Keep one.", pair[0], pair[1])
		}
	}
	words := o.Words("terrain")
	if o.Word("target") == string(city) {
		words = append(words, string(city))
	}
	for _, word := range words {
		slot := &s.Stated.Terrain
		if t := terrain(word); t == town || t == city {
			slot = &s.Stated.Settlement
		}
		if *slot != "" && *slot != terrain(word) {
			return s, fmt.Sprintf("The order says both %s and %s. Keep one.", *slot, word)
		}
		*slot = terrain(word)
	}
	switch settled := s.Stated.Settlement != ""; {
	case settled && says(o, "no-town"):
		return s, fmt.Sprintf("The order says both %s and no-town. Keep one.", s.Stated.Settlement)
	case settled || says(o, "near-town") || says(o, "no-town"):
		s.Stated.NearTown = new(!says(o, "no-town"))
	}
	s.Corrected = says(o, "corrected")
	return s, ""
}

func says(o orders.Order, word string) bool {
	return slices.Contains(o.Words("detail"), word) || slices.Contains(o.Words("factor"), word)
}

// appliedTo returns what is known of the hex once this is added, and whether the two agree.
func (s statedGround) appliedTo(known ground) (g ground, agree bool) {
	g = known
	agree = true
	if s.Stated.hasTerrain() {
		// "on city" says nothing against the forest that the city stands in.
		g.Settlement = s.Stated.Settlement
		if s.Stated.Terrain != "" {
			g.Terrain = s.Stated.Terrain
		}
		sameTerrain := g.Terrain == known.Terrain || known.Terrain == ""
		agree = !known.hasTerrain() || sameTerrain && g.Settlement == known.Settlement
	}
	if near := s.Stated.NearTown; near != nil {
		agree = agree && (known.NearTown == nil || *known.NearTown == *near)
		g.NearTown = near
		if !*near {
			g.Settlement = ""
		}
	}
	return g, agree
}

func contradiction(h hex, known ground) string {
	return fmt.Sprintf("Hex %s was declared earlier as %s.", h, strings.Join(known.facts(), " "))
}

func queryContradiction(h hex, known ground) string {
	return contradiction(h, known) + " Check the hex number and your map. If the earlier word was wrong, add: corrected"
}

func askTerrain(h hex) string {
	return fmt.Sprintf("Nobody has given the terrain of %s. Add it, as in \"on rough\". Choose from: %s.",
		h, prose.Spell(terrains))
}

// restate makes an order state all the facts that it relies on, as the earlier order
// that gave them may never be carried out.
func (s *statedGround) restate(g ground) {
	s.Stated = ground{Terrain: g.Terrain, Settlement: g.Settlement, NearTown: g.NearTown}
}

// record stores the stated facts, and returns a sentence of all that is declared.
func (s statedGround) record(c ctx, h hex, more []string) string {
	known := c.State().Hexes[h]
	g, agree := s.appliedTo(known)
	if !slices.Equal(g.facts(), known.facts()) && h != remote {
		c.Emit(hexChanged{Hex: h, To: g})
	}
	text := "Declared: " + prose.Spell(append(g.facts(), more...))
	if !agree {
		text += ", correcting " + strings.Join(known.facts(), " ")
	}
	return text + "."
}
