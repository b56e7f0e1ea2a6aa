package templates

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates/internal/picture"
)

// The Content-IDs by which a template shows the map and its close-up. The host puts
// ones of each mail's own in their place.
const (
	PictureID = "map@sortie"
	CloseUpID = "close-up@sortie"
)

// Picture draws a page's map as a PNG, or returns nil if it has none.
func Picture(p report.Page) ([]byte, error) {
	switch {
	case p.Board != nil:
		return picture.Board(*p.Board)
	case p.Diagram != nil:
		return picture.Diagram(*p.Diagram)
	}
	return nil, nil
}

// CloseUp draws the part of a large map where the action is as a PNG. For any other page it returns nil.
func CloseUp(p report.Page) ([]byte, error) {
	switch {
	case !hasCloseUp(p):
		return nil, nil
	case p.Board != nil:
		return picture.CloseUp(*p.Board)
	}
	return picture.DiagramCloseUp(*p.Diagram)
}

// HasCloseUp reports whether the mail comes with a close-up of its map.
func (m Mail) HasCloseUp() bool { return m.HasPicture() && hasCloseUp(m.Page) }

func hasCloseUp(p report.Page) bool {
	if p.Board != nil {
		return picture.HasCloseUp(*p.Board)
	}
	return p.Diagram != nil && picture.HasDiagramCloseUp(*p.Diagram)
}

// terrain tells in text what only the picture would otherwise show. Units, places
// and markers are in a page's tables, and the arrows in its narration.
func terrain(b *report.Board) string {
	if b == nil || len(b.Rows) == 0 || len(b.Sides) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("TERRAIN\n" + terrainGrid(b.Rows))
	say := func(format string, a ...any) {
		text.WriteString(wrap("  ", "      ", fmt.Sprintf(format, a...)) + "\n")
	}
	say("%s. Capitals are %s. A hex's number is its column, then its row; even columns stand half a hex lower.",
		terrainKey(b.Rows), b.Sides[0])
	var rivers []string
	for _, banks := range b.Rivers {
		rivers = append(rivers, fmt.Sprintf("%s/%s", banks[0], banks[1]))
	}
	if rivers != nil {
		say("Rivers run between: %s", strings.Join(rivers, " "))
	}
	for _, road := range b.Roads {
		say("Road: %s", strings.Trim(fmt.Sprint(road), "[]"))
	}
	return text.String()
}

// terrainGrid writes a letter for each hex, under the two digits of its column.
func terrainGrid(rows []string) string {
	var tens, units []string
	for column := 1; column <= len(rows[0]); column++ {
		tens = append(tens, fmt.Sprint(column/10))
		units = append(units, fmt.Sprint(column%10))
	}
	var grid strings.Builder
	fmt.Fprintf(&grid, "     %s\n     %s\n", strings.Join(tens, " "), strings.Join(units, " "))
	for i, row := range rows {
		fmt.Fprintf(&grid, "  %02d %s\n", i+1, strings.Join(strings.Split(row, ""), " "))
	}
	return grid.String()
}

// terrainKey explains the letters that the rows use.
func terrainKey(rows []string) string {
	used := strings.ToLower(strings.Join(rows, ""))
	var key []string
	for _, letter := range slices.Sorted(maps.Keys(report.Terrains)) {
		if strings.ContainsRune(used, letter) {
			key = append(key, fmt.Sprintf("%c %s", letter, report.Terrains[letter]))
		}
	}
	return strings.Join(key, ", ")
}
